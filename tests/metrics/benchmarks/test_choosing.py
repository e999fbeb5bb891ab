"""A run without verdicts gets a rule that plainly fits it, or a question."""

import pytest

from metrics import Question, benchmark, difference
from metrics.cli import main


def run(*items):
    outputs, targets = zip(*items, strict=True)
    return {"id": range(len(items)), "output": outputs, "target": targets}


@pytest.mark.parametrize(
    ("items", "rule", "credits"),
    [
        ([("5", "-5"), ("15", "1.5"), ("oslo", "Oslo")], "exact", [0, 0, 1]),
        ([(r"$\boxed{\sqrt{2}}$, as 2 > 1.", r"\sqrt{2}"), (r"\boxed{3}", "4")], "boxed", [1, 0]),
        ([(r"\boxed{12} in 3 days", "12"), (r"\boxed{7}", "8")], "boxed", [1, 0]),
        ([(r"So \boxed{\text{C}}", "C"), (r"\boxed{A}", "B")], "boxed", [1, 0]),
        ([("#### 4 (of 9)", "4"), ("#### 2", "3")], "gsm8k-strict", [1, 0]),
        ([("It costs $3.50", "3.5"), ("So 33", "033"), ("9", "8")], "number", [1, 1, 0]),
        ([("E\nIt floats.", "E"), ("The best option is (A).", "B")], "letter", [1, 0]),
        ([("So 17", "１７"), ("2.5", "25")], "number", [1, 0]),
        ([("1/2", "1/2"), ("2", "2"), ("3", "1")], "exact", [1, 1, 0]),
    ],
)
def test_a_rule_that_plainly_fits_is_applied(items, rule, credits):
    marks = benchmark(run(*items)).detail.column.marks
    assert (marks.rule, list(marks.credits)) == (rule, credits)


@pytest.mark.parametrize(
    ("items", "scores"),
    [
        ([("The Nile", "Nile"), ("Po", "Po")], {"exact": 50, "squad": 100}),
        ([("C", "C++"), ("Go", "Go")], {"exact": 50, "squad": 100}),
        ([("It is in Peru.", "Peru"), ("Mali", "Mali")], {"exact": 50, "squad": 50}),
        ([("2,5", "25"), ("1,250", "1250")], {"number": 50, "gsm8k-flexible": 100}),
        ([("#### 4 (of 9)", "4"), ("So 6", "6")], {"gsm8k-strict": 50, "number": 50}),
        ([("She needs 3 boxes of 12.", "3"), ("4", "4")], {"number": 50}),
        ([("Answer: 8\nThat is 2 × 4", "8"), ("4", "4")], {"number": 50}),
        ([("I would pick B", "B"), ("A", "A")], {"letter": 50}),
        ([("Answer: A. No, the answer is B", "B"), ("A", "A")], {"letter": 50}),
        ([(r"\boxed{(B)}", "B"), (r"\boxed{A}", "A")], {"boxed": 50}),
        ([("Answer: B", "b"), ("Answer: C", "c")], {"exact": 0, "letter": 100}),
        ([("#### 1,250", "1.250"), ("4", "4")], {"number": 50}),
        ([("one", "1"), ("two", "2"), ("3", "3")], {"number": 33.3}),
        ([("B", "a river")] * 5, {"exact": 0}),
    ],
)
def test_otherwise_the_question_shows_the_score_under_each_rule(items, scores):
    with pytest.raises(Question, match="Which rule") as asked:
        benchmark(run(*items))
    labels = {option.answer["preset"]: option.label for option in asked.value.options}
    for rule, score in scores.items():
        assert labels[rule].endswith(f": {score}%")
        e = benchmark(run(*items), preset=rule)
        assert 100 * float(e["score"]) == pytest.approx(score, abs=0.05)
        assert "as you chose" in e.stages[0].says


def test_one_late_row_is_enough_to_ask():
    with pytest.raises(Question, match="“1500”"):
        benchmark(run(*[("Oslo", "Oslo")] * 1500, ("x", "-x")))


def test_two_runs_keep_the_question_and_name_the_run():
    a, b = run(("Nile", "Nile")), run(("The Nile", "Nile"))
    with pytest.raises(Question, match=r"^Run B: .* preset='squad'"):
        difference(a, b)
    assert difference(a, b, preset="squad")["difference"].value == 0


def test_the_command_names_the_flag(tmp_path, capsys):
    (path := tmp_path / "run.csv").write_text("output,target\nThe Nile,Nile\nPo,Po\n")
    assert main(["benchmark", str(path)]) == 2
    assert "--preset squad (SQuAD: 100%)" in capsys.readouterr().err
