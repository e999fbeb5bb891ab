"""Columns and printouts that change what the rows mean. The values are our own arithmetic."""

import json

import numpy as np
import pandas as pd
import pytest

import metrics
from metrics.cli import main

PAIRS = pd.DataFrame(
    [("cat", "cat")] * 40 + [("cat", "dog")] * 5 + [("dog", "cat")] * 10 + [("dog", "dog")] * 45,
    columns=["y_true", "y_pred"],
)
GROUPS = PAIRS.groupby(["y_true", "y_pred"])


@pytest.fixture
def run(capsys, tmp_path):
    """Return the results of a command on some files, or its message."""

    def results(command, *texts):
        paths = [tmp_path / str(number) for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        status = main([*command.format(*paths).split(), "--format", "json"])
        printed = capsys.readouterr()
        if status:
            return printed.err
        return {key: x["value"] for key, x in json.loads(printed.out)["results"].items()}

    return results


@pytest.mark.parametrize(
    "table",
    [
        GROUPS.size().to_csv(),
        GROUPS.size().reset_index(name="size").to_csv(index=False),
        GROUPS.size().reset_index(name="patients").to_csv(),
        GROUPS.size().reset_index(name="sample_weight").to_csv(index=False),
    ],
)
def test_counts_under_any_name_are_asked_about(run, table):
    assert "--frequencies" in run("classes {}", table)
    assert run("classes {} --frequencies", table)["accuracy"] == 0.85
    assert run("classes {} --no-frequencies", table)["accuracy"] == 0.5


def test_a_column_of_ages_beside_cases_is_no_question(run):
    assert run("classes {}", PAIRS.assign(age=np.arange(100) % 7).to_csv())["accuracy"] == 0.85


def test_printed_counts_are_refused(run):
    assert "Save it as CSV" in run("classes {}", str(PAIRS.value_counts()))


@pytest.mark.parametrize(
    ("command", "header", "right", "wrong", "key"),
    [
        ("classes", "actual,predicted", ["a,a", "b,b"], ["a,b", "b,a"], "accuracy"),
        ("thresholds", "actual,score", ["1,0.9", "0,0.1"], ["1,0.1", "0,0.9"], "roc_auc"),
        ("corpus", "candidate,reference", ["a b,a b"] * 2, ["a b,c d"] * 2, "mean_rouge1"),
    ],
)
def test_the_rows_of_two_models_are_pooled_only_on_request(run, command, header, right, wrong, key):
    rows = [*(f"good,{row}" for row in right), *(f"bad,{row}" for row in wrong)]
    table = "\n".join([f"model,{header}", *rows])
    assert "--subset good, or --subset bad, or --subset all" in run(f"{command} {{}}", table)
    for subset, score in ("good", 1), ("bad", 0), ("all", 0.5):
        assert run(f"{command} {{}} --subset {subset}", table)[key] == score


@pytest.mark.parametrize(
    "printout",
    [
        "> actual\n [1] 1 0 1 1 0\n> predicted\n [1] 1 0 0 1 0\n> ",
        "> df$pred\n[1] 1 0 0\n[4] 1 0\nLevels: 0 1\n> df$truth\n[1] 1 0 1\n[4] 1 0\nLevels: 0 1",
        '[1] "a b" "c" "a b" "a b" "c"\n[1] "a b" "c" "c" "a b" "c"',
        "[1]  TRUE FALSE  TRUE  TRUE FALSE\n[1]  TRUE FALSE FALSE  TRUE FALSE",
    ],
)
def test_vectors_as_r_prints_them(run, printout):
    results = run("classes {}", printout)
    assert (results["accuracy"], results["weighted_precision"]) == pytest.approx((0.8, 13 / 15))


def test_rs_line_number_is_no_probability(run):
    assert run("perplexity {}", "[1] 0.5 0.5\n[3] 0.5")["perplexity"] == pytest.approx(2)


def test_colour_codes_in_a_short_file(run):
    assert run("classes {}", "actual,predicted\n\x1b[31ma\x1b[0m,a\nb,a\n")["accuracy"] == 0.5


def test_the_heading_of_a_nameless_series_is_no_segment(run):
    lines = pd.Series(["a b", "c d"]).to_csv(index=False)
    assert "table headers" in run("corpus {} -r {}", lines, lines)


@pytest.mark.parametrize("stray", [-0.02, -1, -999])
def test_one_negative_score_does_not_move_the_threshold_to_0(stray):
    actual, scores = [1, 0, 1, 0, 0, 1], [0.91, stray, 0.78, 0.21, 0.15, 0.66]
    with pytest.raises(metrics.Question) as asked:
        metrics.thresholds(actual, scores)
    answered = (metrics.thresholds(actual, scores, **x.answer) for x in asked.value.options)
    assert [float(e["precision"]) for e in answered] == [0.6, 1]


def test_series_with_one_index_in_two_orders_are_refused():
    actual, predicted = pd.Series([0, 1, 1, 0]), pd.Series([1, 1, 1, 0])
    with pytest.raises(metrics.InputError, match="sort_index"):
        metrics.classes(actual, predicted.sort_values())
    shuffled = actual.iloc[::-1]
    assert metrics.classes(shuffled, pd.Series(shuffled.to_numpy()))["accuracy"].value == 1


def test_bytes_are_the_labels_that_they_spell():
    assert metrics.classes(np.array([b"a", b"b"]), ["a", "b"])["accuracy"].value == 1


def test_a_models_confidence_is_not_taken_for_its_verdicts():
    run = {"prediction": list("ABCD"), "label": list("ABDA"), "score": [0.9, 0.8, 0.7, 1]}
    with pytest.raises(metrics.Question, match="hold the verdicts") as asked:
        metrics.benchmark(run)
    scores = {float(metrics.benchmark(run, **x.answer)["score"]) for x in asked.value.options}
    assert sorted(scores) == pytest.approx([0.5, 0.85])
    assert float(metrics.benchmark({**run, "score": [1, 1, 0.4, 0]})["score"]) == pytest.approx(0.6)


def test_the_ids_of_two_data_sets_are_not_tries():
    run = {"dataset": ["arc"] * 3 + ["boolq"], "id": [0, 1, 2, 0], "correct": [1, 1, 1, 0]}
    assert float(metrics.benchmark(run)["score"]) == 0.75


@pytest.mark.parametrize(
    ("output", "target"),
    [
        ("yes", "True"),
        (r"\boxed{\frac{1}{2}}", "0.5"),
        (r"\boxed{0.25}", r"\frac{1}{4}"),
        ("The answer is 2 million.", "2"),
        ("The answer is 2 million.", "2000000"),
        ("It is 50%", "0.5"),
        ("eighteen", "18"),
    ],
)
def test_an_answer_in_another_form_is_a_question(output, target):
    run = {"output": [output, r"\boxed{7}", r"\boxed{7}"], "target": [target, "7", "7"]}
    with pytest.raises(metrics.Question, match=r"“row 1”.*preset="):
        metrics.benchmark(run)


@pytest.mark.parametrize(
    "run",
    [pd.Series([True, False]), [1, 0], [{"id": "a", "correct": 1}, {"id": "b", "correct": 0}]],
)
def test_a_run_as_a_list_of_verdicts_or_records(run):
    assert float(metrics.benchmark(run)["score"]) == 0.5


@pytest.mark.parametrize(
    "text",
    ['{"y_true": 1, "y_pred": 1}\n{"y_true": 0, "y_pred": 1}\n' * 20, str([[1, 1], [0, 1]] * 20)],
)
def test_json_is_not_held_to_the_limit_on_printouts(run, monkeypatch, text):
    monkeypatch.setattr(metrics.limits, "PRINTED_VALUES", 10)
    assert run("classes {}", text)["accuracy"] == 0.5
