"""The mistakes that people make with kappa and correlations, and other variants of them."""

from collections.abc import Callable, Iterator

import numpy as np

from ...core.mistakes import COMMON, RARE, USUAL, FormulaMistake, Mistakes
from ...core.terms import Term, given
from ..confusion import kappa_mistakes
from .correlation import Correlation, product_moment
from .explain import Judged
from .formula import Compared


def _of_items(
    description: str, key: str, work: Callable[[Correlation], Term], rarity: float = USUAL
) -> FormulaMistake[Compared]:
    def formula(e: Judged, _: str) -> Term | None:
        return work(e.detail.items) if e.detail.items else None

    return FormulaMistake(description, [key], formula, rarity=rarity)


def _lead(items: Correlation) -> Term:
    return given("C", items.pairs.concordant) - given("D", items.pairs.discordant)


def _tau_c(items: Correlation) -> Term:
    levels = given("m", min(len(items.human.levels), len(items.judge.levels)))
    return 2 * _lead(items) * levels / (given("N", len(items)) ** 2 * (levels - 1))


def _ranked_in_turn(items: Correlation) -> Term:
    orders = (x.codes.argsort(kind="stable") for x in (items.human, items.judge))
    return product_moment(*(order.argsort().astype(np.float64) for order in orders))


def _determination(items: Correlation) -> Term:
    human = items.human.grades
    errors = given("Σ (human − judge)²", float(np.square(human - items.judge.grades).sum()))
    return 1 - errors / given("Σ a²", float(human.var() * len(human)))


def _of_kappas(e: Judged) -> Iterator[FormulaMistake[Compared]]:
    if not (counts := e.detail.counts):
        return
    yield from kappa_mistakes(counts)
    if not (gaps := e.detail.gaps):
        return
    yield FormulaMistake(
        "grades that nobody gave are left off the scale, as in scikit-learn without labels=",
        ["quadratic_kappa"],
        lambda e, key: counts.weighted(2),
        rarity=COMMON,
    )
    cost = given("Σ items × gap", sum(gap.items * gap.size for gap in gaps))
    expected = given("Σ pairings × gap", sum(gap.pairings * gap.size for gap in gaps))
    yield FormulaMistake(
        "the gaps are not squared, which gives kappa with linear weights",
        ["quadratic_kappa"],
        lambda e, key: 1 - counts.cases * cost / expected,
    )
    near = given("within one point", sum(gap.items for gap in gaps if gap.size <= 1))
    yield FormulaMistake(
        "grades within one point of each other count as agreeing (adjacent agreement)",
        ["agreement"],
        lambda e, key: near / counts.cases,
    )


MISTAKES: Mistakes[Compared] = [
    _of_kappas,
    _of_items("r is squared", "pearson", lambda x: x.results["pearson"] ** 2, COMMON),
    _of_items(
        "scikit-learn’s r2_score is given, which is no correlation", "pearson", _determination
    ),
    _of_items(
        "the short formula with Σ d² is used although grades are tied",
        "spearman",
        Correlation.without_ties,
        COMMON,
    ),
    _of_items("tied grades are ranked in the order of their rows", "spearman", _ranked_in_turn),
    _of_items(
        "C − D is divided by all pairs, tied or not (τ-a)",
        "kendall",
        lambda x: _lead(x) / given("pairs", sum(x.pairs)),
        COMMON,
    ),
    _of_items(
        "all tied pairs are left out (Goodman and Kruskal’s γ)",
        "kendall",
        lambda x: _lead(x) / given("C + D", x.pairs.concordant + x.pairs.discordant),
    ),
    _of_items('Stuart’s τ-c is given, as with SciPy’s variant="c"', "kendall", _tau_c, RARE),
]
