"""Lessons: a TOML file each in assets/lessons/, in the order of their names, or one in a link."""

import logging
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path

import tomli_w

from metrics.assets import ASSETS
from metrics.core.explanation import spell

from .catalog import catalog
from .tasks import Condition, read_conditions

FOLDER = ASSETS / "lessons"
WORDS = "title", "question", "takeaway"


@dataclass(frozen=True)
class Lesson:
    name: str
    page: str
    title: str
    question: str
    takeaway: str
    inputs: dict[str, str]
    task: str = ""
    # The task is done when all of these hold, and the fields that it `keeps` are unchanged.
    done: tuple[Condition, ...] = ()
    keeps: tuple[str, ...] = ()
    solution: dict[str, str] = field(default_factory=dict)
    # Anyone can write a link, so such a lesson's text and inputs are a visitor's.
    is_from_link: bool = False


def _spelled(values: dict[str, object]) -> dict[str, str]:
    return {key: spell(value).strip("\n") for key, value in values.items()}


def read_lesson(path: Path) -> Lesson:
    """Read a lesson from its TOML file, or raise ValueError if the file is invalid.

    The lesson's name is the file's name without its leading number, so that links still work after
    the lessons are reordered.
    """
    # Reading a named pipe would never end.
    if not path.is_file():
        raise ValueError("it is not a file, or is a link to one that is gone")
    data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    for key in "page", *WORDS:
        if not isinstance(data.get(key), str):
            raise ValueError(f'it needs a line such as {key} = "…"')
    if data["page"] not in catalog():
        raise ValueError(f"page must be one of {', '.join(catalog())}")
    if not isinstance(inputs := data.get("inputs", {}), dict):
        raise ValueError("inputs must be a table: [inputs]")
    if not isinstance(keeps := data.get("keeps", []), list):
        raise ValueError('keeps must be a list such as ["reference"]')
    solution = data.get("solution")
    return Lesson(
        name=path.stem.partition("-")[2] if path.stem[:1].isdecimal() else path.stem,
        page=data["page"],
        title=data["title"],
        question=data["question"],
        takeaway=" ".join(data["takeaway"].split()),
        inputs=_spelled(inputs),
        task=str(data.get("task", "")),
        done=read_conditions(data.get("done", [])),
        keeps=tuple(map(str, keeps)),
        solution=_spelled(solution) if isinstance(solution, dict) else {},
    )


def lesson_file(lesson: Lesson) -> bytes:
    """Return the TOML file that `read_lesson` reads as this lesson. It has no task."""
    words = {key: getattr(lesson, key) for key in ("page", *WORDS)}
    return tomli_w.dumps({**words, "inputs": lesson.inputs}).encode(errors="replace")


def word_keys(fields: Collection[str]) -> list[str]:
    """Return the link keys of a lesson's WORDS. A page may have a field "question" of its own."""
    return [f"lesson_{key}" if key in fields else key for key in WORDS]


def name_in_link(page: str, query: Mapping[str, str]) -> str:
    """Return the name of the lesson that a link spells out, which finds it in a plan."""
    words = [query.get(f"lesson_{key}") or query.get(key, "") for key in WORDS]
    return "link-" + sha256(repr([page, *words]).encode(errors="replace")).hexdigest()[:12]


@cache
def course() -> list[Lesson]:
    lessons = []
    for path in sorted(FOLDER.glob("*.toml")):
        try:
            lessons.append(read_lesson(path))
        except (OSError, ValueError, RecursionError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            logging.getLogger(__name__).error("Lesson %s is left out: %s", path.name, reason)
    return lessons


def lessons_of(page: str) -> dict[str, Lesson]:
    return {lesson.name: lesson for lesson in course() if lesson.page == page}
