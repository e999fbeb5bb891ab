"""An explanation as plain text for a terminal."""

import re
import textwrap

from ..core.evidence import Table
from ..core.exercise import Exercise
from ..core.explanation import Explanation
from .formulas import equation, remark
from .plain import ANSWER_LINE, as_table, cells, headed, leaves_room, results_table

WIDTH = 96
_ROOM = [*[""] * 8, f"{ANSWER_LINE} {'_' * 20}"]
# Control characters, which a terminal would obey rather than show.
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def _table(table: Table) -> list[str]:
    rows = cells(table)
    widths = [min(max(map(len, column)), 60) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return [*lines, table.caption] if table.caption else lines


def exercise_text(task: Exercise) -> str:
    return "\n".join([task.question, "", *_table(task.given)])


def to_text(explanation: Explanation[object]) -> str:
    lines = [explanation.title, "", *_table(results_table(explanation))[1:], ""]
    lines += textwrap.wrap(explanation.summary, WIDTH)
    for note in explanation.notes:
        lines += textwrap.wrap(f"Note: {note}", WIDTH, subsequent_indent="      ")
    for heading, stage in headed(explanation):
        body = textwrap.wrap(stage.says, WIDTH - 3)
        for evidence in stage.evidence:
            body += ["", *_table(as_table(evidence))]
        if stage.steps:
            body.append("")
        for step in stage.formulas:
            body.append(equation(step) + (f"   ({remark(step)})" if remark(step) else ""))
        if leaves_room(explanation):
            body += _ROOM
        lines += ["", heading, *(f"   {line}".rstrip() for line in body)]
    return _CONTROLS.sub("\ufffd", "\n".join([*lines, "", explanation.signature]))
