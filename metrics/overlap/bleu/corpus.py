"""Corpus BLEU: add up the counts of all segments, then use the formula once."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

from ... import checks, limits
from ...checks import InputError, Numeric
from ...text.matching import each_ngram
from ...text.texts import References
from ...working.explanation import Explanation
from ...working.terms import Step
from ..pooling import Pooled, Progress, Statistics, pool
from .formula import BleuSteps, Tally, bleu_steps, make_tally
from .settings import BleuSettings, Weights, bleu_settings
from .story import tell_corpus

Tokens = Sequence[str]


def _clipped_matches(candidate: Tokens, references: Sequence[Tokens], n: int) -> int:
    grams = set(each_ngram(candidate, n))
    if len(grams) > len(candidate) - n:  # Nothing repeats, so nothing can be clipped.
        return len(grams) - len(grams.difference(*(each_ngram(text, n) for text in references)))
    allowed = reduce(or_, (Counter(each_ngram(text, n)) for text in references))
    return sum(
        min(count, allowed[gram]) for gram, count in Counter(each_ngram(candidate, n)).items()
    )


def segment_tally(candidate: Tokens, references: Sequence[Tokens], settings: BleuSettings) -> Tally:
    """The same counts as for one sentence, without the positions."""
    orders = range(1, settings.counted_orders + 1)
    matches = [_clipped_matches(candidate, references, n) for n in orders]
    return make_tally(matches, len(candidate), list(map(len, references)), settings)


def pooled_steps(total: Tally, last: Tally, settings: BleuSettings, name: str) -> BleuSteps:
    if settings.raises_on_empty and not (total.candidate_length and total.reference_length):
        raise InputError(f"{settings.preset} raises ZeroDivisionError on an empty text.")
    return bleu_steps(total, settings, name, last)


def corpus_bleu(
    candidates: Sequence[str],
    references: Sequence[References],
    *,
    preset: str = "textbook",
    max_order: Numeric = 4,
    weights: Weights | None = None,
    progress: Progress | None = None,
    **switches: object,
) -> Explanation[Pooled]:
    """`references[i]` lists the references of `candidates[i]`. The switches are those of `bleu`."""
    settings = bleu_settings(preset, max_order, weights, **switches)
    tokenizer = settings.tokenizing

    def count(candidate: str, references: list[str]) -> Statistics:
        tokens = [tokenizer.tokens(text) for text in (candidate, *references)]
        checks.at_most(max(map(len, tokens)), limits.TOKENS, "A text", "tokens")
        return segment_tally(tokens[0], tokens[1:], settings).statistics

    def formula(statistics: Statistics) -> dict[str, Step]:
        return bleu_steps(Tally.of(statistics), settings).results

    pooled = pool(candidates, references, count, formula, progress)
    tally = Tally.of(pooled.total)
    steps = pooled_steps(tally, Tally.of(pooled.statistics[-1]), settings, "Corpus BLEU")
    return Explanation(
        metric="corpus_bleu",
        title="Corpus BLEU",
        inputs=pooled.inputs,
        settings=settings.keywords,
        results=steps.results,
        headline=("bleu", "geometric_mean", "brevity_penalty"),
        detail=pooled,
        tell=lambda _: tell_corpus(pooled, settings, steps),
        out_of_100=settings.out_of_100,
    )
