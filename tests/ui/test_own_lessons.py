"""Lessons that a link spells out."""

import re
from html import unescape
from urllib.parse import urlencode

from tests.support import html_of, run_page
from ui.course import Lesson, lesson_file, read_lesson
from ui.plans import read_plan

WORDS = {"title": "Spam, again", "question": "Is <i>9/10</i> enough?", "takeaway": "Hardly."}
LESSON = {**WORDS, "tp": "90", "fp": "10"}


def address(app):
    return {
        key: value if isinstance(value, str) else value[0]
        for key, value in app.query_params.items()
    }


def test_the_text_stays_text_and_is_marked_as_the_links():
    html = html_of(run_page("counts", **LESSON))
    assert "Is &lt;i&gt;9/10&lt;/i&gt; enough?" in html and "written by the link’s author" in html
    assert "90/100" in html and "Before your changes" not in html


def test_an_edited_lesson_remembers_its_own_input_through_a_reload():
    app = run_page("counts", **LESSON)
    app.text_input("counts-tp").set_value("1").run()
    assert address(app)["lesson_inputs"] == "tp=90"
    html = html_of(run_page("counts", **address(app)))
    assert "1/11" in html and "Before your changes" in html


def test_a_page_with_a_question_of_its_own_keeps_it():
    app = run_page("choices", question="Which?", title="Mine", lesson_question="Why B?")
    assert app.text_area("choices-question").value == "Which?"
    assert re.search(r'class="asks">.*Why B\?', html_of(app))
    assert "link’s author" not in html_of(run_page("choices", question="Which?"))


def test_a_plan_takes_the_link_among_our_lessons():
    plan = f"medical-test,https://example.org/class/counts?{urlencode(LESSON)}&present=true,bleu:7"
    entries, unknown = read_plan(plan)
    assert ([entry.page for entry in entries], unknown) == (["counts", "counts", "bleu"], [])
    app = run_page("counts", lesson="medical-test", plan=plan)
    next(button for button in app.button if button.label.startswith("Next")).click().run()
    assert "Lesson 2 of 3, written by the link’s author" in html_of(app)
    assert "90/100" in html_of(app)
    assert read_plan("counts?tp=1,nowhere?title=x")[1] == ["counts?tp=1", "nowhere?title=x"]


def test_a_lesson_is_added_to_a_plan():
    drafts = {f"draft_{key}": text for key, text in WORDS.items()}
    app = run_page("counts", ["lesson"], tp=7, plan="clipping", **drafts)
    app.button("add-to-plan").click().run()
    [_, added], _ = read_plan(address(app)["plan"])
    assert added.query.items() >= {**WORDS, "tp": "7"}.items()
    assert "Spam, again" in unescape(html_of(app))


def test_the_saved_file_is_read_as_the_same_lesson(tmp_path):
    inputs = {"candidate": 'say "hi"\\\n\x7f[inputs]', "reference": ""}
    lesson = Lesson("mine", "bleu", *WORDS.values(), inputs)
    (tmp_path / "900-mine.toml").write_bytes(lesson_file(lesson))
    assert read_lesson(tmp_path / "900-mine.toml") == lesson
