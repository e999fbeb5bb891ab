"""One pass through the main job in Firefox."""

import pytest

from tests import programs
from tests.browser import firefox
from tests.programs import skip_unless_ci

pytestmark = pytest.mark.integration

TP = ".st-key-counts-tp input"
DIAL = "svg:has(.dial_x_marks)"


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    if not (program := programs.firefox()):
        skip_unless_ci("the Firefox tests need Firefox (sudo apt install firefox-esr)")
    with firefox.launch(program, tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture
def tab(window):
    window.errors.clear()
    yield window
    assert window.errors == []


def test_a_lesson_is_edited_shared_and_come_back_to(tab, site):
    tab.goto(f"{site}/counts?lesson=medical-test")
    tab.expect(".lesson", "Lesson 1 of")
    tab.retype(TP, "777")
    tab.expect(".answer", "777 are actually")
    tab.wait_for("location.search.includes('tp=777')")
    tab.click(".share button")
    tab.expect(".share", "Copied")
    link = tab.evaluate("navigator.clipboard.readText()")

    tab.click("button, a", "Next lesson")
    tab.expect(".lesson", "Lesson 2 of")
    tab.evaluate("history.back()")
    tab.expect(".lesson", "Lesson 1 of")
    tab.expect(TP, "777", "value")

    tab.goto("about:blank")
    tab.goto(link)
    tab.expect(".answer", "777 are actually")


def test_a_text_is_scored_as_it_is_typed(tab, site):
    tab.goto(f"{site}/rouge")
    tab.retype(".st-key-rouge-candidate textarea", "the cat & 猫")
    tab.expect(".answer", "2 of 3")


def test_an_upload_is_scored(tab, site, tmp_path):
    (tmp_path / "labels.csv").write_text("actual,predicted\ncat,cat\ncat,dog\ndog,dog\ndog,dog\n")
    tab.goto(f"{site}/classes?source=labels")
    tab.expect(".answer", "Macro F1")
    tab.upload(tmp_path / "labels.csv")
    tab.expect(".answer", "3 of 4")


def test_the_threshold_is_dragged(tab, site):
    # Actual positives score 0.95, 0.8, 0.7 and 0.5; the others 0.9, 0.6, 0.4, 0.3, 0.2 and 0.1.
    tab.goto(f"{site}/thresholds?source=own")
    tab.point(DIAL)
    tab.press()
    tab.point(DIAL, across=0.75)
    corners = "[...document.querySelectorAll('[class*=count_]')].map((b) => b.textContent[0])"
    tab.wait_for(corners, lambda counts: counts == ["2", "2", "5", "1"])
    assert "at=0.7" not in tab.evaluate("location.search")
    tab.release()
    tab.expect(".answer .reading", " 3 ")
    tab.wait_for("location.search.includes('at=0.7')")
