"""Recall, precision and F1 from the overlap with one reference or several (Lin 2004)."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import NamedTuple

from ...core.evidence import Evidence
from ...core.terms import Step, Symbol, Term, because, count_undefined_as, given, mean, step, typed
from ...core.values import Number
from ...formulas.f1 import harmonic_mean
from ...text.texts import Text
from .settings import RougeSettings


class Finding(NamedTuple):
    """The description of an overlap, and its evidence, which starts with the variant's picture."""

    says: str
    evidence: Sequence[Evidence]


@dataclass(frozen=True)
class Overlap:
    """The number of units, such as n-grams, that two texts share, and the number in each text."""

    matches: Term
    in_reference: Term
    in_candidate: Term
    unit: str
    describe: Callable[[], Finding]
    # The steps that compute the three terms, if they are not plain counts.
    steps: Sequence[Step] = ()


def subscript(reference: Text) -> str:
    return reference.label.removeprefix("Reference").strip()


def counted(
    reference: Text, matches: int, m: int, n: int, unit: str, describe: Callable[[], Finding]
) -> Overlap:
    """Return an overlap of plain counts: `m` units in the reference and `n` in the candidate."""
    sub = subscript(reference)
    h = given(Symbol("matches", sub), matches, "matched")
    return Overlap(
        h, given(Symbol("in reference", sub), m), given("in candidate", n), unit, describe
    )


class Scores(NamedTuple):
    recall: Step
    precision: Step
    f1: Step


@dataclass(frozen=True)
class RougeWorking:
    """A ROUGE calculation: the overlap and scores for each reference, and the combined scores."""

    candidate: Text
    references: list[Text]
    settings: RougeSettings
    overlaps: list[Overlap]
    each: list[Scores]
    scores: Scores
    pooling: Sequence[Step] = ()
    best: int | None = None


def _scores(h: Term, m: Term, n: Term, unit: str, settings: RougeSettings, sub: str = "") -> Scores:
    def named(title: str, formula: Term, too_short: str) -> Step:
        raw = step(title, formula, Symbol(title, sub), undefined=f"{too_short} to have any {unit}s")
        return count_undefined_as(raw, settings.undefined_as, settings.preset)

    def share(whole: Term) -> Term:
        return (h / whole) ** (1 / typed("w", settings.weight)) if weighted else h / whole

    weighted = settings.family == "W"
    recall = named("Recall", share(m), "the reference is too short")
    precision = named("Precision", share(n), "the candidate is too short")
    # This is the harmonic mean too, and stays defined where nothing matches.
    f1 = 2 * h / (m + n)
    if weighted:
        f1 = harmonic_mean(precision, recall) if h.value else because(0, "nothing matches")
    return Scores(recall, precision, named("F1", f1, "both texts are too short"))


def _merit(overlap: Overlap, scores: Scores, settings: RougeSettings) -> Number:
    """Return the value by which the "best-f" and "best-recall" rules rank a reference.

    It is rounded as the preset's library rounds it, because that decides which references tie.
    """
    if not (scores.f1 if settings.several == "best-f" else scores.recall).defined:
        return -1
    if settings.several == "best-f":
        if settings.undefined_as is None:
            return scores.f1.number
        p, r = float(scores.precision), float(scores.recall)
        return 2 * p * r / (p + r) if p + r else 0
    if settings.like_perl and settings.family == "W":
        base = next(s for s in overlap.steps if s.symbol.base == "B")
        share = float(overlap.matches) / float(base) if base.number else 0
        return math.pow(share, 1 / float(settings.weight))
    rounded = settings.like_perl and not settings.family.startswith("L")
    return round(float(scores.recall), 5) if rounded else scores.recall.number


def combine(
    candidate: Text, references: list[Text], overlaps: list[Overlap], settings: RougeSettings
) -> RougeWorking:
    """Score the overlap with each reference, and combine them by the rule `settings.several`."""
    count, unit = len(overlaps), overlaps[0].unit
    each = [
        _scores(
            o.matches, o.in_reference, o.in_candidate, unit, settings, str(i) if count > 1 else ""
        )
        for i, o in enumerate(overlaps, 1)
    ]
    found = candidate, references, settings, overlaps, each
    if count == 1:
        return RougeWorking(*found, each[0])

    if settings.several == "pooled":
        in_candidate = given("references", count) * overlaps[0].in_candidate
        pooling = (
            step("Matches", reduce(add, [o.matches for o in overlaps]), "matches"),
            step(
                "In the references", reduce(add, [o.in_reference for o in overlaps]), "in reference"
            ),
            step(
                "In the candidate, once for each reference",
                in_candidate,
                Symbol("in candidate", "all"),
            ),
        )
        return RougeWorking(*found, _scores(*pooling, unit, settings), pooling)

    if settings.several == "mean":
        means = (step(parts[0].title, mean(parts)) for parts in zip(*each, strict=True))
        return RougeWorking(*found, Scores(*means), [part for scores in each for part in scores])

    best = max(range(count), key=lambda i: _merit(overlaps[i], each[i], settings))
    reason = f"reference {best + 1} is the best by the {settings.several} rule"
    kept = (step(part.title, because(part, reason)) for part in each[best])
    return RougeWorking(*found, Scores(*kept), each[best], best)
