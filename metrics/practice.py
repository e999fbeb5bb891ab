"""Numbered exercises, small enough for paper. The same number always gives the same one."""

from collections.abc import Callable

from . import checks
from .checks import Numeric
from .diagnosis.marking import mark
from .lookup import RECORDS
from .working.exercise import Exercise, StableRandom
from .working.explanation import Explanation, Stage, Story
from .working.sheet import Sheet
from .working.terms import Step, walk

__all__ = ["LAST", "TOPICS", "exercise", "levels", "mark", "sheet"]

LAST = 9_999
MOST_ON_A_SHEET = 50
TOPICS = {name: metric.exercise for name, metric in RECORDS.items() if metric.exercise}


def levels(topic: str) -> list[Callable[[StableRandom], Exercise]]:
    """What makes the topic's exercises at level 1, and at level 2 if it has one."""
    metric = RECORDS[checks.option(topic, "The topic", TOPICS)]
    return [make for make in (metric.exercise, metric.harder) if make]


def exercise(topic: str, number: Numeric, *, level: Numeric = 1) -> Exercise:
    makers = levels(topic)
    chosen = checks.whole(level, "The level", 1, len(makers))
    seed = f"{topic} {checks.whole(number, 'The exercise number', 1, LAST)}"
    made = makers[chosen - 1](StableRandom(seed if chosen == 1 else f"{seed} level {chosen}"))
    return made._replace(question=f"Work out: {made.question}.")


def _working(result: Step) -> list[Step]:
    """A step that was overruled is left out: the one that overrules it brings it along."""
    steps = dict.fromkeys(x for x in walk(result) if isinstance(x, Step))
    overruled = {x.replaces for x in steps}
    return [x for x in steps if x not in overruled]


def sheet(
    topic: str, first: Numeric = 1, count: Numeric = 5, key: bool = False, *, level: Numeric = 1
) -> Explanation[Sheet]:
    """A question sheet or, with `key`, its answers and their working."""
    start = checks.whole(first, "The exercise number", 1, LAST)
    stop = min(start + checks.whole(count, "The number of exercises", 1, MOST_ON_A_SHEET), LAST + 1)
    stages = []
    for number in range(start, stop):
        question, given, e, result = exercise(topic, number, level=level)
        working = []
        if key:
            question += f" Answer: {e[result].in_full}."
            working = _working(e[result])
        stages.append(Stage(f"Exercise {number}", question, working, [given]))
    rubric = "Name: ____________. Give each answer as a fraction, or to three digits."
    story = Story("Each answer, with its working." if key else rubric, stages)
    title = f"{'Answer key' if key else 'Exercises'}: {RECORDS[topic].title}"
    settings: dict[str, object] = {"topic": topic}
    if (chosen := checks.whole(level, "The level")) > 1:
        title, settings["level"] = f"{title}, level {chosen}", chosen
    return Explanation("practice", title, {}, settings, {}, (), Sheet(key), lambda _: story)
