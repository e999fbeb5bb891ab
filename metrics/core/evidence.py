"""What stands beside a step: tables and marked texts. Positions and roles, never markup."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .values import percent

MOST_ROWS = 40


class Cell(NamedTuple):
    """Table text with a role (tp, matched, …), which picks its look."""

    text: str
    role: str = ""


TableRow = Sequence[str | Cell]


@dataclass(frozen=True)
class Table:
    """The first cell of a row names it. `kind` is list, words, matrix or grid."""

    columns: Sequence[str]
    rows: Sequence[TableRow]
    caption: str = ""
    kind: str = "list"


def first_rows(count: int, noun: str = "rows") -> str:
    """The caption of a table that was cut to MOST_ROWS."""
    return f"The first {MOST_ROWS} of {count:,} {noun}." if count > MOST_ROWS else ""


class Mark(NamedTuple):
    """Tokens that count as one unit. Marks that share a `link` are partners."""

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
    """Texts with marked units: runs of `width` tokens or, if `pairs`, two tokens apart."""

    unit: str
    passages: Sequence[Passage]
    width: int = 1
    pairs: bool = False


class Piece(NamedTuple):
    text: str
    kept: bool


@dataclass(frozen=True)
class Tokens:
    """Labelled texts as the tokenizer cut them, with what it dropped."""

    texts: Sequence[tuple[str, Sequence[Piece]]]


class ShadedToken(NamedTuple):
    """Whole characters, the surprise of the `tokens` that spell them, and None for context."""

    text: str
    nats: float | None
    tokens: int

    @property
    def chance(self) -> str:
        return percent(math.exp(-(self.nats or 0))).replace("under ", "<").replace("almost ", "≈")


@dataclass(frozen=True)
class ShadedTexts:
    """The first of `count` texts, to be shaded by surprise."""

    texts: Sequence[Sequence[ShadedToken]]
    count: int


class Edit(NamedTuple):
    """One column of an alignment. The side that lacks a token is empty."""

    kind: str  # kept, substituted, deleted or inserted
    reference: str
    candidate: str


@dataclass(frozen=True)
class Alignment:
    """A reference above a candidate, token by token."""

    unit: str
    edits: Sequence[Edit]
    label: str = ""


@dataclass(frozen=True, eq=False)
class Picture:
    """`data` is drawn by a macro, named as template.macro. `table` says it in text."""

    macro: str
    data: object
    table: Table


Evidence = Table | Highlights | Tokens | ShadedTexts | Alignment | Picture
