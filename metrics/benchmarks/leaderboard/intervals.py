"""A confidence interval for each average and each gap, from the sizes of the benchmarks.

An average gets Price and Bonett's adjusted Wald interval, which on one benchmark is Agresti and
Coull's. Newcombe's square-and-add method combines two of those for a gap.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ...core.terms import Given, Step, Symbol, Term, apply, given, in_decimals, sqrt, step, total
from ...core.values import Undefined, joined, short
from ...formulas.standard_errors import z_for


class Part(NamedTuple):
    """One score's standard error, its adjusted score and the standard error of that, in points."""

    stderr: Step
    adjusted: Step
    adjusted_stderr: Step


class Working(NamedTuple):
    """The steps from a model's scores to the centre and margin of its interval.

    `sizes` and `parts` have an entry for each benchmark.
    """

    sizes: Mapping[str, int]
    added: Step
    parts: Mapping[str, Part]
    centre: Step
    margin: Step


class Interval(NamedTuple):
    """The standard error and confidence interval of one model's average, in points.

    `working` is None if a benchmark has no size.
    """

    working: Working | None
    stderr: Step
    low: Step
    high: Step

    @property
    def steps(self) -> list[Step]:
        results = [self.stderr, self.low, self.high]
        if not self.working:
            return results
        _, added, parts, centre, margin = self.working
        return [
            added,
            *(step for part in parts.values() for step in part),
            centre,
            margin,
            *results,
        ]


class RankGap(NamedTuple):
    """The higher of two averages minus the lower, with its 95% confidence interval."""

    points: Step
    low: Step
    high: Step

    @property
    def is_significant(self) -> bool:
        return self.low.number > 0


class Intervals(NamedTuple):
    """The confidence intervals of the models' averages (`spreads`) and of their differences.

    `gaps` has every pair of ranked models, with the better model first, and starts with the top
    two. If any benchmark is listed in `without_size`, the intervals are undefined and `gaps` is
    empty.
    """

    spreads: dict[str, Interval]
    gaps: dict[tuple[str, str], RankGap]
    without_size: list[str]

    def too_close_to(self, model: str) -> list[str]:
        pairs = [
            pair for pair, gap in self.gaps.items() if model in pair and not gap.is_significant
        ]
        return [second if first == model else first for first, second in pairs]


def _root_of_squares(terms: Sequence[Term]) -> Term:
    first, *rest = (term**2 for term in terms)
    return sqrt(sum(rest, first))


def _part(model: str, name: str, score: Term, size: int, added: Term) -> Part:
    def named(title: str, formula: Term, symbol: str) -> Step:
        return step(f"{model}: {title} on {name}", formula, Symbol(symbol, name))

    share, items = given("p", float(score.number / 100)), given("n", size)
    points = Given(Symbol("Score"), float(score), written=short(score.value))
    adjusted = named("adjusted score", 100 * (share * items + added / 2) / (items + added), "Adj")
    return Part(
        named("standard error", sqrt(points * (100 - points) / (items - 1)), "SE"),
        adjusted,
        named(
            "adjusted standard error", sqrt(adjusted * (100 - adjusted) / (items + added)), "SE′"
        ),
    )


def _named(model: str, working: Working | None, stderr: Term, low: Term, high: Term) -> Interval:
    return Interval(
        working,
        step(f"{model}: standard error of the average", stderr, Symbol("SE", model)),
        step(f"{model}: lower limit", low, Symbol("Low", model)),
        step(f"{model}: upper limit", high, Symbol("High", model)),
    )


def _spread(model: str, scores: Mapping[str, Term], sizes: Mapping[str, int]) -> Interval:
    z, count = z_for(), given("benchmarks", len(sizes))
    added = step(f"{model}: answers added to each benchmark", z**2 / count, "added")
    parts = {name: _part(model, name, scores[name], size, added) for name, size in sizes.items()}
    stderrs, adjusted, adjusted_stderrs = zip(*parts.values(), strict=True)
    centre = step(f"{model}: centre", total(adjusted, "Adj") / count, "Centre")
    squares = total([stderr**2 for stderr in adjusted_stderrs], "SE′²")
    margin = step(f"{model}: margin", z * sqrt(squares) / count, "Margin")
    return _named(
        model,
        Working(sizes, added, parts, centre, margin),
        _root_of_squares(stderrs) / count,
        apply("max", 0, centre - margin),
        apply("min", 100, centre + margin),
    )


def _gap(better: Step, worse: Step, spreads: Mapping[str, Interval]) -> RankGap:
    points = in_decimals(step(f"{better.title} minus {worse.title}", better - worse, "Difference"))
    first, second = spreads[better.title], spreads[worse.title]
    below = _root_of_squares([better - first.low, second.high - worse])
    above = _root_of_squares([first.high - better, worse - second.low])
    low = step("Lower limit of the difference", points - below, "Low")
    high = step("Upper limit of the difference", points + above, "High")
    return RankGap(points, in_decimals(low), in_decimals(high))


def confidence_intervals(
    ranked: Mapping[str, Step],
    scores: Mapping[str, Mapping[str, Term]],
    chosen: list[str],
    sizes: Mapping[str, int],
) -> Intervals | None:
    """Return the confidence intervals of the averages and of the gaps between them.

    `ranked` holds the defined averages, best first. The result is None if it is empty, or if no
    chosen benchmark has a size.
    """
    sized = {name: sizes[name] for name in chosen if name in sizes}
    if not sized or not ranked:
        return None
    if missing := [name for name in chosen if name not in sized]:
        unknown = given("SE", Undefined(f"no size is given for {joined(missing, most=8)}"))
        return Intervals(
            {m: _named(m, None, unknown, unknown, unknown) for m in ranked}, {}, missing
        )
    spreads = {model: _spread(model, scores[model], sized) for model in ranked}
    gaps = {(a, b): _gap(ranked[a], ranked[b], spreads) for a, b in combinations(ranked, 2)}
    return Intervals(spreads, gaps, [])
