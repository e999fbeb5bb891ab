"""The results of an arena. The costly ones are worked out when they are first read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ...core.progress import Progress
from ...core.terms import Given, Step, Symbol, step
from ...core.values import Undefined, Value
from ...reading.cells import Floats
from ...reading.votes import Votes
from .fit import Intervals, best_first, bootstrap
from .formula import Integers, Tally, online_elo, win_probability, win_rate

_TITLES = {
    "rating": ("rating", "R"),
    "low": ("lower limit", "Low"),
    "high": ("upper limit", "High"),
    "elo": ("online Elo rating", "Elo"),
    "reversed_elo": ("online Elo rating in reverse order", "Elo′"),
}


@dataclass(eq=False, repr=False)
class Standings(Mapping[str, Step]):
    """The fit of some votes, and every result by its key. `votes` is None for a table of wins."""

    tally: Tally
    ratings: Floats | Undefined
    votes: Votes | None
    # The index into the tally's models of each name in the votes.
    numbers: Mapping[str, int]
    resamples: int
    seed: int
    k: float
    _intervals: Intervals | Undefined | None = None
    _steps: dict[str, Step] = field(default_factory=dict)

    @cached_property
    def records(self) -> Integers:
        return self.tally.records

    @cached_property
    def ranked(self) -> list[int]:
        """The models' indexes from the highest rating down, or as given if there are no ratings."""
        if isinstance(self.ratings, Undefined):
            return list(range(len(self.tally.models)))
        return best_first(self.ratings)

    def intervals(self, progress: Progress | None = None) -> Intervals | Undefined:
        if isinstance(self.ratings, Undefined):
            return self.ratings
        if self._intervals is None:
            self._intervals = bootstrap(
                self.tally, self.ratings, self.resamples, self.seed, progress
            )
        return self._intervals

    @cached_property
    def _elo(self) -> dict[str, list[float]]:
        assert self.votes
        ways = {"elo": 1, "reversed_elo": -1}
        return {key: online_elo(self.votes, self.numbers, self.k, way) for key, way in ways.items()}

    def _value(self, kind: str, index: int) -> Value:
        if kind == "rating":
            found = self.ratings
        elif kind in ("low", "high"):
            intervals = self.intervals()
            found = intervals if isinstance(intervals, Undefined) else getattr(intervals, kind)
        else:
            return self._elo[kind][index]
        return found if isinstance(found, Undefined) else float(found[index])

    def _step(self, key: str) -> Step:
        models = self.tally.models
        if key == "top_probability":
            a, b = self.ranked[:2]
            chance = win_probability(self.of("rating", a), self.of("rating", b))
            return step(f"Probability that {models[a]} beats {models[b]}", chance, "P")
        kind, _, number = key.rpartition("_")
        index = int(number) - 1
        if kind == "win_rate":
            return win_rate(models[index], self.records[index])
        title, letter = _TITLES[kind]
        symbol = Symbol(letter, models[index])
        return step(f"{models[index]}’s {title}", Given(None, self._value(kind, index)), symbol)

    def of(self, kind: str, index: int) -> Step:
        """Return one result of the model with this index."""
        return self[f"{kind}_{index + 1}"]

    @cached_property
    def _keys(self) -> dict[str, None]:
        kinds = ["rating", "low", "high", "win_rate"]
        kinds += ["elo", "reversed_elo"] if self.votes else []
        each = (f"{kind}_{n + 1}" for kind in kinds for n in range(len(self.tally.models)))
        return dict.fromkeys([*each, "top_probability"])

    def __getitem__(self, key: str) -> Step:
        if key not in self:
            raise KeyError(key)
        if key not in self._steps:
            self._steps[key] = self._step(key)
        return self._steps[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __repr__(self) -> str:
        return repr(dict(self))
