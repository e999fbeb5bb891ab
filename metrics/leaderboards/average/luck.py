"""A confidence interval for each average and each gap, from the sizes of the benchmarks.

Each score gets Wilson's interval. Newcombe's square-and-add method combines those.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ...working.terms import Step, Symbol, Term, because, given, sqrt, step
from ...working.uncertainty import stderr_of_share, wilson
from ...working.values import Undefined, joined, percent


class Part(NamedTuple):
    """One score's standard error and the limits of its interval, in points."""

    stderr: Step
    low: Step
    high: Step


class Spread(NamedTuple):
    """The same for one model's average. `parts` has them for each of its scores."""

    parts: list[Part]
    stderr: Step
    low: Step
    high: Step

    @property
    def steps(self) -> list[Step]:
        return [*(step for part in self.parts for step in part), self.stderr, self.low, self.high]


class Gap(NamedTuple):
    """The better average minus the other, with its 95% interval."""

    points: Step
    low: Step
    high: Step

    @property
    def is_clear(self) -> bool:
        return self.low.number > 0


class Luck(NamedTuple):
    """`gaps` has every pair of ranked models, the better first, starting with the top two.

    While a benchmark is `without_size`, the spreads are undefined and there are no gaps.
    """

    spreads: dict[str, Spread]
    gaps: dict[tuple[str, str], Gap]
    without_size: list[str]

    def too_close_to(self, model: str) -> list[str]:
        pairs = [pair for pair, gap in self.gaps.items() if model in pair and not gap.is_clear]
        return [second if first == model else first for first, second in pairs]


def _root_of_squares(terms: Sequence[Term]) -> Term:
    first, *rest = (term**2 for term in terms)
    return sqrt(sum(rest, first))


def _part(model: str, name: str, score: Term, size: int) -> Part:
    share, items = given("share", float(score.number / 100)), given("items", size)
    stderr, (low, high, _) = 100 * stderr_of_share(share, items).formula, wilson(share, items)

    def in_points(side: str, limit: Step) -> Step:
        reason = f"that is Wilson’s {side} limit for {percent(share.value)} of {size:,} items"
        title = f"{model}: {side} limit on {name}"
        return step(title, because(100 * float(limit), reason), Symbol(limit.symbol.base, name))

    return Part(
        step(f"{model}: standard error on {name}", stderr, Symbol("SE", name)),
        in_points("lower", low),
        in_points("upper", high),
    )


def _named(model: str, parts: list[Part], stderr: Term, low: Term, high: Term) -> Spread:
    return Spread(
        parts,
        step(f"{model}: standard error of the average", stderr, Symbol("SE", model)),
        step(f"{model}: lower limit", low, Symbol("Low", model)),
        step(f"{model}: upper limit", high, Symbol("High", model)),
    )


def _spread(average: Step, scores: Mapping[str, Term], sizes: Mapping[str, int]) -> Spread:
    parts = [_part(average.title, name, scores[name], size) for name, size in sizes.items()]
    own = [given(Symbol("Score", name), scores[name].value) for name in sizes]
    count = given("benchmarks", len(parts))
    below = _root_of_squares([x - part.low for x, part in zip(own, parts, strict=True)])
    above = _root_of_squares([part.high - x for x, part in zip(own, parts, strict=True)])
    stderr = _root_of_squares([part.stderr for part in parts]) / count
    return _named(average.title, parts, stderr, average - below / count, average + above / count)


def _gap(better: Step, worse: Step, spreads: Mapping[str, Spread]) -> Gap:
    points = step(f"{better.title} minus {worse.title}", better - worse, "Gap")
    first, second = spreads[better.title], spreads[worse.title]
    below = _root_of_squares([better - first.low, second.high - worse])
    above = _root_of_squares([first.high - better, worse - second.low])
    low = step("Lower limit of the gap", points - below, "Low")
    return Gap(points, low, step("Upper limit of the gap", points + above, "High"))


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
    if missing := [name for name in chosen if name not in sized]:
        unknown = given("SE", Undefined(f"no size is given for {joined(missing, most=8)}"))
        return Luck({m: _named(m, [], unknown, unknown, unknown) for m in ranked}, {}, missing)
    spreads = {model: _spread(mean, scores[model], sized) for model, mean in ranked.items()}
    gaps = {(a, b): _gap(ranked[a], ranked[b], spreads) for a, b in combinations(ranked, 2)}
    return Luck(spreads, gaps, [])
