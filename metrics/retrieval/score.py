"""The scores of one ranked list, and their means over the queries of a run."""

from .. import checks
from ..checks import InputError, Numeric
from ..core.explanation import Explanation
from ..core.progress import Progress
from ..reading.sizes import collector_paused
from .explain import make_story, outline, outline_run, run_story
from .formula import (
    Grades,
    RankingWorking,
    Scores,
    checked_grades,
    every_step,
    never_retrieved,
    ranked,
)
from .queries import Qrels, Queries, Run, checked_qrels, checked_run, means, score_queries
from .settings import checked_rules


@collector_paused()
def ranking(
    grades: Grades,
    *,
    judged: Grades | None = None,
    k: Numeric = 10,
    relevant: str = "judged",
    gain: str = "linear",
    discount: str = "standard",
) -> Explanation[RankingWorking]:
    """Score one ranked list from the relevance grades of its results.

    `grades` are in ranked order, and a grade of 1 or more is relevant. `judged` holds the grade of
    every judged item, retrieved or not. Without it, the list is taken to hold every relevant item.

    >>> ranking([0, 1, 1], judged=[1, 1, 1])["average_precision"].value
    Fraction(7, 18)
    """
    rules = checked_rules(k, relevant, gain, discount)
    in_order = checked_grades(grades, "The grade at rank")
    if not in_order:
        raise InputError("The list is empty. Give a grade for each result, such as 1 0 1.")
    known = None if judged is None else checked_grades(judged, "Judged grade")
    missed = [] if known is None else never_retrieved(in_order, known)
    listed = ranked(in_order, known or None, rules)
    steps = every_step(listed, rules)
    return Explanation(
        metric="ranking",
        title="Scores of a ranked list",
        inputs={"grades": in_order, "judged": known},
        settings=rules._asdict(),
        results={key: steps[key] for key in Scores._fields},
        headline=("precision_at_k", "reciprocal_rank", "average_precision", "ndcg_at_k"),
        detail=RankingWorking(listed, missed, rules, steps),
        make_story=make_story,
        make_outline=outline,
    )


@collector_paused()
def mean_ranking(
    run: Run,
    qrels: Qrels,
    *,
    k: Numeric = 10,
    relevant: str = "judged",
    gain: str = "linear",
    discount: str = "standard",
    complete: bool = True,
    progress: Progress | None = None,
) -> Explanation[Queries]:
    """Score each query of a search run, and average the scores over the queries.

    `run[query][document]` is a score, and `qrels[query][document]` is a relevance grade.

    >>> float(mean_ranking({"q": {"a": 0.9, "b": 0.2}}, {"q": {"b": 1}})["reciprocal_rank"])
    0.5
    """
    rules, complete = checked_rules(k, relevant, gain, discount), checks.flag(complete, "complete")
    run, qrels = checked_run(run), checked_qrels(qrels)
    queries = score_queries(run, qrels, rules, complete, progress)
    return Explanation(
        metric="mean_ranking",
        title="Scores of a search run",
        inputs={"run": run, "qrels": qrels},
        settings={**rules._asdict(), "complete": complete},
        results=means(queries),
        headline=("average_precision", "reciprocal_rank", "ndcg", "ndcg_at_k"),
        detail=queries,
        make_story=run_story,
        make_outline=outline_run,
    )
