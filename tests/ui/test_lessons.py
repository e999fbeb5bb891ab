"""Every number that a lesson states is either one of its inputs or recomputed on its page."""

import re
import tomllib
from decimal import Decimal
from fractions import Fraction
from urllib.parse import parse_qsl

import pytest
from markupsafe import escape

from metrics.assets import asset
from metrics.core.explanation import spell
from tests.support import ROOT, html_of, real_weights, run_page
from ui.catalog import catalog
from ui.course import FOLDER, course, read_lesson
from ui.page import Page
from ui.plans import core_path, lecture, read_plan

# Digits inside a name, such as F1, BLEU-4 or 4-gram, are no claim.
NUMBER = re.compile(r"(?<![\w.,/-])(?!\d-gram)\d+(?:[,./]\d+)*(?:e-\d+)?%?|∞")


def agrees(says, result):
    if says == "undefined" or not result.defined:
        return says == "undefined" and not result.defined
    if says == "∞":
        return float(result) == float("inf")
    if "/" in says and result.counts and result.symbol.base != "F1":
        return says == "{:,}/{:,}".format(*result.counts)
    if "/" in says or says in {"0", "1"}:
        return result.value == pytest.approx(Fraction(says), abs=1e-12)
    stated = Decimal(says.rstrip("%").replace(",", "")).scaleb(-2 * says.endswith("%"))
    # The margin lets an exact half, such as 37.5%, be rounded.
    return abs(float(result) - float(stated)) <= 0.5 * 10.0 ** stated.as_tuple().exponent + 1e-15


def lesson_files():
    for path in sorted(FOLDER.glob("*.toml")):
        needs_model = read_lesson(path).inputs.get("source") == "model"
        yield pytest.param(path, id=path.stem, marks=[pytest.mark.model] if needs_model else [])


@pytest.mark.parametrize("path", list(lesson_files()))
def test_a_lesson_states_only_true_numbers(path, monkeypatch):
    lesson = read_lesson(path)
    claims = tomllib.loads(path.read_text(encoding="utf-8")).get("claims", [])
    if lesson.inputs.get("source") == "model":
        real_weights()
    shown, draw = [], Page.result

    def spy(page, e, *args, **options):
        shown.append(e)
        draw(page, e, *args, **options)

    monkeypatch.setattr(Page, "result", spy)
    # On a slow machine, a real model's work on a changed text would wait for a button.
    monkeypatch.setattr("ui.heavy.LIGHT_SECONDS", float("inf"))

    html = html_of(run_page(lesson.page, lesson=lesson.name))
    assert 'class="problem"' not in html
    assert "it was ignored" not in html
    as_given = shown[-1]
    for claim in claims:
        if "with" in claim:
            shown.clear()
            run_page(
                lesson.page, lesson=lesson.name, **{k: spell(v) for k, v in claim["with"].items()}
            )
        result = (shown[-1] if "with" in claim else as_given)[claim["result"]]
        assert agrees(claim["says"], result), (claim, result)

    inputs = [*lesson.inputs.values(), *(v for c in claims for v in c.get("with", {}).values())]
    known = {claim["says"] for claim in claims} | set(NUMBER.findall(" ".join(map(str, inputs))))
    assert set(NUMBER.findall(f"{lesson.question} {lesson.takeaway}")) <= known


@pytest.mark.parametrize("path", list(lesson_files()))
def test_a_lesson_notices_when_its_task_is_done(path):
    lesson = read_lesson(path)
    solution = tomllib.loads(path.read_text(encoding="utf-8"))["solution"]
    if lesson.inputs.get("source") == "model":
        real_weights()
    before = html_of(run_page(lesson.page, lesson=lesson.name))
    assert 'class="task"' in before
    solved = {key: spell(value) for key, value in solution.items()}
    after = html_of(run_page(lesson.page, lesson=lesson.name, **solved))
    assert 'class="task done"' in after
    assert escape(lesson.question) in after


def test_the_core_path_and_the_lecture_name_only_what_exists():
    written = tomllib.loads(asset("course.toml"))
    assert [entry.name for entry in core_path()] == written["core"]
    assert [entry.name for entry in lecture()] == written["lecture"]


def test_the_lecture_is_the_one_in_the_manual():
    manual = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    table = manual[manual.index("| Minutes") :].partition("\n\n")[0]
    links = [
        (page, dict(parse_qsl(query))) for page, query in re.findall(r"8501/(\w+)\?(.*?)\)", table)
    ]
    assert links == [(entry.page, entry.query | {"present": "true"}) for entry in lecture()]


def test_a_plan_takes_lessons_and_exercises_and_names_the_rest():
    entries, unknown = read_plan("Clipping, bleu:11:2,nonsense,clipping,counts:0,thresholds:1")
    assert [entry.query for entry in entries] == [
        {"lesson": "clipping"},
        {"practice": "true", "exercise": "11", "level": "2"},
    ]
    assert unknown == ["nonsense", "counts:0", "thresholds:1"]


def test_home_leads_to_lessons_that_exist():
    lessons = {(lesson.page, lesson.name) for lesson in course()}
    assert len(lessons) == len(list(FOLDER.glob("*.toml")))
    assert {(page.name, page.lesson) for page in catalog().values() if page.lesson} <= lessons
