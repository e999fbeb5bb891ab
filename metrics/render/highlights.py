"""Highlighted texts as HTML. Marks that share a link light up together (see links.js)."""

from collections import defaultdict

from markupsafe import Markup

from ..core.evidence import Highlights, Mark, Passage
from .templating import html

# Past this, a picture shows only the start of each text.
MOST_ELEMENTS = 6_000
MOST_PAIRS = 120
# The list of skip-bigrams does not scroll, so it ends after this many.
MOST_CHIPS = 24
# Past this, tabbing through every mark would trap someone on a keyboard.
MOST_TAB_STOPS = 60


def _pairs(passage: Passage, shown: int, tab_stops: int) -> Markup:
    marks = passage.marks[:MOST_PAIRS]
    links = defaultdict(list)
    for mark in marks:
        for position in mark.positions:
            links[position].append(mark.link)
    words = [(token, " ".join(links[i])) for i, token in enumerate(passage.tokens[:shown])]
    chips = [
        (" … ".join(passage.tokens[i] for i in mark.positions), mark) for mark in marks[:MOST_CHIPS]
    ]
    return html("highlights.pairs", passage, words, chips, tab_stops)


def _ngrams(passage: Passage, shown: int, tab_stops: int, width: int) -> Markup:
    """Return a passage as HTML, with its words highlighted or a bar under each longer n-gram.

    The bars take turns among n lanes, so that none overlap.
    """
    marks = {mark.positions[0]: mark for mark in passage.marks}
    tokens, line_starts = enumerate(passage.tokens[:shown]), set(passage.line_starts)
    if width == 1:
        marked = [(token, *marks.get(i, Mark((i,), "unmatched"))) for i, token in tokens]
        return html("highlights.words", marked, line_starts, tab_stops)
    words = []
    for i, token in tokens:
        covering = [marks[start] for start in range(i - width + 1, i + 1) if start in marks]
        bars = [("", "")] * width
        for at, state, link in covering:
            ends = {at[0]: " first", at[-1]: " last"}
            bars[at[0] % width] = state + ends.get(i, ""), link
        links = " ".join(mark.link for mark in covering if mark.link)
        words.append((i, token, links, covering[-1] if covering else None, bars))
    return html("highlights.ngrams", words, line_starts, tab_stops)


def highlights_html(evidence: Highlights) -> Markup:
    shown = MOST_ELEMENTS // (len(evidence.passages) * evidence.width**2)
    rows = []
    for passage in evidence.passages:
        tab_stops = MOST_TAB_STOPS if passage is evidence.passages[0] else 0
        if evidence.pairs:
            rows.append((passage, _pairs(passage, shown, tab_stops)))
        else:
            rows.append((passage, _ngrams(passage, shown, tab_stops, evidence.width)))
    states = {mark.state for passage in evidence.passages for mark in passage.marks}
    return html("highlights.picture", evidence, rows, shown, states)
