"""Which measures of agreement apply to two sides' grades or labels, and their kappas."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ...core.terms import Step, Symbol, given, step, total
from ...core.values import Undefined, as_typed
from ...reading.cells import Floats, Labels, label_key
from ...reading.grades import TIES
from ..confusion import Agreement
from ..labels import in_order
from .correlation import Correlation, Whole, side

# A scale from 0 to 100 has this many grades.
MOST_GRADES = 101
# Every grade is a whole number of tenths or of quarters, and so of twentieths.
_TWENTIETHS = 20
_NO_SCALE = Undefined("the numbers are continuous scores, and not grades on one scale")
_NO_ORDER = Undefined("labels have no order")
_CORRELATIONS = {"pearson": "Pearson’s r", "spearman": "Spearman’s ρ", "kendall": "Kendall’s τ-b"}
_EXACT, _QUADRATIC = "Exact agreement", "Quadratic kappa"


class Gap(NamedTuple):
    """How many items, and how many pairings of any two grades, lie `size` apart."""

    size: Fraction
    items: int
    pairings: int


@dataclass(frozen=True)
class Compared:
    """What is known of two sides. Labels have only `counts`, and continuous scores have none."""

    counts: Agreement | None
    gaps: list[Gap] | None = None
    items: Correlation | None = None
    systems: Correlation | None = None


def _counted(labels: list[str], human: Whole, judge: Whole) -> Agreement:
    size = len(labels)
    matrix = np.bincount(human * size + judge, minlength=size**2).reshape(size, size)
    return Agreement(labels, matrix.tolist(), ("human", "judge"))


def of_labels(human: Labels, judge: Labels) -> Compared:
    labels = in_order([*human.names, *judge.names])
    places = {label: place for place, label in enumerate(labels)}
    first, second = (np.array([places[name] for name in x.names])[x.codes] for x in (human, judge))
    return Compared(_counted(labels, first, second))


def _scale(items: Correlation) -> Floats | None:
    """Return the grades that either side gives, or None if the numbers are continuous scores."""
    lower, higher = sorted((items.human.levels, items.judge.levels), key=lambda x: x[-1])
    # Fractions up to 1 beside grades of 2 or more are a metric's scores, however round they are.
    if lower[-1] <= 1 and higher[-1] >= 2 and (lower % 1).any():
        return None
    levels = np.union1d(*(x.levels[: MOST_GRADES + 1] for x in (items.human, items.judge)))
    is_round = any((np.round(levels * parts) / parts == levels).all() for parts in (10, 4))
    return levels if is_round and len(levels) <= MOST_GRADES else None


def _gaps(counts: Agreement, scale: Floats) -> list[Gap]:
    places = np.round(scale * _TWENTIETHS)
    sizes, codes = np.unique(np.abs(places[:, None] - places).ravel(), return_inverse=True)
    items = np.bincount(codes, np.ravel(counts.matrix))
    human, judge = np.transpose(counts.sides)
    pairings = np.bincount(codes, np.outer(human, judge).ravel())
    return [
        Gap(Fraction(int(size), _TWENTIETHS), int(n), int(m))
        for size, n, m in zip(sizes, items, pairings, strict=True)
        if m
    ]


def _means(grades: Floats, systems: Labels) -> Floats:
    """Return each system's mean grade, rounded so that means that are equal stay tied."""
    means = np.bincount(systems.codes, grades) / systems.sizes
    return np.array([float(f"{mean:.12g}") for mean in means])


def of_numbers(human: Floats, judge: Floats, systems: Labels | None) -> Compared:
    items, means = Correlation(side(human), side(judge)), None
    if systems:
        means = Correlation(side(_means(human, systems)), side(_means(judge, systems)), "systems")
    if (scale := _scale(items)) is None:
        return Compared(None, None, items, means)
    first, second = (scale.searchsorted(x.levels)[x.codes] for x in (items.human, items.judge))
    counts = _counted([as_typed(grade + 0) for grade in scale.tolist()], first, second)
    return Compared(counts, _gaps(counts, scale), items, means)


def _quadratic(counts: Agreement, gaps: list[Gap]) -> dict[str, Step]:
    costs = [given("gap²", gap.size**2) for gap in gaps]
    items = [given("items", x.items) * cost for x, cost in zip(gaps, costs, strict=True)]
    pairings = [given("pairings", x.pairings) * cost for x, cost in zip(gaps, costs, strict=True)]
    size = counts.cases
    observed = step("Observed cost", total(items, "items × gap²") / size, Symbol("c", "o"))
    expected = step("Expected cost", total(pairings, "pairings × gap²") / size**2, Symbol("c", "e"))
    same = "both sides give every item the same grade"
    kappa = step(_QUADRATIC, 1 - observed / expected, Symbol("κ", "w"), undefined=same)
    return {"quadratic_kappa": kappa, "observed_cost": observed, "expected_cost": expected}


def _without_ties(counts: Agreement) -> dict[str, Step]:
    """Return the agreement on the items for which neither side says "tie", if either ever does."""
    kept = [place for place, label in enumerate(counts.labels) if label_key(label) not in TIES]
    if len(kept) == len(counts.labels):
        return {}
    matrix = np.array(counts.matrix)[kept][:, kept]
    formula = given("agreed", int(matrix.trace())) / given("decided", int(matrix.sum()))
    result = step("Agreement without ties", formula, undefined="every item has a tie")
    return {"agreement_without_ties": result}


def results_of(compared: Compared) -> dict[str, Step]:
    """Return every result. One that does not apply to this kind of data is undefined."""
    counts, items = compared.counts, compared.items
    lacking = _NO_SCALE if items else _NO_ORDER
    titles = {"agreement": _EXACT, "kappa": "Cohen’s kappa", "quadratic_kappa": _QUADRATIC}
    results = {k: step(x, given(x, lacking)) for k, x in (titles | _CORRELATIONS).items()}
    if counts:
        exact = replace(counts.observed, title=_EXACT)
        results |= {"agreement": exact, **counts.results, **_without_ties(counts)}
    if counts and compared.gaps:
        results |= _quadratic(counts, compared.gaps)
    if items:
        results |= items.results
    if compared.systems:
        results |= {f"system_{key}": result for key, result in compared.systems.results.items()}
    return results
