"""The scores of one list: as terms, and as plain numbers for the many lists of a run."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...working.evidence import MOST_ROWS
from ...working.terms import Step, Symbol, Term, because, given, step, total
from .grades import Hit, Ranked, within
from .settings import Rules

NOTHING_RELEVANT = "no item is relevant"


class Scores(NamedTuple):
    """The fields are the result keys."""

    precision_at_k: float = 0
    recall_at_k: float = 0
    reciprocal_rank: float = 0
    average_precision: float = 0
    ndcg: float = 0
    ndcg_at_k: float = 0


def _plain_precisions(hits: Sequence[Hit]) -> float:
    return math.fsum([found / hit.rank for found, hit in enumerate(hits, 1)])


def _plain_gains(hits: Iterable[tuple[int, int]], rules: Rules) -> list[float]:
    return [rules.gain_of(grade) / rules.discount_at(rank) for rank, grade in hits]


def plain_scores(listed: Ranked, rules: Rules) -> Scores:
    """With nothing relevant every score is 0, as trec_eval counts it in a mean."""
    hits, k, relevant = listed.hits, rules.k, len(listed.ideal)
    if not hits:
        return Scores()
    found = bisect_right(hits, (k, math.inf))
    gains, best = _plain_gains(hits, rules), _plain_gains(enumerate(listed.ideal, 1), rules)
    return Scores(
        found / k,
        found / relevant,
        1 / hits[0].rank,
        _plain_precisions(hits) / relevant,
        math.fsum(gains) / math.fsum(best),
        math.fsum(gains[:found]) / math.fsum(best[:k]),
    )


def found_in(hits: Sequence[Hit], k: int) -> Term:
    return given("found", len(within(hits[:k], k)), "tp")


def precisions(hits: Sequence[Hit]) -> Term:
    """The sum of the precisions at the hits. Too many for a table are added up untraced."""
    if len(hits) > MOST_ROWS:
        return given("Σ precision", _plain_precisions(hits))
    each = [given("found", n, "tp") / given("rank", h.rank) for n, h in enumerate(hits, 1)]
    return total(each, "precision")


def discounted_gains(hits: Sequence[Hit], rules: Rules) -> Term:
    if len(hits) > MOST_ROWS:
        return given("Σ gain ÷ discount", math.fsum(_plain_gains(hits, rules)))
    each = [
        given("gain", rules.gain_of(grade), "tp") / given("discount", rules.discount_at(rank))
        for rank, grade in hits
    ]
    return total(each, "gain ÷ discount")


def _ndcg(hits: Sequence[Hit], ideal: Sequence[Hit], rules: Rules, at: str = "") -> list[Step]:
    suffix = f" at {at}" if at else ""
    dcg = step(f"DCG{suffix}", discounted_gains(hits, rules), Symbol("DCG", at))
    best = step(f"Ideal DCG{suffix}", discounted_gains(ideal, rules), Symbol("IDCG", at))
    ndcg = step(f"nDCG{suffix}", dcg / best, Symbol("nDCG", at), undefined=NOTHING_RELEVANT)
    return [dcg, best, ndcg]


def steps_at_k(listed: Ranked, rules: Rules) -> dict[str, Step]:
    """Those that the cut-off moves."""
    k, at = rules.k, f"{rules.k:,}"
    found, relevant = found_in(listed.hits, k), given("relevant", len(listed.ideal))
    top = Ranked(listed.length, within(listed.hits[:k], k), listed.ideal[:k])
    gains = _ndcg(top.hits, top.ideal_hits, rules, at)
    return {
        "precision_at_k": step(
            f"Precision at {at}", found / given("k", k, "chosen"), Symbol("Precision", at)
        ),
        "recall_at_k": step(
            f"Recall at {at}", found / relevant, Symbol("Recall", at), undefined=NOTHING_RELEVANT
        ),
        **dict(zip(("dcg_at_k", "ideal_at_k", "ndcg_at_k"), gains, strict=True)),
    }


def every_step(listed: Ranked, rules: Rules) -> dict[str, Step]:
    hits, relevant = listed.hits, given("relevant", len(listed.ideal))
    first = 1 / given("rank", hits[0].rank) if hits else because(0, "no result is relevant")
    gains = _ndcg(hits, listed.ideal_hits, rules)
    return {
        **steps_at_k(listed, rules),
        "reciprocal_rank": step("Reciprocal rank", first, "RR"),
        "average_precision": step(
            "Average precision", precisions(hits) / relevant, "AP", undefined=NOTHING_RELEVANT
        ),
        **dict(zip(("dcg", "ideal", "ndcg"), gains, strict=True)),
    }


class Worked(NamedTuple):
    """`missed` holds the grades of the relevant items that were never retrieved."""

    listed: Ranked
    missed: list[int]
    rules: Rules
    steps: dict[str, Step]
