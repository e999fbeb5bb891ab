"""How far the choice of items can move each average, and which gaps are larger than that."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from ...working.terms import Step, Symbol, Term, apply, given, sqrt, step
from ...working.uncertainty import stderr_of_share, z_for


class Spread(NamedTuple):
    """Of one model, in points. `parts` are the standard errors of its scores."""

    parts: list[Step]
    stderr: Step
    low: Step
    high: Step

    @property
    def steps(self) -> list[Step]:
        return [*self.parts, self.stderr, self.low, self.high]


class Gap(NamedTuple):
    """The better average minus the other, with its 95% interval."""

    points: Step
    stderr: Step
    low: Step
    high: Step

    @property
    def is_clear(self) -> bool:
        return self.low.number > 0


class Luck(NamedTuple):
    """`gaps` has every pair of ranked models, the better first, starting with the top two."""

    spreads: dict[str, Spread]
    gaps: dict[tuple[str, str], Gap]
    without_size: list[str]

    def too_close_to(self, model: str) -> list[str]:
        pairs = [pair for pair, gap in self.gaps.items() if model in pair and not gap.is_clear]
        return [second if first == model else first for first, second in pairs]


def _spread(
    average: Step, scores: Mapping[str, Term], sizes: Mapping[str, int], benchmarks: int
) -> Spread:
    model, parts = average.title, []
    for name, size in sizes.items():
        share = given("share", float(scores[name].number / 100))
        in_points = 100 * stderr_of_share(share, given("items", size)).formula
        parts.append(step(f"{model}: standard error on {name}", in_points, Symbol("SE", name)))
    first, *rest = (part**2 for part in parts)
    combined = sqrt(sum(rest, first)) / given("benchmarks", benchmarks)
    stderr = step(f"{model}: standard error of the average", combined, Symbol("SE", model))
    margin = z_for() * stderr
    low = step(f"{model}: low end", apply("max", 0, average - margin), "Low")
    high = step(f"{model}: high end", apply("min", 100, average + margin), "High")
    return Spread(parts, stderr, low, high)


def _gap(better: Step, worse: Step, spreads: Mapping[str, Spread]) -> Gap:
    points = step(f"{better.title} minus {worse.title}", better - worse, "Gap")
    variance = spreads[better.title].stderr ** 2 + spreads[worse.title].stderr ** 2
    stderr = step("Standard error of the gap", sqrt(variance), Symbol("SE", "gap"))
    margin = z_for() * stderr
    low = step("Low end of the gap", points - margin, "Low")
    return Gap(points, stderr, low, step("High end of the gap", points + margin, "High"))


def luck(
    ranked: Mapping[str, Step],
    scores: Mapping[str, Mapping[str, Term]],
    chosen: list[str],
    sizes: Mapping[str, int],
) -> Luck | None:
    """`ranked` holds the defined averages, best first. None if there is nothing to work from."""
    sized = {name: sizes[name] for name in chosen if name in sizes}
    if not sized or not ranked:
        return None
    spreads = {m: _spread(mean, scores[m], sized, len(chosen)) for m, mean in ranked.items()}
    gaps = {(a, b): _gap(ranked[a], ranked[b], spreads) for a, b in combinations(ranked, 2)}
    return Luck(spreads, gaps, [name for name in chosen if name not in sized])
