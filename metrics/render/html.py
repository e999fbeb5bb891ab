"""The parts of an explanation as HTML, styled by assets/styles/explanation.css."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from ..core.evidence import (
    Alignment,
    Chart,
    Evidence,
    Highlights,
    Picture,
    ShadedTexts,
    Table,
    Tokens,
)
from ..core.explanation import Explanation, Outline, Stage
from ..core.outline import Dial, Stop, Tile
from ..core.terms import Step, Term
from ..core.values import Value, short
from .charts import to_svg
from .formulas import chain_with_text, remark
from .highlights import MOST_ELEMENTS, highlights_html
from .notation import HTML
from .plain import out_of_100
from .templating import html

# The style sheets that an explanation needs wherever it is shown.
STYLES = (
    "explanation",
    "pictures",
    "classification",
    "label_grid",
    "letters",
    "choices",
    "extraction",
    "run",
    "board",
    "gaps",
    "retrieval",
    "spans",
)
Draw = Callable[[Evidence], Markup]
# The value that each term had before the last edit, for the terms that it changed.
Moved = Mapping[Term, Value]
NOTHING_MOVED: Moved = {}


def formula_html(step: Step, moved: Moved = NOTHING_MOVED) -> Markup:
    """Return a step's formula, with a mark on each number that the last edit changed."""

    def marked(written: str, term: Term) -> str:
        if term not in moved:
            return written
        return f'<mark class="moved" title="was {short(moved[term])}">{written}</mark>'

    chain, spoken = chain_with_text(step, replace(HTML, marked=marked) if moved else HTML)
    was = short(moved[step]) if step in moved else ""
    return html("explanation.formula", map(Markup, chain), spoken, remark(step), was)


def evidence_html(evidence: Evidence) -> Markup:
    match evidence:
        case Table():
            return html("evidence.table", evidence)
        case Tokens():
            return html("evidence.tokens", evidence)
        case ShadedTexts():
            return html("evidence.shaded", evidence, MOST_ELEMENTS // (3 * len(evidence.texts)))
        case Highlights():
            return highlights_html(evidence)
        case Alignment():
            return html("alignment.picture", evidence)
        case Picture():
            return html(evidence.macro, evidence.data)
        case Chart():
            return html("evidence.chart", Markup(to_svg(evidence)), evidence.description)


def stage_html(
    number: int, stage: Stage, moved: Moved = NOTHING_MOVED, draw: Draw = evidence_html
) -> Markup:
    """Return one numbered stage as HTML.

    Tables stand beside the formulas. Other evidence stands under the sentence if the stage has a
    table, and otherwise beside the formulas.
    """
    tables = [draw(e) for e in stage.evidence if isinstance(e, Table)]
    texts = [draw(e) for e in stage.evidence if not isinstance(e, Table)]
    under, beside = (texts, tables) if tables else ([], texts)
    formulas = [formula_html(step, moved) for step in stage.formulas]
    return html("explanation.stage", number, stage, under, formulas, beside)


def tiles_html(tiles: Sequence[Tile]) -> Markup:
    return html("explanation.tiles", tiles)


# A page sends the same hundred stops again at every edit.
@lru_cache(maxsize=1024)
def _stop_json(stop: Stop) -> Markup:
    return html("dial.stop", stop)


def stops_json(dial: Dial | None) -> Markup:
    return Markup(f"[{','.join(map(_stop_json, dial.stops if dial else ()))}]")


def answer_html(
    e: Explanation[object],
    outline: Outline,
    details: Mapping[str, str] | None = None,
    last_edit: str = "",
    draw: Draw = evidence_html,
) -> Markup:
    """Return the picture, results and summary as HTML.

    `details` adds a few words to a result, and `last_edit` says what the last edit changed.
    """
    details = {**dict.fromkeys(e.headline[:1], out_of_100(e)), **(details or {})}
    added = {e[key]: words for key, words in details.items() if words and key in e.results}
    tiles = [tile._replace(detail=added.get(tile.result, tile.detail)) for tile in outline.tiles]
    picture = list(map(draw, outline.picture))
    summary = outline.summary or e.summary
    dial, stops = outline.dial, stops_json(outline.dial)
    return html("explanation.answer", picture, tiles, dial, stops, summary, last_edit, e.notes)
