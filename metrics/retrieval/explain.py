"""The explanations of one ranked list and of a search run, which has a list for each query.

Each has a story with every step in words, and a shorter outline for a page.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..checks import quoted
from ..core.evidence import MOST_ROWS, Cell, Chart, Picture, Table, TableRow, first_rows
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.outline import Dial, Stop, Tile
from ..core.terms import Step, as_term
from ..core.values import decimal, joined, plural, short
from .charts import cut_off_charts, queries_chart
from .formula import Hits, RankingWorking, Scores, steps_at_k
from .queries import Queries, Query
from .settings import DISCOUNTS, GAINS, RELEVANT, Rules
from .titles import Search


def _top(k: int) -> str:
    return "the first result" if k == 1 else f"the first {k:,} results"


def _summary(worked: RankingWorking, measure: str) -> str:
    (_, hits, ideal), k = worked.listed, worked.rules.k
    relevant = plural(len(ideal), "relevant item")
    if not ideal:
        return "No item is relevant, so recall, average precision and nDCG are undefined."
    if not hits:
        return f"The list holds no relevant result, out of {relevant}, so every score is 0."
    if measure == "rr":
        return (
            f"The first relevant result is at rank {hits.ranks[0]:,}. The results below it do not "
            "affect the reciprocal rank."
        )
    if measure == "ap":
        average = short(worked.steps["average_precision"].value)
        says = f"The mean of the precisions at the {relevant} is {average}"
        if missed := len(ideal) - len(hits):
            says += f", with a precision of 0 for the {missed:,} never retrieved"
        return f"{says}. Average precision uses the whole list, whatever k is."
    if measure == "ndcg":
        share = decimal(worked.steps["ndcg_at_k"].value)
        return f"Down to rank {k:,}, the DCG of this list is {share} times that of the ideal list."
    found = len(hits.within(k))
    return f"Reading {_top(k)} finds {found:,} of the {relevant}."


def _precision_stages(worked: RankingWorking, chart: Chart) -> list[Stage]:
    (length, hits, ideal), k, steps = worked.listed, worked.rules.k, worked.steps
    precision = (
        "A result is relevant if it answers the query. People read only the top of a list, here "
        f"{_top(k)}, and that number is the cut-off k. Precision at k is the share of those "
        "results that are relevant."
    )
    recall = (
        "Recall at k is the share of all relevant items that are in the top k results. Raising k "
        "never lowers recall, but precision can move either way."
    )
    if len(ideal) > len(hits):
        recall += f" The relevant items include {len(ideal) - len(hits):,} never retrieved."
    if length < k:
        precision += f" The list has only {length:,}, and the empty places count as not relevant."
    return [
        Stage("Precision at k", precision, [steps["precision_at_k"]], key="precision"),
        Stage("Recall at k", recall, [steps["recall_at_k"]], [chart], "recall"),
    ]


def _reciprocal_rank_stage(worked: RankingWorking) -> Stage:
    says = (
        "The reciprocal rank (RR) is 1 divided by the rank of the first relevant result. It suits "
        "searches in which one relevant result is enough."
    )
    return Stage("Reciprocal rank", says, [worked.steps["reciprocal_rank"]], key="rr")


def _average_precision_stage(worked: RankingWorking) -> Stage:
    _, hits, ideal = worked.listed
    says = (
        "Go down the list from the top. At each relevant result, note the precision so far. "
        "Average precision (AP) is the sum (Σ) of those values divided by the number of all "
        "relevant items, so one that was never retrieved adds 0. AP uses the whole list, whatever "
        "k is."
    )
    rows: list[TableRow] = [
        (f"{rank:,}", Cell(f"{found:,}", "tp"), f"{found:,}/{rank:,}")
        for found, (rank, _) in enumerate(hits.first(MOST_ROWS), 1)
    ]
    if missed := len(ideal) - len(hits):
        rows.append((f"{missed:,} never retrieved", "", "0"))
    caption = first_rows(len(hits), "relevant results")
    table = Table(("rank", "relevant so far", "precision"), rows, caption)
    result = worked.steps["average_precision"]
    return Stage("Average precision", says, [result], [table] if rows else [], "ap")


def _gains_table(hits: Hits, rules: Rules) -> list[Table]:
    rows: list[TableRow] = []
    for rank, grade in hits.first(MOST_ROWS):
        gain, discount = rules.gain_of(grade), rules.discount_at(rank)
        discounted = short((as_term(gain) / discount).value)
        rows.append(
            (f"{rank:,}", str(grade), Cell(short(gain), "matched"), short(discount), discounted)
        )
    columns = "rank", "grade", "gain", "discount", "gain ÷ discount"
    return [Table(columns, rows, first_rows(len(hits), "relevant items"))] if rows else []


def _gain_stages(worked: RankingWorking, chart: Chart) -> list[Stage]:
    listed, _, rules, steps = worked
    adding = (
        "A relevance grade says how useful a result is, and 0 means not relevant. Each result has "
        f"a gain, which is {GAINS[rules.gain]}. Lower ranks are read less often, so the gain is "
        f"divided by a discount of {DISCOUNTS[rules.discount]}. The discounted cumulative gain "
        "(DCG) is the sum (Σ) of these values down to rank k."
    )
    comparing = (
        "The ideal list holds every relevant item, with the highest grades first. Its DCG is the "
        "ideal DCG (IDCG). The normalized DCG (nDCG) is DCG divided by IDCG, so it lies between 0 "
        "and 1."
    )
    ours, best = (
        _gains_table(hits.within(rules.k), rules) for hits in (listed.hits, listed.ideal_hits)
    )
    at_k = [steps["ideal_at_k"], steps["ndcg_at_k"]]
    whole = [steps["dcg"], steps["ideal"], steps["ndcg"]]
    uncut = "Without a cut-off, both sums continue to the end of their lists."
    return [
        Stage("Discounted cumulative gain (DCG)", adding, [steps["dcg_at_k"]], ours, "dcg"),
        Stage("Normalized DCG (nDCG)", comparing, at_k, [*best, chart], "ndcg_at_k"),
        Stage("nDCG of the whole list", uncut, whole, key="ndcg"),
    ]


def _notes(e: Explanation[RankingWorking]) -> Iterator[str]:
    listed, missed, rules, _ = e.detail
    if not listed.ideal:
        yield "trec_eval, the usual scoring program, counts such a query as 0 in its means."
    if missed and rules.relevant == "retrieved":
        yield f"The scores leave out {plural(len(missed), 'relevant item')} never retrieved."
    if min(e.inputs["grades"]) < 0:
        yield "A negative grade counts as 0, which means not relevant."


def make_story(e: Explanation[RankingWorking], measure: str = "precision") -> Story:
    """Return the story of one ranked list.

    `measure` selects the score that the summary describes.
    """
    worked = e.detail
    shares, gains = cut_off_charts(worked)
    stages = [
        *_precision_stages(worked, shares),
        _reciprocal_rank_stage(worked),
        _average_precision_stage(worked),
    ]
    return Story(
        _summary(worked, measure), [*stages, *_gain_stages(worked, gains)], list(_notes(e))
    )


MOST_QUERIES_DRAWN = 200
_RUN_TILE_LABELS = {
    "average_precision": "Mean average precision",
    "reciprocal_rank": "Mean reciprocal rank",
    "ndcg": "Normalized DCG of whole lists",
    "ndcg_at_k": "Normalized DCG of the top k",
}


class DrawnRun(NamedTuple):
    """The data for the picture of a run. `queries` holds the queries from index `start` onwards."""

    columns: Sequence[str]
    queries: Sequence[Query]
    start: int
    means: Sequence[float]
    caption: str
    can_be_opened: bool


def _query_columns(k: int) -> list[str]:
    return ["query", f"P@{k}", f"R@{k}", "RR", "AP", "nDCG", f"nDCG@{k}"]


def _queries_table(e: Explanation[Queries]) -> Table:
    scored = e.detail.scored
    rows: list[TableRow] = [
        (query.name, *map(decimal, query.scores)) for query in scored[:MOST_ROWS]
    ]
    rows.append((Cell("mean", "total"), *(decimal(e[key].value) for key in Scores._fields)))
    return Table(_query_columns(e.detail.rules.k), rows, first_rows(len(scored), "queries"))


def _named(names: Sequence[str]) -> str:
    some = joined([quoted(name, 20) for name in names], most=4)
    return f"{plural(len(names), 'query', 'queries')} ({some})"


def _run_notes(e: Explanation[Queries]) -> Iterator[str]:
    scored, unjudged, absent, _ = e.detail
    if unjudged:
        yield f"The means leave out what is in the run but was never judged: {_named(unjudged)}."
    if absent and e.settings["complete"]:
        yield f"The means count as 0 what was judged but is not in the run: {_named(absent)}."
    elif absent:
        yield f"The means leave out what was judged but is not in the run: {_named(absent)}."
    if tied := [query.name for query in scored if query.has_ties]:
        yield (
            f"Scores are tied in {_named(tied)}. As in trec_eval, the document whose id is last "
            "as text goes first."
        )
    if empty := [query.name for query in scored if not query.listed.ideal]:
        yield f"Nothing is relevant in {_named(empty)}. As in trec_eval, 0/0 counts as 0 there."
    if not any(query.listed.hits for query in scored):
        yield "No relevant document was retrieved. Do both sides spell the documents’ ids alike?"


def run_story(e: Explanation[Queries]) -> Story:
    scored, _, _, rules = e.detail
    results = plural(sum(query.listed.length for query in scored), "result")
    ordering = (
        f"A run holds the results of one search system for many queries, here {results}. They are "
        "sorted by score within each query, the highest first, and the rank column is ignored. "
        "The judgments (qrels) are grades that people gave to documents. A result is relevant if "
        "its grade is 1 or more; one that was never judged is not."
    )
    scoring = (
        "Each list gets its precision (P) and recall (R) at the cut-off, its reciprocal rank (RR), "
        "average precision (AP) and normalized discounted cumulative gain (nDCG). "
        f"The gain is {GAINS[rules.gain]}, and the discount is "
        f"{DISCOUNTS[rules.discount]}. In use: {RELEVANT[rules.relevant]}."
    )
    averaging = (
        "Every query has the same weight, however many relevant items it has. The mean of AP is "
        "the mean average precision (MAP), and the mean of RR is the mean reciprocal rank (MRR)."
    )
    stages = [
        Stage("Put each query’s results in order", ordering, key="order"),
        Stage("Score each query", scoring, evidence=[_queries_table(e)], key="queries"),
        Stage(
            "Average over the queries",
            averaging,
            list(e.results.values()),
            [queries_chart(e)],
            "means",
        ),
    ]
    summary = (
        f"Over {plural(len(scored), 'query', 'queries')}, the mean average precision is "
        f"{decimal(e['average_precision'].value)}. At a cut-off of {rules.k:,}, the mean "
        f"precision is {decimal(e['precision_at_k'].value)} and the mean recall is "
        f"{decimal(e['recall_at_k'].value)}."
    )
    return Story(summary, stages, list(_run_notes(e)))


def outline_run(e: Explanation[Queries], start: int = 0, can_be_opened: bool = False) -> Outline:
    scored = e.detail.scored
    part = scored[start : start + MOST_QUERIES_DRAWN]
    caption = ""
    if len(part) < len(scored):
        caption = f"Queries {start + 1:,} to {start + len(part):,} of {len(scored):,}."
    means = [float(result) for result in e.results.values()]
    drawn = DrawnRun(_query_columns(e.detail.rules.k), part, start, means, caption, can_be_opened)
    picture = Picture("retrieval.queries", drawn, _queries_table(e))
    scoring = e.stage("queries")
    beside = Stage(scoring.title, scoring.says, evidence=[picture], key=scoring.key)
    tiles = [Tile(e[key], _RUN_TILE_LABELS[key]) for key in e.headline]
    return Outline(tiles, [e.stage("order"), beside, e.stage("means")], [picture])


# A list of up to MOST_DRAWN results is drawn whole. A longer list shows only its first TOP_DRAWN.
MOST_DRAWN, TOP_DRAWN = 20, 10


class Measure(NamedTuple):
    """The way that a page presents one ranking measure.

    `tiles` maps each step's key to its meaning in plain words. Clicking a result raises its grade,
    up to `top_grade`.
    """

    label: str
    tiles: Mapping[str, str]
    stages: tuple[str, ...]
    has_cut_off: bool = False
    top_grade: int = 1


MEASURES = {
    "precision": Measure(
        "Precision and recall",
        {
            "precision_at_k": "Top k results that are relevant",
            "recall_at_k": "Relevant items that are in the top k",
        },
        ("precision", "recall"),
        has_cut_off=True,
    ),
    "rr": Measure(
        "Reciprocal rank",
        {"reciprocal_rank": "How early the first relevant result appears"},
        ("rr",),
    ),
    "ap": Measure(
        "Average precision",
        {"average_precision": "How early all the relevant items appear"},
        ("ap",),
    ),
    "ndcg": Measure(
        "nDCG",
        {
            "ndcg_at_k": "Normalized: DCG ÷ ideal DCG",
            "dcg_at_k": "Discounted cumulative gain",
            "ideal_at_k": "DCG of the ideal list",
        },
        ("dcg", "ndcg_at_k"),
        has_cut_off=True,
        top_grade=3,
    ),
}


class Card(NamedTuple):
    """One result in the picture of a ranked list. `note` says what it adds to the score."""

    grade: int
    note: str = ""


class DrawnList(NamedTuple):
    """The data for the picture of one ranked list.

    `ideal` is empty unless the measure compares with the ideal list. `cut_off` is None if the
    measure does not depend on k.
    """

    cards: list[Card]
    ideal: list[Card]
    worked: RankingWorking
    cut_off: Stop | None
    top_grade: int
    can_be_edited: bool
    search: Search | None

    @property
    def hits_below(self) -> int:
        hits = self.worked.listed.hits
        return len(hits) - len(hits.within(len(self.cards)))


def _gain_card(rank: int, grade: int, rules: Rules) -> Card:
    if not grade:
        return Card(0)
    gain, discount = rules.gain_of(grade), rules.discount_at(rank)
    sign = "=" if isinstance(discount, int) else "≈"
    note = f"{gain:.4g} ÷ {discount:.4g} {sign} {gain / discount:#.3g}"
    return Card(grade, note)


def _cards(worked: RankingWorking, measure: str, count: int) -> Iterator[Card]:
    grades, found = dict(worked.listed.hits.first(count)), 0
    for rank in range(1, count + 1):
        if not (grade := grades.get(rank, 0)):
            yield Card(0)
            continue
        found += 1
        if measure == "ndcg":
            yield _gain_card(rank, grade, worked.rules)
        elif measure == "ap":
            yield Card(grade, f"precision {found}/{rank}")
        elif measure == "rr":
            yield Card(grade, f"RR = 1/{rank}") if found == 1 else Card(grade)
        else:
            yield Card(grade, f"{found} so far")


def _tiles(steps: Mapping[str, Step], measure: Measure) -> list[Tile]:
    """Return a measure's tiles. Their titles say "at k", because k changes while it is dragged."""
    return [
        Tile(steps[key], means, steps[key].title.partition(" at ")[0] + " at k", key=key)
        if key.endswith("_at_k")
        else Tile(steps[key], means)
        for key, means in measure.tiles.items()
    ]


