"""Numbered exercises, small enough for paper. The same number always gives the same one."""

from collections.abc import Callable, Hashable, Iterator
from itertools import islice

from . import checks
from .checks import Numeric
from .core.exercise import Exercise, StableRandom, Worksheet
from .core.explanation import Explanation, Stage, Story
from .core.terms import Step, walk
from .diagnosis.marking import mark
from .registry import RECORDS

__all__ = ["LAST", "TOPICS", "exercise", "levels", "mark", "sheet"]

LAST = 9_999
MOST_ON_A_SHEET = 50
_FURTHEST_SKIP = 25
TOPICS = [name for name, metric in RECORDS.items() if metric.practice.levels]


def levels(topic: str) -> list[Callable[[StableRandom], Exercise]]:
    """Return the function that makes the topic's exercises at each level, level 1 first."""
    return list(RECORDS[checks.option(topic, "The topic", TOPICS)].practice.levels)


def exercise(topic: str, number: Numeric, *, level: Numeric = 1) -> Exercise:
    makers = levels(topic)
    chosen = checks.whole(level, "The level", 1, len(makers))
    seed = f"{topic} {checks.whole(number, 'The exercise number', 1, LAST)}"
    made = makers[chosen - 1](StableRandom(seed if chosen == 1 else f"{seed} level {chosen}"))
    return made._replace(question=f"Work out: {made.question}.")


def _working(result: Step) -> list[Step]:
    """Return the steps that lead to a result.

    An overruled step is left out, because it is shown with the step that overrules it.
    """
    steps = dict.fromkeys(x for x in walk(result) if isinstance(x, Step))
    overruled = {x.replaces for x in steps}
    return [x for x in steps if x not in overruled]


def _numbers(task: Exercise) -> Hashable:
    """Return an exercise's result key and numbers, which identify it whatever its wording."""
    terms = (term for result in task.explanation.results.values() for term in walk(result))
    return task.result, tuple(term.value for term in terms)


def _different(topic: str, start: int, level: Numeric) -> Iterator[tuple[int, Exercise]]:
    """Yield the exercises from `start` on, with their numbers, and skip any repeated problem.

    A topic may have only a few different problems. If none of the next _FURTHEST_SKIP exercises is
    new, the earlier problems may appear again.
    """
    seen: set[Hashable] = set()
    while start <= LAST:
        near = range(start, min(start + _FURTHEST_SKIP, LAST + 1))
        tasks = ((number, exercise(topic, number, level=level)) for number in near)
        if found := next((x for x in tasks if _numbers(x[1]) not in seen), None):
            yield found
            seen.add(_numbers(found[1]))
            start = found[0] + 1
        else:
            seen.clear()


def sheet(
    topic: str, first: Numeric = 1, count: Numeric = 5, key: bool = False, *, level: Numeric = 1
) -> Explanation[Worksheet]:
    """Return a sheet of exercises or, with `key`, their answers and working.

    An exercise that repeats an earlier one is skipped.
    """
    start = checks.whole(first, "The exercise number", 1, LAST)
    wanted = checks.whole(count, "The number of exercises", 1, MOST_ON_A_SHEET)
    tasks, stages = dict(islice(_different(topic, start, level), wanted)), []
    for number, (question, given, e, result) in tasks.items():
        working = []
        if key:
            question += f" Answer: {e[result].in_full}."
            working = _working(e[result])
        stages.append(Stage(f"Exercise {number}", question, working, [given]))
    rubric = "Name: ____________. Give each answer as a fraction, or to three digits."
    says = "Each answer, with its working." if key else rubric
    if len(tasks) <= max(tasks) - start:
        says += " Exercises that repeat an earlier one are left out."
    story = Story(says, stages)
    title = f"{'Answer key' if key else 'Exercises'}: {RECORDS[topic].title}"
    settings: dict[str, object] = {"topic": topic}
    if (chosen := checks.whole(level, "The level")) > 1:
        title, settings["level"] = f"{title}, level {chosen}", chosen
    return Explanation("practice", title, {}, settings, {}, (), Worksheet(key), lambda _: story)
