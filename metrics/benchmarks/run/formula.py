"""A run's score, standard error and confidence interval, computed from each item's credit."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from statistics import fmean

from ...core.terms import Given, Step, Symbol, as_term, given, step, total
from ...core.values import Number
from ...formulas.gaffke import GaffkeInterval, ValueCounts
from ...formulas.standard_errors import (
    Interval,
    stderr_of_clusters,
    stderr_of_mean,
    stderr_of_share,
    wilson,
)
from ...reading.cells import label_key
from ...reading.runs.rows import Credit

RIGHT, PARTLY, WRONG, NO_ANSWER = "right", "partly right", "wrong", "no answer found"


def verdict_of(credit: Credit) -> str:
    if credit is None:
        return NO_ANSWER
    return {1.0: RIGHT, 0.0: WRONG}.get(credit, PARTLY)


def credit_of_tries(credits: Sequence[Credit], is_circular: bool) -> float:
    """Return an item's credit: the mean of its attempts, or the lowest of its circular rounds."""
    earned = [credit or 0 for credit in credits]
    return min(earned) if is_circular else fmean(earned)


def exact_if_plain(number: float) -> Number:
    """Return a float as an integer or a simple fraction if it is one, and otherwise unchanged.

    For example, thirds that were added up as floats become exact thirds again.
    """
    if number.is_integer():
        return int(number)
    plain = Fraction(number).limit_denominator(1_000)
    return plain if math.isclose(plain, number, rel_tol=1e-14) else number


def tally_of(values: Sequence[Credit], clusters: Sequence[str]) -> ValueCounts:
    """Count the clusters by their mean and size. An item without a cluster is one of its own."""
    if not any(clusters):
        return {(value, 1): count for value, count in Counter(x or 0 for x in values).items()}
    groups = defaultdict(list)
    for index, (value, cluster) in enumerate(zip(values, clusters, strict=True)):
        groups[cluster or index].append(value or 0)
    return Counter((math.fsum(its) / len(its), len(its)) for its in groups.values())


def clusters_in(tally: ValueCounts) -> int:
    """Return the number of clusters, or 0 if every item is independent."""
    return sum(tally.values()) if any(size > 1 for _, size in tally) else 0


def stderr_of(tally: ValueCounts, mean: float, n: Given) -> Step:
    """Return the standard error of a mean of `n` values, clustered if the values form clusters."""
    # Deviations are rounded, so that floating-point error gives equal values no variance.
    each = (count * (size * round(x - mean, 15)) ** 2 for (x, size), count in tally.items())
    squares = given("SS", exact_if_plain(math.fsum(each)))
    if clusters := clusters_in(tally):
        return stderr_of_clusters(squares, given("clusters", clusters), n)
    return stderr_of_mean(squares, n)


class Average:
    def __init__(self, credits: Sequence[Credit], clusters: Sequence[str] = ()) -> None:
        self._credits, self._clusters = credits, clusters
        self._counts = Counter(credits)
        self.verdicts = Counter[str]()
        for credit, count in self._counts.items():
            self.verdicts[verdict_of(credit)] += count
        self.is_partial = PARTLY in self.verdicts
        earned = math.fsum(credit * count for credit, count in self._counts.items() if credit)
        self.earned = given(
            "credit" if self.is_partial else "right", exact_if_plain(earned), "matched"
        )
        self.n = given("n", len(credits))
        self.score = step("Score", self.earned / self.n)

    @cached_property
    def squares(self) -> Given:
        mean = float(self.score)
        each = (count * ((credit or 0) - mean) ** 2 for credit, count in self._counts.items())
        return given("SS", exact_if_plain(math.fsum(each)))

    @cached_property
    def tally(self) -> ValueCounts:
        return tally_of(self._credits, self._clusters)

    @cached_property
    def clusters(self) -> int:
        return clusters_in(self.tally)

    @property
    def is_binomial(self) -> bool:
        """Whether the items are independent, and each is right or wrong."""
        return not (self.is_partial or self.clusters)

    @cached_property
    def stderr(self) -> Step:
        if self.is_binomial:
            return stderr_of_share(self.score, self.n)
        return stderr_of(self.tally, float(self.score), self.n)

    @cached_property
    def gaffke(self) -> GaffkeInterval:
        return GaffkeInterval(self.tally, 0, "score")

    @cached_property
    def interval(self) -> Interval:
        if self.is_binomial:
            return wilson(self.score, self.n)
        return self.gaffke.interval()


def by_subject(subjects: Sequence[str], credits: Sequence[Credit]) -> dict[str, Average]:
    """Return the average of each subject, or an empty dict if there are fewer than two.

    Spellings such as "Law" and "law." count as one subject, which is named by the first of them.
    """
    spellings: dict[str, str] = {}
    names = {
        subject: spellings.setdefault(label_key(subject), subject)
        for subject in dict.fromkeys(subjects)
    }
    if len(spellings) < 2:
        return {}
    groups = defaultdict(list)
    for subject, credit in zip(subjects, credits, strict=True):
        groups[names[subject] or "(none)"].append(credit)
    return {subject: Average(its) for subject, its in groups.items()}


def mean_of_subjects(subjects: dict[str, Average], in_decimals: bool = False) -> Step:
    scores = [
        as_term(float(its.score)) if in_decimals else its.earned / its.n
        for its in subjects.values()
    ]
    mean = total(scores, Symbol("Score", "subject")) / given("subjects", len(scores))
    return step("Mean over subjects", mean, "Mean")
