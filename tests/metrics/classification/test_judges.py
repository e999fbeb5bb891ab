"""A judge's agreement and its verdicts in both orders, against recorded and live libraries."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import accuracy_score, cohen_kappa_score, r2_score

from metrics import InputError, Question, agreement, both_orders, explain, why
from metrics.cli import main
from metrics.reading.tables import read_table
from metrics.reading.verdicts import read_orders
from tests.support import html_of, recorded, run_page

CASES = {case["id"]: case for case in recorded("judges")}
SCIPY = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}
RECORDED_AS = {"pearson": "pearson", "spearman": "spearman", "kendall": "kendall_b"}
HUMAN, JUDGE = [1, 2, 2, 3, 3, 3, 5, 5, 2], [2, 1, 3, 3, 5, 2, 5, 3, 5]
FIRST, SWAPPED = zip(*CASES["judge-both-orders"]["inputs"]["verdicts"], strict=True)


def causes(number, e, result):
    return " ".join(x.sentence for x in why(f"{number:.7f}", e, result=result).causes)


@pytest.mark.parametrize("name", ["plain", "outlier", "ties", "constant"])
def test_scipys_recorded_correlations(name):
    case = CASES[f"correlation-{name}"]
    e = agreement(case["inputs"]["human"], case["inputs"]["metric"])
    for key, theirs in RECORDED_AS.items():
        value = case["results"][0]["outputs"][theirs]["value"]
        assert e[key].float_or_none == (None if value == "nan" else pytest.approx(value))


def test_systems_and_single_outputs_are_correlated_apart():
    case = CASES["correlation-levels"]
    e = explain(pd.DataFrame(case["inputs"]["rows"], columns=case["inputs"]["columns"]))
    outputs = case["results"][0]["outputs"]
    for key, theirs in RECORDED_AS.items():
        assert float(e[key]) == pytest.approx(outputs["pooled"][theirs])
        assert float(e[f"system_{key}"]) == pytest.approx(outputs["system"][theirs])


def test_fastchats_agreement_with_and_without_ties():
    case = CASES["judge-agreement"]
    votes = [(vote, x["judge"]) for x in case["inputs"]["items"] for vote in x["humans"]]
    e = agreement(*([x.replace("T", "tie") for x in side] for side in zip(*votes, strict=True)))
    assert (e["agreement"].counts, e["agreement_without_ties"].counts) == ((8, 13), (6, 8))
    assert float(e["kappa"]) == pytest.approx(case["results"][1]["outputs"]["with_ties"])
    assert e["pearson"].value.reason == "labels have no order"


@pytest.mark.parametrize("size", [5, 12, 13, 257, 5_000])
@pytest.mark.parametrize("levels", [(3, 3), (5, 10), (7, 10**6), (10**6, 10**6)])
def test_live_scipy_and_scikit_learn(size, levels):
    rng = np.random.default_rng(size)
    quality = rng.random(size)
    human, judge = (((quality + rng.random(size)) / 2 * n).round() for n in levels)
    e = agreement(human, judge)
    for key, theirs in SCIPY.items():
        assert float(e[key]) == pytest.approx(theirs(human, judge).statistic, abs=1e-12)
    if max(levels) <= 10:
        weighted = cohen_kappa_score(human, judge, labels=range(11), weights="quadratic")
        expected = [weighted, accuracy_score(human, judge), cohen_kappa_score(human, judge)]
        assert [float(e[key]) for key in e.headline[:3]] == pytest.approx(expected)


def test_half_points_weigh_as_their_doubles_do():
    halves = agreement(np.divide(HUMAN, 2), np.divide(JUDGE, 2))
    expected = cohen_kappa_score(HUMAN, JUDGE, labels=range(1, 6), weights="quadratic")
    assert float(halves["quadratic_kappa"]) == pytest.approx(expected)


def test_what_does_not_apply_is_undefined():
    assert not agreement([0.1] * 50, range(50))["pearson"].defined
    assert not agreement([3], [3])["spearman"].defined
    assert not agreement([1, 2, 5], [0.31, 0.42, 0.77])["kappa"].defined
    assert not agreement([1, 2, 5], [0.3, 0.4, 0.7])["kappa"].defined
    assert not both_orders(["tie"], ["tie"])["first_shown_rate"].defined


def test_a_shift_moves_agreement_and_no_correlation():
    e = agreement([0.3, 0.5, 0.9], [0.1, 0.3, 0.7], shift=0.2)
    assert (e["agreement"], e["pearson"]) == (1, 1)


_RANKS = stats.rankdata([HUMAN, JUDGE], axis=1)
_SIGNS = np.sign(np.subtract.outer(HUMAN, HUMAN) * np.subtract.outer(JUDGE, JUDGE))


@pytest.mark.parametrize(
    ("key", "number", "says"),
    [
        ("quadratic_kappa", cohen_kappa_score(HUMAN, JUDGE, weights="quadratic"), "labels="),
        (
            "quadratic_kappa",
            cohen_kappa_score(HUMAN, JUDGE, weights="linear", labels=range(1, 6)),
            "linear",
        ),
        ("agreement", 6 / 9, "within one point"),
        ("pearson", stats.pearsonr(HUMAN, JUDGE).statistic ** 2, "squared"),
        ("pearson", r2_score(HUMAN, JUDGE), "r2_score"),
        ("spearman", 1 - 6 * np.square(_RANKS[0] - _RANKS[1]).sum() / (9 * 80), "short formula"),
        (
            "spearman",
            stats.pearsonr(*stats.rankdata([HUMAN, JUDGE], "ordinal", axis=1)).statistic,
            "order of their rows",
        ),
        ("kendall", _SIGNS.sum() / (9 * 8), "τ-a"),
        ("kendall", _SIGNS.sum() / np.abs(_SIGNS).sum(), "Kruskal"),
        ("kendall", stats.kendalltau(HUMAN, JUDGE, variant="c").statistic, "τ-c"),
    ],
)
def test_why_names_a_planted_variant(key, number, says):
    assert says in causes(number, agreement(HUMAN, JUDGE), key)


def test_fastchats_win_rate_in_both_orders():
    e, theirs = both_orders(FIRST, SWAPPED), CASES["judge-both-orders"]["results"][0]["outputs"]
    assert float(e["win_rate"]) == pytest.approx(theirs["model_1"]["win_rate_adjusted"])
    assert (e["consistency"].counts, e["first_shown_rate"].counts) == ((5, 9), (6 + 3, 15))
    assert "Left out 1 pair" in e.notes[0] and "row 10" in e.notes[0]


@pytest.mark.parametrize(
    ("key", "number", "says"),
    [
        ("win_rate", 3 / 9, "FastChat"),
        ("win_rate", 3 / 4, "are left out"),
        ("win_rate", 3.5 / 9, "model 2’s"),
        ("win_rate", 6.5 / 9, "model 1 first"),
        ("win_rate", 5 / 9, "model 2 first"),
        ("win_rate", 11.5 / 18, "averaged"),
        ("consistency", 4 / 9, "by position"),
        ("consistency", 4 / 9, "that change"),
    ],
)
def test_why_names_another_win_rate_or_consistency(key, number, says):
    assert says in causes(number, both_orders(FIRST, SWAPPED), key)


@pytest.mark.parametrize("header", ["first,swapped", "G1,G2", "verdict_ab,verdict_ba"])
def test_a_short_table_of_verdicts_keeps_its_header(header):
    table = f"{header}\nmodel_1,tie\nmodel_1,model_1\nmodel_2,model_2"
    assert len(read_orders(read_table(table.encode())).first) == 3
    with pytest.raises(InputError, match="Row 2: “banana”"):
        read_orders(read_table(table.replace("tie", "banana").encode()))


def test_letters_may_name_models_or_positions():
    first, swapped = ["A", "A", "B"], ["[[B]]", "A", "a"]
    with pytest.raises(Question) as asked:
        both_orders(first, swapped)
    answered = [both_orders(first, swapped, **x.answer) for x in asked.value.options]
    assert [e["consistency"].counts for e in answered] == [(1, 3), (2, 3)]
    assert both_orders(["first", "second"], ["second", "first"])["consistency"] == 1


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: agreement([1, 2, 3], [1, 2]), "pair up"),
        (lambda: agreement([], []), "no human grades"),
        (lambda: agreement([1, 2, 3], [1, "good", 3]), "Row 2: “good”"),
        (lambda: agreement([1, 2, 3], np.array([1, 2, np.nan])), "Row 3"),
        (lambda: agreement([1, 2, 3], ["a", "b", "c"]), "numbers on both sides"),
        (lambda: agreement([1, 2], [1, 1e200]), "limit"),
        (lambda: agreement(["a", "b"], ["a", "a"], shift=1), "labels"),
        (lambda: agreement([1, 2, 3], [1, 2, 3], systems=["a", "a", " "]), "Row 3 names no"),
        (lambda: both_orders(["model_1", "model_3"], ["tie", "tie"]), "Row 2: “model_3”"),
        (lambda: both_orders([-1], ["tie"]), "not a verdict"),
        (lambda: both_orders(["error"], ["tie"]), "nothing is left"),
    ],
)
def test_bad_input_is_named(call, says):
    with pytest.raises(InputError, match=says):
        call()


def test_the_commands_ask_which_judge_and_which_metric(tmp_path, capsys):
    def run(command, table, *flags):
        (path := tmp_path / "table.csv").write_text(table)
        code = main([command, str(path), *flags, "--format=json"])
        out, err = capsys.readouterr()
        return err if code else json.loads(out)["results"]

    verdicts = "judge,verdict_1_first,verdict_2_first\nx,1,1\nx,1,2\ny,2,2\ny,2,2\n"
    assert "--subset x" in run("both-orders", verdicts)
    assert run("both-orders", verdicts, "--subset=x", "--no-positions")["win_rate"]["value"] == 0.75
    scores = "human,bleu,rouge\n1,0.11,0.35\n2,0.25,0.21\n4,0.31,0.12\n"
    assert "--judge rouge" in run("agreement", scores)
    assert run("agreement", scores, "--judge=rouge")["kendall"]["value"] == -1


def test_unnamed_grades_are_classes_with_agreement_offered():
    assert "also fits agreement" in explain(HUMAN, JUDGE).notes[0]
    assert explain(HUMAN, JUDGE, metric="agreement")["agreement"].counts == (2, 9)


def test_many_classes_hands_ordered_grades_over():
    def offers(app):
        return [button for button in app.button if "ordered grades" in button.label]

    assert not offers(run_page("classes"))
    table = "actual,predicted\n" + "\n".join(map("{},{}".format, HUMAN, JUDGE))
    [button] = offers(run_page("classes", source="labels", table=table))
    expected = cohen_kappa_score(HUMAN, JUDGE, labels=range(1, 6), weights="quadratic")
    assert f"{expected:.4f}" in html_of(button.click().run())


@pytest.mark.parametrize("tie", ["Tie", "draw", "tie (bothbad)", "both_bad", "tie (inconsistent)"])
def test_every_word_for_a_tie_is_left_out_of_the_agreement_without_ties(tie):
    e = agreement(["a", "b", "a", tie, "b"], ["a", "b", "b", "a", tie])
    assert e["agreement_without_ties"].counts == (2, 3)
