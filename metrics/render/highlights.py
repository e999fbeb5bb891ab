"""Marked texts as HTML, for pages and handouts alike.

Elements with the same `data-link` light up together (assets/links.js).
"""

import math
from collections import defaultdict
from html import escape

from ..working.evidence import Highlights, Mark, Painted, Passage, Stroke, Tokens

# Elements that one picture may hold before it shows only the start of each text.
BUDGET = 6_000
MOST_TOKENS_LISTED = 300
MOST_ARC_TOKENS = 12
MOST_PAIRS = 120
DARKEST_NATS = 10
# Past this, tabbing through every mark would trap someone on a keyboard.
MOST_TAB_STOPS = 60

_MEANINGS = {
    "matched": "",
    "clipped": " present, but its credit is used up",
    "unmatched": "",
}


def _row(label: str, body: str, shown: int, size: int, noun: str = "tokens") -> str:
    rest = f'<p class="aside">The first {shown:,} of {size:,} {noun}.</p>' if size > shown else ""
    return (
        f'<div class="passage"><div class="who">{escape(label)}</div><div>'
        f'<div class="words" dir="auto">{body or "<em>nothing</em>"}</div>{rest}</div></div>'
    )


def tokens_html(evidence: Tokens) -> str:
    rows = []
    for label, pieces in evidence.texts:
        body = " ".join(
            f'<span class="piece">{escape(piece.text)}</span>'
            if piece.kept
            else f'<del class="piece" title="dropped">{escape(piece.text)}</del>'
            for piece in pieces[:MOST_TOKENS_LISTED]
        )
        rows.append(_row(label, body, MOST_TOKENS_LISTED, len(pieces), "pieces"))
    return f'<div class="highlights">{"".join(rows)}</div>'


def _handle(mark: Mark, focusable: bool) -> str:
    """The attributes that make a mark answer to the pointer and the keyboard."""
    if not mark.link:
        return ""
    focus = f' tabindex="0" title="{mark.state}"' if focusable else ""
    return f' data-link="{mark.link}"{focus}'


def _words(passage: Passage, shown: int, focusable: bool) -> list[str]:
    marks = {mark.positions[0]: mark for mark in passage.marks}
    words = []
    for i, token in enumerate(passage.tokens[:shown]):
        mark = marks.get(i, Mark((i,), "unmatched"))
        handle = _handle(mark, focusable and i < MOST_TAB_STOPS)
        words.append(f'<span class="word {mark.state}"{handle}>{escape(token)}</span>')
    return words


def _runs(passage: Passage, width: int, shown: int, focusable: bool) -> list[str]:
    """Each n-gram is a bar under its words. Bars take turns among n lanes, so none overlap."""
    marks = {mark.positions[0]: mark for mark in passage.marks}
    words = []
    for i, token in enumerate(passage.tokens[:shown]):
        lanes, covering = ["<i></i>"] * width, []
        for start in range(i - width + 1, i + 1):
            if mark := marks.get(start):
                ends = " first" if start == i else " last" if start == i - width + 1 else ""
                bar = f'<i class="{mark.state}{ends}"{_handle(mark, False)}></i>'
                lanes[start % width] = bar
                covering += [mark] if mark.link else []
        opens = i in marks and focusable and i < MOST_TAB_STOPS
        handle = _handle(marks[i] if i in marks else covering[-1], opens) if covering else ""
        links = " ".join(mark.link for mark in covering)
        text = f'<span data-in="{links}"{handle}>{escape(token)}</span>'
        words.append(f'<span class="stack">{text}{"".join(lanes)}</span>')
    return words


