"""An explanation as Markdown, with its formulas in $$ blocks."""

import re
from dataclasses import replace

from ..core.evidence import Table
from ..core.explanation import Explanation
from ..core.terms import Step, Symbol, walk
from .formulas import equation, remark
from .notation import LATEX
from .plain import ANSWER_LINE, as_table, cells, headed, leaves_room, results_table

_ACTIVE = re.compile(r"[\\`*_\[\]|~#!<>&$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_SAFE_IN_MATHS = re.compile(r"(?:[^\W_]|[ .,+|×′-])*")
# Markdown drops empty lines, but keeps a paragraph that holds a hard space.
_ROOM = [*["&nbsp;"] * 5, f"{ANSWER_LINE} {'_' * 20}"]


def _text(text: str) -> str:
    """Escape a text for Markdown, on one line.

    It uses character references, which work in every Markdown dialect; backslash escapes do not.
    """
    return _ACTIVE.sub(lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def _symbol(symbol: Symbol) -> str:
    base = symbol.base.rstrip("′")
    name = (base if len(base) == 1 else rf"\text{{{base}}}") + "'" * symbol.base.count("′")
    return rf"{name}_{{\text{{{symbol.sub}}}}}" if symbol.sub else name


_MATHS = replace(LATEX, symbol=_symbol)


def _formula(step: Step) -> str:
    """Return a step as a $$ block, or as plain text if a symbol has an unsafe character.

    No way to escape such a character works in every viewer's maths.
    """
    names = "".join("".join(getattr(part, "symbol", None) or ()) for part in walk(step))
    if _SAFE_IN_MATHS.fullmatch(names):
        written = f"$$\n{equation(step, _MATHS)}\n$$"
    else:
        written = _text(equation(step))
    return f"{written}\n\nBecause {_text(remark(step))}." if remark(step) else written


def _table(table: Table) -> str:
    header, *rows = ("| " + " | ".join(map(_text, row)) + " |" for row in cells(table))
    lines = [header, "|---" * len(table.columns) + "|", *rows]
    if table.caption:
        lines += ["", _text(table.caption)]
    return "\n".join(lines)


def to_markdown(e: Explanation[object]) -> str:
    parts = [f"# {_text(e.title)}"]
    parts += [_table(as_table(evidence)) for evidence in e.outline.given]
    if e.headline:
        parts.append(_table(results_table(e)))
    parts += [_text(e.summary), *(f"> {_text(note)}" for note in e.notes)]
    for heading, stage in headed(e):
        parts += [f"## {heading.removesuffix(stage.title)}{_text(stage.title)}", _text(stage.says)]
        parts += [_table(as_table(evidence)) for evidence in stage.evidence]
        parts += map(_formula, stage.formulas)
        if leaves_room(e):
            parts += _ROOM
    return "\n\n".join([*parts, f"Signature: {_text(e.signature)}"]) + "\n"
