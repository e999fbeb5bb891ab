"""Counting a candidate's n-grams against its references, keeping every position."""

from dataclasses import dataclass
from functools import cached_property

from ...text.matching import Matching, match, ngrams
from ...text.texts import Text
from .formula import BleuSteps, Tally, bleu_steps, make_tally
from .settings import USUAL_ORDER, BleuSettings


@dataclass(frozen=True)
class BleuCounts:
    candidate: Text
    references: list[Text]
    settings: BleuSettings

    @cached_property
    def matchings(self) -> list[Matching]:
        """BLEU-1 to BLEU-4 stand side by side whatever the order, so they are always counted."""
        return [
            match(ngrams(self.candidate.tokens, n), [ngrams(r.tokens, n) for r in self.references])
            for n in range(1, max(self.settings.counted_orders, USUAL_ORDER) + 1)
        ]

    @cached_property
    def tally(self) -> Tally:
        matches = [len(matching.matches) for matching in self.matchings]
        return make_tally(
            matches, len(self.candidate), list(map(len, self.references)), self.settings
        )

    @cached_property
    def steps(self) -> BleuSteps:
        return bleu_steps(self.tally, self.settings)
