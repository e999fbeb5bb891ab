import re
from html import unescape
from unittest import mock
from urllib.parse import parse_qsl

import pytest
from streamlit.testing.v1 import AppTest

from metrics.diagnosis.trials import Trials, arguments_of
from metrics.registry import RECORDS, record_of
from tests.support import ROOT, VIEWS, html_of, run_page
from ui.catalog import catalog
from ui.page import Page


def answer(app):
    return re.search(r'<div class="answer".*', html_of(app))[0]


def copied_link(app):
    query = unescape(re.search(r'data-query="([^"]*)"', html_of(app))[1])
    return dict(parse_qsl(query, keep_blank_values=True))


def test_home_asks_a_question_for_each_page():
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run()
    assert "See how a score is made" in html_of(app)
    assert all(page.question in unescape(html_of(app)) for page in catalog().values())


@pytest.mark.parametrize(("page", "query"), VIEWS)
def test_a_page_opens_working_with_its_expanders(page, query):
    closed = run_page(page, **query)
    expanders = re.findall(rf"{page}-expander-([\w-]+)", str(closed.session_state))
    assert "export" in expanders
    html = html_of(run_page(page, expanders, **query, why="0.123"))
    assert all(
        part in html
        for part in ('class="tile', 'class="reading"', 'class="formula"', 'class="verdict')
    )
    assert 'class="problem"' not in html


@pytest.mark.parametrize(("page", "query"), VIEWS)
def test_a_copied_link_gives_the_same_answer(page, query):
    app = run_page(page, **query)
    again = run_page(page, **copied_link(app))
    assert answer(again) == answer(app)
    assert not re.search("The link sets|it was ignored", html_of(again))


def test_every_setting_of_every_metric_is_a_key_in_some_pages_link():
    keys = [
        run_page(page).session_state["history"].latest[page].values.keys() for page in catalog()
    ]
    for metric in RECORDS.values():
        names = {setting.name for setting in metric.settings}
        assert any(names <= page for page in keys), metric.name


def test_a_closed_expander_names_the_conventions_in_force():
    html = html_of(run_page("bleu", max_order=2, preset="nltk", smoothing="exp"))
    assert re.search(r"In use[^<]*BLEU-2[^<]*nltk[^<]*Smoothing[^<,]* exp\.", html)
    assert re.search("order”[^<]* 1 0 [^<]*textbook", html_of(run_page("bleu", weights="1 0")))
    html = html_of(run_page("corpus", metric="wer"))
    assert re.search(r"In use[^<,]*case as typed[^<,]*punctuation as typed\.", html)


@pytest.mark.parametrize(
    ("candidate", "reference", "says"),
    [
        (
            "one too\n",
            "one two\nfive six",
            "Divided by 4 reference words, that gives a word error rate of 0.7500",
        ),
        ("one too\n\n", "one two", r"edit distance is 1 .*Divided by 2 reference words"),
        ("one too", "one two\nfive six", r"reference\D*2 lines\D*candidate\D*1\b"),
    ],
)
def test_typed_lines_pair_up_as_a_test_set(candidate, reference, says):
    html = html_of(run_page("wer", test_set="true", candidate=candidate, reference=reference))
    assert re.search(says, html)


def test_a_test_set_can_be_cut_down_to_its_first_references():
    query = {"metric": "wer", "source": "table", "table": "candidate,ref1,ref2\na b,a c,a b"}
    assert re.search(r"2 references[^<]*\bone\b", html_of(run_page("corpus", **query)))
    cut_down = answer(run_page("corpus", **query, first_reference="true"))
    assert re.search(r"edit distance is 1 .*Divided by 2 reference words", cut_down)


def test_a_line_break_separates_words_unless_the_link_says_otherwise():
    texts = {"candidate": "slow train", "reference": "slow\ntrain"}
    assert "<small>0/2" in answer(run_page("wer", **texts))
    assert "counts as one word" in html_of(run_page("wer", any_whitespace="false", **texts))


def test_a_copied_link_spells_out_the_defaults():
    link = copied_link(run_page("bleu", max_order=2))
    assert (link["max_order"], link["preset"], link["tokenizer"]) == ("2", "textbook", "words")
    assert link["candidate"].startswith("The night train")


def test_bleu_opens_on_a_clipped_word_and_a_penalty():
    app = run_page("bleu")
    assert "word clipped" in html_of(app)
    assert 'class="task"' in html_of(app)
    assert "<b>0.9048</b>" in answer(app)  # exp(1 − 11/10)
    assert "0.6924" in answer(app)  # exp(1 − 11/10) × (9/10 × 8/9 × 6/8 × 4/7)^(1/4)


