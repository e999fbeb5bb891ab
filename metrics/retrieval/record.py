"""The records of a ranked list and of a search run, with their exercises and code snippets."""

from collections.abc import Iterator, Sequence

from ..core.evidence import Table
from ..core.exercise import Exercise, StableRandom
from ..core.explanation import Explanation
from ..core.exploration import Exploration, Sweep, setting_of, whole_numbers
from ..core.metric import SCORE, Diagnostics, Metric, Practice
from ..core.routes import Intake, Link
from ..core.snippet import Files, Snippet
from ..core.source import Input, Read, Source
from ..reading.decoding import Content
from ..reading.recognition import holds_grades, holds_search
from ..reading.searches import ROLES, read_searches
from ..reading.trec import read_qrels, read_search_run
from ..reading.writing import as_json
from .formula import RankingWorking, Scores
from .mistakes import MISTAKES, RUN_MISTAKES, wrong_answers
from .queries import single_precision
from .score import mean_ranking, ranking
from .settings import COMPLETE, SETTINGS

_ASKED = {
    "precision_at_k": "Precision at {}",
    "recall_at_k": "Recall at {}",
    "reciprocal_rank": "Reciprocal rank",
    "average_precision": "Average precision",
}


def exercise(rng: StableRandom) -> Exercise:
    """Return an exercise on a list whose results are either relevant or not.

    Relevant results lie on both sides of the cut-off, and some items were never retrieved.
    """
    k, missed = rng.choice([4, 5, 6]), rng.choice([1, 2, 3])
    found = rng.choice([1, 2, 2, 3])
    grades = rng.shuffled([1] * found + [0] * (k - found)) + rng.shuffled([1, 0, 0])
    result = rng.choice([*_ASKED, "average_precision"])
    if result == "reciprocal_rank":
        grades = [0, *grades]
    rows = [(str(rank), "yes" if grade else "no") for rank, grade in enumerate(grades, 1)]
    rows += [("never retrieved", "yes")] * missed
    e = ranking(grades, judged=grades + [1] * missed, k=k)
    table = Table(("rank", "relevant"), rows, kind="words")
    return Exercise(_ASKED[result].format(k), table, e, result)


def harder(rng: StableRandom) -> Exercise:
    """Return an exercise on nDCG at k.

    The ideal list needs an item that was never retrieved, and is longer than the cut-off.
    """
    k, missed = rng.choice([3, 4]), rng.choice([2, 3])
    grades = rng.shuffled([0, 1, 1, 2, rng.choice([0, 1, 2]), 3])
    rows = [(str(rank), str(grade)) for rank, grade in enumerate(grades, 1)]
    question = f"nDCG at {k}. The gain is the grade, and the discount is log2(rank + 1)"
    table = Table(("rank", "grade"), [*rows, ("never retrieved", str(missed))], kind="words")
    return Exercise(question, table, ranking(grades, judged=[*grades, missed], k=k), "ndcg_at_k")


_IMPORTS = "import pytrec_eval  # pip install pytrec-eval-terrier\n"
_WITHOUT_EMPTY_QUERIES = """\
run, qrels = ({query: x for query, x in inputs[side].items() if x} for side in ("run", "qrels"))
"""


def _pytrec_eval(e: Explanation[object], start: str) -> Snippet:
    """Return a pytrec_eval snippet. `start` is the code that defines `run` and `qrels`."""
    k = e.settings["k"]
    measures = [f"P_{k}", f"recall_{k}", "recip_rank", "map", "ndcg", f"ndcg_cut_{k}"]
    # pytrec_eval returns nothing for a judged query that the run lacks.
    count = "qrels" if e.settings.get("complete") else "queries"
    code = f"""\
{start}
measures = {measures!r}
queries = pytrec_eval.RelevanceEvaluator(qrels, measures).evaluate(run)
for measure in measures:
    print(measure, sum(scores[measure] for scores in queries.values()) / len({count}))
"""
    return Snippet("pytrec_eval", code, Scores._fields, ["k", "complete"])


