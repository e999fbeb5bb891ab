from collections.abc import Sequence
from dataclasses import replace

from ... import checks
from ...checks import Numeric
from ...text.texts import References, reference_list
from ...working.explanation import Explanation, Outline
from ...working.progress import Progress
from ..pooling import Pooled, pool_in_batches
from .counting import Compared, best_of_each
from .formula import Tally, bare_score
from .outline import outline, tiles
from .settings import chrf_settings
from .story import tell, tell_corpus


def chrf(
    candidate: str,
    references: References,
    *,
    word_order: Numeric = 0,
    char_order: Numeric = 6,
    beta: Numeric = 2,
    lowercase: bool = False,
    whitespace: bool = False,
) -> Explanation[Compared]:
    """`word_order=2` gives chrF++. Of several references, the one that scores best counts.

    >>> round(float(chrf("owl", "owls")["chrf"]), 6)
    0.688623
    """
    settings = chrf_settings(word_order, char_order, beta, lowercase, whitespace)
    ours = checks.text(candidate, "The candidate")
    theirs = [checks.text(text, "A reference") for text in reference_list(references)]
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
        tell=tell,
        out_of_100=True,
        sketch=outline,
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
    progress: Progress | None = None,
) -> Explanation[Pooled]:
    """The counts of all segments are added up, and the formula is used once."""
    settings = chrf_settings(word_order, char_order, beta, lowercase, whitespace)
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
        tell=lambda _: tell_corpus(pooled, tally),
        out_of_100=True,
        sketch=lambda e: Outline(tiles(e), e.stages),
    )
