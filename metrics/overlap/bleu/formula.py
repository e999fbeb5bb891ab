"""BLEU (Papineni et al. 2002): the clipped n-gram counts, their smoothing and the score.

`BleuCounts.matchings` clips the counts of one candidate, and `overlap.clipping` clips those of a
test set. Either way the counts become a `Tally`, from which `bleu_steps` computes the score.
"""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ...core import terms
from ...core.arithmetic import compute
from ...core.terms import Step, Symbol, Term, as_term, because, exp, given, instead, ln, step, typed
from ...core.values import Undefined, plural
from ...text.matching import Matching, ngrams, unit_name
from ...text.texts import Text
from .settings import NEIGHBOUR_ORDER, USUAL_ORDER, BleuSettings

# nltk's defaults for the constants k of smoothing method 4 and alpha of method 6.
_K = _ALPHA = 5


def smooth_by_length(raw: Step, total: Term, unmatched: int, length: int) -> Step:
    """Apply nltk's smoothing method 4, which gives a longer candidate more of a partial match.

    `unmatched` is the number of orders without a match, up to and including this one.
    """
    share = ln(given("c", length)) / (_K * as_term(2) ** given("k", unmatched))
    reason = (
        f"method4 counts part of a match, halved for each order without a match (k = {unmatched})"
    )
    return instead(raw, share / total, reason)


def smooth_with_neighbours(precisions: Sequence[Step], matches: int, total: int) -> list[Step]:
    """Apply nltk's smoothing method 5, which averages each precision with its two neighbours.

    `matches` and `total` are the 5-gram counts, which serve as the last order's upper neighbour.
    """
    beyond = given("5-gram matches", matches, "matched") / given("5-grams", max(total, 1))
    smoothed: list[Step] = []
    for own, above in zip(precisions, [*precisions[1:], beyond], strict=True):
        below = smoothed[-1] if smoothed else own + 1
        reason = "method5 averages it with the orders below and above"
        smoothed.append(instead(own, (below + own + above) / 3, reason))
    return smoothed


def smooth_with_prior(
    precisions: Sequence[Step], matches: Sequence[int], length: int
) -> list[Step]:
    """Apply nltk's smoothing method 6, which mixes a prior into each precision from trigrams up.

    The prior assumes that precision falls by the same factor as between the two orders below.
    """
    smoothed = list(precisions[:2])
    for n, own in enumerate(precisions[2:], 3):
        second_last, last = smoothed[-2:]
        prior = last**2 / second_last if second_last.value else as_term(0)
        found = given("matches", matches[n - 1], "matched") + _ALPHA * prior
        total = given(f"{unit_name(n)}s", max(length - n + 1, 0)) + _ALPHA
        reason = "method6 mixes in an estimate from the two orders below"
        smoothed.append(instead(own, found / total, reason))
    return smoothed


# These smoothing methods do not change the precision of an order that has a match.
_ONLY_FOR_UNMATCHED = "none", "exp", "floor", "tiny", "method4"


