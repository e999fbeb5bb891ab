"""BLEU again and again for `why`. Most settings change the formula alone, so counts are kept."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...working.budget import FORMULA, Budget
from ...working.explanation import Arguments, Explanation
from ..cost import about_tokens, every_text, slowness
from .corpus import pooled_bleu, pooled_steps
from .formula import BleuSteps, Tally
from .settings import NEIGHBOUR_ORDER, BleuSettings, bleu_keywords, bleu_settings

Rows = NDArray[np.int32]
# What a segment costs beside its tokens.
_SEGMENT = 2


@dataclass(frozen=True, eq=False)
class Recounted:
    """The statistics of each segment, as a row."""

    counted: Rows
    settings: BleuSettings

    def _steps(self, rows: Rows, name: str) -> BleuSteps:
        def tally(part: Rows) -> Tally:
            first_total = 2 + (part.shape[1] - 2) // 2
            totals = np.maximum(part[:, first_total:], self.settings.fewest_ngrams)
            return Tally.of([*part[:, :first_total].sum(0).tolist(), *totals.sum(0).tolist()])

        total = tally(rows)
        last = tally(rows[-1:]) if len(rows) > 1 else total
        return pooled_steps(total, last, self.settings, name)

    @property
    def lengths(self) -> list[int]:
        """Of all candidates, and of the references that they are held against."""
        return list(self.counted[:, :2].sum(0).tolist())

    def steps(self, name: str) -> BleuSteps:
        return self._steps(self.counted, name)

    def batches(self, size: int) -> Iterator[float | None]:
        """The BLEU of each run of so many segments; None is undefined."""
        for start in range(0, len(self.counted), size):
            yield self._steps(self.counted[start : start + size], "BLEU").bleu.float_or_none


def as_test_set(inputs: Arguments) -> tuple[Sequence[str], Sequence[Sequence[str]]]:
    if "candidates" in inputs:
        return inputs["candidates"], inputs["references"]
    return [inputs["candidate"]], [inputs["references"]]


def rescorer(
    e: Explanation[Any], keys: Sequence[str], budget: Budget
) -> Callable[[Arguments], Explanation[Recounted]]:
    """For one candidate or a test set. What it gives holds results, but no story of its own."""
    name = e["bleu"].title.rpartition("-")[0]
    candidates, references = as_test_set(e.inputs)
    size = about_tokens(every_text(e))
    has_several = any(len(row) > 1 for row in references)
    kept: dict[object, tuple[Rows, Arguments]] = {}

    def rescore(changes: Arguments) -> Explanation[Recounted]:
        inputs = {key: changes.get(key, value) for key, value in e.inputs.items()}
        settings = bleu_settings(**bleu_keywords({**e.settings, **changes}))
        counting: Arguments = {
            "tokenizer": settings.tokenizer,
            "lowercase": settings.lowercase,
            "reference_length": settings.reference_length if has_several else "closest",
            "max_order": max(settings.max_order, NEIGHBOUR_ORDER),
        }
        # The texts are told apart by identity, which holds because `kept` keeps them alive.
        key = *map(id, inputs.values()), *counting.values()
        if key not in kept:
            budget.spend(size * slowness(settings.tokenizer) + _SEGMENT * len(candidates))
            counted_under = bleu_settings("textbook", weights=None, **counting)
            pooled = pooled_bleu(counted_under, budget.progress, *as_test_set(inputs)).detail
            kept[key] = np.array(pooled.statistics, dtype=np.int32), inputs
        budget.spend(FORMULA + len(candidates) // 200)
        recounted = Recounted(kept[key][0], settings)
        return Explanation(
            e.metric,
            e.title,
            inputs,
            settings.keywords,
            recounted.steps(name).results,
            headline=["bleu"],
            detail=recounted,
            tell=lambda _: e.story,
            out_of_100=settings.out_of_100,
        )

    return rescore
