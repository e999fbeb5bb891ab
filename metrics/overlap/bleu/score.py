"""BLEU of one candidate, and of a test set, whose counts are added up before any division."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ... import checks, limits
from ...checks import InputError, Numeric
from ...core.explanation import Explanation
from ...core.progress import Progress
from ...core.terms import Step, because, given, step
from ...core.values import Undefined
from ...text.texts import SHORTEN, References, checked_texts, pair_inputs
from ...text.tokenizers import unspaced_letters
from ..clipping import Segment, clipped_matches
from ..inputs import score_pair, score_test_set
from ..pooling import Pooled, Statistics, pool_in_batches
from .explain import beside_sacrebleu, corpus_story, make_story, outline
from .formula import BleuCounts, BleuSteps, Tally, bare_bleu, bleu_steps, make_tally
from .settings import PRESETS, USUAL_ORDER, BleuSettings, Weights, bleu_settings


def bleu(
    candidate: str,
    references: References,
    *,
    preset: str = "textbook",
    max_order: Numeric = 4,
    weights: Weights | None = None,
    tokenizer: str | None = None,
    lowercase: bool | None = None,
    smoothing: str | None = None,
    effective_order: bool | None = None,
    reference_length: str | None = None,
    penalty: str | None = None,
    allow_empty: bool = False,
    references_as: str | None = None,
) -> Explanation[BleuCounts]:
    """Return a candidate's BLEU, from 0 to 1. A setting that is not None overrides the preset.

    `allow_empty` scores a text without words as a test set does, instead of refusing it.
    `references_as` says whether a list of single words holds "texts" or the "tokens" of one.

    >>> bleu("The cat sat on the mat.", ["The cat is on the mat."], max_order=1)["bleu"].value
    Fraction(5, 6)
    """
    settings = bleu_settings(
        preset,
        max_order,
        weights,
        tokenizer=tokenizer,
        lowercase=lowercase,
        smoothing=smoothing,
        effective_order=effective_order,
        reference_length=reference_length,
        penalty=penalty,
    )
    return score_pair(partial(_score, settings, allow_empty), candidate, references, references_as)


def _score(
    settings: BleuSettings, allow_empty: bool, candidate: str, references: References
) -> Explanation[BleuCounts]:
    lenient = allow_empty or settings.undefined_as is not None
    first, rest = checked_texts(candidate, references, settings.tokenizing, limits.TOKENS, lenient)
    if settings.raises_on_empty and not all([first, *rest]):
        raise InputError(f"{settings.preset} raises ZeroDivisionError on an empty text.")

    counts = BleuCounts(first, rest, settings)
    return Explanation(
        metric="bleu",
        title="BLEU",
        inputs=pair_inputs(first, rest, allow_empty),
        settings=settings.keywords,
        results=counts.steps.results,
        headline=("bleu", "geometric_mean", "brevity_penalty"),
        detail=counts,
        make_story=make_story,
        make_outline=outline,
        out_of_100=settings.out_of_100,
    )


def by_order(counts: BleuCounts) -> list[Step]:
    """Return BLEU-1 to BLEU-4, with equal weights, from the same counts."""
    return [
        bleu_steps(counts.tally, replace(counts.settings, max_order=n, weights=None)).bleu
        for n in range(1, USUAL_ORDER + 1)
    ]


def fixes(counts: BleuCounts) -> dict[str, dict[str, object]]:
    """Return the changes of settings, by label, that make a zero or undefined score informative."""
    matches, settings = counts.tally.matches, counts.settings
    score = counts.steps.bleu
    if (score.defined and score.number > 1e-30) or not matches[0]:
        return {}
    longest = sum(map(bool, matches[: settings.max_order]))
    offers: dict[str, dict[str, object]] = {
        f"Use BLEU-{longest}": {"max_order": longest, "weights": None}
    }
    if len(counts.candidate) < settings.max_order:
        smoothing = {} if longest == len(counts.candidate) else {"smoothing": "exp"}
        offers["Skip the missing n-gram orders"] = {"effective_order": True, **smoothing}
    elif settings.zero_if_unmatched != "any":
        offers["Apply smoothing"] = {"smoothing": "exp"}
    return offers


def segment_tallies(segments: Sequence[Segment], settings: BleuSettings) -> list[Tally]:
    """Return each segment's tally. It has the counts of `BleuCounts`, but no match positions."""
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
    """Return the BLEU of a test set, computed from the summed counts of its segments.

    `references[i]` lists the references of `candidates[i]`. The switches are those of `bleu`.
    `references_as` says whether the lists hold "texts", "tokens" or sacreBLEU's "streams".
    """
    settings = bleu_settings(preset, max_order, weights, **switches)
    score = partial(pooled_bleu, settings, progress)
    e = score_test_set(score, candidates, references, references_as)
    # sacreBLEU's score needs a second count of the n-grams, so it waits until the story is read.
    return replace(
        e,
        make_story=lambda _: beside_sacrebleu(e, e.story, sacrebleu_step(e), sacrebleu_settings(e)),
    )


def _usual_tokenizer(references: Sequence[str]) -> str:
    """Return the sacreBLEU tokenizer that suits these texts. Its default, 13a, needs spaces."""
    if not (unspaced := unspaced_letters(references)):
        return "13a"
    is_chinese = sum("\u4e00" <= x <= "\u9fff" for x in unspaced) > 0.95 * len(unspaced)
    return "zh" if is_chinese else "char"


def sacrebleu_settings(e: Explanation[Pooled]) -> BleuSettings:
    """Return sacreBLEU's default settings, with its tokenizer for this test set's script."""
    tokenizer = _usual_tokenizer(e.detail.first_references)
    return replace(PRESETS["sacrebleu-corpus"], tokenizer=tokenizer)


def sacrebleu_step(e: Explanation[Pooled], progress: Progress | None = None) -> Step:
    """Return the score that sacreBLEU gives this test set, which is the one that papers report."""
    settings = sacrebleu_settings(e)
    try:
        if settings.keywords != e.settings:
            e = pooled_bleu(settings, progress, e.detail.candidates, e.detail.references)
        value = e["bleu"].value
    except InputError as error:
        # Punctuation can take a segment past the limit on tokens.
        value = Undefined(str(error))
    reason = f"sacreBLEU uses its default settings, with the “{settings.tokenizer}” tokenizer"
    return step("sacreBLEU", because(given("BLEU-4", value), reason))


def pooled_bleu(
    settings: BleuSettings,
    progress: Progress | None,
    candidates: Sequence[str],
    references: Sequence[References],
) -> Explanation[Pooled]:
    """Return the BLEU of a test set, without checking whether it is in another library's layout."""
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
        make_story=lambda _: corpus_story(pooled, settings, steps),
        out_of_100=settings.out_of_100,
    )
