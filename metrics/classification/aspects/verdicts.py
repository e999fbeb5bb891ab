"""A verdict for each label. TP, FP, FN and TN are counts of these verdicts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from ...working.terms import Step
from ..confusion import CELLS, Confusion, confusion
from .labels import Answers, Label, Labels

LEVELS = ("aspect", "pair")
RULES = {
    "fp": "a wrong label is only a false positive",
    "fp+fn": "a wrong label is a false positive and a false negative",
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
        both = self.name == "wrong label" and rule == "fp+fn"
        return ("fp", "fn") if both else _COUNTS_AS[self.name]


def judge(text: int, gold: Labels, predicted: Labels) -> Iterator[Verdict]:
    if not gold and not predicted:
        yield Verdict(text, None, None, "rightly None")
    missing = [label for label in gold if label not in predicted]
    extra = []
    for label in predicted:
        twin = next((other for other in missing if other.aspect == label.aspect), None)
        if label in gold:
            yield Verdict(text, label, label, "right")
        elif twin:  # Any pairing gives the same counts; this one reads best.
            missing.remove(twin)
            yield Verdict(text, twin, label, "wrong label")
        else:
            extra.append(label)
    for wanted, given in zip_longest(missing, extra):
        name = "wrong label" if wanted and given else "missed" if wanted else "spurious"
        yield Verdict(text, wanted, given, name)


def tally(verdicts: Iterable[Verdict], rule: str, of: str = "") -> Confusion:
    counts = Counter(cell for verdict in verdicts for cell in verdict.cells(rule))
    tp, fn, fp, tn = (counts[cell] for cell in CELLS)
    return confusion(tp, fp, fn, tn, "as a label", "None", of)


def _aspects_only(labels: Labels) -> Labels:
    return tuple(dict.fromkeys(Label(label.aspect) for label in labels))


def _feeling(labels: Labels, aspect: str) -> str:
    found = sorted(label.sentiment or "no sentiment" for label in labels if label.aspect == aspect)
    return " and ".join(found) or "None"


@dataclass(frozen=True, eq=False)
class Judged:
    answers: Answers
    texts: Sequence[str]
    rows: Sequence[int]

    @cached_property
    def verdicts(self) -> dict[str, list[Verdict]]:
        both = list(enumerate(zip(self.answers.gold, self.answers.predicted, strict=True)))
        return {
            "aspect": [v for i, sides in both for v in judge(i, *map(_aspects_only, sides))],
            "pair": [v for i, sides in both for v in judge(i, *sides)],
        }

    @cached_property
    def confusions(self) -> dict[tuple[str, str], Confusion]:
        """By level and rule."""
        return {(lv, rule): tally(self.verdicts[lv], rule, lv) for lv in LEVELS for rule in RULES}

    @cached_property
    def sentiments(self) -> Counter[tuple[str, str]]:
        """Gold against predicted sentiment, for each aspect that either side names."""
        table: Counter[tuple[str, str]] = Counter()
        for gold, predicted in zip(self.answers.gold, self.answers.predicted, strict=True):
            for aspect in {label.aspect for label in gold + predicted} or [""]:
                table[_feeling(gold, aspect), _feeling(predicted, aspect)] += 1
        return table

    def by_aspect(self, level: str, rule: str) -> dict[str, Confusion]:
        """A wrong label's FP goes to the aspect predicted, its FN to the gold one."""
        counts: dict[str, Counter[str]] = {}
        for verdict in self.verdicts[level]:
            for label in filter(None, [verdict.gold, verdict.predicted]):
                counts.setdefault(label.aspect, Counter())
            for cell in verdict.cells(rule):
                if owner := verdict.gold if cell == "fn" else verdict.predicted:
                    counts[owner.aspect][cell] += 1
        return {name: confusion(n["tp"], n["fp"], n["fn"], 0) for name, n in sorted(counts.items())}


def with_more_nones(c: Confusion, extra: int) -> list[Step]:
    """Accuracy and F1 if that many texts were added on which both sides say None."""
    tp, fn, fp, tn = c.counts.values()
    padded = confusion(tp, fp, fn, tn + extra, c.positive, c.negative, c.of)
    return [padded.accuracy, padded.f1]
