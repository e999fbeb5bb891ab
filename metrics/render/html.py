"""The parts of an explanation as HTML, styled by assets/explanation.css. All text is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import starmap

from ..working import values
from ..working.evidence import Cell, Evidence, Highlights, Painted, Table, Tokens
from ..working.explanation import Explanation, Stage
from ..working.terms import Given, Step
from .formulas import chain_with_text, remark
from .highlights import highlights_html, painted_html, tokens_html
from .notation import HTML
from .plain import out_of_100


def formula_html(step: Step) -> str:
    chain, spoken = chain_with_text(step, HTML)
    links = " ".join(f"<span>{link}</span>" for link in chain)
    why = f'<p class="remark">{escape(_sentence(remark(step)))}</p>' if remark(step) else ""
    return f'<div class="formula" role="math" aria-label="{escape(spoken)}">{links}</div>{why}'


def _sentence(clause: str) -> str:
    return f"Because {clause}."


def _cell(cell: str | Cell, tag: str) -> str:
    text, role = (cell, "") if isinstance(cell, str) else cell
    look = f' class="{role}"' if role else ""
    return f"<{tag}{look}><bdi>{escape(text)}</bdi></{tag}>" if text else f"<td{look}></td>"


def table_html(table: Table) -> str:
    header = "".join(_cell(column, "th") for column in table.columns)
    rows = "".join(
        f"<tr>{_cell(row[0], 'th')}{''.join(_cell(cell, 'td') for cell in row[1:])}</tr>"
        for row in table.rows
    )
    caption = f'<p class="aside">{escape(table.caption)}</p>' if table.caption else ""
    # A table that may scroll must be reachable by keyboard.
    focus = ' tabindex="0"' if len(table.rows) > 8 or len(table.columns) > 3 else ""
    return (
        f'<div><div class="scroll"{focus}><table class="as-{table.kind}"><thead><tr>{header}</tr>'
        f"</thead><tbody>{rows}</tbody></table></div>{caption}</div>"
    )


def evidence_html(evidence: Evidence) -> str:
    match evidence:
        case Table():
            return table_html(evidence)
        case Tokens():
            return tokens_html(evidence)
        case Painted():
            return painted_html(evidence)
        case Highlights():
            return highlights_html(evidence)


def stage_html(number: int, stage: Stage) -> str:
    """Marked texts stand under the sentence; tables stand beside the formulas."""
    tables = [e for e in stage.evidence if isinstance(e, Table)]
    texts = [e for e in stage.evidence if not isinstance(e, Table)]
    under, beside = (texts, tables) if tables else ([], texts)
    aside = "".join(map(evidence_html, beside))
    return (
        f'<section class="stage" data-step="{number}"><div class="working">'
        f'<h3><span class="number">{number}</span>{escape(stage.title)}</h3>'
        f"<p>{escape(stage.says)}</p>{''.join(map(evidence_html, under))}"
        f"{''.join(map(formula_html, stage.formulas))}</div>"
        + (f'<div class="evidence">{aside}</div>' if aside else "")
        + "</section>"
    )


def _tile(result: Step, detail: str) -> str:
    """A result to four decimals, over its exact fraction or the reason that it has no value."""
    if isinstance(result.value, values.Undefined):
        detail = result.value.reason
    whole = isinstance(result.value, int) and (
        result.value > 1 or isinstance(result.formula, Given)
    )
    large = result.defined and abs(float(result)) >= 10_000
    number = (
        values.short(result.value) if whole else values.decimal(result.value, 1 if large else 4)
    )
    detail = " · ".join(filter(None, [values.fraction(result.value), detail]))
    return (
        f'<div class="tile{"" if result.defined else " undefined"}">'
        f"<span>{escape(result.title)}</span><b>{number}</b><small>{escape(detail)}</small></div>"
    )


def tiles_html(results: Sequence[Step], details: Sequence[str] = ()) -> str:
    tiles = starmap(_tile, zip(results, details or [""] * len(results), strict=True))
    return f'<div class="tiles">{"".join(tiles)}</div>'


def notes_html(notes: Iterable[str]) -> str:
    return "".join(f'<p class="note">{escape(note)}</p>' for note in notes)


def answer_html(e: Explanation[object], details: Mapping[str, str] | None = None) -> str:
    """The headline results and their reading. `details` adds a few words to a result, by key."""
    details = {**dict.fromkeys(e.headline[:1], out_of_100(e)), **(details or {})}
    tiles = tiles_html([e[key] for key in e.headline], [details.get(key, "") for key in e.headline])
    return f'{tiles}<p class="reading">{escape(e.reading)}</p>{notes_html(e.notes)}'


def signature_html(explanation: Explanation[object]) -> str:
    return f'<p class="signature">Signature: {escape(explanation.signature)}</p>'
