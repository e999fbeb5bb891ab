"""The accuracy of a run's answers, and of its groups of answers."""

import unicodedata
from collections.abc import Iterable, Mapping

from ... import checks, limits
from ...checks import InputError, quoted
from ...core.explanation import Explanation
from ...core.terms import mean, step, total
from ...reading.runs.table import credit_of
from .explain import make_story, outline
from .formula import COMBINATIONS, Grouped, accuracy, by_subject, gathered, group_accuracy


def _verdicts(verdicts: Iterable[object]) -> list[bool]:
    listed = checks.listed(verdicts, "verdicts")
    credits = [credit_of(str(verdict)) for verdict in listed]
    if not credits:
        raise InputError("There are no verdicts. Give one for each answer.")
    for row, credit in enumerate(credits):
        if credit not in (0, 1):
            raise InputError(
                f"The verdict on answer {row + 1:,} is {quoted(listed[row])}. Accuracy by group "
                "needs each answer to be right or wrong."
            )
    return list(map(bool, credits))


def _names(names: object, kind: str, answers: int) -> list[str]:
    """Return the names as texts. Spellings such as "Map" and "map." become the first of them."""
    listed = checks.listed(names, f"The list of {kind} names")
    checks.same_length(answers, "verdicts", len(listed), f"{kind} names")
    texts = ["" if x is None or checks.is_missing(x) else str(x).strip() for x in listed]
    if "" in texts:
        raise InputError(f"Answer {texts.index('') + 1:,} has no {kind}. Give every answer one.")
    spellings: dict[str, str] = {}
    first = {
        text: spellings.setdefault(unicodedata.normalize("NFKC", text).casefold().rstrip("."), text)
        for text in dict.fromkeys(texts)
    }
    return [first[text] for text in texts]


def grouped_accuracy(
    verdicts: Iterable[object],
    groups: Iterable[object] | Mapping[str, Iterable[object]],
    *,
    subjects: Iterable[object] | None = None,
    combine: str = "groups",
) -> Explanation[Grouped]:
    """Return the `accuracy` of the answers, and the `group_accuracy` of the groups that they form.

    A group counts only if all its answers are right. `groups` names each answer's group, or is a
    dict of such lists, whose second gives `group_accuracy_2`. With `combine="mean"`,
    `mean_accuracy` is the mean of all the accuracies. With "sum", `points` adds up each subject's
    two percentages.

    >>> e = grouped_accuracy([1, 1, 1, 0], ["cat", "cat", "dog", "dog"])
    >>> float(e["accuracy"]), float(e["group_accuracy"])
    (0.75, 0.5)
    """
    combine, marks = checks.option(combine, "combine", COMBINATIONS), _verdicts(verdicts)
    lists = groups if isinstance(groups, Mapping) else {"group": groups}
    if not lists:
        raise InputError("There are no groups. Name the group of each answer.")
    checks.at_most(len(lists), limits.GROUPINGS, "The run", "kinds of group")
    names = {str(kind): _names(its, str(kind), len(marks)) for kind, its in lists.items()}
    first = next(iter(names.values()))
    found = {kind: gathered(marks, its) for kind, its in names.items()}
    accuracies = {kind: group_accuracy(its, kind) for kind, its in found.items()}
    results = {"accuracy": accuracy(marks)}
    for number, result in enumerate(accuracies.values(), 1):
        results["group_accuracy" if number == 1 else f"group_accuracy_{number}"] = result
    inputs: dict[str, object] = {
        "verdicts": list(map(int, marks)),
        "groups": names if isinstance(groups, Mapping) else first,
    }
    lead, parts = "group_accuracy", {}
    if combine == "mean":
        lead = "mean_accuracy"
        results[lead] = step("Mean of the accuracies", mean(list(results.values())), "Mean")
    elif combine == "sum":
        topics = ["all"] * len(marks)
        if subjects is not None:
            inputs["subjects"] = topics = _names(subjects, "subject", len(marks))
        checks.at_most(len(set(topics)), limits.CLASSES, "The run", "subjects")
        lead, parts = "points", by_subject(marks, first, topics)
        results[lead] = step(
            "Total points", total([x.points for x in parts.values()], "Points"), "Total"
        )
    return Explanation(
        metric="grouped_accuracy",
        title="Accuracy by group",
        inputs=inputs,
        settings={"combine": combine},
        results=results,
        headline=list(dict.fromkeys([lead, *results]))[:4],
        detail=Grouped(found, accuracies, parts),
        make_story=make_story,
        make_outline=outline,
    )
