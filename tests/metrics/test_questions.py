"""An unclear input gets a question, and each answer gives the score of its own reading."""

import json
import re
import shlex

import pytest

import metrics
from metrics import Question
from metrics.cli import main
from tests.released.observe import visit
from tests.support import html_of, run_page

BOARD = [80, 80, 80, 80, 80, 800, 80, 80, 80]
# A function, its arguments, a result, and that result under each answer in turn.
CALLS = {
    "positive": (metrics.thresholds, (["cancer", "healthy"], [0.9, 0.1]), "roc_auc", [1, 0]),
    "1 or 2": (metrics.thresholds, ([1, 2], [0.1, 0.9]), "roc_auc", [0, 1]),
    "0 to 100": (metrics.thresholds, ([1, 0, 0], [90, 30, 10]), "precision", [1, 1 / 2]),
    "confidence": (metrics.thresholds, ([1, 0] * 6, [0.9, 0.6] * 6), "precision", [1 / 2, 1]),
    "NaN": (metrics.classes, ([1, float("nan")], [1, 1]), "accuracy", [1, 1 / 2]),
    "capitals": (metrics.classes, (["a", "A"], ["a", "a"]), "accuracy", [1, 1 / 2]),
    "share": (metrics.leaderboard_average, ({"A": [*BOARD[:-1], 0.8]},), "average_1", [80, 70.1]),
    "OCRBench": (metrics.leaderboard_average, ({"A": [80] * 9},), "average_1", [80, 71]),
}


@pytest.mark.parametrize(("function", "arguments", "key", "expected"), CALLS.values(), ids=CALLS)
def test_a_function_names_its_keywords(function, arguments, key, expected):
    with pytest.raises(Question) as asked:
        function(*arguments)
    answers = [option.answer for option in asked.value.options]
    assert [float(function(*arguments, **answer)[key]) for answer in answers] == expected
    assert all(f"{name}={x!r}" in str(asked.value) for one in answers for name, x in one.items())


TABLE = "a,b\nx,x\nx,y\ny,y\ny,y\ny,y"
# A command, the page's fields for the same files, a result, and that result under each answer.
FILES = {
    "columns": ("classes", {"table": TABLE}, "macro_recall", [3 / 4, 7 / 8]),
    "two labels": ("classes", {"table": "label,target,pred\nx,y,x\ny,y,y"}, "accuracy", [1, 1 / 2]),
    "header": ("classes", {"table": "0,1\n1,1\n0,0\n1,1"}, "accuracy", [1, 3 / 4]),
    "NA": ("classes", {"table": "actual,predicted\nx,x\nNA,x"}, "accuracy", [1, 1 / 2]),
    "n": ("classes", {"table": "actual,pred,n\nx,x,2\nx,x,1\nx,y,1"}, "accuracy", [3 / 4, 2 / 3]),
    "totals": ("classes", {"matrix": "3 0 3\n0 3 3\n3 3 6"}, "accuracy", [1, 1 / 2]),
    "positive": ("thresholds", {"table": "label,score\nno way,.9\nokay,.1"}, "roc_auc", [1, 0]),
    "at": ("thresholds", {"table": "label,score\n1,90\n0,30\n0,10"}, "precision", [1, 1 / 2]),
    "confidence": ("thresholds", {"table": "y_true,confidence\n1,.9\n0,.6"}, "roc_auc", [1]),
    "repeats": ("aspects", {"table": "text,gold,pred\nOk,a,a\nOk,a,"}, "aspect_recall", [1, 1 / 2]),
    "tags": ("entities", {"table": "word p q\na B-X B-X\nb B-X O"}, "recall", [1 / 2, 1]),
    "loss": ("perplexity", {"probabilities": "loss=1 val_loss=2"}, "cross_entropy", [2, 1]),
    "years": (
        "corpus",
        {"candidates": "1990 a\n2001 b", "references": "1990 a\n2001 c"},
        "wer",
        [1 / 2, 1 / 4],
    ),
    "join": ("corpus", {"candidates": "a b\nc x", "references": "a b c d"}, "wer", [1 / 4]),
}
SOURCES = {"classes": "labels", "thresholds": "own", "perplexity": "sequence", "corpus": "lines"}
each_file = pytest.mark.parametrize(
    ("name", "fields", "key", "expected"), FILES.values(), ids=FILES
)


@each_file
def test_a_command_names_its_flags(name, fields, key, expected, tmp_path, capsys):
    command = [name]
    for field, text in fields.items():
        (tmp_path / field).write_text(text)
        command += ["--metric=wer", "-r"] if field == "references" else []
        command.append(str(tmp_path / field))
    assert main(command) == 2
    [line] = capsys.readouterr().err.splitlines()
    results = []
    for answer in line.partition("Answer with ")[2].removesuffix(".").split(", or "):
        assert main([*command, *shlex.split(re.sub(r" \(.*", "", answer)), "--format=json"]) == 0
        results.append(json.loads(capsys.readouterr().out)["results"][key]["value"])
    assert results == pytest.approx(expected)


@each_file
def test_a_page_has_a_button_for_each_answer_and_puts_it_in_the_link(name, fields, key, expected):
    source = "matrix" if "matrix" in fields else SOURCES.get(name, "paste")
    for number, value in enumerate(expected):
        app = run_page(name, source=source, **fields, **({"metric": "wer"} if key == "wer" else {}))
        assert 'class="question"' in html_of(app)
        assert 'class="tile' not in html_of(app)
        app.button(key=f"answer-{number}").click().run()
        link = re.search(r'data-query="([^"]*)"', html_of(app))[1].replace("&amp;", "&")
        assert visit(f"{name}?{link}")[0][key] == pytest.approx(value)


def test_nothing_is_asked_where_the_readings_agree(tmp_path, capsys):
    (tmp_path / "table").write_text("a,b\nx,x\nx,y\ny,x\ny,y\ny,y")
    assert main(["classes", str(tmp_path / "table")]) == 0
    assert "3 of 5" in capsys.readouterr().out
    assert metrics.leaderboard_average({"A": [80] * 9}, benchmarks="MMMU")["average_1"].value == 80


@pytest.mark.parametrize("column", ["p_ill", "prob ill", "P(ill)", "ill_score"])
def test_a_column_named_after_a_class_says_which_is_positive(column, tmp_path, capsys):
    (tmp_path / "table").write_text(f"label,{column}\nill,0.9\nwell,0.1")
    assert main(["thresholds", str(tmp_path / "table"), "--format=json"]) == 0
    assert json.loads(capsys.readouterr().out)["results"]["roc_auc"]["value"] == 1
