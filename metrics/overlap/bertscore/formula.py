"""The arithmetic of BERTScore: each token's best match, their means, and the rescaling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...core.terms import Step, Symbol, Term, apply, given, step, total
from ...formulas.f1 import harmonic_mean
from ...models.encoder import END, START
from .similarity import Matrix, Similarities

DEFAULT_LAYER = 5
NAMES = {"precision": ("Precision", "P"), "recall": ("Recall", "R"), "f1": ("F1", "F1")}
# The mean precision, recall and F1 of unrelated English sentences at each layer of DistilBERT, as
# published with bert-score 0.3.13.
BASELINES = [
    dict(zip(NAMES, row, strict=True))
    for row in [
        (0.2884445, 0.2884457, 0.28333962),
        (0.39316687, 0.3931663, 0.39123002),
        (0.42905498, 0.4290923, 0.42735597),
        (0.5222444, 0.52227175, 0.52129734),
        (0.6019937, 0.6019904, 0.6014007),
        (0.6666034, 0.66660464, 0.66620487),
        (0.51401854, 0.51404256, 0.5131456),
    ]
]


def counted(tokens: Sequence[str]) -> list[int]:
    """Return the positions of the tokens that are averaged over: all but the start and the end."""
    return [place for place, token in enumerate(tokens) if token not in (START, END)]


class Match(NamedTuple):
    """A token's position, the position of its best match in the other text, and their cosine."""

    place: int
    other: int
    similarity: float


def _best_matches(tokens: Sequence[str], matrix: Matrix) -> list[Match]:
    best = matrix.argmax(axis=1).tolist()
    return [Match(i, best[i], float(matrix[i, best[i]])) for i in counted(tokens)]


def _mean(matches: Sequence[Match], side: str) -> Term:
    best = [given("best similarity", match.similarity) for match in matches]
    return total(best, "best similarity") / given(f"{side} tokens", len(best))


@dataclass(frozen=True, eq=False)
class Matching:
    """The best matches between a candidate and one reference. A lone reference has no `number`."""

    candidate: Sequence[str]
    reference: Sequence[str]
    matrix: Matrix
    number: str = ""

    @cached_property
    def of_rows(self) -> list[Match]:
        return _best_matches(self.candidate, self.matrix)

    @cached_property
    def of_columns(self) -> list[Match]:
        return _best_matches(self.reference, self.matrix.T)

    def _step(self, key: str, formula: Term, undefined: str = "") -> Step:
        title, symbol = NAMES[key]
        title += f" against reference {self.number}" if self.number else ""
        return step(title, formula, Symbol(symbol, self.number), undefined=undefined)

    @cached_property
    def scores(self) -> dict[str, Step]:
        precision = self._step("precision", _mean(self.of_rows, "candidate"))
        recall = self._step("recall", _mean(self.of_columns, "reference"))
        f1 = self._step("f1", harmonic_mean(precision, recall), "precision and recall add up to 0")
        return {"precision": precision, "recall": recall, "f1": f1}


def highest(matchings: Sequence[Matching], key: str) -> Step:
    """Return one score's maximum over the references."""
    if not matchings[1:]:
        return matchings[0].scores[key]
    title, symbol = NAMES[key]
    return step(title, apply("max", *(x.scores[key] for x in matchings)), symbol)


@dataclass(frozen=True, eq=False)
class Matched:
    """A candidate's similarities with each reference, and its scores at one layer."""

    pairs: Sequence[Similarities]
    layer: int
    baselines: Mapping[str, float]
    is_rescaled: bool

    def matchings_at(self, layer: int) -> list[Matching]:
        return [
            Matching(x.candidate, x.reference, x.layers[layer], str(n) if self.pairs[1:] else "")
            for n, x in enumerate(self.pairs, 1)
        ]

    @cached_property
    def matchings(self) -> list[Matching]:
        return self.matchings_at(self.layer)

    def best(self, key: str) -> Matching:
        """Return the matching with the reference that gives this score its maximum."""
        return max(self.matchings, key=lambda x: x.scores[key].float_or_none or 0)

    @cached_property
    def raw(self) -> dict[str, Step]:
        return {key: highest(self.matchings, key) for key in NAMES}

    def rescaling(self, key: str, score: Term) -> Term:
        baseline = given("b", self.baselines[key])
        return (score - baseline) / (1 - baseline)

    @cached_property
    def rescaled(self) -> dict[str, Step]:
        return {
            key: step(
                f"Rescaled {title if key == 'f1' else title.lower()}",
                self.rescaling(key, self.raw[key]),
                f"{symbol}′",
            )
            for key, (title, symbol) in NAMES.items()
        }

    @property
    def results(self) -> dict[str, Step]:
        return self.rescaled if self.is_rescaled else self.raw
