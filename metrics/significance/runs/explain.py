"""The explanation of two runs: how they were paired, and then their gap."""

from collections.abc import Iterator, Sequence

from ...benchmarks.run.explain import MOST_LISTED, about_squares, rule_name, verdict_cell
from ...benchmarks.run.formula import clusters_in
from ...core.evidence import Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.terms import Step, walk
from ...core.values import decimal, plural
from ..gap import LEVEL, TEST_TITLE, ruler
from ..paired.explain import gap_of, interval_stage, main_line, stages, tug
from .formula import TwoRuns

Runs = Explanation[TwoRuns]


def _pairing(runs: TwoRuns) -> Stage:
    rows = [
        (
            name,
            f"{len(run.detail.column.items):,}",
            decimal(run["score"].value),
            f"{rule_name(run.detail.column.marks)} ({run.detail.column.variant})",
        )
        for name, run in (("A", runs.a), ("B", runs.b))
    ]
    says = (
        "Items are paired by their ids, never by their order. Everything below is on the "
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
            f"{_why_no_counts(e.detail)}, so wins cannot simply be counted. The gap is the mean of "
            "each item’s difference (the paired mean), which equals the gap between the scores.",
            [e["score_a"], e["score_b"], e["difference"]],
        ),
        Stage(
            "Estimate the standard error",
            "The standard error (SE) is the usual size of the change in the gap from one such test "
            f"to another. {about_squares(clusters, 'difference', 'gap')}",
            [e["stderr"]],
            key="stderr",
        ),
        interval_stage(e["low"], e["high"], "cluster" if clusters else "item"),
        Stage(
            TEST_TITLE,
            "Let the model that is behind win the imagined item. The tail is the share of the "
            "reweighted gaps in which the lead then vanishes. The p-value is twice that, since "
            f"either model could have led. Under {LEVEL}, the gap is statistically significant.",
            tail,
        ),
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
    says = f"They disagree on {plural(len(places), 'item')}."
    yield Stage("Look at the disagreements", says, evidence=[table], key="disagreements")


def side_notes(of_a: Sequence[str], of_b: Sequence[str]) -> list[str]:
    """Return each of the two runs' notes once, prefixed with the run or runs that it is about."""
    sides = {(True, True): "Both runs", (True, False): "Run A", (False, True): "Run B"}
    return [f"{sides[x in of_a, x in of_b]}: {x}" for x in dict.fromkeys([*of_a, *of_b])]


def _notes(runs: TwoRuns) -> Iterator[str]:
    if not runs.counts:
        yield f"{_why_no_counts(runs)}, so this uses the paired mean and Gaffke’s test."
    yield from runs.pairing.notes
    marks = [run.detail.column.marks for run in (runs.a, runs.b)]
    # Rules that we picked all give the plain reading of each item, so they are comparable.
    are_picked = runs.a.detail.run.picked and runs.b.detail.run.picked
    if runs.a.detail.column.rule != runs.b.detail.column.rule and not are_picked:
        yield (
            f"A is marked by {rule_name(marks[0])} and B by {rule_name(marks[1])}, so part of the "
            "gap may come from that."
        )
    yield from side_notes(runs.a.notes, runs.b.notes)


def make_story(e: Runs) -> Story:
    runs, gap = e.detail, gap_of(e)
    working = stages(runs.counts) if runs.counts else _mean_stages(e)
    told = [_pairing(runs), *working, *_disagreements(runs)]
    verdict = gap.verdict
    if any(len(run.detail.column.items) > len(runs.credits) for run in (runs.a, runs.b)):
        shared = plural(len(runs.credits), "item")
        verdict = f"On the {shared} that could be paired, {verdict.replace('Neither', 'neither')}"
    return Story(verdict, told, list(_notes(runs)))


def outline(e: Runs) -> Outline:
    runs, gap = e.detail, gap_of(e)
    picture = ruler(gap)
    if runs.counts:
        won: dict[float, list[str]] = {0: [], 1: []}
        for place in runs.disagreements:
            won[runs.credits[place][0]].append(runs.name_of(place))
        picture.insert(0, tug(runs.counts, won[1][:MOST_LISTED], won[0][:MOST_LISTED]))
    return Outline(gap.tiles(e), main_line(e), picture)