def snippets(e: Explanation[RankingWorking], files: Files | None) -> Iterator[Snippet]:
    start = f"""\
{_IMPORTS}
grades = {e.inputs["grades"]!r}
never_retrieved = {e.detail.missed!r}
qrels = {{"q": {{f"d{{n}}": grade for n, grade in enumerate(grades + never_retrieved)}}}}
run = {{"q": {{f"d{{n}}": -n for n in range(len(grades))}}}}  # the highest score is ranked first
"""
    yield _pytrec_eval(e, start)


def run_snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    for query, scores in e.inputs["run"].items():
        if len(set(single_precision(query, scores))) < len(set(scores.values())):
            return
    if files:
        start = files.reading(e.metric, _IMPORTS) + _WITHOUT_EMPTY_QUERIES
    else:
        run = {
            query: {document: float(score) for document, score in scores.items()}
            for query, scores in e.inputs["run"].items()
        }
        qrels = {query: dict(grades) for query, grades in e.inputs["qrels"].items()}
        start = f"from math import inf\n\n{_IMPORTS}\nrun = {run!r}\nqrels = {qrels!r}\n"
    yield _pytrec_eval(e, start)


def read_files(run: Content, qrels: Content | None = None, **columns: str) -> Read:
    if qrels is None:
        return read_searches(run, **columns)
    notes: list[str] = []
    return {"run": read_search_run(run, notes), "qrels": read_qrels(qrels, notes)}, notes


def _read_typed(**lists: Sequence[str]) -> Read:
    return {name: " ".join(parts) for name, parts in lists.items()}, []


_RESULTS = dict.fromkeys(Scores._fields, SCORE)
_ALSO_CALLED = {"average_precision": ["map", "ap"], "reciprocal_rank": ["recip_rank", "mrr", "rr"]}
_TEN = {f"d{n}": 1 for n in range(10)}


def _sweeps(e: Explanation[object], longest: int) -> list[Sweep]:
    """Return the sweep of the cut-off, up to the length of the longest list."""
    k, results = e.settings["k"], ["precision_at_k", "recall_at_k", "ndcg_at_k"]
    sweep = Sweep(
        key="k",
        label="Cut-off k",
        axis="Cut-off k (the number of top results that are scored)",
        says="The ranking stays the same, and more or fewer of its results are scored. Recall "
        "can only rise with k, whereas precision falls at every result that is not relevant.",
        present=k,
        values=whole_numbers(1, max(k, 2, min(longest, 100))),
        arguments=setting_of("k"),
        results=results,
        names={key: e[key].title.replace(f" {k:,}", " k") for key in results},
    )
    return [sweep]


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
    diagnostics=Diagnostics(
        also_called=_ALSO_CALLED,
        size=lambda e: sum(5 + q.listed.length // 3 + len(q.listed.ideal) for q in e.detail.scored),
    ),
    mistakes=RUN_MISTAKES,
    snippets=run_snippets,
    exploration=Exploration(
        sweeps=lambda e: _sweeps(e, max(query.listed.length for query in e.detail.scored)),
        size=lambda e: (
            sum(10 + len(results) for results in e.inputs["run"].values())
            + sum(map(len, e.inputs["qrels"].values()))
        ),
    ),
    link=Link(
        "ranking",
        lambda e: {
            "source": "run",
            "run": as_json(e.inputs["run"]),
            "qrels": as_json(e.inputs["qrels"]),
        },
        {"run": "run", "qrels": "qrels"},
    ),
    intakes=[
        Intake(
            "a search run and its relevance judgments",
            holds_search,
            ["run", "qrels"],
            {"source": "run"},
        )
    ],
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
    diagnostics=Diagnostics(
        also_called=_ALSO_CALLED, size=lambda e: e.detail.listed.length + len(e.detail.listed.ideal)
    ),
    mistakes=MISTAKES,
    practice=Practice([exercise, harder], wrong_answers),
    snippets=snippets,
    exploration=Exploration(sweeps=lambda e: _sweeps(e, e.detail.listed.length)),
    link=Link("ranking", lambda e: {"source": "list", **e.inputs}),
    intakes=[
        Intake(
            "the relevance grades of one ranked list",
            holds_grades,
            ["grades"],
            is_typed=True,
            is_last_resort=True,
        )
    ],
)
