"""The `arena` metric: Bradley–Terry ratings from votes between pairs of models."""

from collections.abc import Mapping, Sequence
from typing import Any
from unicodedata import normalize

from ... import checks, limits
from ...checks import InputError, Numeric, quoted
from ...core.explanation import Explanation
from ...core.progress import Progress
from ...core.values import plural
from ...questions import Option, Question
from ...reading.tables import frame_sheet, read_table
from ...reading.votes import Votes, Wins, checked_votes, checked_wins, read_votes
from ...reading.writing import as_json
from .explain import make_story, outline
from .fit import fitted
from .formula import tally_of
from .standings import Standings

FEWEST_RESAMPLES, LARGEST_K = 100, 100


def _votes(votes: Any, **answers: Any) -> tuple[Votes, list[str]]:
    if isinstance(votes, Votes):
        return votes, []
    if hasattr(votes, "columns"):
        return read_votes(frame_sheet(votes), **answers)
    rows = checks.listed(votes, "The arena", limits.VOTES, "votes")
    if rows and isinstance(rows[0], Mapping):
        return read_votes(read_table(as_json(rows)), **answers)
    return checked_votes(rows), []


def _numbered(rows: Votes | Sequence[Wins], merge: bool | None) -> tuple[dict[str, int], list[str]]:
    """Return each name's index, in order of first appearance, and the model with each index."""
    listed = rows.kinds if isinstance(rows, Votes) else rows
    names = dict.fromkeys(name for row in listed for name in (row[0], row[1]))
    models: dict[str, tuple[int, str]] = {}
    numbers = {}
    for name in names:
        key = name if merge is False else normalize("NFKC", name).casefold()
        numbers[name], first = models.setdefault(key, (len(models), name))
        if first != name and merge is None:
            raise Question(
                f"Are {quoted(first)} and {quoted(name)} the same model?",
                [Option("One model", {"merge": True}), Option("Two models", {"merge": False})],
            )
    checks.at_most(len(models), limits.ARENA_MODELS, "The arena", "models")
    return numbers, [name for _, name in models.values()]


def arena(
    votes: Any = None,
    *,
    wins: Any = None,
    resamples: Numeric = 1000,
    seed: Numeric = 12345,
    k: Numeric = 4,
    merge: bool | None = None,
    model_a: str | None = None,
    model_b: str | None = None,
    winner: str | None = None,
    frequencies: bool | None = None,
    progress: Progress | None = None,
) -> Explanation[Standings]:
    """Return each model's Bradley–Terry rating, as `rating_1` and so on by first appearance.

    `votes` are rows of model A, model B and the winner: "model_a", "model_b" or "tie". In their
    place, `wins` are rows of model A, model B, A's wins, B's wins and ties. `low_1` and `high_1`
    are a 95% bootstrap interval, which is worked out when it is first read, or at once if
    `progress` is given. `k` is the K-factor of online Elo. The other keywords answer questions
    about look-alike names and a DataFrame's columns.

    >>> round(arena([("A", "B", "model_a")] * 3 + [("A", "B", "model_b")])["rating_1"], 2)
    1095.42
    """
    if (votes is None) == (wins is None):
        raise InputError("Give either the votes or a table of wins.")
    count = checks.whole(resamples, "The number of resamples", FEWEST_RESAMPLES, limits.RESAMPLES)
    start, factor = checks.whole(seed, "The seed"), checks.number(k, "K", 0, LARGEST_K)
    rows: Votes | list[Wins]
    if wins is None:
        rows, notes = _votes(
            votes, model_a=model_a, model_b=model_b, winner=winner, frequencies=frequencies
        )
    else:
        rows, notes = checked_wins(wins), []
    in_order = rows if isinstance(rows, Votes) else None
    total = len(rows) if isinstance(rows, Votes) else sum(sum(row[2:]) for row in rows)
    checks.at_most(total, limits.VOTES, "The arena", "votes")
    merge = None if merge is None else checks.flag(merge, "merge")
    numbers, models = _numbered(rows, merge)
    tally = tally_of(rows, numbers, models)
    if not tally.total:
        raise InputError("There are no votes between two different models.")
    if own := total - tally.total:
        notes.append(f"We left out {plural(own, 'vote')} between a model and itself.")
    standings = Standings(tally, fitted(tally), in_order, numbers, count, start, float(factor))
    if progress:
        standings.intervals(progress)
    return Explanation(
        metric="arena",
        title="Arena ratings (Bradley–Terry)",
        inputs={
            "votes" if in_order else "wins": rows,
            **({} if merge is None else {"merge": merge}),
        },
        settings={"resamples": count, "seed": start, "k": factor},
        results=standings,
        headline=[f"rating_{index + 1}" for index in standings.ranked[:4]],
        detail=standings,
        make_story=make_story,
        input_notes=notes,
        make_outline=outline,
    )
