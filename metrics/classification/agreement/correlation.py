"""Pearson's r, Spearman's ρ and Kendall's τ-b of two columns of numbers."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.terms import Step, Symbol, Term, given, in_decimals, sqrt, step, total
from ...reading.cells import Floats

# Up to this many items, each is a term of the sums, which are exact. More are summed as floats.
MOST_TRACED = 12
CONSTANT = "one side gives every item the same grade"
Whole = NDArray[np.int64]


class Side(NamedTuple):
    """One side's grades, its distinct `levels` in ascending order, and each grade's level."""

    grades: Floats
    levels: Floats
    codes: Whole
    sizes: Whole

    @property
    def ranks(self) -> Floats:
        """The rank of each grade, from 1 up. Equal grades share the mean of their ranks."""
        return np.asarray((self.sizes.cumsum() - (self.sizes - 1) / 2)[self.codes])


def side(grades: Floats) -> Side:
    return Side(grades, *np.unique(grades, return_inverse=True, return_counts=True))


def deviations(values: Floats) -> NDArray[Any]:
    """Return each value minus the mean, exactly if there are few values."""
    if len(values) <= MOST_TRACED:
        exact = np.array([Fraction(repr(x)) for x in values.tolist()])
        return np.asarray(exact - exact.sum() / len(exact))
    # Without this step, the rounding of the mean would give equal values a deviation.
    moved = values - values[0]
    return np.asarray(moved - moved.mean())


def product_moment(x: Floats, y: Floats) -> Term:
    """Return the formula of Pearson's r."""
    a, b, names = deviations(x), deviations(y), ("(a × b)", "a²", "b²")
    if len(x) <= MOST_TRACED:
        ab, aa, bb = (
            given(f"Σ {name}", products.sum())
            for name, products in zip(names, (a * b, a * a, b * b), strict=True)
        )
    else:
        squares = float(np.square(a).sum()), float(np.square(b).sum())
        # Rounding must not carry r past ±1.
        bound = math.pow(squares[0] * squares[1], 0.5)
        sums = max(-bound, min(float((a * b).sum()), bound)), *squares
        ab, aa, bb = (given(f"Σ {name}", x) for name, x in zip(names, sums, strict=True))
    return ab / sqrt(aa * bb)


def _pairs_within(sizes: Whole) -> int:
    return int((sizes * (sizes - 1)).sum()) // 2


def _run_starts(values: NDArray[np.integer]) -> Whole:
    return np.flatnonzero(np.append(True, values[1:] != values[:-1]))


def _inversions(codes: NDArray[np.integer]) -> int:
    """Count the pairs in which the larger code comes first, with one pass for each bit.

    Two codes are ordered by the highest bit in which they differ. Each pass moves the codes whose
    bit is 0 ahead of the others, so codes that share all higher bits lie in one run, in their
    first order. Within a run, each 1 that stands before a 0 is an inversion.
    """
    count = 0
    for bit in reversed(range(int(codes.max()).bit_length())):
        is_one = (codes & (1 << bit)) != 0
        zeros, starts = np.flatnonzero(~is_one), _run_starts(codes >> (bit + 1))
        zeros_before = zeros.searchsorted(starts)
        in_earlier_runs = (starts - zeros_before) @ np.diff(zeros_before, append=len(zeros))
        count += int(zeros.sum()) - math.comb(len(zeros), 2) - int(in_earlier_runs)
        codes = np.concatenate([codes[zeros], codes.compress(is_one)])
    return count


class Pairs(NamedTuple):
    """How many pairs of items the two sides order alike, order in opposite ways, or leave tied."""

    concordant: int
    discordant: int
    tied_by_human: int
    tied_by_judge: int
    tied_by_both: int


@dataclass(frozen=True, eq=False)
class Correlation:
    """The correlations of two sides. `of` is the subscript of correlations between means."""

    human: Side
    judge: Side
    of: str = ""

    def __len__(self) -> int:
        return len(self.human.grades)

    def _step(self, title: str, formula: Term, symbol: str) -> Step:
        title = f"{title} over {self.of}" if self.of else title
        return step(title, formula, Symbol(symbol, self.of), undefined=CONSTANT)

    @property
    def has_ties(self) -> bool:
        return min(len(self.human.levels), len(self.judge.levels)) < len(self)

    @cached_property
    def pairs(self) -> Pairs:
        coarse, fine = sorted((self.human, self.judge), key=lambda x: len(x.levels))
        both = np.sort(fine.codes * len(coarse.levels) + coarse.codes)
        discordant = _inversions((both % len(coarse.levels)).astype(np.int32))
        twice = _pairs_within(np.diff(_run_starts(both), append=len(both)))
        tied = [_pairs_within(x.sizes) - twice for x in (self.human, self.judge)]
        concordant = math.comb(len(self), 2) - discordant - sum(tied) - twice
        return Pairs(concordant, discordant, tied[0], tied[1], twice)

    def without_ties(self) -> Term:
        """Return the short formula of Spearman's ρ, which holds only if no grades are tied."""
        squares, size = np.square(self.human.ranks - self.judge.ranks), given("N", len(self))
        summed: Term = given("Σ d²", Fraction(float(squares.sum())))
        if len(self) <= MOST_TRACED:
            summed = total([given("d²", Fraction(x)) for x in squares.tolist()], "d²")
        return 1 - 6 * summed / (size * (size**2 - 1))

    @cached_property
    def results(self) -> dict[str, Step]:
        r = product_moment(self.human.grades, self.judge.grades)
        if self.has_ties:
            rho = product_moment(self.human.ranks, self.judge.ranks)
        else:
            rho = self.without_ties()
        c, d = given("C", self.pairs.concordant, "matched"), given("D", self.pairs.discordant)
        by_human = given(Symbol("T", "h"), self.pairs.tied_by_human)
        by_judge = given(Symbol("T", "j"), self.pairs.tied_by_judge)
        tau = (c - d) / sqrt((c + d + by_human) * (c + d + by_judge))
        return {
            "pearson": in_decimals(self._step("Pearson’s r", r, "r")),
            "spearman": in_decimals(self._step("Spearman’s ρ", rho, "ρ")),
            "kendall": self._step("Kendall’s τ-b", tau, "τ"),
        }
