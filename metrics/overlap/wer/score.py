"""Word and character error rate, of one pair of texts or of a test set."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from ... import limits
from ...checks import InputError
from ...core.deferred import Deferred
from ...core.explanation import Explanation
from ...core.progress import Progress
from ...text.edits import align, count_edits, distance
from ...text.texts import References, one_text, reference_list
from ...text.tokenizers import unspaced_letters
from ..inputs import score_test_set
from ..pooling import Pooled, Statistics, pool, segment_mean
from .explain import Aligned, corpus_story, make_story, outline, outline_corpus
from .formula import Errors, bare_rate, error_rates
from .settings import CleanUp, Transcript, clean_up


def _one_reference(listed: list[str]) -> str:
    if len(listed) > 1:
        raise InputError(
            f"There are {len(listed):,} references, but word error rate takes one. "
            "If they are the tokens of one reference, join them with spaces. For a test set, use "
            "corpus_wer."
        )
    return listed[0]


def _transcripts(
    candidate: str, reference: str, cleaning: CleanUp
) -> tuple[Transcript, Transcript]:
    return (
        cleaning.transcript(one_text(candidate, "The candidate"), "The candidate"),
        cleaning.transcript(one_text(reference, "The reference"), "The reference"),
    )


def _headline(texts: Iterable[str], *rates: str) -> list[str]:
    """Return the keys of the main results. CER comes first if the script has no spaces."""
    return ["cer", *rates] if unspaced_letters(texts) else [*rates, "cer"]


def _errors(ours: Transcript, theirs: Transcript) -> Errors:
    by_character = distance(theirs.characters, ours.characters), len(theirs.characters)
    return Errors._make([*count_edits(theirs.words, ours.words), *by_character])


def wer(
    candidate: str,
    reference: References,
    *,
    lowercase: bool = False,
    strip_punctuation: bool = False,
    any_whitespace: bool = True,
    normalize_unicode: bool = True,
) -> Explanation[Aligned]:
    """Return a transcript's word error rate, which is 0 if it is perfect and can exceed 1.

    The candidate is the first argument, unlike in jiwer.

    >>> wer("please burn the light off", "please turn the porch light off")["wer"].value
    Fraction(1, 3)
    """
    cleaning = clean_up(lowercase, strip_punctuation, any_whitespace, normalize_unicode)
    said = _one_reference(reference_list(reference, limits.ROWS))
    ours, theirs = _transcripts(candidate, said, cleaning)
    edits, errors = Deferred(lambda: align(theirs.words, ours.words)), _errors(ours, theirs)
    return Explanation(
        metric="wer",
        title="Word error rate",
        inputs={"candidate": candidate, "reference": said},
        settings=cleaning._asdict(),
        results=error_rates(errors),
        headline=_headline([candidate, said], "wer"),
        detail=Aligned(ours, theirs, edits, errors),
        make_story=make_story,
        make_outline=outline,
    )


def corpus_wer(
    candidates: Sequence[str],
    references: Sequence[References],
    *,
    lowercase: bool = False,
    strip_punctuation: bool = False,
    any_whitespace: bool = True,
    normalize_unicode: bool = True,
    references_as: str | None = None,
    progress: Progress | None = None,
) -> Explanation[Pooled]:
    """Return the word error rate of a test set, computed from the summed counts of its segments.

    The result `mean_wer` is the mean of the segments' own rates instead.
    """
    cleaning = clean_up(lowercase, strip_punctuation, any_whitespace, normalize_unicode)
    score = partial(_score_test_set, cleaning, progress)
    return score_test_set(score, candidates, references, references_as)


def _score_test_set(
    cleaning: CleanUp,
    progress: Progress | None,
    candidates: Sequence[str],
    references: Sequence[References],
) -> Explanation[Pooled]:
    def count(candidate: str, references: list[str]) -> Statistics:
        return _errors(*_transcripts(candidate, _one_reference(references), cleaning))

    pooled = pool(candidates, references, count, error_rates, progress)
    pooled = replace(pooled, shortcuts={"wer": bare_rate})
    rates = pooled.each("wer")
    return Explanation(
        metric="corpus_wer",
        title="Word error rate of a test set",
        inputs=pooled.inputs,
        settings=cleaning._asdict(),
        results={**error_rates(pooled.total), "mean_wer": segment_mean("WER", rates)},
        headline=_headline(chain.from_iterable(pooled.segments), "wer", "mean_wer"),
        detail=pooled,
        make_story=corpus_story,
        make_outline=outline_corpus,
    )
