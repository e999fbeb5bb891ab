"""Laying out highlighted texts, alignments and other HTML pictures, so that they can be images.

There is no browser to measure text, so the width of each box is estimated from its characters.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.evidence import Alignment, Cell, Chart, Evidence, Highlights, Picture, Table
from .plain import MOST_TOKENS, as_table

WIDTH, FONT_SIZE = 760, 15
_PADDING, _GAP = 7, 4
_LONGEST_TEXT = 70
_STATES = "matched", "clipped", "unmatched"
# Each column of a line, with its left and right edge.
_Line = list[tuple[Sequence[Cell], float, float]]


class _Block(NamedTuple):
    """Columns of boxes that wrap together. A column has one box for each of the `labels`."""

    labels: Sequence[str]
    columns: Sequence[Sequence[Cell]]


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "mwMW@%…—":
        return 1
    return 0.34 if character in "fijlrtI .,:;!|'’()" else 0.74 if character.isupper() else 0.58


def _width(text: str) -> float:
    return FONT_SIZE * sum(map(_ems, text)) + 2 * _PADDING


def _short(text: str) -> str:
    text = text.replace("\n", "⏎")
    return f"{text[:_LONGEST_TEXT]}…" if len(text) > _LONGEST_TEXT else text


def _row(label: str, cells: Sequence[Cell]) -> _Block:
    return _Block([label], [[cell] for cell in cells])


def _highlights(evidence: Highlights) -> Iterator[_Block]:
    between = " … " if evidence.pairs else " "
    for passage in evidence.passages:
        if evidence.width == 1 and not evidence.pairs:
            states = {mark.positions[0]: mark.state for mark in passage.marks}
            units = [Cell(x, states.get(i, "unmatched")) for i, x in enumerate(passage.tokens)]
        else:
            units = [
                Cell(between.join(passage.tokens[i] for i in mark.positions), mark.state)
                for mark in passage.marks
            ]
        yield _row(passage.label, units or [Cell(f"no {evidence.unit}")])
    used = {mark.state for passage in evidence.passages for mark in passage.marks}
    if legend := [Cell(state, state) for state in _STATES if state in used]:
        yield _row("Key", legend)


def _alignment(evidence: Alignment) -> Iterator[_Block]:
    def column(kind: str, reference: str, candidate: str) -> list[Cell]:
        name = "" if kind == "kept" else kind[0].upper() if evidence.unit == "character" else kind
        tokens = (token.replace(" ", "·") for token in (candidate, reference))
        return [*(Cell(token, kind if token else "") for token in tokens), Cell(name)]

    yield _Block(["Candidate", "Reference", "Edit"], [column(*edit) for edit in evidence.edits])


def _table(table: Table) -> Iterator[_Block]:
    rows = [table.columns, *table.rows]
    first, *others = zip(
        *([Cell(x) if isinstance(x, str) else x for x in row] for row in rows), strict=True
    )
    yield _Block([cell.text for cell in first], others)


def _blocks(evidence: Evidence) -> Iterator[_Block]:
    match evidence:
        case Highlights():
            return _highlights(evidence)
        case Picture(marked=Highlights() as marked):
            return _highlights(marked)
        case Alignment():
            return _alignment(evidence)
    return _table(as_table(evidence))


def _wrapped(block: _Block, room: float) -> Iterator[_Line]:
    columns, left = list(block.columns[:MOST_TOKENS]), 0.0
    line: _Line = []
    if more := len(block.columns) - len(columns):
        columns.append([Cell(f"… and {more:,} more")] * len(block.labels))
    for column in columns:
        width = max(_width(_short(cell.text)) for cell in column)
        if line and left + width > room:
            yield line
            line, left = [], 0.0
        line.append((column, left, left + width))
        left += width + _GAP
    yield line


def _is_right_to_left(block: _Block) -> bool:
    text = "".join(column[0].text for column in block.columns[:20])
    directions = (x for x in map(unicodedata.bidirectional, text) if x in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def as_boxes(evidence: Evidence, description: str) -> Chart:
    """Return evidence that has no axis as a chart of words in boxes."""
    blocks = list(_blocks(evidence))
    margin = max(_width(_short(label)) for block in blocks for label in block.labels) * 1.1
    boxes: list[dict[str, object]] = []
    top = 0

    def add(cell: Cell, line: int, anchor: float, half: float = 0) -> None:
        edges = {"left": anchor - half, "anchor": anchor, "right": anchor + half}
        boxes.append({"text": _short(cell.text), "role": cell.role, "line": line, **edges})

    for block in blocks:
        is_mirrored = _is_right_to_left(block)
        for number, columns in enumerate(_wrapped(block, WIDTH - margin)):
            for place, label in enumerate(block.labels):
                is_repeated = number and len(block.labels) == 1
                add(Cell("" if is_repeated else label, "label"), top + place, 0)
                for column, left, right in columns:
                    middle = (left + right) / 2
                    anchor = WIDTH - middle if is_mirrored else margin + middle
                    add(column[place], top + place, anchor, (right - left) / 2)
            top += len(block.labels)
    options = WIDTH, FONT_SIZE
    return Chart("boxes.boxes", {"boxes": boxes}, description, as_table(evidence), options)
