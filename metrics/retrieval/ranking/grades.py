"""One list of results, reduced to what the scores depend on."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ... import checks, limits
from ...checks import InputError, Numeric
from ...working.values import plural
from .settings import Rules

Grades = Iterable[Numeric] | str
# assets/scripts/results.js cuts the typed grades in the same way.
_GRADE = re.compile(r"[^\s,;\[\]()]+")


class Hit(NamedTuple):
    rank: int
    grade: int


class Ranked(NamedTuple):
    """`hits` are the relevant results. `ideal` holds every grade that counts, the best first."""

    length: int
    hits: list[Hit]
    ideal: list[int]

    @property
    def ideal_hits(self) -> list[Hit]:
        return [Hit(rank, grade) for rank, grade in enumerate(self.ideal, 1)]


def within(hits: Iterable[Hit], k: int) -> list[Hit]:
    return [hit for hit in hits if hit.rank <= k]


def ranked(grades: Sequence[int], judged: Iterable[int], rules: Rules) -> Ranked:
    hits = [Hit(rank, grade) for rank, grade in enumerate(grades, 1) if grade > 0]
    counted = judged if rules.relevant == "judged" else grades
    return Ranked(len(grades), hits, sorted([g for g in counted if g > 0], reverse=True))


def checked_grade(value: object, name: str) -> int:
    if type(value) is int and abs(value) <= limits.GRADE:
        return value
    if isinstance(value, bool):
        return int(value)
    return checks.whole(value, name, -limits.GRADE, limits.GRADE)


def checked_grades(grades: Grades, name: str) -> list[int]:
    """From a list, or typed on one line. `name` is that of one grade."""
    if isinstance(grades, str):
        grades = _GRADE.findall(checks.text(grades, "The list of grades"))
    items = checks.listed(grades, "The list of grades", limits.RANKED)
    return [checked_grade(item, f"{name} {place:,}") for place, item in enumerate(items, 1)]


def never_retrieved(grades: Iterable[int], judged: Iterable[int]) -> list[int]:
    """The grades of the relevant items that the list lacks, the best first."""
    left = Counter(judged)
    for grade, count in Counter(grades).items():
        if grade > 0 and count > left[grade]:
            raise InputError(
                f"The list has {plural(count, 'result')} of grade {grade}, but judged has "
                f"{left[grade]:,}. It must hold every judged grade, retrieved or not."
            )
        left[grade] -= count
    return sorted((grade for grade in left.elements() if grade > 0), reverse=True)
