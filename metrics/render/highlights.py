"""Where the marks of a text are drawn. Those that share a link light up together (links.js)."""

from collections import defaultdict

from markupsafe import Markup

from ..working.evidence import Highlights, Passage
from .templating import html

# Past this, a picture shows only the start of each text.
MOST_ELEMENTS = 6_000
MOST_PAIRS = 120
# Past this, tabbing through every mark would trap someone on a keyboard.
MOST_TAB_STOPS = 60


def _pairs(passage: Passage, shown: int, tab_stops: int) -> Markup:
    marks = passage.marks[:MOST_PAIRS]
    links = defaultdict(list)
    for mark in marks:
        for position in mark.positions:
            links[position].append(mark.link)
    words = [(token, " ".join(links[i])) for i, token in enumerate(passage.tokens[:shown])]
    chips = [(" … ".join(passage.tokens[i] for i in mark.positions), mark) for mark in marks]
    return html("highlights.pairs", passage, words, chips, tab_stops)


def _runs(passage: Passage, shown: int, tab_stops: int, width: int) -> Markup:
    """Each n-gram is a bar under its words. Bars take turns among n lanes, so none overlap."""
    marks = {mark.positions[0]: mark for mark in passage.marks}
    words = []
    for i, token in enumerate(passage.tokens[:shown]):
        covering = [marks[start] for start in range(i - width + 1, i + 1) if start in marks]
        lanes = {mark.positions[0] % width: mark for mark in covering}
        words.append((token, covering, [lanes.get(lane) for lane in range(width)]))
    macro = "highlights.words" if width == 1 else "highlights.runs"
    return html(macro, words, set(passage.line_starts), tab_stops)


def highlights_html(evidence: Highlights) -> Markup:
    shown = MOST_ELEMENTS // (len(evidence.passages) * evidence.width**2)
    rows = []
    for passage in evidence.passages:
        tab_stops = MOST_TAB_STOPS if passage is evidence.passages[0] else 0
        if evidence.pairs:
            rows.append((passage, _pairs(passage, shown, tab_stops)))
        else:
            rows.append((passage, _runs(passage, shown, tab_stops, evidence.width)))
    states = {mark.state for passage in evidence.passages for mark in passage.marks}
    return html("highlights.picture", evidence, rows, shown, states)
