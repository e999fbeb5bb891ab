"""The explanation of two runs: how they were paired, and then their gap."""

from collections.abc import Iterator, Sequence

from ...benchmarks.run.explain import MOST_LISTED, rule_name, verdict_cell
from ...benchmarks.run.formula import clusters_in
from ...benchmarks.run.marking import Column
from ...core.evidence import Table, TableRow
from ...core.explanation import Explanation, Stage, Story
from ...core.terms import Step, walk
from ...core.values import decimal, plural
from ...formulas.wording import ABOUT_STDERR_OF_DIFFERENCE, about_squares
from ...reading.runs.rows import CORRECT
from ..gap import SIGNIFICANT_IF, TEST_TITLE
from ..paired.explain import STDERR_TITLE, bootstrap_stages, gap_of, stages
from .formula import TwoRuns

Runs = Explanation[TwoRuns]


def _marked_by(column: Column) -> str:
    rule = rule_name(column.marks)
    return rule if column.variant == CORRECT else f"{rule} ({column.variant})"


def _pairing(runs: TwoRuns) -> Stage:
    rows = [
        (
            name,
            f"{len(run.detail.column.items):,}",
            decimal(run["score"].value),
            _marked_by(run.detail.column),
        )
        for name, run in (("A", runs.a), ("B", runs.b))
    ]
    says = (
        "Items are paired by their ids, never by their order. The comparison uses the "
        f"{plural(len(runs.credits), 'item')} that both runs have."
    )
    return Stage(
        "Pair the items", says, evidence=[Table(("run", "items", "score", "marked by"), rows)]
    )


def _why_no_counts(runs: TwoRuns) -> str:
    return (
        "The items come in clusters"
        if clusters_in(runs.tally)
        else "Some items have partial credit"
    )


def _mean_stages(e: Runs) -> list[Stage]:
    clusters = clusters_in(e.detail.tally)
    tail = [x for x in walk(e["p_value"]) if isinstance(x, Step)]
    return [
        Stage(
            "Average the differences",
            f"{_why_no_counts(e.detail)}, so wins cannot simply be counted. We subtract B’s "
            "credit from A’s on each item. The mean of these paired differences equals the "
            "difference between the two scores.",
            [e["score_a"], e["score_b"], e["difference"]],
        ),
        Stage(
            TEST_TITLE,
            "The null hypothesis is that the two models are equally good. Gaffke’s test imitates "
            "other test sets by giving the items random weights, and finds how often the lead "
            "then disappears (the tail probability). The p-value is twice that, because either "
            f"model could have been ahead. {SIGNIFICANT_IF}",
            tail,
        ),
        Stage(
            STDERR_TITLE,
            f"{ABOUT_STDERR_OF_DIFFERENCE} {about_squares(clusters, 'difference', 'mean')}",
            [e["stderr"]],
            key="stderr",
        ),
        *bootstrap_stages(e, e.detail.gaffke),
    ]


def _disagreements(runs: TwoRuns) -> Iterator[Stage]:
    if not (places := runs.disagreements):
        return
    rows: list[TableRow] = [
        [runs.name_of(place), *map(verdict_cell, runs.credits[place])]
        for place in places[:MOST_LISTED]
    ]
    caption = f"The first {MOST_LISTED:,}." if places[MOST_LISTED:] else ""
    table = Table(("item", "A", "B"), rows, caption, kind="words")
    says = f"The two runs disagree on {plural(len(places), 'item')}."
    yield Stage("Look at the disagreements", says, evidence=[table], key="disagreements")


def side_notes(of_a: Sequence[str], of_b: Sequence[str]) -> list[str]:
    """Return each of the two runs' notes once, prefixed with the run or runs that it is about."""
    sides = {(True, True): "Both runs", (True, False): "Run A", (False, True): "Run B"}
    return [f"{sides[x in of_a, x in of_b]}: {x}" for x in dict.fromkeys([*of_a, *of_b])]


def _notes(runs: TwoRuns) -> Iterator[str]:
    if not runs.counts:
        yield f"{_why_no_counts(runs)}, so we use Gaffke’s test in place of McNemar’s."
    yield from runs.pairing.notes
    marks = [run.detail.column.marks for run in (runs.a, runs.b)]
    # Rules that we picked all give the plain reading of each item, so they are comparable.
    are_picked = runs.a.detail.run.picked and runs.b.detail.run.picked
    if runs.a.detail.column.rule != runs.b.detail.column.rule and not are_picked:
        yield (
            f"A is marked by {rule_name(marks[0])} and B by {rule_name(marks[1])}, so part of the "
            "difference may come from the marking."
        )
    yield from side_notes(runs.a.notes, runs.b.notes)


def _items_won(runs: TwoRuns) -> list[list[str]]:
    """Return the names of the first items that only A got right, and of those that only B did."""
    return [
        [runs.name_of(x) for x in runs.disagreements if runs.credits[x][side]][:MOST_LISTED]
        for side in (0, 1)
    ]


def make_story(e: Runs) -> Story:
    runs, gap = e.detail, gap_of(e)
    working = stages(e, runs.counts, *_items_won(runs)) if runs.counts else _mean_stages(e)
    told = [_pairing(runs), *working, *_disagreements(runs)]
    verdict = gap.verdict
    if any(len(run.detail.column.items) > len(runs.credits) for run in (runs.a, runs.b)):
        shared = plural(len(runs.credits), "item")
        verdict = f"On the {shared} that could be paired, {verdict.replace('Neither', 'neither')}"
    return Story(verdict, told, list(_notes(runs)))
