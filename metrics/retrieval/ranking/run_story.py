"""The words and the table that go with a run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...checks import quoted
from ...working.evidence import MOST_ROWS, Cell, Picture, Row, Table, first_rows
from ...working.explanation import Explanation, Outline, Stage, Story
from ...working.outline import Tile
from ...working.values import decimal, joined, plural
from .formula import Scores
from .queries import Queries, Query
from .settings import DISCOUNTS, GAINS, RELEVANT

MOST_QUERIES_DRAWN = 200
_MEANS = {
    "average_precision": "Mean average precision",
    "reciprocal_rank": "Mean reciprocal rank",
    "ndcg": "Share of the ideal",
    "ndcg_at_k": "Share of the ideal, in the top k",
}


class Drawn(NamedTuple):
    """`queries` are those from the index `start` on."""

    columns: Sequence[str]
    queries: Sequence[Query]
    start: int
    means: Sequence[float]
    caption: str
    can_be_opened: bool


def _columns(k: int) -> list[str]:
    return ["query", f"P@{k}", f"R@{k}", "RR", "AP", "nDCG", f"nDCG@{k}"]


def _table(e: Explanation[Queries]) -> Table:
    scored = e.detail.scored
    rows: list[Row] = [(query.name, *map(decimal, query.scores)) for query in scored[:MOST_ROWS]]
    rows.append((Cell("mean", "total"), *(decimal(e[key].value) for key in Scores._fields)))
    return Table(_columns(e.detail.rules.k), rows, first_rows(len(scored), "queries"))


def _named(names: Sequence[str]) -> str:
    some = joined([quoted(name, 20) for name in names], most=4)
    return f"{plural(len(names), 'query', 'queries')} ({some})"


def _notes(e: Explanation[Queries]) -> Iterator[str]:
    scored, unjudged, absent, _ = e.detail
    if unjudged:
        yield f"In the run but never judged, so left out: {_named(unjudged)}."
    if absent and e.settings["complete"]:
        yield f"Judged but not in the run, and counted as 0: {_named(absent)}."
    elif absent:
        yield f"Judged but not in the run, and left out as you asked: {_named(absent)}."
    if tied := [query.name for query in scored if query.has_ties]:
        yield (
            f"Scores are tied in {_named(tied)}. As in trec_eval, the document whose id is last "
            "as text goes first."
        )
    if empty := [query.name for query in scored if not query.listed.ideal]:
        yield f"Nothing is relevant in {_named(empty)}. As in trec_eval, 0/0 counts as 0 there."
    if not any(query.listed.hits for query in scored):
        yield "No relevant document was retrieved. Do both sides spell the documents’ ids alike?"


def tell_run(e: Explanation[Queries]) -> Story:
    scored, _, _, rules = e.detail
    results = plural(sum(query.listed.length for query in scored), "result")
    ordering = (
        f"The run’s {results} are sorted by score within each query, the highest first. Its rank "
        "column is ignored. A result is relevant if the judgments (qrels) give it a grade of 1 or "
        "more; one that was never judged is not."
    )
    scoring = (
        "Each list gets its precision (P) and recall (R) at the cut-off, its reciprocal rank (RR), "
        f"average precision (AP) and nDCG. These count {RELEVANT[rules.relevant]}. The gain is "
        f"{GAINS[rules.gain]}, and the discount {DISCOUNTS[rules.discount]}."
    )
    averaging = (
        "Every query weighs the same, however many relevant items it has. The mean of AP is "
        "called MAP, and that of RR is MRR."
    )
    stages = [
        Stage("Put each query’s results in order", ordering, key="order"),
        Stage("Score each query", scoring, evidence=[_table(e)], key="queries"),
        Stage("Average over the queries", averaging, list(e.results.values()), key="means"),
    ]
    summary = (
        f"Over {plural(len(scored), 'query', 'queries')}, precision at {rules.k:,} averages "
        f"{decimal(e['precision_at_k'].value)} and recall {decimal(e['recall_at_k'].value)}."
    )
    return Story(summary, stages, list(_notes(e)))


def outline_run(e: Explanation[Queries], start: int = 0, can_be_opened: bool = False) -> Outline:
    scored = e.detail.scored
    part = scored[start : start + MOST_QUERIES_DRAWN]
    caption = ""
    if len(part) < len(scored):
        caption = f"Queries {start + 1:,} to {start + len(part):,} of {len(scored):,}."
    means = [float(result) for result in e.results.values()]
    drawn = Drawn(_columns(e.detail.rules.k), part, start, means, caption, can_be_opened)
    picture = Picture("retrieval.queries", drawn, _table(e))
    scoring = e.stage("queries")
    beside = Stage(scoring.title, scoring.says, evidence=[picture], key=scoring.key)
    tiles = [Tile(e[key], _MEANS[key]) for key in e.headline]
    return Outline(tiles, [e.stage("order"), beside, e.stage("means")], [picture])
