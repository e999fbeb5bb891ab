"""chrF of one candidate, and of a test set."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...checks import Numeric
from ...core.explanation import Explanation, Outline
from ...core.progress import Progress
from ...text.texts import References, one_text, reference_list
from ..inputs import score_pair, score_test_set
from ..pooling import Pooled, pool_in_batches
from .explain import corpus_story, make_story, outline, tiles
from .formula import Compared, Tally, bare_score, best_of_each
from .settings import ChrfSettings, chrf_settings


def chrf(
    candidate: str,
    references: References,
    *,
    word_order: Numeric = 0,
    char_order: Numeric = 6,
    beta: Numeric = 2,
    lowercase: bool = False,
    whitespace: bool = False,
    normalize_unicode: bool = True,
    references_as: str | None = None,
) -> Explanation[Compared]:
    """Return the chrF of a candidate against the reference that scores best, from 0 to 1.

    `word_order=2` gives chrF++.

    >>> round(float(chrf("owl", "owls")["chrf"]), 6)
    0.688623
    """
    settings = chrf_settings(
        word_order,
        char_order,
        beta,
        lowercase=lowercase,
        whitespace=whitespace,
        normalize_unicode=normalize_unicode,
    )
    return score_pair(partial(_score, settings), candidate, references, references_as)


def _score(settings: ChrfSettings, candidate: str, references: References) -> Explanation[Compared]:
    ours = one_text(candidate, "The candidate")
    theirs = [one_text(text, "A reference") for text in reference_list(references)]
    [(best, statistics)] = best_of_each([(ours, theirs)], settings)
    tally = Tally(statistics, settings)
    return Explanation(
        metric="chrf",
        title=settings.title,
        inputs={"candidate": ours, "references": theirs},
        settings=settings._asdict(),
        results=tally.results,
        headline=("chrf", "precision", "recall"),
        detail=Compared(ours, theirs, best, tally),
        make_story=make_story,
        out_of_100=True,
        make_outline=outline,
    )


def corpus_chrf(
    candidates: Sequence[str],
    references: Sequence[References],
    *,
    word_order: Numeric = 0,
    char_order: Numeric = 6,
    beta: Numeric = 2,
    lowercase: bool = False,
    whitespace: bool = False,
    normalize_unicode: bool = True,
    references_as: str | None = None,
    progress: Progress | None = None,
) -> Explanation[Pooled]:
    """Return the chrF of a test set, computed from the summed counts of its segments."""
    settings = chrf_settings(
        word_order,
        char_order,
        beta,
        lowercase=lowercase,
        whitespace=whitespace,
        normalize_unicode=normalize_unicode,
    )
    score = partial(_score_test_set, settings, progress)
    return score_test_set(score, candidates, references, references_as)


def _score_test_set(
    settings: ChrfSettings,
    progress: Progress | None,
    candidates: Sequence[str],
    references: Sequence[References],
) -> Explanation[Pooled]:
    pooled = pool_in_batches(
        candidates,
        references,
        prepare=lambda ours, theirs: (ours, theirs),
        count=lambda segments: [best.statistics for best in best_of_each(segments, settings)],
        formula=lambda statistics: Tally(statistics, settings).results,
        progress=progress,
    )
    pooled = replace(pooled, shortcuts={"chrf": lambda row: float(bare_score(row, settings.beta))})
    tally = Tally(pooled.total, settings)
    return Explanation(
        metric="corpus_chrf",
        title=f"{settings.title} of a test set",
        inputs=pooled.inputs,
        settings=settings._asdict(),
        results=tally.results,
        headline=("chrf", "precision", "recall"),
        detail=pooled,
        make_story=lambda _: corpus_story(pooled, tally),
        out_of_100=True,
        make_outline=lambda e: Outline(tiles(e), e.stages),
    )
