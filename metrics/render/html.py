"""The parts of an explanation as HTML, styled by assets/styles/explanation.css."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from ..assets import asset
from ..working import values
from ..working.evidence import Alignment, Evidence, Highlights, ShadedTexts, Table, Tokens
from ..working.explanation import Explanation, Stage
from ..working.terms import Derived, Given, Step
from .formulas import chain_with_text, remark
from .highlights import MOST_ELEMENTS, highlights_html
from .notation import HTML
from .plain import out_of_100
from .templating import html


def formula_html(step: Step) -> Markup:
    chain, spoken = chain_with_text(step, HTML)
    return html("explanation.formula", map(Markup, chain), spoken, remark(step))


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


def stage_html(number: int, stage: Stage) -> Markup:
    """Marked texts stand under the sentence; tables stand beside the formulas."""
    tables = [evidence_html(e) for e in stage.evidence if isinstance(e, Table)]
    texts = [evidence_html(e) for e in stage.evidence if not isinstance(e, Table)]
    under, beside = (texts, tables) if tables else ([], texts)
    formulas = map(formula_html, stage.formulas)
    return html("explanation.stage", number, stage, under, formulas, beside)


def _figure(result: Step) -> str:
    """A count as it is, and a score to four decimals."""
    value = result.value
    is_count = isinstance(value, int) and (value > 1 or isinstance(result.formula, Given))
    if is_count and not result.shows_counts:
        return values.short(value)
    is_large = result.defined and abs(float(result)) >= 10_000
    return values.decimal(value, 1 if is_large else 4)


def _small_print(result: Step, detail: str) -> str:
    if isinstance(result.value, values.Undefined):
        return result.value.reason
    fraction = values.fraction(result.value)
    if result.shows_counts and isinstance(result.formula, Derived):
        fraction = "/".join(values.short(count.value) for count in result.formula.operands)
    return " · ".join(filter(None, [fraction, detail]))


def tiles_html(results: Sequence[Step], details: Sequence[str] = ()) -> Markup:
    pairs = zip(results, details or [""] * len(results), strict=True)
    tiles = [(result, _figure(result), _small_print(result, detail)) for result, detail in pairs]
    return html("explanation.tiles", tiles)


def answer_html(e: Explanation[object], details: Mapping[str, str] | None = None) -> Markup:
    """The headline results and their summary. `details` adds a few words to a result, by key."""
    details = {**dict.fromkeys(e.headline[:1], out_of_100(e)), **(details or {})}
    tiles = tiles_html([e[key] for key in e.headline], [details.get(key, "") for key in e.headline])
    return html("explanation.answer", tiles, e)


def to_fragment(e: Explanation[object]) -> str:
    """The rules are nested in our own class, so that they leave the rest of a notebook alone."""
    rules = asset("styles/explanation.css").replace(":root", "&") + asset("styles/handout.css")
    stages = [stage_html(number, stage) for number, stage in enumerate(e.stages, 1)]
    return str(html("explanation.fragment", e, Markup(rules), answer_html(e), stages))


def to_html(e: Explanation[object]) -> str:
    """A handout that needs nothing else."""
    script = Markup(asset("scripts/links.js"))
    return f"{html('explanation.handout', e.title, Markup(to_fragment(e)), script)}\n"
