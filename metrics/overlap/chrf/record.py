from ...working.metric import PART, SCORE, Column, Metric
from ..sources import TEST_SET, TEXT_PAIR
from .exercise import exercise, harder, mistakes
from .score import chrf, corpus_chrf
from .settings import SETTINGS
from .slips import CORPUS_SLIPS, SLIPS
from .snippet import corpus_snippets, snippets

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
    size=lambda e: sum(map(len, e.inputs["candidates"])) // 2,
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
    size=lambda e: sum(map(len, [e.detail.candidate, *e.detail.references])),
    exercise=exercise,
    harder=harder,
    mistakes=mistakes,
    snippets=snippets,
    columns=[Column("chrf", "chrF", "chrf", {}, is_tallied=False)],
    test_set=CORPUS_CHRF,
)
