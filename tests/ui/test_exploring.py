"""Before and after, the pinned input and the Explore section, on the pages themselves."""

import json
import random
import re

import pytest

import metrics
from metrics.exploring.comparison import as_text
from metrics.registry import record_of
from tests.support import VIEWS, html_of, run_page
from ui.features import last_edit
from ui.page import Page


def type_into(app, key, text):
    app.text_input(key).set_value(text).run()
    return html_of(app)


def was(html):
    return re.findall(r'class="was">(?:was )?(same value|[\w.]+)', html)


@pytest.fixture
def shown(monkeypatch):
    """The explanations that pages have drawn, in order."""
    drawn, draw = [], Page.result

    def spy(page, e, *args, **options):
        drawn.append(e)
        draw(page, e, *args, **options)

    monkeypatch.setattr(Page, "result", spy)
    return drawn


def test_a_burst_of_typing_is_one_edit_and_a_pause_or_another_box_starts_the_next(monkeypatch):
    monkeypatch.setattr(last_edit, "BURST_SECONDS", float("inf"))
    app = run_page("counts")
    assert "last-edit" not in html_of(app)
    for typed in "", "1", "15":
        html = type_into(app, "counts-fp", typed)
    assert was(html) == ["0.8421", "0.8889", "same value", "0.8500"]
    assert '<mark class="moved" title="was 5">' in html
    assert was(html_of(app.run())) == was(html)
    assert was(type_into(app, "counts-fn", "40"))[1:3] == ["same value", "0.8000"]
    monkeypatch.setattr(last_edit, "BURST_SECONDS", 0)
    assert was(type_into(app, "counts-fn", "0"))[2] == "0.5000"


def test_viewing_the_input_on_another_tab_is_no_edit():
    app = run_page("classes")
    before = was(type_into(app, "classes-cell-0-0", "8"))
    assert before[0] == "0.5764"
    assert was(html_of(app.segmented_control("classes-source").set_value("matrix").run())) == before


def test_another_lesson_starts_afresh_but_keeps_the_visitors_pin():
    app = run_page("counts")
    type_into(app, "counts-fp", "15")
    app.button("pin").click().run()
    app.pills("counts-examples").set_value("rarer-disease").run()
    html = html_of(app)
    assert was(html) == []
    assert "<i>A</i><b>0.7619</b>" in html


@pytest.mark.parametrize(("page", "query"), VIEWS, ids=lambda x: x if isinstance(x, str) else "")
def test_every_view_explores_and_pins(page, query, shown):
    app = run_page(page, **query)
    for view in [pills for pills in app.pills if pills.key == f"{page}-explore"]:
        for sweep in record_of(shown[-1]).exploration.sweeps(shown[-1]):
            assert 'class="problem"' not in html_of(view.set_value(sweep.key).run())
    if any(button.key == "pin" for button in app.button):
        app.button("pin").click().run()
        assert "A and B have the same scores" in html_of(app)


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("counts", {"matrix": "[[45 5] [10 40]]", "positive_class": "1"}),
        ("classes", {}),
        ("classes", {"source": "labels"}),
        ("bleu", {"weights": "0.5 0.5"}),
        ("rouge", {}),
        ("chrf", {}),
        ("wer", {}),
        ("ranking", {}),
        ("ranking", {"source": "run"}),
        ("perplexity", {}),
        ("perplexity", {"source": "sequence"}),
        ("perplexity", {"source": "sequence", "probabilities": "0.5 0.25\n0.1 0.3"}),
        ("perplexity", {"source": "sequence", "probabilities": "None -1 -2", "base": "2"}),
        ("perplexity", {"source": "ngram"}),
        ("leaderboards", {"tool": "pass_at_k"}),
        ("difference", {"source": "one"}),
    ],
    ids=lambda x: x if isinstance(x, str) else "",
)
def test_a_click_on_a_sweep_gives_the_scores_that_the_chart_showed(page, query, shown, monkeypatch):
    charts = []
    monkeypatch.setattr("ui.show.chart", lambda *arguments: charts.append(arguments))
    run_page(page, **query)
    first = shown[-1]
    for sweep in record_of(first).exploration.sweeps(first):
        app = run_page(page, **query, explore=sweep.key)
        chart, click = next(x for x in reversed(charts) if x[0].design == "sweeps.sweep")
        lines = [
            x
            for x in chart.datasets["lines"]
            if x["series"] == chart.datasets["lines"][0]["series"]
        ]
        place = next(i for i in range(2, len(lines)) if not lines[i]["is_now"])
        click(place=place)
        assert 'class="problem"' not in html_of(app.run())
        chart, _ = next(x for x in reversed(charts) if x[0].design == "sweeps.sweep")
        now = next(row for row in chart.datasets["lines"] if row["is_now"])
        assert (now["x"], now["y"]) == pytest.approx((lines[place]["x"], lines[place]["y"]))


