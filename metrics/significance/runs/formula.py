"""Pairing the items of two runs by id, never by order, and computing the gap between the runs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...benchmarks.run.explain import Benchmark
from ...benchmarks.run.formula import Average, clusters_in, stderr_of, tally_of
from ...benchmarks.run.marking import Scored
from ...checks import InputError, quoted
from ...core.terms import Step, Symbol, apply, because, step
from ...core.values import joined, plural
from ...formulas.gaffke import GaffkeInterval, ValueCounts
from ...reading.cells import label_key
from ...reading.sizes import collector_paused
from ..paired.formula import Paired


class Pairing(NamedTuple):
    """The items that two runs share.

    `pairs` holds the index of each shared item in A and in B. `notes` name the items that were left
    out or repeated.
    """

    pairs: list[tuple[int, int]]
    notes: list[str]


def _named(ids: Sequence[str]) -> str:
    return joined([quoted(one) for one in ids])


def _indexes(run: Scored, by_subject: bool) -> dict[str, list[int]]:
    indexes = defaultdict(list)
    for index, (id, subject, _, _) in enumerate(run.column.items):
        indexes[f"{subject} {id}".strip() if by_subject else id].append(index)
    return indexes


def _check_runs(a: Scored, b: Scored) -> None:
    for name, run in ("A", a), ("B", b):
        if not run.run.log.has_ids:
            raise InputError(
                f"Run {name} has no ids, and items are never paired by their order. Add a column "
                "“id” to it."
            )
    tasks = [run.run.log.task for run in (a, b)]
    if a.run.log.kind == b.run.log.kind and all(tasks) and tasks[0] != tasks[1]:
        raise InputError(
            f"These are runs of different tasks: A of {quoted(tasks[0])} and B of "
            f"{quoted(tasks[1])}. Bring two runs of one task."
        )


def _have_other_targets(one: str, other: str) -> bool:
    if one == other or not one or not other:
        return False
    return len({label_key(x.rpartition("#### ")[2]).replace(",", "") for x in (one, other)}) > 1


def _have_other_questions(one: str | int, other: str | int) -> bool:
    """Say whether two texts, or two hashes, show different questions."""
    if one == other or not one or not other or type(one) is not type(other):
        return False
    return label_key(str(one)) != label_key(str(other))


def _are_unlike(a: Scored, i: int, b: Scored, j: int) -> bool:
    if _have_other_targets(a.column.items[i][3], b.column.items[j][3]):
        return True
    is_one_format = a.run.log.kind == b.run.log.kind
    return is_one_format and _have_other_questions(a.column.questions[i], b.column.questions[j])


def _repeats(name: str, run: Scored) -> list[str]:
    if not run.column.has_epochs:
        return []
    tries = Counter(run.column.attempts.items)
    repeated = [run.name_of(index) for index, count in tries.items() if count > 1]
    return [
        f"Run {name} repeats {plural(len(repeated), 'id')}, and each gets the mean of its "
        f"attempts: {_named(repeated)}."
    ]


@collector_paused()
def pair_up(a: Scored, b: Scored) -> Pairing:
    _check_runs(a, b)
    # In joined files the ids start again with each subject.
    by_subject = (a.ids_repeat or b.ids_repeat) and bool(a.subjects and b.subjects)
    in_a, in_b = _indexes(a, by_subject), _indexes(b, by_subject)
    if not (shared := [id for id in in_a if id in in_b]):
        raise InputError(
            f"The runs share no id: A has {_named(list(in_a)[:2])}, and B has "
            f"{_named(list(in_b)[:2])}. They may be runs of different tasks."
        )
    pairs, ambiguous, unlike = [], [], []
    for id in shared:
        (i, *more_in_a), (j, *more_in_b) = in_a[id], in_b[id]
        if more_in_a or more_in_b:
            ambiguous.append(id)
        elif _are_unlike(a, i, b, j):
            unlike.append(id)
        else:
            pairs.append((i, j))
    if len(unlike) > len(pairs):
        raise InputError(
            f"These look like runs of different tasks: {len(unlike):,} of the {len(shared):,} ids "
            f"that they share have different questions or targets, such as {_named(unlike[:3])}. "
            "If those are only written differently, bring each run as a table of id and verdict."
        )
    if not pairs:
        raise InputError(
            f"Each shared id stands for several questions, such as {_named(ambiguous[:3])}. Give "
            "every item an id of its own, or add a column “subject”."
        )
    left_out = {
        "that only A has": [id for id in in_a if id not in in_b],
        "that only B has": [id for id in in_b if id not in in_a],
        "whose id is repeated for different questions": ambiguous,
        "whose question or target differs between the runs": unlike,
    }
    notes = [
        f"Left out {plural(len(ids), 'item')} {which}: {_named(ids)}."
        for which, ids in left_out.items()
        if ids
    ]
    return Pairing(pairs, [*notes, *_repeats("A", a), *_repeats("B", b)])


@dataclass(frozen=True, eq=False)
class TwoRuns:
    a: Benchmark
    b: Benchmark
    pairing: Pairing

    @cached_property
    def credits(self) -> list[tuple[float, float]]:
        in_a, in_b = (run.detail.column.marks.credits for run in (self.a, self.b))
        return [(in_a[i] or 0, in_b[j] or 0) for i, j in self.pairing.pairs]

    @cached_property
    def tally(self) -> ValueCounts:
        """The counts of the items' differences, grouped by A's clusters, or else by B's."""
        side = 0 if any(self.a.detail.column.clusters) else 1
        clusters = (self.a, self.b)[side].detail.column.clusters
        paired = [clusters[pair[side]] for pair in self.pairing.pairs]
        return tally_of([a - b for a, b in self.credits], paired)

    @cached_property
    def gaffke(self) -> GaffkeInterval:
        return GaffkeInterval(self.tally, -1, "difference")

    @cached_property
    def counts(self) -> Paired | None:
        """The four counts for McNemar's test, or None if there is partial credit or clustering."""
        if clusters_in(self.tally):
            return None
        found = Counter(self.credits)
        pairs = Paired(found[1, 1], found[1, 0], found[0, 1], found[0, 0])
        return pairs if pairs.items == len(self.credits) else None

    @cached_property
    def disagreements(self) -> list[int]:
        """The indexes in `credits` of the items on which the two runs differ."""
        return [place for place, (a, b) in enumerate(self.credits) if a != b]

    def name_of(self, place: int) -> str:
        return self.a.detail.name_of(self.pairing.pairs[place][0])


def paired_mean(runs: TwoRuns) -> dict[str, Step]:
    in_a, in_b = (Average(side) for side in zip(*runs.credits, strict=True))
    score_a = step("Score of A", in_a.score.formula, Symbol("Score", "A"))
    score_b = step("Score of B", in_b.score.formula, Symbol("Score", "B"))
    difference = step("Difference", score_a - score_b)
    low, high, _ = runs.gaffke.interval()
    reason = "Gaffke’s test gives that probability, for a true difference of 0"
    tail = step("Tail probability", because(runs.gaffke.tail(), reason), "Tail")
    return {
        "score_a": score_a,
        "score_b": score_b,
        "difference": difference,
        "stderr": stderr_of(runs.tally, float(difference), in_a.n),
        "low": low,
        "high": high,
        "p_value": step("p-value", apply("min", 1, 2 * tail), "p"),
    }
