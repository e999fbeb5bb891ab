"""Lessons: one TOML file each in assets/lessons/, in the order of their file names."""

import logging
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from metrics.assets import ASSETS
from metrics.core.explanation import spell

from .catalog import catalog
from .tasks import Condition, read_conditions

FOLDER = ASSETS / "lessons"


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
    for key in "page", "title", "question", "takeaway":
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