@pytest.mark.parametrize(
    ("pinned", "says"),
    [
        ('{"counts":{"tp":1,"fp"', "cut off"),
        ("[1]", "does not name a metric"),
        ('{"counts":{"tp":-1,"fp":1,"fn":1,"tn":1}}', "cannot be negative"),
        ('{"counts":{"tq":1}}', "do not fit"),
        ('{"wer":{"candidate":"a","reference":"b"}}', "word error rate"),
        ("kept-0123", "upload"),
    ],
)
def test_a_bad_pin_gets_a_message_and_leaves_b_alone(pinned, says):
    html = html_of(run_page("counts", pinned=pinned))
    assert says in re.search(r'"note">The pinned input.*?</p>', html)[0]
    assert "0.8421" in html


def test_a_pin_that_was_too_long_for_the_address_leaves_b_alone():
    html = html_of(run_page("counts", too_long="pinned"))
    assert "The pinned input, A, cannot be compared" in html
    assert "0.8421" in html


def test_a_link_cannot_make_the_server_open_a_file(tmp_path):
    run = tmp_path / "run.csv"
    run.write_text("output,target\n7,7\n1,2\n3,4\n")
    assert metrics.benchmark(run)["items"].value == 3
    html = html_of(run_page("benchmark", pinned=json.dumps({"benchmark": {"source": str(run)}})))
    assert "A link cannot hold" in html
    assert 'class="comparison"' not in html


@pytest.mark.parametrize(("page", "query"), VIEWS, ids=lambda x: x if isinstance(x, str) else "")
def test_no_mangled_pin_crashes_a_page(page, query, shown):
    run_page(page, **query)
    if not shown:
        return
    [(name, arguments)] = json.loads(as_text(shown[-1])).items()
    rng, odd = random.Random(3), [None, 1, -1.5, "x", [], [[1]], {"a": 1}, [{}], True, [None, "a"]]
    for key in rng.sample([*arguments], min(3, len(arguments))):
        pinned = json.dumps({name: arguments | {key: rng.choice(odd)}})
        assert 'class="tiles' in html_of(run_page(page, **query, pinned=pinned))


def test_slow_work_in_a_link_waits_for_a_click():
    text = " ".join(map(str, range(400)))
    pinned = as_text(metrics.bleu(text * 2, text))
    app = run_page("bleu", candidate=text, reference=text, explore="length", pinned=pinned)
    assert html_of(app).count('class="postponed"') == 2
    app.button("work-out-pinned").click().run()
    assert "prefers B" in html_of(app)


def test_the_edits_are_ranked_while_the_second_candidate_is_awaited():
    html = html_of(run_page("compare", candidate2="", explore="edits"))
    assert "second candidate" in html
    assert "(rank\xa01)" in html


@pytest.mark.parametrize(
    ("page", "given", "key", "edit", "scores"),
    [
        ("benchmark", {"table": "id,correct\na,1\nb,0"}, "table", "id,correct\na,1\nb,1", (0.5, 1)),
        (
            "corpus",
            {"metric": "wer", "candidates": "a x\nc d", "references": "a b\nc d"},
            "candidates",
            "a b\nc d",
            (0.25, 0),
        ),
    ],
    ids=["runs", "texts"],
)
def test_a_and_b_go_to_the_significance_test_together(page, given, key, edit, scores, shown):
    app = run_page(page, **given)
    app.button("pin").click().run()
    app.text_area(f"{page}-{key}").set_value(edit).run()
    app.button("to-difference").click().run()
    assert (float(shown[-1]["score_a"]), float(shown[-1]["score_b"])) == scores


@pytest.mark.parametrize(
    "settings",
    [
        {"metric": "bleu"},
        {"metric": "bleu", "preset": "sacrebleu-corpus", "max_order": 2},
        {"metric": "rouge", "variant": "L"},
        {"metric": "chrf", "word_order": 2},
        {"metric": "wer"},
    ],
    ids=str,
)
@pytest.mark.parametrize("side", "ab")
def test_a_compared_system_opens_with_its_score_on_the_page_of_a_test_set(side, settings, shown):
    app = run_page("difference", source="texts", **settings)
    compared = shown[-1]
    app.button(f"to-corpus-{side}").click().run()
    assert shown[-1].metric.removeprefix("corpus") in ("", f"_{settings['metric']}")
    assert shown[-1][settings["metric"]] == compared[f"score_{side}"]
