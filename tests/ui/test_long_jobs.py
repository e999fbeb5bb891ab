"""Which work waits for its button, on a machine so slow that all work passes for heavy."""

import pytest

from metrics.core import progress
from tests.support import VIEWS, html_of, run_page
from ui import heavy
from ui.course import course

LESSONS = [(x.page, {"lesson": x.name}) for x in course() if x.inputs.get("source") != "model"]
SAMPLES = [(page, query) for page, query in VIEWS if query.keys() <= {"source"}]


@pytest.fixture(autouse=True)
def slow_machine(monkeypatch):
    monkeypatch.setattr(heavy, "LIGHT_SECONDS", -1)
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_REPORTS", -1)


def waits(app):
    return "Work it out" in [button.label for button in app.button]


@pytest.mark.parametrize("page, query", SAMPLES + LESSONS, ids=str)
def test_a_sample_or_a_lesson_never_waits(page, query):
    assert not waits(run_page(page, **query))


@pytest.mark.parametrize(
    "page, query",
    [
        ("difference", {"source": "texts", "resamples": 2_000}),
        ("difference", {"source": "texts", "resamples": 2_000, "title": "A lesson in a link"}),
        ("compare", {"lesson": "opposite-wins", "candidate3": "the drug is safe " * 40}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_whatever_a_link_changes_waits_for_a_click(page, query):
    app = run_page(page, **query)
    assert waits(app)
    assert 'class="answer' not in html_of(app)
    next(button for button in app.button if button.label == "Work it out").click().run()
    assert 'class="answer' in html_of(app)
