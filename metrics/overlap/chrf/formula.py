"""The chrF formula, from three counts for each n-gram order, for one pair or for a test set."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ...core.terms import Step, Symbol, Term, count_undefined_as, given, step, total, typed
from ...core.values import Undefined
from ..clipping import clipped_matches
from ..pooling import Statistics
from .settings import ChrfSettings, Order


class OrderCounts(NamedTuple):
    """The numbers of n-grams of one order in the candidate, in the reference and in both."""

    order: Order
    candidate: int
    reference: int
    matches: int

    def _share(self, title: str, side: str, size: int) -> Step:
        return step(
            f"{title}, {self.order.name}",
            given("matches", self.matches, "matched") / given(side, size),
            Symbol(title[0], self.order.key),
            undefined="a text is too short to have an n-gram of that order",
        )

    @property
    def precision(self) -> Step:
        return self._share("Precision", "in the candidate", self.candidate)

    @property
    def recall(self) -> Step:
        return self._share("Recall", "in the reference", self.reference)


def f_beta(precision: Term, recall: Term, beta: Term) -> Term:
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def bare_score(statistics: Statistics, beta: Fraction) -> Fraction:
    """Return exactly the chrF of `Tally`, without the steps, for many segments or resamples."""
    # The sums of the precisions and of the recalls, as fractions that are never reduced.
    p_top, p_bottom, r_top, r_bottom, lengths = 0, 1, 0, 1, 0
    for start in range(0, len(statistics), 3):
        candidate, reference, matches = statistics[start : start + 3]
        if candidate and reference:
            p_top, p_bottom = p_top * candidate + matches * p_bottom, p_bottom * candidate
            r_top, r_bottom = r_top * reference + matches * r_bottom, r_bottom * reference
            lengths += 1
    if not p_top:
        return Fraction(0)
    of_recall, of_precision = beta.numerator**2, beta.denominator**2
    return Fraction(
        (of_recall + of_precision) * p_top * r_top,
        lengths * (of_recall * p_top * r_bottom + of_precision * r_top * p_bottom),
    )


@dataclass(frozen=True)
class Tally:
    """The three counts of each n-gram order, in one flat list, and the results that they give."""

    statistics: Statistics
    settings: ChrfSettings

    @cached_property
    def rows(self) -> list[OrderCounts]:
        orders = enumerate(self.settings.orders)
        return [OrderCounts(order, *self.statistics[3 * i : 3 * i + 3]) for i, order in orders]

    @cached_property
    def counted(self) -> list[OrderCounts]:
        """The counts of the orders for which both sides have at least one n-gram."""
        return [row for row in self.rows if row.candidate and row.reference]

    def _mean(self, title: str, shares: list[Step]) -> Step:
        if not shares:
            return step(title, given(title[0], Undefined("a text is empty")), title[0])
        # Written as a quotient, the mean of six perfect shares would pass for the counts 6/6.
        mean = 1 / given("N", len(shares)) * total(shares, Symbol(title[0], "n"))
        return step(title, mean, title[0])

    @cached_property
    def results(self) -> dict[str, Step]:
        precision = self._mean("Precision", [row.precision for row in self.counted])
        recall = self._mean("Recall", [row.recall for row in self.counted])
        formula = f_beta(precision, recall, typed("β", self.settings.beta))
        raw = step(self.settings.title, formula, undefined="no character matches")
        chrf = count_undefined_as(raw, 0, "sacrebleu")
        return {"chrf": chrf, "precision": precision, "recall": recall}


# A candidate and its references.
Segment = tuple[str, list[str]]


class Best(NamedTuple):
    """The index and the counts of the reference that scores highest. The first one wins a tie."""

    reference: int
    statistics: Statistics


@dataclass(frozen=True)
class Compared:
    """One candidate and its references, with the index and the tally of the best reference."""

    candidate: str
    references: list[str]
    best: int
    tally: Tally


def _counts(pairs: Sequence[tuple[Sequence[str], Sequence[str]]], orders: int) -> list[list[int]]:
    rows = []
    for (ours, theirs), matches in zip(pairs, clipped_matches(pairs, orders), strict=True):
        row: list[int] = []
        for shorter_by, shared in enumerate(matches):
            in_reference = max(len(theirs) - shorter_by, 0)
            # As in sacrebleu, n-grams that the reference is too short to hold are not counted.
            in_candidate = max(len(ours) - shorter_by, 0) if in_reference else 0
            row += in_candidate, in_reference, shared
        rows.append(row)
    return rows


def best_of_each(segments: Sequence[Segment], settings: ChrfSettings) -> list[Best]:
    """Return the best reference of each segment, with the n-gram counts against it."""
    pairs = [(ours, theirs) for ours, references in segments for theirs in references]
    characters = [(settings.characters(a), settings.characters(b)) for a, b in pairs]
    rows = _counts(characters, settings.char_order)
    if settings.word_order:
        words = [(settings.words(a), settings.words(b)) for a, b in pairs]
        for row, more in zip(rows, _counts(words, settings.word_order), strict=True):
            row += more
    found, left = [], iter(rows)
    for _, references in segments:
        own, best = list(islice(left, len(references))), 0
        if len(own) > 1:
            scores = [bare_score(row, settings.beta) for row in own]
            best = scores.index(max(scores))
        found.append(Best(best, own[best]))
    return found
