"""The record of an arena's ratings, with its sweeps and its code snippet."""

import math
from collections.abc import Iterator
from typing import Any

from ...core.explanation import Arguments, Explanation
from ...core.exploration import Exploration, Sweep, setting_of, whole_numbers
from ...core.metric import PART, SCORE, Diagnostics, Metric, Result
from ...core.routes import Intake, Link, parted
from ...core.settings import Typed
from ...core.snippet import Files, Snippet
from ...core.source import Input, Read, Source
from ...reading.columns import table_inputs
from ...reading.recognition import holds_votes
from ...reading.tables import read_table
from ...reading.votes import VOTE_ROLES, read_votes
from ...reading.writing import as_csv
from .mistakes import hint, mistakes
from .score import arena
from .standings import Standings

EXAMPLE = [
    ["Owl", "Fox", 24, 16, 8],
    ["Owl", "Hare", 28, 10, 4],
    ["Fox", "Hare", 25, 14, 6],
    ["Fox", "Mole", 30, 6, 4],
    ["Hare", "Mole", 26, 10, 4],
]
# Every point of a sweep is resampled, so an input that costs more than this has no sweep.
_MOST_SWEPT = 2_000


def _cost_with_intervals(e: Explanation[Standings]) -> int:
    s = e.detail
    return 200 + len(s.tally.first) * s.resamples // 40 + len(s.votes or ()) // 20


def sweeps(e: Explanation[Standings]) -> Iterator[Sweep]:
    s = e.detail
    if _cost_with_intervals(e) > _MOST_SWEPT:
        return
    shown = [index + 1 for index in s.ranked[:4]]
    if s.votes:
        yield Sweep(
            key="k",
            label="Elo’s K",
            axis="K",
            says="A larger K lets each vote move an online Elo rating further, so the order of "
            "the votes matters more. The Bradley–Terry ratings do not use K.",
            present=e.settings["k"],
            values=range(0, 65, 4),
            arguments=setting_of("k"),
            results=[f"{kind}_{shown[0]}" for kind in ("rating", "elo", "reversed_elo")],
        )
        return
    first, *rest = e.inputs["wins"]
    yield Sweep(
        key="wins",
        label="Wins in the first row",
        axis="A’s wins in the first row",
        says="Only model A’s wins in the first row change. The ratings of the other models move "
        "too, because all the ratings are fitted together.",
        present=first.a_wins,
        values=whole_numbers(0, max(10, 2 * (first.a_wins + first.b_wins)))[::2],
        arguments=lambda wins: {"wins": [first._replace(a_wins=wins), *rest]},
        results=[f"rating_{number}" for number in shown],
    )


_IMPORTS = "import choix\nimport numpy as np\n"


def snippets(e: Explanation[Standings], files: Files | None) -> Iterator[Snippet]:
    models, first, second, counts = e.detail.tally
    if files and len(e.detail.numbers) == len(models):
        start = f"""\
{files.reading(e.metric, _IMPORTS)}outcomes = ["model_a", "model_b", "tie"]
pairs = [(a, b, *(winner == x for x in outcomes)) for a, b, winner in inputs["votes"] if a != b]"""
    else:
        rows = zip(first, second, counts.tolist(), strict=True)
        lines = "".join(f"    {(models[a], models[b], *row)},\n" for a, b, row in rows)
        start = f"{_IMPORTS}\n# Model A, model B, A's wins, B's wins, ties.\npairs = [\n{lines}]"
    code = f"""\
{start}
models = {models}

number = {{model: n for n, model in enumerate(models)}}
wins = np.zeros((len(models), len(models)))
for a, b, a_wins, b_wins, ties in pairs:
    wins[number[a], number[b]] += a_wins + ties / 2
    wins[number[b], number[a]] += b_wins + ties / 2
strengths = choix.ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-11)
for model, strength in zip(models, strengths):
    print(f"{{model}}:", 1000 + 400 / np.log(10) * strength)
"""
    prints = [f"rating_{n + 1}" for n in range(len(models))]
    yield Snippet("choix", code, prints, ["resamples", "seed", "k"])


def _read(
    file: bytes, header: bool | None = None, merge: bool | None = None, **answers: Any
) -> Read:
    votes, notes = read_votes(read_table(file, header), **answers)
    return {"votes": votes, "merge": merge}, notes


def wins_as_text(rows: Any) -> str:
    """Return a table of wins as the page's field holds it."""
    return parted(parted(row, "\t") for row in rows)


def _link_keys(e: Explanation[Standings]) -> Arguments:
    answers = {"merge": e.inputs["merge"]} if "merge" in e.inputs else {}
    if not e.detail.votes:
        return {"source": "wins", "wins": wins_as_text(e.inputs["wins"]), **answers}
    table = as_csv([[role.keyword for role in VOTE_ROLES], *e.detail.votes])
    return {"source": "votes", "table": table, **answers}


ARENA = Metric(
    score=arena,
    title="arena ratings",
    summary="Bradley–Terry ratings and their intervals, from votes between pairs of models",
    source=Source(
        [
            *table_inputs(VOTE_ROLES),
            Input("merge", "whether names that differ only in case are one model", "switch"),
            Input("frequencies", "whether a column such as count gives each row’s votes", "switch"),
        ],
        example={"wins": EXAMPLE},
        perfect={"wins": [["Owl", "Fox", 3, 0, 0]]},
        read=_read,
    ),
    settings=[
        Typed("resamples", "Bootstrap resamples", default=1000),
        Typed("seed", "Seed of the random draws", default=12345),
        Typed("k", "K: the largest change in an online Elo rating from one vote", default=4),
    ],
    results={
        r"(rating|elo|reversed_elo)_\d+": Result(-math.inf, math.inf, percent=False),
        r"(low|high)_\d+": Result(-math.inf, math.inf, better=None, percent=False),
        r"win_rate_\d+": SCORE,
        "top_probability": PART,
    },
    usual=[r"rating_\d+"],
    diagnostics=Diagnostics(
        size=lambda e: len(e.detail.tally.first) + len(e.detail.votes or ()) // 100,
        # FastChat's solver stops early, up to a few hundredths of a point from the maximum.
        slack=lambda e, result: 0.02 if result.defined and abs(float(result)) > 100 else 0,
        hint=hint,
    ),
    mistakes=[mistakes],
    snippets=snippets,
    exploration=Exploration(sweeps=sweeps, size=_cost_with_intervals),
    link=Link("arena", _link_keys),
    intakes=[Intake("votes between pairs of models", holds_votes, ["table"], {"source": "votes"})],
)
