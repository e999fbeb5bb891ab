"""Every number that a lesson states is either one of its inputs or recomputed on its page."""

import re
import tomllib
from decimal import Decimal
from fractions import Fraction

import pytest

from metrics.working.explanation import spell
from tests.support import html_of, real_weights, run_page
from ui.catalog import catalog
from ui.course import FOLDER, course, read_lesson
from ui.page import Page

# Digits inside a name, such as F1 or BLEU-4, are no claim.
NUMBER = re.compile(r"(?<![\w.,/-])\d+(?:[,./]\d+)*(?:e-\d+)?%?|∞")


def agrees(says, result):
    if says == "undefined" or not result.defined:
        return says == "undefined" and not result.defined
    if says == "∞":
        return float(result) == float("inf")
    if "/" in says or says in {"0", "1"}:
        return result.value == Fraction(says)
    stated = Decimal(says.rstrip("%").replace(",", "")).scaleb(-2 * says.endswith("%"))
    return abs(float(result) - float(stated)) <= 0.5 * 10.0 ** stated.as_tuple().exponent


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
    shown = []
    monkeypatch.setattr(Page, "result", lambda page, e, details=None: shown.append(e))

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


def test_home_leads_to_lessons_that_exist():
    lessons = {(lesson.page, lesson.name) for lesson in course()}
    assert len(lessons) == len(list(FOLDER.glob("*.toml")))
    assert {(page.name, page.lesson) for page in catalog().values() if page.lesson} <= lessons
