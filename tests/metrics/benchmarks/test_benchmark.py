import json
import random
import statistics
from fractions import Fraction

import pytest
from scipy import stats

from metrics import InputError, benchmark, why
from metrics.benchmarks.run.record import BENCHMARK
from metrics.cli import main
from metrics.core.snippet import File, Files
from metrics.reproduce import reproduce
from tests.runs import TWO_EPOCHS, choice_sample, choice_samples, gsm8k_samples, lines

SUBJECTS = {"subject": ["big", "Big", "big.", "big", "small"], "verdict": [1, 1, 1, 0, 0]}


def stage(e, title):
    return next(stage for stage in e.stages if stage.title == title)


def test_the_standard_error_and_the_interval_equal_scipys():
    rng = random.Random(5)
    for _ in range(40):
        verdicts = rng.choices([0, 1], [rng.random(), rng.random()], k=rng.randint(2, 300))
        e = benchmark({"verdict": verdicts})
        wilson = stats.binomtest(sum(verdicts), len(verdicts)).proportion_ci(method="wilson")
        expected = statistics.mean(verdicts), stats.sem(verdicts), wilson.low, wilson.high
        ours = [float(e[key]) for key in ("score", "stderr", "low", "high")]
        assert ours == pytest.approx(expected, abs=1e-12)


def test_partial_credit_takes_the_spread_of_the_credits():
    rng = random.Random(6)
    credits = [round(rng.random(), 3) for _ in range(50)]
    e = benchmark({"verdict": credits})
    assert float(e["stderr"]) == pytest.approx(stats.sem(credits))


def test_one_item_has_no_standard_error():
    assert not benchmark({"verdict": [1]})["stderr"].defined
    assert not benchmark({"verdict": [0.5]})["stderr"].defined


def test_a_logged_verdict_wins_and_our_own_is_listed():
    samples = choice_samples()
    samples[3]["acc"] = 1.0
    e = benchmark(lines(samples))
    assert e["score"].value == Fraction(3, 4)
    [[name, logged, ours]] = stage(e, "Where we differ from the log").evidence[0].rows
    assert (name, logged.text, ours.text) == ("3", "right", "wrong")
    assert "from their raw outputs" in str(why("0.500", e, result="score").causes)


def test_every_metric_and_filter_is_shown_and_the_one_in_use_is_named():
    e = benchmark(lines(gsm8k_samples()), filter="flexible-extract")
    rows = stage(e, "Compute the score").evidence[0].rows
    assert [(name.text, score) for name, score, *_ in rows] == [
        ("exact_match, strict-match", "0.4000"),
        ("exact_match, flexible-extract (in use)", "0.6000"),
    ]
    with pytest.raises(InputError, match=r"“acc”.*“exact_match”"):
        benchmark(lines(gsm8k_samples()), metric="acc")


def test_another_rule_moves_the_score_and_lists_what_flips():
    strict = benchmark(lines(gsm8k_samples()))
    assert (strict["score"].value, strict["no_answer"].value) == (Fraction(2, 5), 3)
    e = benchmark(lines(gsm8k_samples()), preset="gsm8k-flexible")
    assert (e["score"].value, e["no_answer"].value) == (Fraction(3, 5), 0)
    flips = stage(e, "What the rule changes").evidence[0].rows
    assert [(name, now.text) for name, _, now in flips] == [
        ("1", "right"),
        ("2", "wrong"),
        ("4", "right"),
    ]


def test_a_verdict_column_holds_unless_a_rule_is_chosen():
    table = {"output": ["18.00", "7"], "target": ["18", "7"], "verdict": [True, True]}
    assert benchmark(table)["score"].value == 1
    assert benchmark(table, preset="gsm8k-flexible")["score"].value == Fraction(1, 2)
    with pytest.raises(InputError, match="needs a written output"):
        benchmark(lines(choice_samples()), preset="squad")


def test_the_mean_of_subjects_stands_beside_the_pooled_score():
    e = benchmark(SUBJECTS)
    assert (e["score"].value, e["subject_mean"].value) == (Fraction(3, 5), Fraction(3, 8))


EPOCHS = json.dumps(TWO_EPOCHS).encode()
SPACED = lines(
    [choice_sample(0, ["a", "abc"], [-2, -5], 1, acc_norm=1.0)]
    + [choice_sample(n, ["a", "b"], [-1, -5], 0, acc_norm=1.0) for n in range(1, 7)]
)


@pytest.mark.parametrize(
    ("source", "number", "says"),
    [
        (lines(gsm8k_samples()), "0.6000", "flexible-extract"),
        (lines(gsm8k_samples()), "0.5000", "once for each filter"),
        (lines(gsm8k_samples()), "1.0000", "left out"),
        (lines(gsm8k_samples()), "0.2191", "divides by n,"),  # √(0.4 × 0.6 / 5)
        (SUBJECTS, "37.5", "subjects’ scores are averaged"),
        (EPOCHS, "0.8333", "any of its epochs"),  # (1 + 1 + 1/2) / 3
        (EPOCHS, "0.2007", "each epoch"),  # the standard error of 0, 1, 1/2, 1, 1, 0
        (SPACED, "0.8571", "includes the space"),  # 6/7
    ],
    ids=range(8),
)
def test_why_names_the_cause(source, number, says):
    ways = [way for cause in why(number, benchmark(source)).causes for way in cause.ways]
    assert says in " ".join(ways)


def test_the_code_for_a_log_needs_only_the_standard_library(tmp_path, monkeypatch, capsys):
    (tmp_path / "run.jsonl").write_bytes(data := lines(gsm8k_samples()))
    files = Files(BENCHMARK.source, {"file": File("run.jsonl", lambda: data)})
    found = reproduce(benchmark(data, filter="flexible-extract"), files=files)
    monkeypatch.chdir(tmp_path)
    exec(found.code, {})
    assert "metric_explainer" not in found.code
    printed = [float(line.split()[1]) for line in capsys.readouterr().out.splitlines()]
    assert printed == pytest.approx([0.6, (0.6 * 0.4 / 4) ** 0.5])


@pytest.mark.parametrize(
    ("content", "flags", "score"),
    [
        (lines(gsm8k_samples()), ["--filter", "flexible-extract"], 0.6),
        (b"a,b,c\nSo 1,1,2\nSo 2,2,2", ["--output=a", "--target=c", "--header"], 0.5),
    ],
    ids=["log", "table"],
)
def test_the_command(content, flags, score, tmp_path, capsys):
    (tmp_path / "run").write_bytes(content)
    assert main(["benchmark", str(tmp_path / "run"), "--format=json", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["results"]["score"]["value"] == score


def test_the_page_shows_an_item_of_each_verdict_and_one_interval():
    rows = b"output,target\nIt is 5,5\nIt is 6,6\nSo 7,8\nNo idea,9\n"
    marks, _, stderr, interval = benchmark(rows, preset="gsm8k-flexible").outline.stages
    assert [(*row[1:4], row[4].text) for row in marks.evidence[0].rows] == [
        ("It is 5", "5", "5", "right"),
        ("So 7", "7", "8", "wrong"),
        ("No idea", "none", "9", "no answer found"),
    ]
    bars = stderr.evidence[0].datasets["bars"]
    assert [16 * bar["probability"] for bar in bars] == pytest.approx([1, 4, 6, 4, 1])
    assert "Wilson" in interval.title
