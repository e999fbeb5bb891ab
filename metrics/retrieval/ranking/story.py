"""The words that go with one ranked list."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...working.evidence import MOST_ROWS, Cell, Row, Table, first_rows
from ...working.explanation import Explanation, Stage, Story
from ...working.terms import as_term
from ...working.values import percent, plural, short
from .formula import Worked
from .grades import Hit, within
from .settings import DISCOUNTS, GAINS, Rules


def _top(k: int) -> str:
    return "the first result" if k == 1 else f"the first {k:,} results"


def _summary(worked: Worked, measure: str) -> str:
    (_, hits, ideal), k = worked.listed, worked.rules.k
    relevant = plural(len(ideal), "relevant item")
    if not ideal:
        return "No item is relevant, so recall, average precision and nDCG are undefined."
    if not hits:
        return f"The list holds no relevant result, out of {relevant}, so every score is 0."
    if measure == "rr":
        return f"The first relevant result is at rank {hits[0].rank:,}. Nothing below it counts."
    if measure == "ap":
        average = short(worked.steps["average_precision"].value)
        says = f"Over all {relevant}, the precision averages {average}"
        if missed := len(ideal) - len(hits):
            says += f", with a 0 for the {missed:,} never retrieved"
        return f"{says}. The whole list counts here, whatever k is."
    if measure == "ndcg":
        share = percent(worked.steps["ndcg_at_k"].value)
        return f"Down to rank {k:,}, this list earns {share} of what the best order would."
    found = len(within(hits, k))
    return f"Reading {_top(k)} finds {found:,} of the {relevant}."


def _precision_stages(worked: Worked) -> list[Stage]:
    (length, hits, ideal), k, steps = worked.listed, worked.rules.k, worked.steps
    precision = (
        f"People read only the top of a list, here {_top(k)} (the cut-off, k). The share of those "
        "that are relevant is the precision at k."
    )
    recall = "The share of all relevant items that are found by then is the recall at k."
    if len(ideal) > len(hits):
        recall += f" They include {len(ideal) - len(hits):,} never retrieved."
    if length < k:
        precision += f" The list has only {length:,}, and the empty places count as not relevant."
    return [
        Stage("Look at the top of the list", precision, [steps["precision_at_k"]], key="precision"),
        Stage("Ask how much was found", recall, [steps["recall_at_k"]], key="recall"),
    ]


def _first_stage(worked: Worked) -> Stage:
    says = (
        "If one good result is enough, only its place matters. One divided by that rank is the "
        "reciprocal rank (RR)."
    )
    return Stage(
        "Find the first relevant result", says, [worked.steps["reciprocal_rank"]], key="rr"
    )


def _average_stage(worked: Worked) -> Stage:
    _, hits, ideal = worked.listed
    says = (
        "Stop at each relevant result, and take the precision down to there. The mean over all "
        "relevant items is the average precision (AP). One that was never retrieved adds 0."
    )
    rows: list[Row] = [
        (f"{rank:,}", Cell(f"{found:,}", "tp"), short(Fraction(found, rank)))
        for found, (rank, _) in enumerate(hits[:MOST_ROWS], 1)
    ]
    if missed := len(ideal) - len(hits):
        rows.append((f"{missed:,} never retrieved", "", "0"))
    table = Table(("rank", "found so far", "precision"), rows, first_rows(len(hits), "found"))
    result = worked.steps["average_precision"]
    return Stage("Average the precisions", says, [result], [table] if rows else [], "ap")


def _gains_table(hits: Sequence[Hit], rules: Rules) -> list[Table]:
    rows: list[Row] = []
    for rank, grade in hits[:MOST_ROWS]:
        gain, discount = rules.gain_of(grade), rules.discount_at(rank)
        earned = short((as_term(gain) / discount).value)
        rows.append((f"{rank:,}", str(grade), Cell(short(gain), "tp"), short(discount), earned))
    columns = "rank", "grade", "gain", "discount", "earns"
    return [Table(columns, rows, first_rows(len(hits), "relevant items"))] if rows else []


def _gain_stages(worked: Worked) -> list[Stage]:
    listed, _, rules, steps = worked
    earning = (
        f"Some results are better than others. Each is worth a gain: {GAINS[rules.gain]}. Lower "
        f"ranks are read less, so it is divided by a discount: {DISCOUNTS[rules.discount]}. The "
        "sum down to k is the discounted cumulative gain (DCG)."
    )
    comparing = (
        "The ideal list has every relevant item, the best first. Dividing by its DCG gives a score "
        "from 0 to 1, the normalised DCG (nDCG)."
    )
    ours, best = (
        _gains_table(within(hits, rules.k), rules) for hits in (listed.hits, listed.ideal_hits)
    )
    at_k = [steps["ideal_at_k"], steps["ndcg_at_k"]]
    whole = [steps["dcg"], steps["ideal"], steps["ndcg"]]
    uncut = "Plain nDCG has no cut-off: both sums run to the end of their lists."
    return [
        Stage("Add up what each result earns", earning, [steps["dcg_at_k"]], ours, "dcg"),
        Stage("Compare with the ideal list", comparing, at_k, best, "ndcg_at_k"),
        Stage("Do the same for the whole list", uncut, whole, key="ndcg"),
    ]


def _notes(e: Explanation[Worked]) -> Iterator[str]:
    listed, missed, rules, _ = e.detail
    if not listed.ideal:
        yield "trec_eval, the usual program, counts such a query as 0 in its means."
    if missed and rules.relevant == "retrieved":
        yield f"As set, this leaves out {plural(len(missed), 'relevant item')} never retrieved."
    if min(e.inputs["grades"]) < 0:
        yield "A negative grade counts as 0: not relevant."


def tell(e: Explanation[Worked], measure: str = "precision") -> Story:
    """`measure` is the one that the summary reads."""
    worked = e.detail
    stages = [*_precision_stages(worked), _first_stage(worked), _average_stage(worked)]
    return Story(_summary(worked, measure), [*stages, *_gain_stages(worked)], list(_notes(e)))