class Tally(NamedTuple):
    """The counts that BLEU is computed from. The segments' tallies add up to that of a corpus.

    For each n-gram order, `matches` holds the clipped count of matching n-grams and `totals` the
    number of n-grams in the candidate.
    """

    matches: Sequence[int]
    totals: Sequence[int]
    candidate_length: int
    reference_length: int

    @property
    def statistics(self) -> list[int]:
        return [self.candidate_length, self.reference_length, *self.matches, *self.totals]

    @classmethod
    def of(cls, statistics: Sequence[int]) -> "Tally":
        c, r, *counts = statistics
        return cls(counts[: len(counts) // 2], counts[len(counts) // 2 :], c, r)


@dataclass(frozen=True)
class BleuSteps:
    precisions: list[Step]
    orders: list[int]  # those that enter the mean
    mean: Step
    penalty: Step
    bleu: Step

    @property
    def results(self) -> dict[str, Step]:
        precisions = {f"p{n}": p for n, p in enumerate(self.precisions, 1)}
        mean = {"geometric_mean": self.mean}
        return {"bleu": self.bleu, "brevity_penalty": self.penalty, **mean, **precisions}


def bleu_steps(
    tally: Tally, settings: BleuSettings, name: str = "BLEU", last: Tally | None = None
) -> BleuSteps:
    """Compute BLEU from a tally: the precisions, their geometric mean and the brevity penalty.

    `last` is the tally of a test set's last segment, from which nltk's smoothing methods 5 to 7
    take some of their counts.
    """
    last = last or tally
    precisions = [_precision(tally, n, settings) for n in range(1, settings.max_order + 1)]
    if settings.averages_neighbours:
        beyond = last.matches[NEIGHBOUR_ORDER - 1], last.totals[NEIGHBOUR_ORDER - 1]
        precisions = smooth_with_neighbours(precisions, *beyond)
    elif settings.smoothing == "method6":
        precisions = smooth_with_prior(precisions, tally.matches, last.candidate_length)
    orders = _orders(tally, settings)
    mean = _mean(precisions, orders, settings)
    penalty = brevity_penalty(tally.candidate_length, tally.reference_length, settings.penalty)
    bleu = step(f"{name}-{settings.max_order}", penalty * mean, "BLEU")

    unmatched = [count == 0 for count in tally.matches[: settings.max_order]]
    if bleu.defined and bleu.value != 0:
        if settings.zero_if_unmatched and all(unmatched):
            bleu = instead(bleu, 0, "no unigram matches, and smoothing is not applied in that case")
        elif settings.zero_if_unmatched == "any" and any(unmatched):
            bleu = instead(bleu, 0, f"{settings.preset} returns 0 before it smooths")
    bleu = terms.count_undefined_as(bleu, settings.undefined_as, settings.preset)
    return BleuSteps(precisions, orders, mean, penalty, bleu)


def bare_bleu(tally: Tally, settings: BleuSettings) -> float | None:
    """Return exactly the score of `bleu_steps`, but fast enough for thousands of resamples.

    If every order has a match and no setting alters the plain formula, this does the same
    arithmetic without building the steps.
    """
    is_plain = (
        settings.smoothing in _ONLY_FOR_UNMATCHED
        and settings.penalty == "exponential"
        and not settings.weights
        and all(tally.matches)
    )
    if not is_plain:
        return bleu_steps(tally, settings).bleu.float_or_none
    precisions = map(Fraction, tally.matches, tally.totals)
    weights = [Fraction(1, settings.max_order)] * settings.max_order
    mean = compute("geometric_mean", [*precisions, *weights])
    assert not isinstance(mean, Undefined)
    c, r = tally.candidate_length, tally.reference_length
    return float(mean) if c >= r else math.exp((c - r) / c) * mean


def _adds_one(n: int, settings: BleuSettings) -> bool:
    return settings.smoothing == "add-one" or (settings.smoothing == "add-k" and n > 1)


def _precision(tally: Tally, n: int, settings: BleuSettings) -> Step:
    """Return the modified precision of order n, smoothed if the settings call for it."""
    unit = unit_name(n)
    matches = given("matches", tally.matches[n - 1], "matched")
    total = given(f"{unit}s", tally.totals[n - 1])
    raw = step(
        f"{unit.capitalize()} precision",
        matches / total,
        Symbol("p", str(n)),
        undefined=f"the candidate is too short to have any {unit}s",
    )
    if _adds_one(n, settings):
        return instead(raw, (matches + 1) / (total + 1), f"{settings.smoothing} smoothing is on")
    if not raw.defined:
        dropped = settings.effective_order
        return (
            raw
            if dropped
            else terms.count_undefined_as(raw, settings.undefined_as, settings.preset)
        )
    if matches.value == 0 and settings.smoothing == "floor":
        floor = typed(None, Fraction(1, 10))
        return instead(raw, floor / total, "floor smoothing counts 0.1 of a match")
    if matches.value == 0 and settings.smoothing == "exp":
        k = given("k", list(tally.matches[:n]).count(0))
        reason = (
            f"exp smoothing counts one match, halved for each order without any (k = {k.value})"
        )
        return instead(raw, 1 / (terms.as_term(2) ** k * total), reason)
    if matches.value == 0 and settings.smoothing in ("method4", "method7"):
        if tally.candidate_length > 1:
            return smooth_by_length(
                raw, total, list(tally.matches[:n]).count(0), tally.candidate_length
            )
        if settings.smoothing == "method4":
            return instead(raw, 1, "for a one-word candidate, nltk leaves an unmatched order out")
    if matches.value == 0 and settings.smoothing == "tiny":
        return instead(raw, sys.float_info.min, "the smallest normal float stands in for 0")
    return raw


def _orders(tally: Tally, settings: BleuSettings) -> list[int]:
    """Return the n-gram orders that enter the geometric mean."""
    weights = settings.weights or [1] * settings.max_order
    orders = [n for n, weight in enumerate(weights, 1) if weight]
    if not settings.effective_order:
        return orders
    present = [n for n in orders if n <= tally.candidate_length and tally.totals[n - 1]]
    return [n for n in orders if n in present or _adds_one(n, settings)] or orders


def _mean(precisions: list[Step], orders: list[int], settings: BleuSettings) -> Step:
    weights: list[Term] = []
    if settings.weights:
        kept = [settings.weights[n - 1] for n in orders]
        weights = [typed(None, w * sum(settings.weights) / sum(kept)) for w in kept]
    mean = terms.geometric_mean([precisions[n - 1] for n in orders], weights)
    if len(orders) < sum(map(bool, settings.weights or precisions)):
        reason = (
            f"effective order keeps only the {plural(len(orders), 'n-gram order')} that the "
            "candidate has"
        )
        mean = because(mean, reason)
    return step("Geometric mean", mean, "G")


def brevity_penalty(candidate_length: int, reference_length: int, kind: str) -> Step:
    c, r = given("c", candidate_length), given("r", reference_length)
    if kind == "none":
        penalty = because(1, "the penalty is switched off")
    elif candidate_length >= reference_length:
        penalty = because(1, f"c = {c.value:,} is not shorter than r = {r.value:,}")
    elif candidate_length == 0:
        penalty = because(0, "the candidate is empty")
    else:
        formula = exp(1 - r / c) if kind == "exponential" else c / r
        penalty = because(formula, f"c = {c.value:,} is shorter than r = {r.value:,}")
    return step("Brevity penalty", penalty, "BP")


def _chosen_length(candidate_length: int, lengths: Sequence[int], rule: str) -> int:
    """Return the reference length that the brevity penalty compares the candidate's with."""
    if rule == "shortest":
        return min(lengths)
    ordered = lengths if rule == "closest-first" else sorted(lengths)
    return min(ordered, key=lambda length: abs(length - candidate_length))


def make_tally(
    matches: list[int], length: int, lengths: list[int], settings: BleuSettings
) -> Tally:
    """Return a segment's tally, given the clipped matches of each order.

    `length` is the length of the candidate, and `lengths` are those of its references.
    """
    totals = [max(length - n + 1, settings.fewest_ngrams) for n in range(1, len(matches) + 1)]
    return Tally(
        matches, totals, length, _chosen_length(length, lengths, settings.reference_length)
    )


@dataclass(frozen=True)
class BleuCounts:
    """One candidate and its references, with the n-gram matches and the score that they give."""

    candidate: Text
    references: list[Text]
    settings: BleuSettings

    @cached_property
    def matchings(self) -> list[Matching]:
        """The candidate's clipped n-gram matches, for each order.

        `Matching` does the clipping: an n-gram counts at most as often as it occurs in any one
        reference. Orders 1 to 4 are always counted, because BLEU-1 to BLEU-4 are shown side by side
        whatever `max_order` is.
        """
        return [
            Matching(
                ngrams(self.candidate.tokens, n), [ngrams(r.tokens, n) for r in self.references]
            )
            for n in range(1, max(self.settings.counted_orders, USUAL_ORDER) + 1)
        ]

    @cached_property
    def tally(self) -> Tally:
        matches = [matching.count for matching in self.matchings]
        return make_tally(
            matches, len(self.candidate), list(map(len, self.references)), self.settings
        )

    @cached_property
    def steps(self) -> BleuSteps:
        return bleu_steps(self.tally, self.settings)
