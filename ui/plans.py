"""Plans: lists of lessons and exercises, which the Next button and a presentation remote follow."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from urllib.parse import parse_qsl

from metrics import practice
from metrics.assets import asset
from metrics.checks import quoted
from metrics.core.values import joined

from .catalog import catalog
from .course import WORDS, course, name_in_link

# Keys of a link that say how its page is viewed, which is for the plan to decide.
_NO_LESSON = "plan", "present", "view", "embed", "embed_options"


class Entry(NamedTuple):
    """A lesson or an exercise in a plan.

    `name` is the lesson's name or, for an exercise, topic:number or topic:number:level. A
    lesson in a link is written into a plan as that link.
    """

    name: str
    page: str
    query: dict[str, str]


@cache
def every_lesson() -> dict[str, Entry]:
    return {x.name: Entry(x.name, x.page, {"lesson": x.name}) for x in course()}


def exercise_name(topic: str, number: str, level: str) -> str:
    return f"{topic}:{number}" if level == "1" else f"{topic}:{number}:{level}"


def _linked(link: str) -> Entry | None:
    """Return the entry for a link that spells out a lesson, or None for any other link."""
    address, _, keys = link.partition("?")
    page = address.rpartition("/")[2]
    query = {
        k: v for k, v in parse_qsl(keys, keep_blank_values=True) if k.lower() not in _NO_LESSON
    }
    has_words = any(query.get(key) or query.get(f"lesson_{key}") for key in WORDS)
    return (
        Entry(name_in_link(page, query), page, query) if has_words and page in catalog() else None
    )


def _entry(name: str) -> Entry | None:
    if "?" in name:
        return _linked(name)
    name = name.lower()
    if not (parts := re.fullmatch(r"(\w+):([1-9][0-9]{0,3})(?::([12]))?", name)):
        return every_lesson().get(name)
    topic, number, level = parts.groups("1")
    query = {"practice": "true", "exercise": number, "level": level}
    return (
        Entry(exercise_name(topic, number, level), topic, query)
        if topic in practice.TOPICS
        else None
    )


def _plan(names: Iterable[str]) -> list[Entry]:
    """Return the entries with these names. Entries are found by name, so repeats are dropped."""
    return list({entry.name: entry for entry in map(_entry, names) if entry}.values())


def read_plan(written: str) -> tuple[list[Entry], list[str]]:
    """Parse a plan, and return its entries and the names that were not recognised."""
    names = written.replace(",", " ").split()
    return _plan(names), [name for name in names if not _entry(name)]


@cache
def core_path() -> list[Entry]:
    return _plan(tomllib.loads(asset("course.toml"))["core"])


@cache
def lecture() -> list[Entry]:
    return _plan(tomllib.loads(asset("course.toml"))["lecture"])


def exercises_around(name: str) -> list[Entry]:
    """Return an exercise with the ones numbered before and after it, or [] for a lesson."""
    if not (entry := _entry(name)) or "exercise" not in entry.query:
        return []
    number, level = int(entry.query["exercise"]), entry.query["level"]
    return _plan(exercise_name(entry.page, str(number + by), level) for by in (-1, 0, 1))


def place_in(plan: list[Entry], name: str) -> int | None:
    return next((place for place, entry in enumerate(plan) if entry.name == name), None)


def plan_faults(written: str) -> list[str]:
    unknown = [quoted(name) for name in read_plan(written)[1]]
    return [f"The plan leaves out {joined(unknown)}: there is no such lesson."] if unknown else []
