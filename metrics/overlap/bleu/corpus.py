"""Corpus BLEU: add up the counts of all segments, then use the formula once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ... import checks, limits
from ...checks import InputError, Numeric
from ...text.texts import SHORTEN, References
from ...text.tokenizers import unspaced_letters
from ...working.explanation import Explanation
from ...working.progress import Progress
from ...working.terms import Step, because, given, step
from ...working.values import Undefined
from ..clipping import Segment, clipped_matches
from ..layouts import score_test_set
from ..pooling import Pooled, Statistics, pool_in_batches
from .formula import BleuSteps, Tally, bare_bleu, bleu_steps, make_tally
from .settings import PRESETS, BleuSettings, Weights, bleu_settings
from .story import beside_sacrebleu, tell_corpus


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
    references_as: str | None = None,
    progress: Progress | None = None,
    **switches: object,
) -> Explanation[Pooled]:
    """`references[i]` lists the references of `candidates[i]`. The switches are those of `bleu`.

    `references_as` says whether the lists hold "texts", "tokens" or sacreBLEU's "streams".
    """
    settings = bleu_settings(preset, max_order, weights, **switches)
    score = partial(pooled_bleu, settings, progress)
    e = score_test_set(score, candidates, references, references_as)
    # The second count is made only for a reader of the story.
    return replace(e, tell=lambda _: beside_sacrebleu(e, e.story, sacrebleu_step(e)))


def _usual_tokenizer(references: Sequence[str]) -> str:
    """Return sacreBLEU's tokenizer for the script of these texts. Its default needs spaces."""
    if not (unspaced := unspaced_letters(references)):
        return "13a"
    is_chinese = sum("\u4e00" <= x <= "\u9fff" for x in unspaced) > 0.95 * len(unspaced)
    return "zh" if is_chinese else "char"


def sacrebleu_step(e: Explanation[Pooled], progress: Progress | None = None) -> Step:
    """Return the score that sacreBLEU gives this test set, which is the one that papers report."""
    tokenizer = _usual_tokenizer(e.detail.first_references)
    settings = replace(PRESETS["sacrebleu-corpus"], tokenizer=tokenizer)
    try:
        if settings.keywords != e.settings:
            e = pooled_bleu(settings, progress, e.detail.candidates, e.detail.references)
        value = e["bleu"].value
    except InputError as error:
        # Punctuation can take a segment past the limit on tokens.
        value = Undefined(str(error))
    reason = f"its default settings, with the “{tokenizer}” tokenizer"
    return step("sacreBLEU", because(given("BLEU-4", value), reason))


def pooled_bleu(
    settings: BleuSettings,
    progress: Progress | None,
    candidates: Sequence[str],
    references: Sequence[References],
) -> Explanation[Pooled]:
    """Return the BLEU of a test set whose layout is known to be ours."""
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
