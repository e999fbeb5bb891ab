import math

from ...working.metric import AMOUNT, Metric, Result
from ...working.source import Source
from ..sources import CANDIDATE, OURS, REFERENCES, TEST_SET, THEIRS
from .exercise import exercise, harder
from .mistakes import corpus_mistakes, mistakes
from .printout import clues
from .score import corpus_wer, wer
from .settings import SETTINGS
from .slips import CORPUS_SLIPS, SLIPS
from .snippet import corpus_snippets, snippets

_RESULTS = {
    "wer|cer|mean_wer": Result(high=math.inf, better="lower"),
    "mer": Result(better="lower"),
    "hits|substitutions|deletions|insertions": AMOUNT,
}
CORPUS_WER = Metric(
    score=corpus_wer,
    title="word error rate",
    summary="word and character error rate of a test set",
    command="corpus --metric wer",
    source=TEST_SET,
    settings=SETTINGS,
    results=_RESULTS,
    usual=["wer", "cer"],
    slips=CORPUS_SLIPS,
    clues=clues,
    size=lambda e: sum(map(len, e.inputs["candidates"])) // 20 + 3 * len(e.inputs["candidates"]),
    mistakes=corpus_mistakes,
    snippets=corpus_snippets,
)
WER = Metric(
    score=wer,
    title="word error rate",
    summary="word and character error rate of a transcript",
    source=Source(
        # The flag can be repeated so that a second reference is refused, not dropped.
        [CANDIDATE, REFERENCES._replace(name="reference", help="what was really said")],
        example={"candidate": OURS, "reference": THEIRS},
        perfect={"candidate": THEIRS, "reference": THEIRS},
    ),
    settings=SETTINGS,
    results=_RESULTS,
    usual=["wer", "cer"],
    slips=SLIPS,
    clues=clues,
    size=lambda e: sum(map(len, e.inputs.values())) // 5,
    exercise=exercise,
    harder=harder,
    mistakes=mistakes,
    snippets=snippets,
    test_set=CORPUS_WER,
)
