"""The charts of ranking scores: one list at every cut-off, and each query of a run."""

from collections.abc import Mapping

from ..core.evidence import Chart, Table
from ..core.explanation import Explanation
from ..core.values import decimal
from ..formulas.bars import bar_chart, score_bar
from .formula import RankingWorking, steps_at_k
from .queries import Queries

MOST_CUT_OFFS = 20
MOST_QUERY_BARS = 15


def _cut_offs(worked: RankingWorking) -> list[int]:
    """Return every cut-off down to the end of the list or k, or an even spread of many."""
    k = worked.rules.k
    last = max(k, min(worked.listed.length, MOST_CUT_OFFS))
    return sorted({*range(1, last + 1, -(-last // MOST_CUT_OFFS)), k, last})


def cut_off_charts(worked: RankingWorking) -> tuple[Chart, Chart]:
    """Return precision and recall against k, and the DCG of the list and the ideal against k."""
    at = {k: steps_at_k(worked.listed, worked.rules._replace(k=k)) for k in _cut_offs(worked)}

    def chart(title: str, axis_title: str, is_share: bool, series: Mapping[str, str]) -> Chart:
        points = [
            {"series": name, "k": k, "score": float(steps[key])}
            for name, key in series.items()
            for k, steps in at.items()
            if steps[key].defined
        ]
        last = max(at)
        ends = sorted((at[last][key].float_or_none or 0, name) for name, key in series.items())
        labels = [
            {"series": name, "k": last, "score": score, "is_above": bool(place) or score == 0}
            for place, (score, name) in enumerate(ends)
            if at[last][series[name]].defined
        ]
        rows = [(f"{k:,}", *(decimal(at[k][key].value) for key in series.values())) for k in at]
        return Chart(
            "retrieval.by_cut_off",
            {"points": points, "labels": labels, "cut_off": [{"k": worked.rules.k}]},
            title,
            Table(("k", *series), rows),
            (title, axis_title, is_share, *series),
        )

    shares = {"Precision": "precision_at_k", "Recall": "recall_at_k"}
    gains = {"This list": "dcg_at_k", "Ideal list": "ideal_at_k"}
    return (
        chart("Precision and recall at each k", "Score", True, shares),
        chart("DCG at each cut-off", "DCG", False, gains),
    )


def queries_chart(e: Explanation[Queries]) -> Chart:
    """Return each query's average precision beside their mean, or the lowest of many."""
    queries, title = e.detail.scored, "Average precision of each query"
    if len(queries) > MOST_QUERY_BARS:
        queries = sorted(queries, key=lambda x: x.scores.average_precision)[:MOST_QUERY_BARS]
        title = f"Average precision of the {MOST_QUERY_BARS} worst queries"
    bars = [score_bar(query.name[:60], query.scores.average_precision) for query in queries]
    mean = score_bar("Mean (MAP)", e["average_precision"].value, "side-a")
    return bar_chart([*bars, mean], title, title)
