"""The explanation of accuracy by group: every step in words, and the outline for a page."""

from collections.abc import Iterator
from itertools import islice

from ...core.evidence import MOST_ROWS, Cell, Picture, Table, TableRow, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import joined, plural, short
from .formula import Grouped, Groups

ByGroup = Explanation[Grouped]
# The picture shows this many groups of each kind, and this many answers of each group.
_MOST_GROUPS, _MOST_ANSWERS, _LONGEST_NAME = 12, 10, 24
_MOST_FORMULAS = 14


def _table(kind: str, groups: Groups) -> Table:
    rows: list[TableRow] = [
        [
            name[:60],
            f"{sum(its):,} of {len(its):,}",
            Cell("yes", "matched") if all(its) else Cell("no", "clipped"),
        ]
        for name, its in islice(groups.items(), MOST_ROWS)
    ]
    return Table((kind, "answers right", "all right?"), rows, first_rows(len(groups), "groups"))


def _combining(e: ByGroup) -> Iterator[Stage]:
    if "mean_accuracy" in e.results:
        says = (
            "HallusionBench reports the mean of its accuracies, so a model gains both from single "
            "right answers and from being right throughout a group."
        )
        yield Stage("Average the accuracies", says, [e["mean_accuracy"]])
    if subjects := e.detail.subjects:
        says = (
            "MME scores each subject (subtask) alone, and adds its two accuracies as percentages, "
            "for at most 200 points. Its 14 subjects can earn 2,800 points in all."
        )
        rows = [
            (name[:60], its.by_answer.in_full, its.by_group.in_full, short(its.points.value))
            for name, its in islice(subjects.items(), MOST_ROWS)
        ]
        caption = first_rows(len(subjects), "subjects")
        table = Table(("subject", "by answer", "by group", "points"), rows, caption)
        each = [its.points for its in islice(subjects.values(), _MOST_FORMULAS)]
        yield Stage("Add up the points", says, [*each, e["points"]], [table])


def _summary(e: ByGroup) -> str:
    right, answers = sum(e.inputs["verdicts"]), plural(len(e.inputs["verdicts"]), "answer")
    whole = [
        f"{sum(map(all, groups.values())):,} of {plural(len(groups), 'group')}"
        + ("" if kind == "group" else f" by {kind}")
        for kind, groups in e.detail.groups.items()
    ]
    return f"The model gets {right:,} of {answers} right. Every answer is right in {joined(whole)}."


def make_story(e: ByGroup) -> Story:
    says = "Plain accuracy is the proportion of the answers that are right, whatever their groups."
    stages, notes = [Stage("Count the right answers", says, [e["accuracy"]])], []
    why = " One wrong answer loses the whole group, so a lucky guess earns much less."
    for kind, groups in e.detail.groups.items():
        says = (
            f"The answers are sorted by their {kind}. A group of answers counts only if "
            f"all its answers are right.{why}"
        )
        steps, why = [e.detail.accuracies[kind]], ""
        title = "Count the groups" if kind == "group" else f"Count the groups by {kind}"
        stages.append(Stage(title, says, steps, [_table(kind, groups)]))
        if len(groups) == len(e.inputs["verdicts"]):
            notes.append(f"Each {kind} has only one answer, so grouping by it changes nothing.")
    return Story(_summary(e), [*stages, *_combining(e)], notes)


def _picture(kind: str, groups: Groups) -> Picture:
    shown = [
        (name[-_LONGEST_NAME:], its[:_MOST_ANSWERS], max(len(its) - _MOST_ANSWERS, 0), all(its))
        for name, its in islice(groups.items(), _MOST_GROUPS)
    ]
    return Picture("run.groups", (kind, shown, len(groups)), _table(kind, groups))


def outline(e: ByGroup) -> Outline:
    out_of = {"points": f"out of {200 * len(e.detail.subjects):,}"}
    tiles = [Tile(e[key], detail=out_of.get(key, "")) for key in e.headline]
    return Outline(tiles, e.stages, [_picture(*each) for each in e.detail.groups.items()])
