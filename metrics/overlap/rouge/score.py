"""ROUGE of one candidate: find the overlap with each reference, then divide both ways."""

from functools import partial

from ...checks import Numeric
from ...core.explanation import Explanation
from ...core.progress import Progress, part, reporting
from ...text.texts import References, Text, checked_texts, pair_inputs
from ..inputs import score_pair
from .explain import make_story, outline
from .formula import RougeWorking, combine
from .ngrams import shared_ngrams, skip_bigrams
from .settings import RougeSettings, rouge_settings
from .subsequences import common_subsequence, summary_subsequence, weighted_runs

_FINDERS = {
    "N": shared_ngrams,
    "L": common_subsequence,
    "Lsum": summary_subsequence,
    "W": weighted_runs,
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
    """Score a candidate on 0–1. A setting that is not None overrides the preset.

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
        make_outline=outline,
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
    """Return exactly the F1 of `work_out`, without the working where a test set can spare it."""
    if len(references) == 1 and settings.family in ("N", "L"):
        found = _FINDERS[settings.family](candidate, references[0], settings, part(None, 0, 1))
        if units := found.in_reference.number + found.in_candidate.number:
            return float(2 * found.hits.number / units)
    return work_out(candidate, references, settings).scores.f1.float_or_none
