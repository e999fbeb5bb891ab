"""Word and character error rate, of one pair of texts or of a test set."""

from collections.abc import Sequence
from dataclasses import replace

from ... import checks
from ...checks import InputError
from ...text.edits import align, count_edits, count_marks, distance
from ...text.texts import References, reference_list
from ...working.explanation import Explanation
from ...working.progress import Progress
from ..pooling import Pooled, Statistics, pool, segment_mean
from .formula import Errors, bare_rate, error_rates
from .outline import outline, outline_corpus
from .settings import CleanUp, Transcript, clean_up
from .story import Aligned, tell, tell_corpus


def _transcripts(
    candidate: str, references: list[str], cleaning: CleanUp
) -> tuple[Transcript, Transcript]:
    if len(references) > 1:
        raise InputError(f"There are {len(references)} references, but word error rate takes one.")
    return (
        cleaning.transcript(checks.text(candidate, "The candidate"), "The candidate"),
        cleaning.transcript(checks.text(references[0], "The reference"), "The reference"),
    )


def _by_character(ours: Transcript, theirs: Transcript) -> tuple[int, int]:
    return distance(theirs.characters, ours.characters), len(theirs.characters)


def wer(
    candidate: str,
    reference: References,
    *,
    lowercase: bool = False,
    strip_punctuation: bool = False,
    any_whitespace: bool = False,
) -> Explanation[Aligned]:
    """The candidate comes first, unlike in jiwer. 0 is perfect, and the rate can pass 1.

    >>> wer("please burn the light off", "please turn the porch light off")["wer"].value
    Fraction(1, 3)
    """
    cleaning = clean_up(
        lowercase=lowercase, strip_punctuation=strip_punctuation, any_whitespace=any_whitespace
    )
    references = reference_list(reference)
    ours, theirs = _transcripts(candidate, references, cleaning)
    edits = align(theirs.words, ours.words)
    errors = Errors._make([*count_marks(edits), *_by_character(ours, theirs)])
    return Explanation(
        metric="wer",
        title="Word error rate",
        inputs={"candidate": candidate, "reference": references[0]},
        settings=cleaning._asdict(),
        results=error_rates(errors),
        headline=("wer", "cer"),
        detail=Aligned(ours, theirs, edits, errors),
        tell=tell,
        sketch=outline,
    )


def corpus_wer(
    candidates: Sequence[str],
    references: Sequence[References],
    *,
    lowercase: bool = False,
    strip_punctuation: bool = False,
    any_whitespace: bool = False,
    progress: Progress | None = None,
) -> Explanation[Pooled]:
    """The counts of all segments are added up. `mean_wer` averages their own rates instead."""
    cleaning = clean_up(
        lowercase=lowercase, strip_punctuation=strip_punctuation, any_whitespace=any_whitespace
    )

    def count(candidate: str, references: list[str]) -> Statistics:
        ours, theirs = _transcripts(candidate, references, cleaning)
        return [*count_edits(theirs.words, ours.words), *_by_character(ours, theirs)]

    pooled = pool(candidates, references, count, error_rates, progress)
    pooled = replace(pooled, shortcuts={"wer": bare_rate})
    rates = pooled.each("wer")
    return Explanation(
        metric="corpus_wer",
        title="Word error rate of a test set",
        inputs=pooled.inputs,
        settings=cleaning._asdict(),
        results={**error_rates(pooled.total), "mean_wer": segment_mean("WER", rates)},
        headline=("wer", "mean_wer", "cer"),
        detail=pooled,
        tell=tell_corpus,
        sketch=outline_corpus,
    )
