"""Corpus BLEU: add up the counts of all segments, then use the formula once."""

from collections.abc import Sequence
from dataclasses import replace

from ... import checks, limits
from ...checks import InputError, Numeric
from ...text.texts import SHORTEN, References
from ...working.explanation import Explanation
from ...working.progress import Progress
from ...working.terms import Step
from ..clipping import Segment, clipped_matches
from ..pooling import Pooled, Statistics, pool_in_batches
from .formula import BleuSteps, Tally, bare_bleu, bleu_steps, make_tally
from .settings import BleuSettings, Weights, bleu_settings
from .story import tell_corpus


def segment_tallies(segments: Sequence[Segment], settings: BleuSettings) -> list[Tally]:
    """The same counts as for one sentence, without the positions."""
    matches = clipped_matches(segments, settings.counted_orders)
    return [
        make_tally(own, len(candidate), list(map(len, references)), settings)
        for own, (candidate, *references) in zip(matches, segments, strict=True)
    ]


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

    def tokenize(candidate: str, references: list[str]) -> Segment:
        tokens = [tokenizer.tokens(text) for text in (candidate, *references)]
        checks.at_most(len(tokens[0]), limits.TOKENS, "The candidate", "tokens", SHORTEN)
        checks.at_most(max(map(len, tokens)), limits.TOKENS, "A reference", "tokens", SHORTEN)
        return tokens

    def count(segments: list[Segment]) -> list[Statistics]:
        return [tally.statistics for tally in segment_tallies(segments, settings)]

    def formula(statistics: Statistics) -> dict[str, Step]:
        return bleu_steps(Tally.of(statistics), settings).results

    pooled = pool_in_batches(candidates, references, tokenize, count, formula, progress)
    pooled = replace(pooled, shortcuts={"bleu": lambda row: bare_bleu(Tally.of(row), settings)})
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
