"""A ranked list for a newcomer: the results themselves, marked for one measure at a time."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...working.evidence import Picture, Table
from ...working.explanation import Explanation, Outline
from ...working.outline import Dial, Stop, Tile
from ...working.terms import Step
from .formula import Worked, steps_at_k
from .settings import Rules

# A list of up to MOST_DRAWN results is drawn whole. Of a longer one, only the top is.
MOST_DRAWN, TOP_DRAWN = 20, 10


class Measure(NamedTuple):
    """`tiles` says in plain words what each step means. A click counts up to `top_grade`."""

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
    """One result. Its bar is `full` long before the discount and `share` after, out of 1."""

    grade: int
    note: str = ""
    share: float = 0
    full: float = 0


class Drawn(NamedTuple):
    """`ideal` is empty unless the measure compares with it. `cut_off` is None if it has none."""

    cards: list[Card]
    ideal: list[Card]
    worked: Worked
    cut_off: Stop | None
    top_grade: int
    can_be_edited: bool

    @property
    def hits_below(self) -> int:
        return sum(hit.rank > len(self.cards) for hit in self.worked.listed.hits)


def _earning(rank: int, grade: int, best: int, rules: Rules) -> Card:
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
            yield _earning(rank, grade, worked.listed.ideal[0], worked.rules)
        elif measure == "ap":
            yield Card(grade, f"precision {found}/{rank}", found / rank)
        elif measure == "rr":
            yield Card(grade, f"the first: 1/{rank}", 1 / rank) if found == 1 else Card(grade)
        else:
            yield Card(grade, f"{found} so far")


def _tiles(steps: Mapping[str, Step], measure: Measure) -> list[Tile]:
    """They say "at k", since the number changes under the hand."""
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
    """`on_page`, the list can be edited. With `alone`, the other measures' steps are left out."""
    worked, shown = e.detail, MEASURES[measure]
    listed, _, rules, steps = worked
    count = listed.length if listed.length <= MOST_DRAWN else TOP_DRAWN
    cards, ideal = list(_cards(worked, measure, count)), []
    if measure == "ndcg":
        best = enumerate(listed.ideal[: max(count, min(rules.k, TOP_DRAWN))], 1)
        ideal = [_earning(rank, grade, listed.ideal[0], rules) for rank, grade in best]
    places = max(count, len(ideal))
    now = _stop(worked, shown, rules.k, places) if shown.has_cut_off else None
    dial = None
    if now and on_page:
        dial = Dial("k", now, [_stop(worked, shown, k, places) for k in range(1, places + 1)])
    rows = [(str(rank), str(card.grade), card.note) for rank, card in enumerate(cards, 1)]
    drawn = Drawn(cards, ideal, worked, now, shown.top_grade, on_page)
    picture = Picture("retrieval.results", drawn, Table(("rank", "grade", "counts as"), rows))
    main_line = [key for one in ([shown] if alone else MEASURES.values()) for key in one.stages]
    tiles = _tiles(steps, shown) if on_page else [Tile(e[key]) for key in e.headline]
    return Outline(tiles, list(map(e.stage, main_line)), [picture], dial=dial)
