"""ROUGE of one candidate, and its mean over the segments of a test set."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ...checks import Numeric
from ...core.explanation import Arguments, Explanation
from ...core.progress import Progress, part, reporting
from ...core.terms import Step
from ...text.texts import References, Text, checked_texts, pair_inputs
from ..inputs import score_pair, score_test_set
from ..pooling import Pooled, Statistics, mean_step, pool, short_as_zero, short_segment_notes
from .explain import corpus_story, make_story, outline
from .formula import RougeWorking, combine
from .ngrams import shared_ngrams, skip_bigrams
from .settings import RougeSettings, rouge_settings
from .subsequences import common_subsequence, summary_subsequence, weighted_subsequence
from .trade_off import trade_off_stage

_FINDERS = {
    "N": shared_ngrams,
    "L": common_subsequence,
    "Lsum": summary_subsequence,
    "W": weighted_subsequence,
    "S": skip_bigrams,
    "SU": skip_bigrams,
}


def rouge(
    candidate: str,
    references: References,
    *,
    variant: str | int = "1",
    preset: str = "textbook",
    several: str | None = None,
    stem: bool | None = None,
    weight: Numeric | None = None,
    tokenizer: str | None = None,
    lowercase: bool | None = None,
    allow_empty: bool = False,
    references_as: str | None = None,
    progress: Progress | None = None,
) -> Explanation[RougeWorking]:
    """Return a candidate's ROUGE, from 0 to 1. A setting that is not None overrides the preset.

    `allow_empty` scores a text without words as a test set does, instead of refusing it.
    `references_as` says whether a list of single words holds "texts" or the "tokens" of one.

    >>> rouge("the cat was found under the bed", ["the cat was under the bed"])["f1"].value
    Fraction(12, 13)
    """
    switches = {"several": several, "stem": stem, "tokenizer": tokenizer, "lowercase": lowercase}
    settings = rouge_settings(preset, variant, weight, **switches)
    score = partial(_score, settings, allow_empty, progress)
    return score_pair(score, candidate, references, references_as)


def _score(
    settings: RougeSettings,
    allow_empty: bool,
    progress: Progress | None,
    candidate: str,
    references: References,
) -> Explanation[RougeWorking]:
    lenient = allow_empty or settings.undefined_as is not None
    first, rest = checked_texts(
        candidate, references, settings.tokenizing, settings.token_limit, lenient
    )
    working = work_out(first, rest, settings, progress)
    return Explanation(
        metric="rouge",
        title=f"ROUGE-{settings.variant}",
        inputs=pair_inputs(first, rest, allow_empty),
        settings=settings.keywords,
        results=working.scores._asdict(),
        headline=("recall", "precision", "f1"),
        detail=working,
        make_story=make_story,
        make_outline=lambda e: outline(e, trade_off_stage(working, work_out)),
    )


def work_out(
    candidate: Text,
    references: list[Text],
    settings: RougeSettings,
    progress: Progress | None = None,
) -> RougeWorking:
    find = _FINDERS[settings.family]
    overlaps = [
        find(candidate, references[i], settings, part(progress, i, len(references)))
        for i in reporting(len(references), progress)
    ]
    return combine(candidate, references, overlaps, settings)


def bare_f1(candidate: Text, references: list[Text], settings: RougeSettings) -> float | None:
    """Return exactly the F1 of `work_out`, skipping the steps where possible to save time."""
    if len(references) == 1 and settings.family in ("N", "L"):
        found = _FINDERS[settings.family](candidate, references[0], settings, part(None, 0, 1))
        if units := found.in_reference.number + found.in_candidate.number:
            return float(2 * found.matches.number / units)
    return work_out(candidate, references, settings).scores.f1.float_or_none


ScoreSegment = Callable[[Text, list[Text], RougeSettings], float | None]


def segment_scores(
    inputs: Arguments,
    variants: Sequence[RougeSettings],
    progress: Progress | None = None,
    score: ScoreSegment = bare_f1,
) -> list[list[float | None]]:
    """Return each segment's score under each of these variants, which share one tokenizer."""
    scores: list[list[float | None]] = [[] for _ in variants]
    tokenizer = variants[0].tokenizing
    for i in reporting(len(inputs["candidates"]), progress):
        texts = inputs["candidates"][i], *inputs["references"][i]
        ours, *theirs = (Text("Reference", text, tokenizer) for text in texts)
        for column, settings in zip(scores, variants, strict=True):
            column.append(score(ours, theirs, settings))
    return scores


def corpus_rouge(
    candidates: Sequence[str],
    references: Sequence[References],
    *,
    variant: str | int = "1",
    preset: str = "textbook",
    several: str | None = None,
    stem: bool | None = None,
    weight: Numeric | None = None,
    tokenizer: str | None = None,
    lowercase: bool | None = None,
    references_as: str | None = None,
    progress: Progress | None = None,
) -> Explanation[Pooled]:
    """Return the mean of the segments' F1 as the result `rouge`. ROUGE has no pooled counts.

    >>> float(corpus_rouge(["a b", "c d"], ["a b", "c e"])["rouge"])
    0.75
    """
    switches = {"several": several, "stem": stem, "tokenizer": tokenizer, "lowercase": lowercase}
    settings = rouge_settings(preset, variant, weight, **switches)
    # Load the stemmer before progress is first reported, so that a page does not count the loading
    # time as scoring time.
    settings.tokenizing.tokens("loading")
    score = partial(_score_test_set, settings, progress)
    return score_test_set(score, candidates, references, references_as)


def _score_test_set(
    settings: RougeSettings,
    progress: Progress | None,
    candidates: Sequence[str],
    references: Sequence[References],
) -> Explanation[Pooled]:
    """Return the mean F1 of a test set.

    A segment's statistics are its F1 and a count of 1, so that any sum of them gives a mean.
    """
    name, too_short = f"ROUGE-{settings.variant}", list[float | None]()

    def statistics(candidate: str, theirs: list[str]) -> Statistics:
        texts = checked_texts(candidate, theirs, settings.tokenizing, settings.token_limit, True)
        if (f1 := bare_f1(*texts, settings)) is None:
            segment = {"candidates": [candidate], "references": [theirs]}
            [f1] = short_as_zero([None], segment, settings.tokenizing)
            too_short.append(f1)
        return (0, 0) if f1 is None else (f1, 1)

    def formula(row: Statistics) -> dict[str, Step]:
        return {"rouge": mean_step(name, row[0], int(row[1]))}

    pooled = pool(candidates, references, statistics, formula, progress)
    pooled = replace(pooled, shortcuts={"rouge": lambda row: row[0] / row[1] if row[1] else None})
    notes = list(short_segment_notes(name, too_short.count(0), too_short.count(None)))
    return Explanation(
        metric="corpus_rouge",
        title=f"{name} of a test set",
        inputs=pooled.inputs,
        settings=settings.keywords,
        results=formula(pooled.total),
        headline=["rouge"],
        detail=pooled,
        make_story=lambda e: corpus_story(e, settings, notes),
    )
