from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.mistakes import Mistake, reworded
from ...working.terms import Term, exp, given, sqrt
from ..mistakes import one_reference
from .counts import BleuCounts
from .score import bleu
from .slips import SLIPS

_WORDS = {
    "no clipping": (
        "You did not clip: a word counts as a match only as often as one reference has it."
    ),
    "the arithmetic mean of the precisions": (
        "You took the ordinary mean of the precisions. BLEU uses another kind of mean."
    ),
    "log10 inside exp": "You took base-10 logarithms and undid them with e. Keep to one base.",
}


def mistakes(e: Explanation[BleuCounts], key: str) -> Iterator[Mistake]:
    """For BLEU-2, which is what fits on paper."""

    def with_(**changes: object) -> Term:
        return bleu(**{**e.inputs, **e.settings, **changes})[key]

    penalty, p1, p2 = e["brevity_penalty"], e["p1"], e["p2"]
    words = given("c", len(e.detail.candidate))
    yield Mistake("You left out the brevity penalty.", with_(penalty="none"))
    yield Mistake(
        "Your brevity penalty is the plain ratio of the lengths. BLEU’s is exponential.",
        with_(penalty="linear"),
    )
    yield Mistake(
        "Your brevity penalty uses the shortest reference, not the one closest in length.",
        with_(reference_length="shortest"),
    )
    yield from reworded(SLIPS, e, key, _WORDS)
    yield from one_reference(bleu, e, key)
    yield Mistake("You multiplied the precisions, but took no root.", penalty * p1 * p2)
    for alone, counted, missing in (p1, "single words", "pairs"), (p2, "pairs", "single words"):
        says = f"You counted only {counted}. BLEU-2 needs the {missing} too."
        yield from (Mistake(says, penalty * alone), Mistake(says, alone))
    yield Mistake(
        "You divided the matching pairs by the number of words. Count the candidate’s pairs.",
        penalty * sqrt(p1 * p2 * (words - 1) / words),
    )
    for reference in e.detail.references:
        if len(reference) > words.number:
            yield Mistake(
                "The two lengths are swapped in your brevity penalty.",
                exp(1 - words / len(reference)) * e["geometric_mean"],
            )
