"""A judge's verdicts in both orders: its consistency, its position bias and the win rate."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..core.evidence import Cell, Table, TableRow
from ..core.explanation import Arguments, Explanation, Outline, Stage, Story
from ..core.metric import PART, SCORE, Diagnostics, Metric
from ..core.mistakes import COMMON, FormulaMistake
from ..core.outline import Tile
from ..core.routes import Intake, Link
from ..core.snippet import Files, Snippet
from ..core.source import Input, Read, Source
from ..core.terms import Given, Term, given, step
from ..core.values import percent, plural
from ..formulas.bars import Bar, bar_chart
from ..reading.columns import table_inputs
from ..reading.recognition import holds_both_orders
from ..reading.table_code import columns_as_code
from ..reading.tables import read_table
from ..reading.verdicts import ORDER_ROLES, WINNERS, read_orders, verdict_pairs
from ..reading.writing import as_csv


class Swaps(NamedTuple):
    """The pairs by their winners. Rows are the first order and columns the swapped one."""

    matrix: list[list[int]]

    @property
    def pairs(self) -> Given:
        return given("pairs", sum(map(sum, self.matrix)))

    @property
    def wins(self) -> Given:
        return given("wins", self.matrix[0][0], "side-a")

    @property
    def losses(self) -> Given:
        return given("losses", self.matrix[1][1], "side-b")

    @property
    def ties(self) -> Given:
        return given("ties", int(self.pairs - self.wins - self.losses))

    @property
    def unchanged(self) -> Given:
        return given("unchanged", int(np.trace(self.matrix)), "matched")

    def chosen(self, order: int) -> list[int]:
        """Return how often each of the WINNERS is chosen in the first order (0) or the other."""
        totals: list[int] = np.sum(self.matrix, axis=1 - order).tolist()
        return totals


Swapped = Explanation[Swaps]


def both_orders(
    first: Iterable[object], swapped: Iterable[object], *, positions: bool | None = None
) -> Swapped:
    """Compute a judge's consistency and position bias, and the win rate of model 1.

    `first` holds the winner (model_1, model_2 or tie) when model 1's answer is shown first, and
    `swapped` the winner when model 2's is. A pair with the verdict "error" is left out. If verdicts
    are A and B, or 1 and 2, `positions` says whether they name positions rather than models.

    >>> both_orders(["model_1", "model_1"], ["model_1", "model_2"])["win_rate"].value
    Fraction(3, 4)
    """
    before, after, notes = verdict_pairs(first, swapped, None, positions)
    swaps = Swaps(np.bincount(3 * before.codes + after.codes, minlength=9).reshape(3, 3).tolist())
    one, other = swaps.chosen(0), swaps.chosen(1)
    early, late = given("first", one[0] + other[1]), given("second", one[1] + other[0])
    return Explanation(
        metric="both_orders",
        title="A judge’s verdicts in both orders",
        inputs={"first": before, "swapped": after},
        settings={},
        results={
            "consistency": step("Consistency", swaps.unchanged / swaps.pairs),
            "first_shown_rate": step(
                "First shown wins", early / (early + late), undefined="every verdict is a tie"
            ),
            "win_rate": step("Win rate", (swaps.wins + swaps.ties / 2) / swaps.pairs),
        },
        headline=("consistency", "first_shown_rate", "win_rate"),
        detail=swaps,
        make_story=_story,
        input_notes=notes,
        make_outline=_outline,
    )


def _matrix_table(swaps: Swaps) -> Table:
    rows: list[TableRow] = [
        [name, *(Cell(f"{n:,}", "matched" if k == i else "") for k, n in enumerate(row))]
        for i, (name, row) in enumerate(zip(WINNERS, swaps.matrix, strict=True))
    ]
    return Table(("first ↓ swapped →", *WINNERS), rows, kind="grid")


def _story(e: Swapped) -> Story:
    swaps = e.detail
    one, other = swaps.chosen(0), swaps.chosen(1)
    consistency = (
        "The judge sees each pair of answers twice: first with model 1’s answer on top, and then "
        "swapped. The answers are the same, so the verdict should be too. Consistency is the share "
        "of the pairs whose verdict is unchanged."
    )
    bias = (
        "Position bias is a preference for a place rather than for an answer. Over both orders, "
        "count the verdicts for the answer shown first and for the answer shown second, without "
        "ties. Each answer takes each place once, so a judge without that bias scores about 0.5."
    )
    winning = (
        "Model 1 wins a pair only if it wins in both orders, and loses it only if it loses in "
        "both. Every other pair is a tie, including one whose verdict changes. Its win rate counts "
        "a tie as half a win, so 0.5 means that the models are level."
    )
    places = [("model 1 first", one), ("model 2 first", [other[1], other[0], other[2]])]
    by_place = Table(
        ("order", "first shown wins", "second shown wins", "tie"),
        [(order, *(f"{n:,}" for n in counts)) for order, counts in places],
    )
    outcomes = [Cell(f"{x:,}", x.role) for x in (swaps.wins, swaps.ties, swaps.losses)]
    by_outcome = Table(("", "wins", "ties", "losses"), [["model 1", *outcomes]])
    return Story(
        f"The judge keeps its verdict on {swaps.unchanged:,} of {plural(int(swaps.pairs), 'pair')} "
        f"when the answers swap places. Model 1’s win rate is {percent(e['win_rate'].value)}.",
        [
            Stage(
                "Swap the answers: consistency",
                consistency,
                [e["consistency"]],
                [_matrix_table(swaps)],
            ),
            Stage("Count by place: position bias", bias, [e["first_shown_rate"]], [by_place]),
            Stage("Combine both orders: the win rate", winning, [e["win_rate"]], [by_outcome]),
        ],
    )


def _outline(e: Swapped) -> Outline:
    matrix, pairs = e.detail.matrix, int(e.detail.pairs)
    kinds = {
        "Model 1 wins twice": (matrix[0][0], "side-a"),
        "Model 2 wins twice": (matrix[1][1], "side-b"),
        "A tie twice": (matrix[2][2], "tn"),
        "First shown wins twice": (matrix[0][1], "clipped"),
        "Second shown wins twice": (matrix[1][0], "clipped"),
        "A tie in one order only": (
            pairs - int(e.detail.unchanged) - matrix[0][1] - matrix[1][0],
            "clipped",
        ),
    }
    bars = [Bar(kind, n / pairs, f"{n:,}/{pairs:,}", role) for kind, (n, role) in kinds.items()]
    axis = "Share of the pairs (orange: changed)"
    tiles = [
        Tile(e["consistency"]),
        Tile(e["first_shown_rate"], detail="without position bias: 0.5"),
        Tile(e["win_rate"], name="Win rate of model 1"),
    ]
    chart = bar_chart(bars, axis, "The pairs, by their verdicts in the two orders", step=28)
    return Outline(tiles, e.stages, [chart])


def _win_rate_if(description: str, work: Callable[[Swaps], Term]) -> FormulaMistake[Swaps]:
    return FormulaMistake(description, ["win_rate"], lambda e, _: work(e.detail), rarity=COMMON)


def _in_orders(swaps: Swaps, *orders: int) -> Term:
    """Return the win rate over the single verdicts of these orders."""
    wins, _, ties = np.sum([swaps.chosen(order) for order in orders], axis=0).tolist()
    verdicts = given("verdicts", len(orders) * int(swaps.pairs))
    return (given("wins", wins) + given("ties", ties) / 2) / verdicts


_MISTAKES: list[FormulaMistake[Swaps]] = [
    _win_rate_if("ties earn nothing, as in FastChat’s win_rate", lambda x: x.wins / x.pairs),
    _win_rate_if("ties are left out", lambda x: x.wins / (x.wins + x.losses)),
    _win_rate_if("the win rate is model 2’s", lambda x: (x.losses + x.ties / 2) / x.pairs),
    _win_rate_if("only the order with model 1 first is used", lambda x: _in_orders(x, 0)),
    _win_rate_if("only the order with model 2 first is used", lambda x: _in_orders(x, 1)),
    _win_rate_if("the two orders’ win rates are averaged", lambda x: _in_orders(x, 0, 1)),
    FormulaMistake(
        "the swapped verdicts are compared by position, and not by model",
        ["consistency"],
        lambda e, _: (
            given("same place", int(np.array(e.detail.matrix)[:, [1, 0, 2]].trace()))
            / e.detail.pairs
        ),
    ),
    FormulaMistake(
        "the share of verdicts that change is given", ["consistency"], lambda e, key: 1 - e[key]
    ),
]


def _snippets(e: Swapped, files: Files | None) -> Iterator[Snippet]:
    imports = "import numpy as np\n"
    lists = "".join(f"{name} = {column.tolist()}\n" for name, column in e.inputs.items())
    code = f"""\
{columns_as_code(e.metric, files, imports) if files else imports + lists}
first, swapped = np.array(first), np.array(swapped)
early = np.sum(first == "model_1") + np.sum(swapped == "model_2")
late = np.sum(first == "model_2") + np.sum(swapped == "model_1")
# As in FastChat, a verdict that changes with the order becomes a tie.
winner = np.where(first == swapped, first, "tie")