def _pairs(passage: Passage, shown: int, focusable: bool) -> str:
    """Short texts get an arc for each matched pair; all get the pairs as linked chips."""
    links = defaultdict(list)
    for mark in passage.marks[:MOST_PAIRS]:
        for position in mark.positions:
            links[position].append(mark.link)
    text = "".join(
        f'<span class="word" data-in="{" ".join(links[i])}">{escape(token)}</span>'
        for i, token in enumerate(passage.tokens[:shown])
    )
    if len(passage.tokens) <= MOST_ARC_TOKENS:
        arcs = "".join(
            f'<i class="arc" style="grid-column:{2 * at[0] + 2}/{2 * at[1] + 2};'
            f'height:{0.35 * (at[1] - at[0]) + 0.3:.2f}em" data-link="{link}"></i>'
            for at, state, link in passage.marks
            if state == "matched" and len(at) == 2
        )
        text = f'<div class="arcs" dir="auto">{arcs}{text}</div>'
    chips = "".join(
        f'<span class="word {mark.state}"{_handle(mark, focusable and n < MOST_TAB_STOPS)}>'
        f"{escape(' … '.join(passage.tokens[i] for i in mark.positions))}</span> "
        for n, mark in enumerate(passage.marks[:MOST_PAIRS])
    )
    if len(passage.marks) > MOST_PAIRS:
        chips += f"and {len(passage.marks) - MOST_PAIRS:,} more"
    return f'{text}<div class="pairs">{chips}</div>'


def _legend(evidence: Highlights) -> str:
    states = {mark.state for passage in evidence.passages for mark in passage.marks}
    keys = [
        f'<span><span class="word {state}">{state}</span>{meaning}</span>'
        if evidence.width == 1
        else f'<span><i class="{state}"></i>{state}{":" * bool(meaning)}{meaning}</span>'
        for state, meaning in _MEANINGS.items()
        if state in states
    ]
    hint = f"Each bar is one {escape(evidence.unit)}. " if evidence.width > 1 else ""
    if "matched" in states:
        hint += '<span class="on-screen">Point at a match to see its partner.</span>'
    return f'<p class="legend">{"".join(keys)}<span>{hint}</span></p>'


def highlights_html(evidence: Highlights) -> str:
    shown = BUDGET // (len(evidence.passages) * evidence.width**2)
    rows = []
    for number, passage in enumerate(evidence.passages):
        focusable = number == 0
        if evidence.pairs:
            body = _pairs(passage, shown, focusable)
        else:
            if evidence.width == 1:
                words = _words(passage, shown, focusable)
            else:
                words = _runs(passage, evidence.width, shown, focusable)
            for start in passage.line_starts:
                if 0 < start < len(words):
                    words[start] = "<br>" + words[start]
            body = "".join(words)
        rows.append(_row(passage.label, body, shown, len(passage.tokens)))
    return f'<div class="highlights">{"".join(rows)}{_legend(evidence)}</div>'


def _stroke(stroke: Stroke) -> str:
    text = escape(stroke.text.replace("\n", "⏎").strip() or "·")
    if stroke.nats is None:
        return f'<span class="context"><bdi>{text}</bdi><small>&nbsp;</small></span>'
    shade = min(stroke.nats / DARKEST_NATS, 1)
    nats = (
        "∞"
        if math.isinf(stroke.nats)
        else f"{stroke.nats:.3g}"
        if stroke.nats > 99
        else f"{stroke.nats:.1f}"
    )
    pieces = f' title="{stroke.tokens} tokens together"' * (stroke.tokens > 1)
    return (
        f'<span style="--shade:{6 + 54 * shade:.0f}%"{pieces}><bdi>{text}</bdi>'
        f"<small>{nats}</small></span>"
    )


def painted_html(evidence: Painted) -> str:
    shown = BUDGET // (3 * len(evidence.texts))
    texts = "".join(
        '<div class="words" '
        f'dir="auto">{"".join(map(_stroke, text[:shown]))}{" …" * (len(text) > shown)}</div>'
        for text in evidence.texts
    )
    rest = f" The first {len(evidence.texts)} of {evidence.count:,} texts." * (
        evidence.count > len(evidence.texts)
    )
    legend = "Under each token is its surprise in nats; the redder, the less the model expected it."
    return f'<div class="painted">{texts}<p class="aside">{legend}{rest}</p></div>'
