"""What every harness's log comes down to: rows, each one attempt at one item."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...checks import quoted
from ...core.values import joined, plural

# From 0 for wrong to 1 for right. None is "no answer found", which earns 0.
Credit = float | None
# The metric of a run that names none.
CORRECT = "correct"
# What reading raises where a part of a log is missing, or of another type.
MALFORMED = LookupError, TypeError, ValueError, AttributeError, OverflowError


class Written(NamedTuple):
    """A model's output. Any one of the targets is right. `question` is only for showing."""

    output: str
    targets: Sequence[str]
    question: str = ""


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
    """`verdicts` are those in the file, by metric. `work` is what they can be worked out from.

    Runs that were joined into one file repeat their ids, so `fingerprint` tells their items apart.
    `target` is only for telling whether two runs mean the same item by an id; see `brief`.
    So is `question`: its text, or a hash. Items with the same `cluster` are not independent.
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
    """`kind` names a harness's format; a plain table has none.

    `rows` can be gone through once, and `notes` and `unnamed` are complete only after that.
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


def is_as_stated(stated: float, score: float) -> bool:
    """Say whether a score equals a stated one, which may be a percentage with two decimals."""
    return abs(stated - score) < 5.1e-5


def brief(target: object) -> str:
    """The end of a target, which is where a worked solution has its answer."""
    return "" if target is None else str(target)[-40:].strip()


def subject_in(fields: object) -> str:
    if not isinstance(fields, dict):
        return ""
    return str(fields.get("subject") or fields.get("category") or "")


def left_out(ids: Sequence[str], lacking: str) -> list[str]:
    """A note on the items that cannot be scored, if there are any."""
    if not ids:
        return []
    named = joined([quoted(one) for one in ids])
    return [f"Left out {plural(len(ids), 'item')} with no {lacking}: {named}."]
