"""A verdict for each label, the counts of those verdicts, and the overall score.

No vendor publishes a method for the overall score, so ours and its weight are assumptions.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import zip_longest
from typing import NamedTuple

from ... import checks
from ...checks import InputError, Numeric
from ...core.progress import Progress, reporting
from ...core.terms import Given, Step, Symbol, Term, apply, because, in_decimals, mean, step, typed
from ...core.values import Undefined
from ..confusion import CELLS, Confusion, confusion
from .labels import Answers, Label, Labels

LEVELS = ("aspect", "pair")
RULES = {
    "fp": "a wrong aspect counts as a false positive, but not as a false negative",
    "fp+fn": "a wrong aspect counts as both a false positive and a false negative",
}
_COUNTS_AS = {
    "right": ("tp",),
    "wrong label": ("fp",),
    "spurious": ("fp",),
    "missed": ("fn",),
    "rightly None": ("tn",),
}


class Verdict(NamedTuple):
    text: int
    gold: Label | None
    predicted: Label | None
    name: str

    def cells(self, rule: str) -> tuple[str, ...]:
        return cells_of(self.name, rule)


def _judgements(gold: Labels, predicted: Labels) -> list[tuple[Label | None, Label | None, str]]:
    """Return the actual label, the predicted label and the name of each verdict on one text."""
    if not gold and not predicted:
        return [(None, None, "rightly None")]
    missing, said = dict.fromkeys(gold), set(predicted)
    unmatched_by_aspect: dict[str, list[Label]] = {}
    for label in gold:
        if label not in said:
            unmatched_by_aspect.setdefault(label.aspect, []).append(label)
    found: list[tuple[Label | None, Label | None, str]] = []
    extra = []
    for label in predicted:
        if label in missing:
            del missing[label]
            found.append((label, label, "right"))
        elif unmatched_by_aspect.get(label.aspect):
            # Any pairing gives the same counts, but pairing by aspect is the easiest to read.
            del missing[same_aspect := unmatched_by_aspect[label.aspect].pop(0)]
            found.append((same_aspect, label, "wrong label"))
        else:
            extra.append(label)
    for wanted, given in zip_longest(missing, extra):
        name = "wrong label" if wanted and given else "missed" if wanted else "spurious"
        found.append((wanted, given, name))
    return found


def cells_of(name: str, rule: str) -> tuple[str, ...]:
    """Return the cells of the confusion matrix that a verdict counts towards under this rule."""
    return ("fp", "fn") if name == "wrong label" and rule == "fp+fn" else _COUNTS_AS[name]


def _confusion(names: Mapping[str, int], rule: str, of: str) -> Confusion:
    tp, fn, fp, tn = (
        sum(count for name, count in names.items() if cell in cells_of(name, rule))
        for cell in CELLS
    )
    return confusion(tp, fp, fn, tn, "as a label", "None", of)


def tally(verdicts: Iterable[Verdict], rule: str, of: str = "") -> Confusion:
    return _confusion(Counter(verdict.name for verdict in verdicts), rule, of)


def _aspects_only(labels: Labels, bare: Callable[[str], Label] = Label) -> Labels:
    return tuple({bare(aspect): None for aspect, _ in labels})


def _sentiments_by_aspect(labels: Labels) -> dict[str, str]:
    """Return the sentiment of each aspect. Several sentiments are joined with "and"."""
    found: dict[str, str] = {}
    for aspect, sentiment in sorted([(a, s or "no sentiment") for a, s in labels]):
        found[aspect] = f"{found[aspect]} and {sentiment}" if aspect in found else sentiment
    return found


@dataclass
class Totals:
    """The verdict counts of one level, by verdict name and by the actual or the predicted label."""

    gold: dict[tuple[Label | None, str], int] = field(default_factory=lambda: defaultdict(int))
    predicted: dict[tuple[Label | None, str], int] = field(default_factory=lambda: defaultdict(int))
    # For each name, the texts that were judged and have a verdict of that name.
    found_in: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    def add(self, text: int, gold: Labels, predicted: Labels, times: int) -> None:
        for wanted, given, name in _judgements(gold, predicted):
            self.gold[wanted, name] += times
            self.predicted[given, name] += times
            self.found_in[name].append(text)

    @cached_property
    def by_name(self) -> Counter[str]:
        names: Counter[str] = Counter()
        for (_, name), count in self.gold.items():
            names[name] += count
        return names


@dataclass(frozen=True, eq=False)
class Judged:
    """The verdicts on all texts, stored as totals.

    Texts with the same answers get the same verdicts, so only the first of them is judged. A text's
    own verdicts are recomputed when they are shown, because there may be millions.
    """

    answers: Answers
    texts: Sequence[str]
    rows: Sequence[int]
    # For each text, the index of the first text with the same actual and predicted labels.
    firsts: Sequence[int]
    totals: Mapping[str, Totals]
    # Counts of (actual, predicted) sentiment, over the aspects that either side names.
    sentiments: Counter[tuple[str, str]]

    def verdicts_on(self, texts: Iterable[int], level: str) -> Iterator[Verdict]:
        for text in texts:
            sides = self.answers.gold[text], self.answers.predicted[text]
            for judgement in _judgements(
                *(map(_aspects_only, sides) if level == "aspect" else sides)
            ):
                yield Verdict(text, *judgement)

    def texts_with(self, names: Iterable[str], level: str) -> Iterator[int]:
        """Yield the index of each text that has a verdict with one of these names."""
        found_in = self.totals[level].found_in
        firsts = set[int]().union(*(found_in.get(name, ()) for name in names))
        return (text for text, first in enumerate(self.firsts) if first in firsts)

    @cached_property
    def verdicts(self) -> dict[str, list[Verdict]]:
        """The verdicts on every text, by level."""
        return {level: list(self.verdicts_on(range(len(self.texts)), level)) for level in LEVELS}

    @cached_property
    def confusions(self) -> dict[tuple[str, str], Confusion]:
        """The confusion matrix for each level and each rule for a wrong label."""
        return {
            (level, rule): _confusion(self.totals[level].by_name, rule, level)
            for level in LEVELS
            for rule in RULES
        }

    def by_aspect(self, level: str, rule: str) -> dict[str, Counter[str]]:
        """Return the TP, FP and FN counts of each aspect.

        A wrong label's FP goes to the predicted aspect, and its FN to the actual aspect.
        """
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        totals = self.totals[level]
        for side, own_cells in (totals.gold, {"fn"}), (totals.predicted, {"tp", "fp"}):
            for (label, name), count in side.items():
                if label:
                    cells = own_cells.intersection(cells_of(name, rule))
                    counts[label.aspect].update(dict.fromkeys(cells, count))
        return dict(sorted(counts.items()))


def judge(
    answers: Answers, texts: Sequence[str], rows: Sequence[int], progress: Progress | None
) -> Judged:
    first_with: dict[tuple[Labels, Labels], int] = {}
    both = zip(answers.gold, answers.predicted, strict=True)
    firsts = [first_with.setdefault(sides, text) for text, sides in enumerate(both)]
    del first_with
    different = list(Counter(firsts).items())
    aspects, pairs = Totals(), Totals()
    sentiments: dict[tuple[str, str], int] = defaultdict(int)
    bare = cache(Label)
    for i in reporting(len(different), progress):
        text, times = different[i]
        gold, predicted = answers.gold[text], answers.predicted[text]
        aspects.add(text, _aspects_only(gold, bare), _aspects_only(predicted, bare), times)
        pairs.add(text, gold, predicted, times)
        wanted, given = _sentiments_by_aspect(gold), _sentiments_by_aspect(predicted)
        for aspect in wanted | given or [""]:
            sentiments[wanted.get(aspect, "None"), given.get(aspect, "None")] += times
    totals = {"aspect": aspects, "pair": pairs}
    return Judged(answers, texts, rows, firsts, totals, Counter(sentiments))


def with_more_nones(c: Confusion, extra: int) -> list[Step]:
    """Return accuracy and F1 after adding `extra` texts on which both sides say None."""
    tp, fn, fp, tn = c.counts.values()
    padded = confusion(tp, fp, fn, tn + extra, c.positive, c.negative, c.of)
    return [padded.accuracy, padded.f1]


METHODS = {
    "mean": "divide by the mean of the reference models",
    "best": "divide by the best reference model",
    "min-max": "rescale so that the worst reference model is 0 and the best is 1",
    "none": "leave the scores as they are",
}
MOST_MODELS = 10
USUAL_WEIGHT = Fraction(2, 3)
# The scores of three made-up models, for a sample or for trying the method out.
EXAMPLE = {"aspect_references": "0.65 0.75 0.85", "sentiment_references": "0.7 0.8 0.9"}
Scores = str | Sequence[Numeric] | None


class Chain(NamedTuple):
    """The steps to the overall score: the two standardized scores, and their weighted mean."""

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
        return in_decimals(step(f"Standardized {name}", formula, Symbol("S", name), undefined=flat))

    def chain(self, f1: Term, sentiment_accuracy: Term | None) -> Chain:
        aspect = self._standardize(f1, self.aspect_references, "aspect")
        if sentiment_accuracy is None:
            overall = step("Overall score", because(aspect, "there are no sentiments"), "Overall")
            return Chain(aspect, None, in_decimals(overall))
        sentiment = self._standardize(sentiment_accuracy, self.sentiment_references, "sentiment")
        w = typed("w", self.weight)
        overall = step("Overall score", (1 - w) * aspect + w * sentiment, "Overall")
        return Chain(aspect, sentiment, in_decimals(overall))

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

    @property
    def is_usual(self) -> bool:
        """Whether the method and the weight are the defaults, with made-up references or none."""
        has_own_references = bool(self.aspect_references) and not self.is_example
        return (self.method, self.weight) == ("mean", USUAL_WEIGHT) and not has_own_references

    def alternatives(
        self, f1: Term, sentiment_accuracy: Term | None
    ) -> list[tuple[str, float, float]]:
        """Return the method, the weight and the overall score, for each method at weights 0 and 1.

        The score is linear in the weight, so two points are enough to draw each method's line.
        """
        ends = [replace(self, method=m, weight=Fraction(w)) for m in METHODS for w in (0, 1)]
        return [
            (end.method, float(end.weight), float(overall))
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
