"""Files shaped like real tools' output give the right value, or a question or refusal."""

import json
import re

import pytest

from metrics.cli import main
from tests.support import ROOT, recorded

CASES = recorded("field_files")


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.chdir(ROOT / "tests/data/field")

    def results(command):
        status = main([*command.split(), "--format", "json"])
        printed = capsys.readouterr()
        if status:
            return printed.err
        return {key: x["value"] for key, x in json.loads(printed.out)["results"].items()}

    return results


@pytest.mark.parametrize("case", [c for c in CASES if "right" in c], ids=lambda c: c["command"])
def test_the_right_value(case, run):
    results = run(f"{case['command']} {case.get('answer', '')}")
    assert {key: results[key] for key in case["right"]} == pytest.approx(case["right"])


@pytest.mark.parametrize("case", [c for c in CASES if "between" in c], ids=lambda c: c["command"])
def test_a_value_within_its_bounds(case, run):
    results = run(case["command"])
    for key, (low, high) in case["between"].items():
        assert low <= results[key] <= high


@pytest.mark.parametrize("case", [c for c in CASES if "refusal" in c], ids=lambda c: c["command"])
def test_a_refusal_names_what_the_file_is(case, run):
    assert re.search(case["refusal"], run(case["command"]))


def test_the_lists_that_classes_refuses_are_scored_where_it_sends_them(run):
    # scikit-learn's micro F1 on the binarized sets.
    results = run("multilabel lists-of-labels.csv")
    assert (results["micro_f1"], results["macro_f1"]) == pytest.approx((0.8, 0.8042328042))
    for file in "indicator-lists.txt", "indicator-lists.json":
        assert run(f"multilabel {file}")["micro_f1"] == pytest.approx(2 / 3)
    assert run("aspects lists-of-labels.csv --wrong-label fp+fn")["aspect_f1"] == pytest.approx(0.8)


def test_a_refusal_can_be_overruled(run):
    assert run("classes regression.csv --as-classes")["accuracy"] == pytest.approx(1 / 14)


def test_a_server_reply_is_in_natural_logs_whatever_the_flag_says(run):
    assert run("perplexity vllm.txt --base 2")["perplexity"] == pytest.approx(1.8918591068)
