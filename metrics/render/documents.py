"""HTML that stands alone: the fragments that a notebook shows, and a handout in one file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from ..assets import asset
from ..core.evidence import Chart, Evidence, Table
from ..core.exercise import Exercise, Worksheet
from ..core.explanation import Explanation, Outline, Stage
from .charts import to_svg, with_data
from .html import STYLES, Draw, answer_html, evidence_html, formula_html, stage_html
from .plain import ANSWER_LINE, as_table, leaves_room
from .templating import html


class Handout(NamedTuple):
    """The content that a page adds to a handout: its outline on screen and its lesson's text.

    `credit` says who wrote that text, if it is not ours.
    """

    outline: Outline
    question: str = ""
    takeaway: str = ""
    title: str = ""
    credit: str = ""


def _rules(*styles: str) -> Markup:
    """Return style sheets to be nested in our own class, so that they leave a notebook alone."""
    return Markup("".join(asset(f"styles/{name}.css") for name in styles).replace(":root", "&"))


def _with_stand_in(evidence: Evidence, drawing: Markup | None = None) -> Markup:
    """Return the evidence, with a table that is shown in its place if the styles are stripped."""
    drawing = drawing or evidence_html(evidence)
    if isinstance(evidence, Table):
        return drawing
    return html("explanation.with_stand_in", drawing, evidence_html(as_table(evidence)))


def _explanation(e: Explanation[object], handout: Handout, draw: Draw, is_live: bool) -> Markup:
    def numbered(stages: Sequence[Stage]) -> list[Markup]:
        return [stage_html(number, stage, draw=draw) for number, stage in enumerate(stages, 1)]

    outline = handout.outline
    parts = {
        "given": list(map(draw, outline.given)),
        "answer": answer_html(e, outline if is_live else replace(outline, dial=None), draw=draw),
        "dial": is_live and outline.dial,
        "stages": numbered(outline.stages_under_picture),
        "every_stage": [] if outline.stages == e.stages else numbered(e.stages),
    }
    return html("explanation.fragment", e, _rules(*STYLES, "handout"), handout, parts)


def _worksheet(e: Explanation[object]) -> Markup:
    items = [
        (stage, map(evidence_html, stage.evidence), map(formula_html, stage.formulas))
        for stage in e.stages
    ]
    rules = _rules("explanation", "handout", "sheet")
    return html("sheet.fragment", e, rules, items, leaves_room(e), ANSWER_LINE)


def to_fragment(e: Explanation[object]) -> str:
    """Return an explanation as an HTML fragment that includes its styles, and has no script."""
    if isinstance(e.detail, Worksheet):
        return str(_worksheet(e))
    return str(_explanation(e, Handout(e.outline), _with_stand_in, is_live=False))


def verdict_fragment(verdict: str, causes: Sequence[str], notes: Sequence[str]) -> str:
    return str(
        html("explanation.verdict", _rules("explanation", "handout"), verdict, causes, notes)
    )


def exercise_fragment(task: Exercise) -> str:
    rules = _rules("explanation", "handout", "sheet")
    return str(html("explanation.exercise", rules, task.question, evidence_html(task.given)))


@cache
def _vega() -> str:
    """Return Vega, Vega-Lite and Vega-Embed as one script, which vl-convert holds."""
    from vl_convert import javascript_bundle

    # Vega's tooltip code has this tag in a string, where a mail or course filter would rewrite it.
    return javascript_bundle("window.vegaEmbed = vegaEmbed;").replace("<img", r"\x3cimg")


def to_html(e: Explanation[object], handout: Handout | None = None) -> str:
    """Return an explanation as one HTML file, whose charts work without a server or a network."""
    if isinstance(e.detail, Worksheet):
        return f"{html('explanation.handout', e.title, _worksheet(e), ())}\n"
    charts = []

    def live(evidence: Evidence) -> Markup:
        if not isinstance(evidence, Chart):
            return _with_stand_in(evidence)
        charts.append(evidence)
        svg, spec = Markup(to_svg(evidence)), with_data(evidence)
        return _with_stand_in(evidence, html("evidence.chart", svg, evidence.description, spec))

    handout = handout or Handout(e.outline)
    body = _explanation(e, handout, live, is_live=True)
    ours = "".join(
        asset(f"scripts/{name}.js") for name in ("links", "dial_value", "dial", "handout")
    )
    scripts = map(Markup, [_vega(), f"{{{ours}}}"] if charts else [f"{{{ours}}}"])
    return f"{html('explanation.handout', handout.title or e.title, body, scripts)}\n"
