"""The tables, highlighted texts, pictures and charts that are shown beside a step.

They hold positions and roles, and never markup.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

MOST_ROWS = 40


class Cell(NamedTuple):
    """The text of a table cell, with a role (tp, matched, …) that selects its style."""

    text: str
    role: str = ""


TableRow = Sequence[str | Cell]


@dataclass(frozen=True)
class Table:
    """A table in which the first cell of each row names it.

    `kind` is list, words, matrix or grid.
    """

    columns: Sequence[str]
    rows: Sequence[TableRow]
    caption: str = ""
    kind: str = "list"


def first_rows(count: int, noun: str = "rows") -> str:
    """Return the caption for a table that was cut to MOST_ROWS, or "" if all its rows fit."""
    return f"The first {MOST_ROWS} of {count:,} {noun}." if count > MOST_ROWS else ""


class Mark(NamedTuple):
    """Tokens that are highlighted as one unit. Marks with the same `link` match each other."""

    positions: Sequence[int]
    state: str  # matched, clipped or unmatched
    link: str = ""


@dataclass(frozen=True)
class Passage:
    label: str
    tokens: Sequence[str]
    marks: Sequence[Mark] = ()
    line_starts: Sequence[int] = ()


@dataclass(frozen=True)
class Highlights:
    """Texts with highlighted units.

    A unit is an n-gram of `width` tokens or, if `pairs` is set, two tokens that may lie apart.
    """

    unit: str
    passages: Sequence[Passage]
    width: int = 1
    pairs: bool = False


class Piece(NamedTuple):
    text: str
    kept: bool


@dataclass(frozen=True)
class Tokens:
    """Labelled texts as the tokenizer split them, including the pieces that it dropped."""

    texts: Sequence[tuple[str, Sequence[Piece]]]


class ShadedToken(NamedTuple):
    """One or more whole characters, with the total surprisal of the tokens that spell them.

    `tokens` is the number of those tokens. `nats` is None for context, which is not scored.
    """

    text: str
    nats: float | None
    tokens: int

    @property
    def probability(self) -> str:
        """The probability to two significant digits, short enough to stand under a word."""
        p = math.exp(-(self.nats or 0))
        return "<0.001" if 0 < p < 0.001 else "≈1" if 0.995 <= p < 1 else f"{p:.2g}"


@dataclass(frozen=True)
class ShadedTexts:
    """The first few texts, to be shaded by surprisal. `count` is the number of texts in all."""

    texts: Sequence[Sequence[ShadedToken]]
    count: int


class Edit(NamedTuple):
    """One column of an alignment. The side that lacks a token is empty."""

    kind: str  # kept, substituted, deleted or inserted
    reference: str
    candidate: str


@dataclass(frozen=True)
class Alignment:
    """A reference and a candidate, aligned token by token."""

    unit: str
    edits: Sequence[Edit]
    label: str = ""


@dataclass(frozen=True, eq=False)
class Picture:
    """A picture without an axis, which a template macro draws from `data`.

    `macro` has the form template.macro. `table` gives the same information as text. An image of the
    picture is drawn from `marked`, or else from the table.
    """

    macro: str
    data: object
    table: Table
    marked: Highlights | None = None


Rows = Sequence[Mapping[str, object]]


@dataclass(frozen=True, eq=False)
class Chart:
    """A picture with an axis, which Altair draws from the rows in `datasets`.

    `design` has the form module.function, and names a function in metrics/render/charts/. That is
    called with `options`, which should seldom change, since each new value builds a new spec.
    `description` is for a screen reader, and `table` gives the same information as text.
    """

    design: str
    datasets: Mapping[str, Rows]
    description: str
    table: Table
    options: tuple[Hashable, ...] = ()


Evidence = Table | Highlights | Tokens | ShadedTexts | Alignment | Picture | Chart
