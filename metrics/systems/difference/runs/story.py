"""The words for two runs: how they were paired, then those for their gap."""

from collections.abc import Iterator, Sequence

from ....working.evidence import Row, Table
from ....working.explanation import Explanation, Outline, Stage, Story
from ....working.values import decimal, plural
from ...benchmark.story import MOST_LISTED, rule_name, verdict_cell
from ..gap import ruler
from ..paired.pictures import tug
from ..paired.story import gap_of, main_line, stages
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


def _mean_stages(e: Runs) -> list[Stage]:
    return [
        Stage(
            "Average the differences",
            "Some items have partial credit, so wins cannot simply be counted. The gap is the mean "
            "of each item’s difference (the paired mean), which equals the gap between the scores.",
            [e["score_a"], e["score_b"], e["difference"]],
        ),
        Stage(
            "Find the plausible range",
            "“squares” adds up the squared distances of those differences from the gap. The 95% "
            "range reaches t standard errors each way; t is a little over 1.96 on many items.",
            [e["stderr"], e["low"], e["high"]],
        ),
        Stage(
            "Could luck do this?",
            "The p-value is how often a gap this many standard errors wide would arise if neither "
            "model were better (the paired t-test).",
            [e["p_value"]],
        ),
    ]


def _disagreements(runs: TwoRuns) -> Iterator[Stage]:
    if not (places := runs.disagreements):
        return
    rows: list[Row] = [
        [runs.name_of(place), *map(verdict_cell, runs.credits[place])]
        for place in places[:MOST_LISTED]
    ]
    caption = f"The first {MOST_LISTED:,}." if places[MOST_LISTED:] else ""
    table = Table(("item", "A", "B"), rows, caption, kind="words")
    says = f"They disagree on {plural(len(places), 'item')}."
    yield Stage("Look at the disagreements", says, evidence=[table], key="disagreements")


def side_notes(of_a: Sequence[str], of_b: Sequence[str]) -> list[str]:
    """Each once, with the run that it is about."""
    sides = {(True, True): "Both runs", (True, False): "Run A", (False, True): "Run B"}
    return [f"{sides[x in of_a, x in of_b]}: {x}" for x in dict.fromkeys([*of_a, *of_b])]


def _notes(runs: TwoRuns) -> Iterator[str]:
    if not runs.counts:
        yield "Some items have partial credit, so this uses the paired mean and a t-test."
    yield from runs.pairing.notes
    marks = [run.detail.column.marks for run in (runs.a, runs.b)]
    if marks[0].rule != marks[1].rule:
        yield (
            f"A is marked by {rule_name(marks[0])} and B by {rule_name(marks[1])}, so part of the "
            "gap may come from that."
        )
    yield from side_notes(runs.a.notes, runs.b.notes)


def tell(e: Runs) -> Story:
    runs, gap = e.detail, gap_of(e)
    working = stages(runs.counts) if runs.counts else _mean_stages(e)
    told = [_pairing(runs), *working, *_disagreements(runs)]
    verdict = gap.verdict
    if any(len(run.detail.column.items) > len(runs.credits) for run in (runs.a, runs.b)):
        shared = plural(len(runs.credits), "item")
        verdict = f"On the {shared} that could be paired, {verdict.replace('Neither', 'neither')}"
    return Story(verdict, told, [*gap.notes, *_notes(runs)])


def outline(e: Runs) -> Outline:
    runs, gap = e.detail, gap_of(e)
    picture = ruler(gap)
    if runs.counts:
        won: dict[float, list[str]] = {0: [], 1: []}
        for place in runs.disagreements:
            won[runs.credits[place][0]].append(runs.name_of(place))
        picture.insert(0, tug(runs.counts, won[1][:MOST_LISTED], won[0][:MOST_LISTED]))
    return Outline(gap.tiles(e), main_line(e), picture)
