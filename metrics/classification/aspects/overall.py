"""The overall score. No vendor publishes a method, so this one and its weight are assumptions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from ... import checks
from ...checks import InputError, Numeric
from ...working.terms import Given, Step, Symbol, Term, apply, because, mean, step, typed
from ...working.values import Undefined

METHODS = {
    "mean": "ratio to the references’ mean",
    "best": "ratio to the best reference",
    "min-max": "0 at the worst reference, 1 at the best",
    "none": "no standardizing",
}
MOST_MODELS = 10
USUAL_WEIGHT = Fraction(2, 3)
# The scores of three made-up models, for a sample or for trying the method out.
EXAMPLE = {"aspect_references": "0.65 0.75 0.85", "sentiment_references": "0.7 0.8 0.9"}
Scores = str | Sequence[Numeric] | None


class Chain(NamedTuple):
    aspect: Step
    sentiment: Step | None
    overall: Step


@dataclass(frozen=True)
class Weighting:
    method: str
    weight: Fraction
    aspect_references: tuple[Fraction, ...]
    sentiment_references: tuple[Fraction, ...]

    def _standardize(self, score: Term, references: Sequence[Fraction], name: str) -> Step:
        missing = Given(None, Undefined(f"no {name} scores of reference models were given"))
        others = [typed(None, value) for value in references] or [missing]
        worst, best = apply("min", *others), apply("max", *others)
        formula = {
            "mean": score / mean(others),
            "best": score / best,
            "min-max": (score - worst) / (best - worst),
            "none": score,
        }[self.method]
        flat = "the reference scores are all " + ("equal" if self.method == "min-max" else "0")
        return step(f"Standardized {name}", formula, Symbol("S", name), undefined=flat)

    def chain(self, f1: Term, sentiment_accuracy: Term | None) -> Chain:
        aspect = self._standardize(f1, self.aspect_references, "aspect")
        if sentiment_accuracy is None:
            return Chain(aspect, None, step("Overall", because(aspect, "there are no sentiments")))
        sentiment = self._standardize(sentiment_accuracy, self.sentiment_references, "sentiment")
        w = typed("w", self.weight)
        return Chain(aspect, sentiment, step("Overall", (1 - w) * aspect + w * sentiment))

    def reference_models(self, has_sentiments: bool) -> list[Step]:
        """Return the overall score of each reference model that has the scores it needs."""
        f1s = [typed(None, f1) for f1 in self.aspect_references]
        if not has_sentiments:
            return [self.chain(f1, None).overall for f1 in f1s]
        pairs = zip(f1s, self.sentiment_references, strict=False)
        return [self.chain(f1, typed(None, accuracy)).overall for f1, accuracy in pairs]

    def lacks_references(self, has_sentiments: bool) -> bool:
        return self.method != "none" and not self.reference_models(has_sentiments)

    @property
    def is_example(self) -> bool:
        return self.aspect_references == _scores(EXAMPLE["aspect_references"])

    def alternatives(self, f1: Term, sentiment_accuracy: Term | None) -> list[dict[str, object]]:
        """The score is linear in the weight, so its two ends draw each method."""
        ends = [replace(self, method=m, weight=Fraction(w)) for m in METHODS for w in (0, 1)]
        return [
            {"method": end.method, "weight": float(end.weight), "overall": float(overall)}
            for end in ends
            if (overall := end.chain(f1, sentiment_accuracy).overall).defined
        ]


def _scores(given: Scores) -> tuple[Fraction, ...]:
    return () if given is None else checks.shares(given, "reference score", MOST_MODELS)


def weighting(method: str, weight: Numeric, aspect: Scores, sentiment: Scores) -> Weighting:
    f1s, accuracies = _scores(aspect), _scores(sentiment)
    if f1s and accuracies and len(f1s) != len(accuracies):
        raise InputError(
            f"Each reference model needs both scores; there are {len(f1s)} for aspect F1 and "
            f"{len(accuracies)} for sentiment accuracy."
        )
    w = checks.number(weight, "The weight of sentiment", 0, 1)
    return Weighting(checks.option(method, "method", METHODS), w, f1s, accuracies)
