"""The scores of one ranked list, and the checks on its grades.

The scores are computed as terms for an explanation, and as plain floats for a run's many lists.
"""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count
from operator import truediv
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError, Numeric
from ..core.evidence import MOST_ROWS
from ..core.terms import Step, Symbol, Term, because, given, step, total
from ..core.values import plural
from .settings import Rules

Grades = Iterable[Numeric] | str
# assets/scripts/results.js splits the typed grades in the same way.
_GRADE = re.compile(r"[^\s,;\[\]()]+")


class Hit(NamedTuple):
    """A relevant result, with its rank (from 1) and its relevance grade."""

    rank: int
    grade: int


@dataclass(slots=True)
class Hits:
    """Relevant results in ranked order, as two columns, since a million pairs are slow to build."""

    ranks: Sequence[int]
    grades: Sequence[int]

    def __len__(self) -> int:
        return len(self.ranks)

    def __iter__(self) -> Iterator[Hit]:
        return map(Hit, self.ranks, self.grades)

    def first(self, count: int) -> "Hits":
        return Hits(self.ranks[:count], self.grades[:count])

    def within(self, k: int) -> "Hits":
        """Return those in the top `k` of the list."""
        return self.first(bisect_right(self.ranks, k))


class Ranked(NamedTuple):
    """A ranked list, reduced to what its scores depend on.

    `hits` are the relevant results. `ideal` holds the grades of the ideal list, the highest first.
    """

    length: int
    hits: Hits
    ideal: list[int]

    @property
    def ideal_hits(self) -> Hits:
        return Hits(range(1, len(self.ideal) + 1), self.ideal)


def ranked(grades: Sequence[int], judged: Iterable[int] | None, rules: Rules) -> Ranked:
    """Return a list's relevant results and its ideal list. Without `judged`, none was missed."""
    is_relevant = [grade > 0 for grade in grades]
    hits = Hits(list(compress(count(1), is_relevant)), list(compress(grades, is_relevant)))
    relevant = hits.grades
    if judged is not None and rules.relevant == "judged":
        relevant = [grade for grade in judged if grade > 0]
    return Ranked(len(grades), hits, sorted(relevant, reverse=True))


def checked_grade(value: object, name: str) -> int:
    if type(value) is int and abs(value) <= limits.GRADE:
        return value
    if isinstance(value, bool):
        return int(value)
    return checks.whole(value, name, -limits.GRADE, limits.GRADE)


def checked_grades(grades: Grades, name: str) -> list[int]:
    """Validate and return grades that are given as a list or typed on one line.

    `name` is what an error message calls one grade.
    """
    if isinstance(grades, str):
        grades = _GRADE.findall(checks.text(grades, "The list of grades"))
    items = checks.listed(grades, "The list of grades", limits.RANKED)
    # A list can have a million grades, which is too many for the full check.
    if set(map(type, items)) == {int} and max(map(abs, set(items))) <= limits.GRADE:
        return items
    return [checked_grade(item, f"{name} {place:,}") for place, item in enumerate(items, 1)]


def never_retrieved(grades: Iterable[int], judged: Iterable[int]) -> list[int]:
    """Return the grades of the relevant items that are not in the list, the highest first."""
    left = Counter(judged)
    for grade, copies in Counter(grades).items():
        if grade > 0 and copies > left[grade]:
            raise InputError(
                f"The list has {plural(copies, 'result')} of grade {grade}, but judged has "
                f"{left[grade]:,}. It must hold every judged grade, retrieved or not."
            )
        left[grade] -= copies
    return sorted((grade for grade in left.elements() if grade > 0), reverse=True)


NOTHING_RELEVANT = "no item is relevant"


class Scores(NamedTuple):
    """The scores of one ranked list as plain numbers. The field names are the result keys."""

    precision_at_k: float = 0
    recall_at_k: float = 0
    reciprocal_rank: float = 0
    average_precision: float = 0
    ndcg: float = 0
    ndcg_at_k: float = 0


def _precision_sum_as_float(hits: Hits) -> float:
    return math.fsum(map(truediv, count(1), hits.ranks))


def _gains_as_floats(hits: Hits, rules: Rules) -> list[float]:
    return list(map(truediv, rules.gains(hits.grades), rules.discounts(hits.ranks)))


