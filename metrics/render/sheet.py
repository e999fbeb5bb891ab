"""A sheet of exercises as HTML: one number for each item, and room to work unless it is the key."""

from markupsafe import Markup

from ..assets import asset
from ..core.explanation import Explanation
from .html import evidence_html, formula_html
from .plain import ANSWER_LINE, leaves_room
from .templating import html


def sheet_fragment(e: Explanation[object]) -> str:
    styles = [asset(f"styles/{name}.css") for name in ("explanation", "handout", "sheet")]
    rules = Markup("".join(styles).replace(":root", "&"))
    items = [
        (stage, map(evidence_html, stage.evidence), map(formula_html, stage.formulas))
        for stage in e.stages
    ]
    return str(html("sheet.fragment", e, rules, items, leaves_room(e), ANSWER_LINE))


def sheet_html(e: Explanation[object]) -> str:
    return f"{html('explanation.handout', e.title, Markup(sheet_fragment(e)), '')}\n"
