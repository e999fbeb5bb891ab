"""Whose data a page holds, and when a lesson's task counts as done."""

import re

import pytest

from tests.support import html_of, run_page
from ui.state.fields import Data
from ui.state.origin import is_edit_of
from ui.tasks import read_conditions

SENTENCE = "the cat sat on the mat"
TABLE = "actual,predicted\ncat,cat\ndog,cat\nelk,elk"


@pytest.mark.parametrize(
    ("original", "parts", "text", "is_edit"),
    [
        (SENTENCE, "words", "The cat sat on a mat.", True),
        (SENTENCE, "words", "the rain in the hills", False),
        (SENTENCE, "words", SENTENCE + " and other words" * 10, False),
        (TABLE, "rows", TABLE.replace(",", "\t"), True),
        (TABLE, "rows", TABLE.replace("dog,cat", "dog,dog"), True),
        (TABLE, "rows", "actual,predicted\nyak,yak\nant,cat", False),
    ],
)
def test_an_edit_is_told_from_other_data(original, parts, text, is_edit):
    assert is_edit_of(original, text, Data(parts=parts)) is is_edit


def test_a_task_is_not_done_by_changing_a_field_that_the_lesson_keeps():
    reference = "The the the the cat is on the mat."
    html = html_of(run_page("bleu", lesson="clipping", reference=reference))
    assert 'class="task"' in html
    assert re.search('class="task"(?:(?!</p>).)*<i>[^<]*again', html)


def test_a_link_with_other_texts_has_no_lesson():
    texts = {"candidate": "dogs bark", "reference": "dogs bark loudly", "reference2": ""}
    html = html_of(run_page("bleu", lesson="clipping", **texts))
    assert 'class="task' not in html
    assert re.search(r'class="lesson idle"[^>]*>[^<]*\blink\b', html)


@pytest.mark.parametrize(("tags", "holds"), [("O  B-ORG\nI-ORG", True), ("B-ORG O I-ORG", False)])
def test_a_condition_can_ask_for_a_part_of_a_field(tags, holds):
    [condition] = read_conditions(["tags contains B-ORG I-ORG"])
    assert condition.holds({}, {"tags": tags}) is holds
