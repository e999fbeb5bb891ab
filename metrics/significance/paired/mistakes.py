"""The mistakes that people make with a paired comparison."""

import math
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ...core.explanation import Explanation
from ...core.mistakes import COMMON, RARE, USUAL, FormulaMistake
from ...core.terms import Term, because, given, sqrt
from ...formulas.standard_errors import wald_limit
from .formula import Paired

Detail = TypeVar("Detail")


def _two_sided_p(z: Term) -> Term | None:
    if not z.defined:
        return None
    p = math.erfc(abs(float(z)) / math.sqrt(2))
    return because(p, f"that is the normal probability of a z beyond ±{abs(float(z)):.4f}")


def _chi_square(pairs: Paired, correction: int) -> Term | None:
    lead = given("|only A − only B|", abs(pairs.only_a - pairs.only_b))
    return _two_sided_p((lead - correction) / sqrt(pairs.a + pairs.b))


def _unpaired_stderr(pairs: Paired) -> Term:
    a, b = pairs.scores
    return sqrt((a * (1 - a) + b * (1 - b)) / pairs.n)


def _unpaired_test(pairs: Paired) -> Term | None:
    pooled = (pairs.scores[0] + pairs.scores[1]) / 2
    return _two_sided_p(pairs.difference / sqrt(2 * pooled * (1 - pooled) / pairs.n))


def _unpaired_end(pairs: Paired, key: str) -> Term:
    return wald_limit(pairs.difference, _unpaired_stderr(pairs), key)


def _wald_end(pairs: Paired, key: str) -> Term:
    return wald_limit(pairs.difference, pairs.stderr, key)


_P, _UNPAIRED = ["p_value"], "the two scores are treated as if they came from different items"
# Each mistake's description, with the results that it affects, its rarity and its formula.
_MISTAKES: dict[str, tuple[list[str], float, Callable[[Paired, str], Term | None]]] = {
    "the test is McNemar’s chi-square with continuity correction, which is R’s default": (
        _P,
        COMMON,
        lambda pairs, _: _chi_square(pairs, 1),
    ),
    "the test is McNemar’s chi-square without correction": (
        _P,
        USUAL,
        lambda pairs, _: _chi_square(pairs, 0),
    ),
    "the test is one-sided, so it counts one tail only": (_P, COMMON, lambda pairs, _: pairs.tail),
    f"a two-proportion z-test: {_UNPAIRED}": (_P, COMMON, lambda pairs, _: _unpaired_test(pairs)),
    f"an unpaired standard error: {_UNPAIRED}": (
        ["stderr"],
        COMMON,
        lambda pairs, _: _unpaired_stderr(pairs),
    ),
    "the interval is the plain Wald one, the difference ± 1.96 standard errors": (
        ["low", "high"],
        COMMON,
        _wald_end,
    ),
    f"an unpaired interval: {_UNPAIRED}": (["low", "high"], COMMON, _unpaired_end),
    "the standard error divides by n, not by n − 1": (
        ["stderr"],
        USUAL,
        lambda pairs, _: sqrt(pairs.squares) / pairs.n,
    ),
    "the difference is B minus A, not A minus B": (
        ["difference"],
        COMMON,
        lambda pairs, _: -pairs.difference,
    ),
    "the difference is relative: it is divided by B’s score": (
        ["difference"],
        RARE,
        lambda pairs, _: pairs.difference / pairs.scores[1],
    ),
}


def mistakes(pairs: Paired) -> list[FormulaMistake[Detail]]:
    def work(
        formula: Callable[[Paired, str], Term | None], _: Explanation[Detail], key: str
    ) -> Term | None:
        return formula(pairs, key)

    return [
        FormulaMistake(description, results, partial(work, formula), rarity=rarity)
        for description, (results, rarity, formula) in _MISTAKES.items()
    ]
