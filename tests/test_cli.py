import json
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
    ],
)
def test_a_command_scores_its_flags(command, key, exact, capsys):
    assert results(command, capsys)[key]["exact"] == exact


def test_the_default_format_prints_the_steps(capsys):
    main(["counts", "--tp", "40", "--fp", "5", "--fn", "10", "--tn", "45"])
    assert "40 / (40 + 5) = 40/45 = 8/9 ≈ 0.8889" in capsys.readouterr().out


@pytest.mark.parametrize(
    "command",
    ["counts --tp -1 --fp 5 --fn 1 --tn 4", "counts --tp 1", "bleu -c '' -r a", "nonsense"],
)
def test_bad_input_is_one_line_and_exit_2(command, capsys):
    assert main(shlex.split(command)) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
