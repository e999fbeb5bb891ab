"""nltk's smoothing methods 4 to 7, which it takes from Chen and Cherry (2014)."""

from collections.abc import Sequence

from ...working.terms import Step, Term, as_term, given, instead, ln

# nltk's default for both of the paper's constants.
_K = _ALPHA = 5


def by_length(raw: Step, total: Term, unmatched: int, length: int) -> Step:
    """Method 4. `unmatched` counts the orders without a match, up to this one."""
    share = ln(given("c", length)) / (_K * as_term(2) ** given("k", unmatched))
    reason = f"method4 counts part of a match, halved for each of k = {unmatched} unmatched orders"
    return instead(raw, share / total, reason)


def with_neighbours(precisions: Sequence[Step], matches: int, total: int) -> list[Step]:
    """Method 5. The counts are those of the order that stands above the last."""
    beyond = given("5-gram matches", matches, "matched") / given("5-grams", max(total, 1))
    smoothed: list[Step] = []
    for own, above in zip(precisions, [*precisions[1:], beyond], strict=True):
        below = smoothed[-1] if smoothed else own + 1
        reason = "method5 averages it with the orders below and above"
        smoothed.append(instead(own, (below + own + above) / 3, reason))
    return smoothed


def with_prior(precisions: Sequence[Step], matches: Sequence[int], length: int) -> list[Step]:
    """Method 6: each order is expected to fall as much as the one before it did."""
    smoothed = list(precisions[:2])
    for n, own in enumerate(precisions[2:], 3):
        second_last, last = smoothed[-2:]
        prior = last**2 / second_last if second_last.value else as_term(0)
        found = given("matches", matches[n - 1], "matched") + _ALPHA * prior
        total = given(f"{n}-grams", max(length - n + 1, 0)) + _ALPHA
        reason = "method6 mixes in a guess from the two orders below"
        smoothed.append(instead(own, found / total, reason))
    return smoothed
