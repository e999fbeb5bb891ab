from collections.abc import Sequence

from ...reading.decoding import Source as Text
from ...reading.searches import ROLES, read_searches
from ...reading.trec import read_qrels, read_run
from ...working.metric import SCORE, Metric
from ...working.source import Input, Read, Source
from .exercise import exercise, harder
from .formula import Scores
from .mistakes import mistakes
from .score import mean_ranking, ranking
from .settings import COMPLETE, SETTINGS
from .slips import RUN_SLIPS, SLIPS
from .snippet import run_snippets, snippets


def read_files(run: Text, qrels: Text | None = None, **columns: str) -> Read:
    if qrels is None:
        return read_searches(run, **columns)
    notes: list[str] = []
    return {"run": read_run(run, notes), "qrels": read_qrels(qrels, notes)}, notes


def _read_typed(**lists: Sequence[str]) -> Read:
    return {name: " ".join(parts) for name, parts in lists.items()}, []


_RESULTS = dict.fromkeys(Scores._fields, SCORE)
_ALSO_CALLED = {"average_precision": ["map", "ap"], "reciprocal_rank": ["recip_rank", "mrr", "rr"]}
_TEN = {f"d{n}": 1 for n in range(10)}
MEAN_RANKING = Metric(
    score=mean_ranking,
    title="a search run",
    summary="MAP, MRR and nDCG of a search run, or the scores of one ranked list",
    command="ranking",
    source=Source(
        [
            Input("run", "lines of: query Q0 document rank score tag", "file", positional=True),
            Input("qrels", "lines of: query 0 document grade", "file"),
            *(Input(x.keyword, f"without --qrels: the column of {x.meaning}") for x in ROLES),
        ],
        example={
            "run": {"q1": {"a": 9, "b": 7, "c": 4, "d": 2}, "q2": {"a": 8, "e": 6, "f": 3}},
            "qrels": {"q1": {"a": 0, "b": 3, "d": 1, "z": 2}, "q2": {"a": 2, "f": 3}},
        },
        perfect={"run": {"q1": _TEN}, "qrels": {"q1": _TEN}},
        read=read_files,
    ),
    settings=[*SETTINGS, COMPLETE],
    results=_RESULTS,
    usual=Scores._fields,
    also_called=_ALSO_CALLED,
    slips=RUN_SLIPS,
    size=lambda e: sum(5 + q.listed.length // 3 + len(q.listed.ideal) for q in e.detail.scored),
    snippets=run_snippets,
)
RANKING = Metric(
    score=ranking,
    title="ranked lists",
    summary="precision and recall at k, reciprocal rank, average precision and nDCG",
    command="ranking --grades",
    source=Source(
        [
            Input("grades", 'in place of files, one list’s grades: "1 0 2"', repeated=True),
            Input("judged", "with --grades: every judged grade, retrieved or not", repeated=True),
        ],
        example={"grades": [0, 3, 1, 0, 2, 0, 0, 1, 0, 0, 2, 0]},
        perfect={"grades": [3, 3, 2, 2, 2, 1, 1, 1, 1, 1, 0]},
        read=_read_typed,
    ),
    settings=SETTINGS,
    results=_RESULTS,
    usual=Scores._fields,
    also_called=_ALSO_CALLED,
    slips=SLIPS,
    size=lambda e: e.detail.listed.length + len(e.detail.listed.ideal),
    exercise=exercise,
    harder=harder,
    mistakes=mistakes,
    snippets=snippets,
)
