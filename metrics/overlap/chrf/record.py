from ...working.budget import FORMULA
from ...working.explanation import Explanation
from ...working.metric import PART, SCORE, Column, Metric
from ..cost import every_text
from ..sources import TEST_SET, TEXT_PAIR
from .exercise import exercise, harder, mistakes
from .score import chrf, corpus_chrf
from .settings import SETTINGS
from .slips import CORPUS_SLIPS, SLIPS
from .snippet import corpus_snippets, snippets


def _size(e: Explanation[object]) -> int:
    """The candidate is counted again beside each of its references."""
    texts = every_text(e)
    candidates = e.inputs.get("candidates") or texts[:1]
    each = len(texts) // len(candidates) - 1
    characters = sum(map(len, texts)) + (each - 1) * sum(map(len, candidates))
    return 2 * FORMULA + characters // 3 + 3 * len(texts)


_RESULTS = {"chrf": SCORE, "precision|recall": PART}
_ALSO_CALLED = {"chrf": ["chrF2", "chrF3", "score"]}
CORPUS_CHRF = Metric(
    score=corpus_chrf,
    title="chrF",
    summary="chrF of a test set",
    command="corpus --metric chrf",
    source=TEST_SET,
    settings=SETTINGS,
    results=_RESULTS,
    usual=["chrf"],
    also_called=_ALSO_CALLED,
    slips=CORPUS_SLIPS,
    size=_size,
    snippets=corpus_snippets,
)
CHRF = Metric(
    score=chrf,
    title="chrF",
    summary="chrF or chrF++ of a candidate against its references",
    source=TEXT_PAIR,
    settings=SETTINGS,
    results=_RESULTS,
    usual=["chrf"],
    also_called=_ALSO_CALLED,
    slips=SLIPS,
    size=_size,
    exercise=exercise,
    harder=harder,
    mistakes=mistakes,
    snippets=snippets,
    columns=[Column("chrf", "chrF", "chrf", {})],
    test_set=CORPUS_CHRF,
)