@pytest.mark.parametrize(
    ("page", "name", "typed", "cause"),
    [
        ("counts", "tp", "-3", "cannot be negative"),
        ("counts", "fn", "2.5", "whole number"),
        ("counts", "tn", "1e15", "above the limit"),
        ("bleu", "candidate", "", "is empty"),
        ("rouge", "reference", "?!", "has no words"),
        pytest.param("bleu", "candidate", "a " * 5_001, "5,000. Shorten it", id="long bleu"),
        pytest.param("wer", "reference", "a " * 5_001, "5,000. Shorten it", id="long wer"),
    ],
)
def test_bad_input_gets_a_sentence_and_stays_in_its_box(page, name, typed, cause):
    app = run_page(page, **{name: typed})
    assert cause in html_of(app)
    assert app.session_state[f"{page}-{name}"] == typed


def test_the_table_of_rouge_variants_puts_each_score_under_its_heading():
    # Both words of the reference are among the candidate's four.
    app = run_page("rouge", ["variants"], candidate="a b c d", reference="a b")
    words = " ".join(re.sub("<[^>]+>", " ", html_of(app)).split())
    assert re.search(r"precision recall F1 1 \D*0\.5000 1\.0000 0\.6667", words)
    assert re.search(r" S4 \D*gap\D*4 \d\.", words)
    assert re.search(r" SU\* \D*any gap\D*(single words|unigrams)", words)


def test_all_zeros_are_explained():
    assert re.search(r"four counts[^<.]* 0\b", html_of(run_page("counts", tp=0, fp=0, fn=0, tn=0)))


def test_a_bad_option_in_a_link_is_reported():
    html = html_of(run_page("bleu", max_order="banana", colour="red"))
    assert "sets max_order to “banana”" in html
    assert "no input “colour”" in html


def test_an_example_does_not_lose_what_was_typed():
    app = run_page("counts")
    app.text_input("counts-tp").set_value("77").run()
    app.pills("counts-examples").set_value("finds-nothing").run()
    assert app.text_input("counts-tp").value == "0"
    next(b for b in app.button if b.label == "Undo: back to my input").click().run()
    assert app.text_input("counts-tp").value == "77"


def test_one_click_fixes_a_zero():
    app = run_page("bleu", lesson="many-bleus")
    next(b for b in app.button if b.label == "Use BLEU-3").click().run()
    assert "0.5000" in answer(app)  # the cube root of 5/6 × 3/5 × 1/4


@pytest.mark.parametrize(
    ("table", "asks"), [("gold,pred\na+,a+", False), ("gold,pred,x,y2\na+,a+,b,c", True)]
)
def test_columns_are_asked_for_only_when_one_is_left_to_choose(table, asks):
    app = run_page("aspects", source="paste", table=table)
    assert bool(re.search(r"column[^<]*texts\?", html_of(app))) is asks


def test_the_overall_scale_takes_a_score_near_the_largest_float():
    app = run_page("aspects", aspect_references="1e-308", sentiment_references="1e-308")
    assert "7.685×10<sup>307</sup>" in html_of(app)
    assert app.get("vega_lite_chart")


def test_why_knows_the_order_of_pasted_labels():
    # The first batch of four is all right, and the last, of two, is half right.
    table = "actual,predicted\n" + "\n".join(["a,a", "b,b", "a,a", "b,b", "a,a", "b,a"])
    app = run_page("classes", source="labels", table=table, why="0.7500", result="accuracy")
    assert re.search(r"mean[^<]*batches of 4\b", html_of(app))


@pytest.mark.parametrize(("page", "query"), VIEWS)
def test_a_page_can_take_every_setting_that_why_tries(page, query):
    with mock.patch.object(Page, "result", autospec=True, side_effect=Page.result) as result:
        run_page(page, **query)
    frame, e = result.call_args.args[:2]
    trials = Trials(e, record_of(e))
    assert arguments_of([*trials.presets, *trials.settings]).keys() <= frame.state.fields.keys()


def test_text_pasted_as_a_run_is_never_taken_for_a_path():
    html = html_of(run_page("benchmark", table=str(ROOT / "assets/samples/run.csv")))
    assert 'class="problem"' in html
    assert 'class="cells' not in html


def test_a_long_run_is_drawn_in_parts():
    table = "correct\n" + "1\n" * 2_000 + "0\n" * 3
    cells = answer(run_page("benchmark", table=table, show=2000))
    assert re.findall(r'title="row (\d+): wrong"', cells) == ["2001", "2002", "2003"]
    assert "2,000 of 2,003" in cells


def test_a_link_to_a_ranked_list_may_give_every_judged_grade():
    app = run_page("ranking", grades="0 1", judged="1 1 2 0")
    assert app.session_state["ranking-missed"] == "2 1"
    assert 'data-text="recall_at_k-print">1/3<' in answer(app)
    assert "was ignored" in html_of(run_page("ranking", grades="1 1", judged="1"))