print("consistency", np.mean(first == swapped))
print("first shown wins", early / (early + late))
print("win rate", np.mean(winner == "model_1") + np.mean(winner == "tie") / 2)
"""
    yield Snippet("NumPy", code, e.headline)


def _read(file: bytes, header: bool | None = None, **answers: Any) -> Read:
    first, swapped, notes = read_orders(read_table(file, header), **answers)
    return {"first": first, "swapped": swapped}, notes


def _link_keys(e: Swapped) -> Arguments:
    table = as_csv([list(e.inputs), *zip(*e.inputs.values(), strict=True)])
    return {"source": "orders", "verdicts": table, "header": True}


BOTH_ORDERS = Metric(
    score=both_orders,
    title="verdicts in both orders",
    summary="a judge’s consistency and position bias, and the win rate",
    source=Source(
        [
            *table_inputs(ORDER_ROLES),
            Input(
                "positions", "whether A and B, or 1 and 2, name positions; default: ask", "switch"
            ),
            Input("subset", "the judge to score, if a column names several, or all"),
        ],
        example={
            "first": ["model_1", "model_1", "model_1", "model_2", "tie"],
            "swapped": ["model_1", "model_1", "model_2", "model_2", "model_2"],
        },
        perfect={"first": ["model_1", "model_2"], "swapped": ["model_1", "model_2"]},
        read=_read,
        rows=["first", "swapped"],
        syntax="|".join(WINNERS),
    ),
    results={"consistency": SCORE, ".*": PART},
    diagnostics=Diagnostics(also_called={"win_rate": ["win_rate_adjusted"]}),
    mistakes=_MISTAKES,
    snippets=_snippets,
    link=Link("judge", _link_keys, {"file": "verdicts"}),
    intakes=[
        Intake(
            "a judge’s verdicts in both orders",
            holds_both_orders,
            ["verdicts"],
            {"source": "orders"},
            is_decisive=True,
        )
    ],
)
