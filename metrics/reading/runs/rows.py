"""The common form of every harness's log: rows, each of which is one attempt at one item."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...checks import quoted
from ...core.values import joined, plural

# From 0 for wrong to 1 for right. None is "no answer found", which earns 0.
Credit = float | None
# The metric of a run that names none.
CORRECT = "correct"
# The exceptions that a reader raises if part of a log is missing or has the wrong type.
MALFORMED = LookupError, TypeError, ValueError, AttributeError, OverflowError


class Written(NamedTuple):
    """A model's written output, and its targets, any one of which is right.

    `question` is only for display. VLMEvalKit's rules also read a table's cell of `options`, the
    answer of a `judge` model, and the `subject`.
    """

    output: str
    targets: Sequence[str]
    question: str = ""
    options: str = ""
    judge: str = ""
    subject: str = ""


class Choices(NamedTuple):
    """A multiple-choice question. `golds` are the indexes of the right options."""

    options: Sequence[str]
    logprobs: Sequence[float]
    golds: Sequence[int]
    question: str = ""


class Greedy(NamedTuple):
    """Whether each token of the target was the model's likeliest one."""

    target: str
    is_greedy: bool
    question: str


Work = Written | Choices | Greedy | None


class Row(NamedTuple):
    """One attempt at one item.

    `verdicts` are those in the file, by metric. `work` is what the model did, from which they can
    be recomputed. Runs that were joined into one file repeat their ids, so `fingerprint` tells
    their items apart. `target` (shortened by `brief`) and `question` (its text, or a hash) are only
    for checking that an id means the same item in two runs. Items with the same `cluster` are not
    independent.
    """

    id: str
    verdicts: Mapping[str, Credit]
    work: Work = None
    filter: str = ""
    subject: str = ""
    fingerprint: object = None
    target: str = ""
    question: str | int = ""
    cluster: str = ""


@dataclass(frozen=True)
class Log:
    """The rows of one run, and what its file says about them.

    `kind` names the harness's format, and is empty for a plain table. `rows` can be iterated only
    once, and `notes` and `unnamed` are complete only after that.
    """

    kind: str
    rows: Iterable[Row]
    notes: list[str] = field(default_factory=list)
    task: str = ""
    has_ids: bool = True
    # The scores that the file itself reports, by metric and filter.
    stated: Mapping[tuple[str, str], float] = field(default_factory=dict)
    # The metric and the filter that the file itself puts first.
    headline: tuple[str, str] | None = None
    # Columns of a table that look like verdicts but are not named so, with a credit for each row.
    unnamed: Mapping[str, Sequence[float]] = field(default_factory=dict)
    # Whether the rows of an item are the rounds of a circular evaluation, which must all be right.
    is_circular: bool = False


def is_as_stated(stated: float, score: float) -> bool:
    """Return whether a score equals a stated one, which may be rounded to 0.01 percent."""
    return abs(stated - score) < 5.1e-5


def brief(target: object) -> str:
    """Return the end of a target, which is where a worked solution has its answer."""
    return "" if target is None else str(target)[-40:].strip()


def subject_in(fields: object) -> str:
    if not isinstance(fields, dict):
        return ""
    return str(fields.get("subject") or fields.get("category") or "")


def left_out(ids: Sequence[str], lacking: str) -> list[str]:
    """Return a note on the items that cannot be scored, or an empty list if there are none."""
    if not ids:
        return []
    named = joined([quoted(one) for one in ids])
    return [f"Left out {plural(len(ids), 'item')} with no {lacking}: {named}."]
