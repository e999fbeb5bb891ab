"""The explanations of one ranked list and of a search run, which has a list for each query.

Each has a story with every step in words, and a shorter outline for a page.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..checks import quoted
from ..core.evidence import MOST_ROWS, Cell, Picture, Table, TableRow, first_rows
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.outline import Dial, Stop, Tile
from ..core.terms import Step, as_term
from ..core.values import decimal, joined, percent, plural, short
from .formula import Hit, Scores, Worked, steps_at_k, within
from .queries import Queries, Query
from .settings import DISCOUNTS, GAINS, RELEVANT, Rules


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


def _reciprocal_rank_stage(worked: Worked) -> Stage:
    says = (
        "If one good result is enough, only its place matters. One divided by that rank is the "
        "reciprocal rank (RR)."
    )
    return Stage(
        "Find the first relevant result", says, [worked.steps["reciprocal_rank"]], key="rr"
    )


def _average_precision_stage(worked: Worked) -> Stage:
    _, hits, ideal = worked.listed
    says = (
        "Stop at each relevant result, and take the precision down to there. The mean over all "
        "relevant items is the average precision (AP). One that was never retrieved adds 0."
    )
    rows: list[TableRow] = [
        (f"{rank:,}", Cell(f"{found:,}", "tp"), short(Fraction(found, rank)))
        for found, (rank, _) in enumerate(hits[:MOST_ROWS], 1)
    ]
    if missed := len(ideal) - len(hits):
        rows.append((f"{missed:,} never retrieved", "", "0"))
    table = Table(("rank", "found so far", "precision"), rows, first_rows(len(hits), "found"))
    result = worked.steps["average_precision"]
    return Stage("Average the precisions", says, [result], [table] if rows else [], "ap")


def _gains_table(hits: Sequence[Hit], rules: Rules) -> list[Table]:
    rows: list[TableRow] = []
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


def make_story(e: Explanation[Worked], measure: str = "precision") -> Story:
    """Return the story of one ranked list.

    `measure` selects the score that the summary describes.
    """
    worked = e.detail
    stages = [
        *_precision_stages(worked),
        _reciprocal_rank_stage(worked),
        _average_precision_stage(worked),
    ]
    return Story(_summary(worked, measure), [*stages, *_gain_stages(worked)], list(_notes(e)))


MOST_QUERIES_DRAWN = 200
_RUN_TILE_LABELS = {
    "average_precision": "Mean average precision",
    "reciprocal_rank": "Mean reciprocal rank",
    "ndcg": "Share of the ideal",
    "ndcg_at_k": "Share of the ideal, in the top k",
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


def run_story(e: Explanation[Queries]) -> Story:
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
        Stage("Score each query", scoring, evidence=[_queries_table(e)], key="queries"),
        Stage("Average over the queries", averaging, list(e.results.values()), key="means"),
    ]
    summary = (
        f"Over {plural(len(scored), 'query', 'queries')}, precision at {rules.k:,} averages "
        f"{decimal(e['precision_at_k'].value)} and recall {decimal(e['recall_at_k'].value)}."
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
        {"precision_at_k": "Results read that are relevant", "recall_at_k": "Relevant items found"},
        ("precision", "recall"),
        has_cut_off=True,
    ),
    "rr": Measure("Reciprocal rank", {"reciprocal_rank": "How soon the first comes"}, ("rr",)),
    "ap": Measure("Average precision", {"average_precision": "How soon they all come"}, ("ap",)),
    "ndcg": Measure(
        "nDCG",
        {
            "dcg_at_k": "This list earns",
            "ideal_at_k": "The ideal list earns",
            "ndcg_at_k": "Share of the ideal",
            "ndcg": "With no cut-off",
        },
        ("dcg", "ndcg_at_k"),
        has_cut_off=True,
        top_grade=3,
    ),
}


class Card(NamedTuple):
    """One result in the picture of a ranked list.

    `full` is the length of its bar before the discount, and `share` the length after, from 0 to 1.
    """

    grade: int
    note: str = ""
    share: float = 0
    full: float = 0


class DrawnList(NamedTuple):
    """The data for the picture of one ranked list.

    `ideal` is empty unless the measure compares with the ideal list. `cut_off` is None if the
    measure does not depend on k.
    """

    cards: list[Card]
    ideal: list[Card]
    worked: Worked
    cut_off: Stop | None
    top_grade: int
    can_be_edited: bool

    @property
    def hits_below(self) -> int:
        return sum(hit.rank > len(self.cards) for hit in self.worked.listed.hits)


def _gain_card(rank: int, grade: int, best: int, rules: Rules) -> Card:
    if not grade:
        return Card(0)
    gain, discount, most = rules.gain_of(grade), rules.discount_at(rank), rules.gain_of(best)
    sign = "=" if isinstance(discount, int) else "≈"
    note = f"{gain:.4g} ÷ {discount:.4g} {sign} {gain / discount:#.3g}"
    return Card(grade, note, gain / discount / most, gain / most)


def _cards(worked: Worked, measure: str, count: int) -> Iterator[Card]:
    grades, found = dict(worked.listed.hits[:count]), 0
    for rank in range(1, count + 1):
        if not (grade := grades.get(rank, 0)):
            yield Card(0)
            continue
        found += 1
        if measure == "ndcg":
            yield _gain_card(rank, grade, worked.listed.ideal[0], worked.rules)
        elif measure == "ap":
            yield Card(grade, f"precision {found}/{rank}", found / rank)
        elif measure == "rr":
            yield Card(grade, f"the first: 1/{rank}", 1 / rank) if found == 1 else Card(grade)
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


def _stop(worked: Worked, measure: Measure, k: int, count: int) -> Stop:
    steps = worked.steps | steps_at_k(worked.listed, worked.rules._replace(k=k))
    tiles = [tile for tile in _tiles(steps, measure) if tile.key]
    texts = {name: text for tile in tiles for name, text in tile.texts.items()}
    spoken = ", ".join(f"{tile.result.title} is {tile.figure}" for tile in tiles)
    return Stop(str(k), {"x": min(k / count, 1)}, {**texts, "x": f"{k:,}", "spoken": spoken})


def outline(
    e: Explanation[Worked], measure: str = "precision", on_page: bool = False, alone: bool = False
) -> Outline:
    """Return the outline of one ranked list, with a picture for the chosen `measure`.

    With `on_page`, the list can be edited. With `alone`, the other measures' steps are left out.
    """
    worked, shown = e.detail, MEASURES[measure]
    listed, _, rules, steps = worked
    count = listed.length if listed.length <= MOST_DRAWN else TOP_DRAWN
    cards, ideal = list(_cards(worked, measure, count)), []
    if measure == "ndcg":
        best = enumerate(listed.ideal[: max(count, min(rules.k, TOP_DRAWN))], 1)
        ideal = [_gain_card(rank, grade, listed.ideal[0], rules) for rank, grade in best]
    places = max(count, len(ideal))
    now = _stop(worked, shown, rules.k, places) if shown.has_cut_off else None
    dial = None
    if now and on_page:
        dial = Dial("k", now, [_stop(worked, shown, k, places) for k in range(1, places + 1)])
    rows = [(str(rank), str(card.grade), card.note) for rank, card in enumerate(cards, 1)]
    drawn = DrawnList(cards, ideal, worked, now, shown.top_grade, on_page)
    picture = Picture("retrieval.results", drawn, Table(("rank", "grade", "counts as"), rows))
    stage_keys = [key for one in ([shown] if alone else MEASURES.values()) for key in one.stages]
    tiles = _tiles(steps, shown) if on_page else [Tile(e[key]) for key in e.headline]
    return Outline(tiles, list(map(e.stage, stage_keys)), [picture], dial=dial)