def _stop(worked: RankingWorking, measure: Measure, k: int, count: int) -> Stop:
    steps = worked.steps | steps_at_k(worked.listed, worked.rules._replace(k=k))
    tiles = [tile for tile in _tiles(steps, measure) if tile.key]
    texts = {name: text for tile in tiles for name, text in tile.texts.items()}
    spoken = ", ".join(f"{tile.result.title} is {tile.figure}" for tile in tiles)
    return Stop(str(k), {"x": min(k / count, 1)}, {**texts, "x": f"{k:,}", "spoken": spoken})


def outline(
    e: Explanation[RankingWorking],
    measure: str = "precision",
    on_page: bool = False,
    search: Search | None = None,
) -> Outline:
    """Return the outline of one ranked list, with a picture for the chosen `measure`.

    With `on_page`, the list can be edited, and the other measures' steps are left out.
    `search` gives the list a query and titles.
    """
    worked, shown = e.detail, MEASURES[measure]
    listed, _, rules, steps = worked
    count = listed.length if listed.length <= MOST_DRAWN else TOP_DRAWN
    cards, ideal = list(_cards(worked, measure, count)), []
    if measure == "ndcg":
        best = enumerate(listed.ideal[: max(count, min(rules.k, TOP_DRAWN))], 1)
        ideal = [_gain_card(rank, grade, rules) for rank, grade in best]
    places = max(count, len(ideal))
    now = _stop(worked, shown, rules.k, places) if shown.has_cut_off else None
    dial = None
    if now and on_page:
        dial = Dial("k", now, [_stop(worked, shown, k, places) for k in range(1, places + 1)])
    rows = [(str(rank), str(card.grade), card.note) for rank, card in enumerate(cards, 1)]
    drawn = DrawnList(cards, ideal, worked, now, shown.top_grade, on_page, search)
    picture = Picture("retrieval.results", drawn, Table(("rank", "grade", "counts as"), rows))
    stage_keys = [key for one in ([shown] if on_page else MEASURES.values()) for key in one.stages]
    tiles = _tiles(steps, shown) if on_page else [Tile(e[key]) for key in e.headline]
    return Outline(tiles, list(map(e.stage, stage_keys)), [picture], dial=dial)
