from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.mistakes import Mistake, reworded
from ...working.terms import Term, as_term, total
from .formula import Worked, found_in, precisions
from .score import ranking
from .slips import RANKS_FROM_2, SLIPS, TOP_ALONE, UNCUT_IDEAL, UNDIVIDED, YES_OR_NO

_FORGOTTEN = "You left out the relevant items that were never retrieved."
_NDCG_WORDS = {
    TOP_ALONE: "Your ideal list only sorts the top results. It may draw on every relevant item.",
    UNCUT_IDEAL: "You did not stop the ideal list at the cut-off.",
    UNDIVIDED: "You stopped at the DCG. Divide it by that of the ideal list.",
    YES_OR_NO: "You gave every relevant result the same gain. Use its grade.",
    RANKS_FROM_2: "Your discounts are one rank too far down. The top result keeps its whole gain.",
}


def mistakes(e: Explanation[Worked], key: str) -> Iterator[Mistake]:
    (length, hits, ideal), k = e.detail.listed, e.detail.rules.k

    def under(**changes: object) -> Term:
        return ranking(**{**e.inputs, **e.settings, **changes})[key]

    if key == "precision_at_k":
        says = "You divided by all relevant items. That gives the recall, not the precision."
        yield Mistake(says, e["recall_at_k"])
        yield Mistake("You read the whole list. Stop at the cut-off.", under(k=length))
        yield Mistake("You divided by the length of the whole list.", found_in(hits, k) / length)
    elif key == "recall_at_k":
        yield Mistake(_FORGOTTEN, under(relevant="retrieved"))
        says = "You divided by the results read. That gives the precision, not the recall."
        yield Mistake(says, e["precision_at_k"])
        yield Mistake("You read the whole list. Stop at the cut-off.", under(k=length))
    elif key == "reciprocal_rank":
        each = total([1 / as_term(hit.rank) for hit in hits], "1/rank")
        yield Mistake("You added up every relevant result. Only the first counts.", each)
        yield Mistake("You averaged the relevant results. Only the first counts.", each / len(hits))
        yield Mistake("That is the rank itself. Take its reciprocal.", 1 / e[key])
    elif key == "average_precision":
        yield Mistake(_FORGOTTEN, under(relevant="retrieved"))
        says = "You divided by the length of the list, not by the relevant items."
        yield Mistake(says, precisions(hits) / length)
        every = total([found_in(hits, n) / n for n in range(1, length + 1)], "precision")
        says = "You averaged the precision at every rank. Stop only at relevant results."
        yield Mistake(says, every / length)
        yield Mistake("You added up the precisions, but did not divide.", precisions(hits))
    else:
        yield Mistake(_FORGOTTEN, under(relevant="retrieved"))
        yield from reworded(SLIPS, e, key, _NDCG_WORDS)
        says = "You used the exponential gain. Here the gain is the grade itself."
        yield Mistake(says, under(gain="exponential"))
        says = "Your discount spares the second rank. Add one to the rank before the logarithm."
        yield Mistake(says, under(discount="textbook"))
        yield Mistake("You read the whole list. Stop at the cut-off.", e["ndcg"])
        gained = as_term(sum(grade for rank, grade in hits if rank <= k))
        yield Mistake("You left out the discounts.", gained / sum(ideal[:k]))
