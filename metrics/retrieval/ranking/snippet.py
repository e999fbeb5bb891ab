"""Code that gives the same scores in pytrec_eval, which wraps trec_eval."""

from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from .formula import Scores, Worked
from .queries import single_precision

_IMPORTS = "import pytrec_eval  # pip install pytrec-eval-terrier\n"
_WITHOUT_EMPTY_QUERIES = """\
run, qrels = ({query: x for query, x in inputs[side].items() if x} for side in ("run", "qrels"))
"""


def _pytrec_eval(e: Explanation[object], start: str) -> Snippet:
    """`start` is code that fills `run` and `qrels`."""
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


def snippets(e: Explanation[Worked], files: Files | None) -> Iterator[Snippet]:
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
