import pytest

from metrics import practice
from metrics.render import FORMATS


@pytest.mark.parametrize("topic", practice.TOPICS)
def test_exercises_vary_and_accept_their_own_answer(topic):
    tasks = [practice.exercise(topic, number) for number in range(1, 41)]
    assert len({repr(task.given) for task in tasks}) > 35
    for task in tasks:
        value = float(task.explanation[task.result])
        assert value > 0
        assert practice.mark(f"{value:#.3g}", task).kind == "right"


@pytest.mark.parametrize("topic", practice.TOPICS)
def test_the_sheet_has_no_answers_and_the_key_has(topic):
    for _, render, *_ in FORMATS.values():
        questions, key = (render(practice.sheet(topic, 3, 2, key=key)) for key in (False, True))
        assert "Exercise 4" in questions
        assert (questions.count("Answer:"), key.count("Answer:")) == (0, 2)


def test_a_number_keeps_its_exercise():
    """Homework is set by number, so this must hold in every process and every release."""
    task = practice.exercise("counts", "1")
    assert (task.result, task.explanation.detail.counts) == (
        "f1",
        {"tp": 16, "fn": 6, "fp": 5, "tn": 34},
    )