def scores_as_floats(listed: Ranked, rules: Rules) -> Scores:
    """Return the scores of one list as plain numbers.

    If no result is relevant, every score is 0, which is how trec_eval counts it in a mean.
    """
    hits, k, relevant = listed.hits, rules.k, len(listed.ideal)
    if not hits:
        return Scores()
    found = bisect_right(hits.ranks, k)
    gains, best = _gains_as_floats(hits, rules), _gains_as_floats(listed.ideal_hits, rules)
    return Scores(
        found / k,
        found / relevant,
        1 / hits.ranks[0],
        _precision_sum_as_float(hits) / relevant,
        math.fsum(gains) / math.fsum(best),
        math.fsum(gains[:found]) / math.fsum(best[:k]),
    )


def found_in(hits: Hits, k: int) -> Term:
    return given("relevant in top k", len(hits.within(k)), role="tp")


def precision_sum(hits: Hits) -> Term:
    """Return the sum of the precisions at the ranks of the relevant results.

    If there are too many for a table, the sum is a single number instead of a term for each.
    """
    if len(hits) > MOST_ROWS:
        return given("Σ precision", _precision_sum_as_float(hits))
    each = [
        given("relevant so far", n, role="tp") / given("rank", h.rank)
        for n, h in enumerate(hits, 1)
    ]
    return total(each, "precision")


def discounted_gains(hits: Hits, rules: Rules) -> Term:
    if len(hits) > MOST_ROWS:
        return given("Σ gain ÷ discount", math.fsum(_gains_as_floats(hits, rules)))
    each = [
        given("gain", rules.gain_of(grade), role="matched")
        / given("discount", rules.discount_at(rank))
        for rank, grade in hits
    ]
    return total(each, "gain ÷ discount")


def _ndcg(hits: Hits, ideal: Hits, rules: Rules, at: str = "") -> list[Step]:
    suffix = f" at {at}" if at else ""
    dcg = step(f"DCG{suffix}", discounted_gains(hits, rules), Symbol("DCG", at))
    best = step(f"Ideal DCG{suffix}", discounted_gains(ideal, rules), Symbol("IDCG", at))
    ndcg = step(f"nDCG{suffix}", dcg / best, Symbol("nDCG", at), undefined=NOTHING_RELEVANT)
    return [dcg, best, ndcg]


def steps_at_k(listed: Ranked, rules: Rules) -> dict[str, Step]:
    """Return the results that depend on k."""
    k, at = rules.k, f"{rules.k:,}"
    found, relevant = found_in(listed.hits, k), given("all relevant", len(listed.ideal))
    top = Ranked(listed.length, listed.hits.within(k), listed.ideal[:k])
    gains = _ndcg(top.hits, top.ideal_hits, rules, at)
    return {
        "precision_at_k": step(
            f"Precision at {at}", found / given("k", k, role="chosen"), Symbol("Precision", at)
        ),
        "recall_at_k": step(
            f"Recall at {at}", found / relevant, Symbol("Recall", at), undefined=NOTHING_RELEVANT
        ),
        **dict(zip(("dcg_at_k", "ideal_at_k", "ndcg_at_k"), gains, strict=True)),
    }


def every_step(listed: Ranked, rules: Rules) -> dict[str, Step]:
    hits, relevant = listed.hits, given("all relevant", len(listed.ideal))
    first = 1 / given("rank", hits.ranks[0]) if hits else because(0, "no result is relevant")
    gains = _ndcg(hits, listed.ideal_hits, rules)
    return {
        **steps_at_k(listed, rules),
        "reciprocal_rank": step("Reciprocal rank", first, "RR"),
        "average_precision": step(
            "Average precision", precision_sum(hits) / relevant, "AP", undefined=NOTHING_RELEVANT
        ),
        **dict(zip(("dcg", "ideal", "ndcg"), gains, strict=True)),
    }


class RankingWorking(NamedTuple):
    """One ranked list with its settings and its computed steps.

    `missed` holds the grades of the relevant items that were never retrieved.
    """

    listed: Ranked
    missed: list[int]
    rules: Rules
    steps: dict[str, Step]
