"""The scatter plot of two sides' grades, and the tables beside each step."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ...core.evidence import MOST_ROWS, Cell, Chart, Rows, Table, first_rows
from ...core.values import figure
from ...reading.cells import Floats
from ..confusion import Agreement
from .correlation import MOST_TRACED, Correlation, deviations
from .formula import Compared, Gap

MOST_DOTS = 500
_MOST_IN_A_GRID = 11


def _first_items(count: int) -> str:
    return f"The first {MOST_TRACED} of {count:,} items." if count > MOST_TRACED else ""


def _item_table(headings: Sequence[str], columns: Sequence[Floats], has_sums: int) -> Table:
    """Return a row for each of the first items, then the sums of the last `has_sums` columns."""
    cells = zip(*(map(figure, column[:MOST_TRACED]) for column in columns), strict=True)
    rows = [(str(number), *row) for number, row in enumerate(cells, 1)]
    if has_sums:
        sums = [figure(column.sum()) for column in columns[-has_sums:]]
        rows.append(("Σ of all", *[""] * (len(columns) - has_sums), *sums))
    return Table(("item", *headings), rows, _first_items(len(columns[0])))


def products_table(human: Floats, judge: Floats, noun: str = "") -> Table:
    a, b = deviations(human), deviations(judge)
    headings = f"human {noun}".strip(), f"judge {noun}".strip(), "a", "b", "a × b", "a²", "b²"
    return _item_table(headings, [human, judge, a, b, a * b, a * a, b * b], 3)


def ranks_table(items: Correlation) -> Table:
    human, judge = items.human.ranks, items.judge.ranks
    if items.has_ties:
        return products_table(human, judge, "rank")
    columns = [human, judge, human - judge, np.square(human - judge)]
    return _item_table(("human rank", "judge rank", "d", "d²"), columns, 1)


def pairs_tables(items: Correlation) -> list[Table]:
    """Return the count of each kind of pair and, for a few items, the kind of every pair."""
    kinds = (
        "concordant, C",
        "discordant, D",
        "tied by the human only, Th",
        "tied by the judge only, Tj",
        "tied by both",
    )
    counts = Table(
        ("pairs", "count"), [(x, f"{n:,}") for x, n in zip(kinds, items.pairs, strict=True)]
    )
    if not 1 < (size := len(items)) <= MOST_TRACED:
        return [counts]
    marks = {(1, 1): Cell("C", "matched"), (-1, -1): Cell("C", "matched"), (0, 0): Cell("both")}
    grid: list[list[str | Cell]] = [[f"item {i + 1}", *[""] * (size - 1)] for i in range(size - 1)]
    for i, k in combinations(range(size), 2):
        a, b = (int(np.sign(x.codes[i] - x.codes[k])) for x in (items.human, items.judge))
        grid[i][k] = marks.get((a, b), Cell("D" if a and b else "Tj" if a else "Th"))
    return [Table(("with item", *map(str, range(2, size + 1))), grid, kind="grid"), counts]


def counts_table(counts: Agreement) -> Table:
    """Return the items by their two grades, with totals, or the totals alone for many grades."""
    totals = [
        (x, f"{a:,}", f"{b:,}") for x, (a, b) in zip(counts.labels, counts.sides, strict=True)
    ]
    if len(totals) > _MOST_IN_A_GRID:
        return Table(("given", "human", "judge"), totals[:MOST_ROWS], first_rows(len(totals)))
    rows: list[list[str | Cell]] = []
    for i, (label, human, _) in enumerate(totals):
        roles = (
            "matched" if k == i else "" if n else "faded" for k, n in enumerate(counts.matrix[i])
        )
        cells = (Cell(f"{n:,}", role) for n, role in zip(counts.matrix[i], roles, strict=True))
        rows.append([label, *cells, human])
    rows.append(["judge total", *(judge for *_, judge in totals), f"{counts.cases:,}"])
    return Table(("human ↓ judge →", *counts.labels, "human total"), rows, kind="grid")


def gaps_table(gaps: Sequence[Gap]) -> Table:
    rows = [(figure(x.size), figure(x.size**2), f"{x.items:,}", f"{x.pairings:,}") for x in gaps]
    return Table(("gap", "gap²", "items", "pairings"), rows[:MOST_ROWS], first_rows(len(rows)))


def means_table(systems: Correlation, names: Sequence[str]) -> Table:
    """Return the sums behind Pearson's r for a few systems, or the means alone for more."""
    human, judge = systems.human.grades, systems.judge.grades
    if len(names) <= MOST_TRACED:
        table = products_table(human, judge, "mean")
        named = [
            (name, *row[1:]) for name, row in zip([*names, "Σ of all"], table.rows, strict=True)
        ]
        return Table(("system", *table.columns[1:]), named)
    rows = list(zip(names, map(figure, human), map(figure, judge), strict=True))
    return Table(("system", "human mean", "judge mean"), rows[:MOST_ROWS], first_rows(len(rows)))


def _dots(compared: Compared, items: Correlation) -> tuple[Rows, bool]:
    """Return a dot for each different pair of grades, and whether those are only a sample."""
    found: Counter[tuple[float, float]] = Counter()
    if counts := compared.counts:
        for i, k in np.argwhere(counts.matrix).tolist():
            found[float(counts.labels[i]), float(counts.labels[k])] = counts.matrix[i][k]
    is_sample = len(found) > MOST_DOTS if counts else len(items) > MOST_DOTS
    if is_sample or not counts:
        shown = np.linspace(0, len(items) - 1, min(len(items), MOST_DOTS)).round().astype(int)
        human, judge = (x.grades[shown].tolist() for x in (items.human, items.judge))
        found = Counter(zip(human, judge, strict=True))
    return [{"human": x, "judge": y, "count": n} for (x, y), n in found.items()], is_sample


def scatter(compared: Compared, items: Correlation, names: Sequence[str]) -> Chart:
    """Return the judge's grades against the human ones. `names` are those of the systems."""
    dots, is_sample = _dots(compared, items)
    datasets: dict[str, Rows] = {"dots": dots}
    if counts := compared.counts:
        datasets["diagonal"] = [
            dict.fromkeys(("human", "judge"), float(counts.labels[i])) for i in (0, -1)
        ]
    if systems := compared.systems:
        means = zip(
            names, systems.human.grades.tolist(), systems.judge.grades.tolist(), strict=True
        )
        datasets["means"] = [
            {"system": name, "human": x, "judge": y, "label": name[:12] if len(names) < 7 else ""}
            for name, x, y in means
        ]
    table = _item_table(("human", "judge"), [items.human.grades, items.judge.grades], 0)
    options = bool(counts), bool(systems), is_sample, len(dots) > 40
    return Chart(
        "judges.scatter", datasets, "The judge’s grades against the human grades", table, options
    )
