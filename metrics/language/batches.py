"""Perplexity and loss as a training loop reports them: a mean over batches."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ..working.batches import batch_slips
from ..working.explanation import Explanation
from ..working.slips import FormulaSlip
from ..working.terms import Term, exp
from .surprise import Surprises


def _batch_losses(e: Explanation[Surprises], _: str, size: int) -> Iterator[float]:
    """The rows of several texts are the texts; those of one text are its tokens."""
    texts = e.detail.texts
    rows = texts if len(texts) > 1 else [[token] for token in e.detail.scored]
    for start in range(0, len(rows), size):
        nats = [token.nats for row in rows[start : start + size] for token in row if token.surprise]
        yield math.fsum(nats) / len(nats)


def _batch_perplexities(e: Explanation[Surprises], key: str, size: int) -> Iterator[float]:
    return (float(exp(loss)) for loss in _batch_losses(e, key, size))


def _exp_of(slip: FormulaSlip[Surprises]) -> FormulaSlip[Surprises]:
    def work(e: Explanation[Surprises], key: str) -> Term | None:
        loss = slip.work(e, key)
        return None if loss is None else exp(loss)

    return replace(
        slip, description=f"exp of {slip.description}", results=["perplexity"], work=work
    )


def batches(e: Explanation[Surprises]) -> Iterator[FormulaSlip[Surprises]]:
    texts, tokens = len(e.detail.texts), len(e.detail.scored)
    rows, noun = (texts, "texts") if texts > 1 else (tokens, "tokens")
    of_losses = [
        replace(slip, description=slip.description.replace("the mean", "the mean loss"))
        for slip in batch_slips(rows, ["cross_entropy"], _batch_losses, 1, noun)
    ]
    of_perplexities = batch_slips(rows, ["perplexity"], _batch_perplexities, 2, noun)
    for slip in *of_losses, *map(_exp_of, of_losses), *of_perplexities:
        yield replace(slip, cost=slip.cost + tokens // 4)
