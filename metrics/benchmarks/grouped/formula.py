"""The counting of groups, and the ways in which benchmarks combine the accuracies."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...core.terms import Step, Symbol, given, step

# The verdicts of each group's answers, by the group's name.
Groups = dict[str, list[bool]]
COMBINATIONS = {
    "groups": "whole groups (MMBench, IFEval, SWE-bench)",
    "mean": "the mean of the accuracies (HallusionBench)",
    "sum": "the sum of both accuracies over subjects (MME)",
}


def gathered(verdicts: Iterable[bool], names: Iterable[str]) -> Groups:
    groups = defaultdict(list)
    for verdict, name in zip(verdicts, names, strict=True):
        groups[name].append(verdict)
    return dict(groups)


def accuracy(verdicts: Sequence[bool]) -> Step:
    share = given("right", sum(verdicts), "matched") / given("answers", len(verdicts))
    return step("Accuracy by answer", share, Symbol("Acc", "answer"))


def group_accuracy(groups: Groups, kind: str) -> Step:
    """Return the proportion of groups with every answer right. `kind` says what a group is."""
    whole = given("all right", sum(map(all, groups.values())), "matched")
    return step(f"Accuracy by {kind}", whole / given("groups", len(groups)), Symbol("Acc", kind))


class Subject(NamedTuple):
    """One subject's two accuracies, and the points that MME gives for them."""

    by_answer: Step
    by_group: Step
    points: Step


def by_subject(
    verdicts: Sequence[bool], names: Sequence[str], subjects: Sequence[str]
) -> dict[str, Subject]:
    rows = defaultdict(list)
    for row, subject in enumerate(subjects):
        rows[subject].append(row)
    found = {}
    for subject, its in rows.items():
        own = [verdicts[row] for row in its]
        one, whole = accuracy(own), group_accuracy(gathered(own, (names[x] for x in its)), "group")
        points = 100 * (one.formula + whole.formula)
        found[subject] = Subject(one, whole, step("Points", points, Symbol("Points", subject)))
    return found


class Grouped(NamedTuple):
    """The groups of each kind with their accuracy, and the subjects if their points are summed."""

    groups: Mapping[str, Groups]
    accuracies: Mapping[str, Step]
    subjects: Mapping[str, Subject]
