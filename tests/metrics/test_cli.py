import json
import re
import shlex

import pytest

from metrics.cli import main


def results(command, capsys):
    assert main([*shlex.split(command), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)["results"]


@pytest.mark.parametrize(
    ("command", "key", "exact"),
    [
        ("counts --tp 40 --fp 5 --fn 10 --tn 45", "f1", "16/19"),
        ("bleu -c 'the the the' -r 'the cat' -r 'the cat the' --max-order 1", "p1", "2/3"),
        ("bleu -c 'The cat' -r 'the cat' --max-order 1 --no-lowercase", "bleu", "1/2"),
        ("rouge -c 'a b c' -r 'a b d e' --variant 2", "recall", "1/3"),
        ("wer -c 'A x' -r 'a b c' --lowercase", "wer", "2/3"),
        ("exact-match -p 'new new york' -a Paris -a 'New York'", "f1", "4/5"),
        ("pass-at-k --n 4 --c 1 --k 2", "pass_at_k", "1/2"),
    ],
)
def test_a_command_scores_its_flags(command, key, exact, capsys):
    assert results(command, capsys)[key]["exact"] == exact


def test_the_default_format_prints_the_steps(capsys):
    main(["counts", "--tp", "40", "--fp", "5", "--fn", "10", "--tn", "45"])
    assert "40 / (40 + 5) = 40/45 ≈ 0.8889" in capsys.readouterr().out


@pytest.mark.parametrize(
    "command",
    ["counts --tp -1 --fp 5 --fn 1 --tn 4", "counts --tp 1", "bleu -c '' -r a", "nonsense"],
)
def test_bad_input_is_one_line_and_exit_2(command, capsys):
    assert main(shlex.split(command)) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)


@pytest.mark.parametrize(
    ("command", "content", "key", "exact"),
    [
        ("classes", "gold,pred\na,a\na,b\nb,b", "macro_precision", "3/4"),
        ("classes", "0,0\n0,1\n1,1", "macro_precision", "3/4"),
        ("classes", "[[1 1]\n [0 3]]", "macro_precision", "7/8"),
        ("classes --transpose", "[[1 1]\n [0 3]]", "macro_recall", "7/8"),
        ("corpus --max-order 1", "candidate,reference\na b,a c\nd,d", "bleu", "2/3"),
        ("aspects --wrong-label fp+fn", "gold,predicted\na,a\nb,a", "aspect_recall", "1/2"),
        ("perplexity", "0.5 0.125", "perplexity", "4"),
        ("corpus --metric bleu --max-order 1", "candidate,reference\na b,a c", "bleu", "1/2"),
        (
            "leaderboard-average --benchmarks MMMU,OCRBench",
            "ocrbench;Size;Model;MMMU\n700;7B;Owl;60,5",
            "average_1",
            "261/4",
        ),
        ("thresholds", "label,score\n1,0.2\n-1,-0.4", "tp", "1"),
        ("thresholds --at 0.3 --positive a", "label,score\na,0.4\nb,0.3", "precision", "1/2"),
    ],
)
def test_a_command_scores_a_file(command, content, key, exact, tmp_path, capsys):
    (tmp_path / "input").write_text(content)
    assert results(f"{command} {tmp_path / 'input'}", capsys)[key]["exact"] == exact


@pytest.mark.parametrize(
    ("command", "content", "cause"),
    [
        ("leaderboard-average", "Owl,1,2\nFox,3,4", "needs one header row"),
        (
            "leaderboard-average",
            "model,MMMU\nOwl,1\nOwl,2",
            "Model 2 .*name",
        ),
        ("perplexity --k 1", "0.5", "--k .*not"),
        (
            "corpus --metric meteor",
            "candidate,reference\na,a",
            "--metric .*bleu, rouge, chrf, wer",
        ),
    ],
)
def test_a_file_command_names_the_fault(command, content, cause, tmp_path, capsys):
    (tmp_path / "input").write_text(content)
    assert main([*shlex.split(command), str(tmp_path / "input")]) == 2
    assert re.search(cause, capsys.readouterr().err)


def test_why_explains_a_number_in_text_and_json(capsys):
    command = shlex.split("counts --tp 40 --fp 5 --fn 10 --tn 45 --why 0.8444 --result f1")
    assert main(command) == 0
    assert "arithmetic mean" in capsys.readouterr().out
    assert main([*command, "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["why"]["kind"] == "explained"
