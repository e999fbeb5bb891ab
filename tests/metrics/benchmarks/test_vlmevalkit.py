"""VLMEvalKit's rules for one item and for a run, accuracy by group, and partial credit."""

import json
import random
from fractions import Fraction

import pandas as pd
import pytest
from nltk import edit_distance

import metrics
from metrics import InputError, benchmark, extract_answer, grouped_accuracy
from metrics.benchmarks.grouped.record import GROUPED_ACCURACY
from tests.support import ROOT

CASES = json.loads((ROOT / "tests/data/vlmevalkit.json").read_text(encoding="utf-8"))["cases"]
LETTER = "vlmevalkit-letter"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["output"][:30])
def test_every_recorded_answer_comes_out_for_an_item_and_in_a_run(case):
    output, preset, found = case["output"], case["preset"], case["found"]
    target = found or ("B" if preset == LETTER else "No")
    e = extract_answer(output, target, preset=preset, choices=case.get("choices"))
    assert (e.detail.answer, e["correct"].value) == (found, found is not None)
    assert bool([x for x in e.outline.picture[0].data.runs if x.kind == "taken"]) == bool(found)
    options = {letter: [x] for letter, x in zip("ABCD", case.get("choices", ()), strict=False)}
    run = benchmark({"output": [output], "target": [target], **options}, preset=preset)
    assert run.detail.column.marks.credits == [1 if found else None]


@pytest.mark.parametrize(
    ("preset", "output", "target", "judge", "credit", "says"),
    [
        (LETTER, "The answer is definitely the second", "D", None, 1, "as “D”"),
        (LETTER, "B. It is lit from within.", "B", None, 0, "would ask a judge"),
        (LETTER, "B. It is lit from within.", "B", "B", 1, "the judge’s answer as “B”"),
        (LETTER, "A", "B", "B", 0, "is not used"),
        (LETTER, "Cannot determine the answer", "B", "B", 0, "refusal"),
        ("yes-no", "It is there.", "Yes", "Yes", 1, "the judge’s answer"),
        ("yes-no", "**Yes**", "Yes", None, 0, "would ask a judge"),
        ("yes-no", "Yes", "18", None, 0, "neither Yes nor No"),
        ("mathvista", " 1.50\n", "1.5", None, 1, "marked right"),
        ("mathvista", "7.0", "7", None, 0, "would ask a judge"),
        ("mathvista", "7", "7.0", None, 1, "marked right"),
        ("mathvista", "8", "7", "7", 1, "the judge’s answer"),
        ("mathvista", "It is 8", "7", "8", 0, "marked wrong"),
        ("ocrbench", "It says OPEN\nDAILY!", " open daily", None, 1, "contains"),
        ("ocrbench", "opendaily", "open daily", None, 0, "lacks"),
        ("ocrbench-formula", "$x^2 + 1$", "x ^ 2+1", None, 1, "contains"),
        ("ocrbench-formula", "X^2", "x^2", None, 0, "lacks"),
        ("mm-vet", "A cat", "A cat in a box", "0.4", Fraction(2, 5), "grade of 0.4"),
        ("mm-vet", "A cat", "A cat", "4", 0, "cannot be read"),
    ],
)
def test_a_credit_and_its_words(preset, output, target, judge, credit, says):
    e = extract_answer(output, target, preset=preset, judge=judge)
    assert e["correct"].value == credit
    assert says in " ".join([e.summary, *e.notes])
    assert metrics.extract_answer(**e.inputs, **e.settings)["correct"].value == credit


def test_why_finds_that_no_judge_was_asked():
    e = extract_answer("It is there.", "Yes", preset="yes-no", judge="Yes")
    assert "No judge is asked" in str(metrics.why("0", e))


def test_a_run_without_verdicts_is_never_offered_these_rules():
    run = {"output": ["It is the Nile", "In Paris"], "target": ["Nile", "Paris"]}
    with pytest.raises(metrics.Question) as asked:
        benchmark(run)
    assert "ocrbench" not in [option.answer["preset"] for option in asked.value.options]
    assert benchmark(run, preset="ocrbench")["score"] == 1


def test_mmbench_rounds_are_told_apart_by_their_index():
    run = {
        "index": [1, 2, 1_000_001, 1_000_002],
        "question": ["What is it?"] * 4,
        "A": ["cat", "cat", "dog", "dog"],
        "B": ["dog", "dog", "cat", "cat"],
        "answer": list("ABBA"),
        "prediction": ["A", "dog", "A", "A"],
    }
    e = benchmark(run, preset=LETTER)
    assert (e["items"], e["score"]) == (2, 0.5)
    assert "only if all its rounds" in e.stage("marks").says
    with pytest.raises(metrics.Question) as asked:
        benchmark(run)
    assert [x[0].split()[-1] for x in asked.value.options[:2]] == ["50%", "0%"]
    with pytest.raises(InputError, match="circular_id"):
        benchmark({**run, "index": [1, 2, 3, 4]}, preset=LETTER)


def test_accuracy_by_group_agrees_with_pandas():
    rng = random.Random(1)
    rows = [(rng.random() < 0.8, *(rng.randrange(n) for n in (30, 20, 3))) for _ in range(90)]
    frame = pd.DataFrame(rows, columns=["hit", "figure", "question", "subject"])
    each = [frame.groupby(kind).hit.all().mean() for kind in ("figure", "question")]
    e = grouped_accuracy(frame.hit, dict(frame[["figure", "question"]]), combine="mean")
    expected = [frame.hit.mean(), *each, (frame.hit.mean() + sum(each)) / 3]
    assert list(map(float, e.results.values())) == pytest.approx(expected)
    points = [
        x.hit.mean() + x.groupby("figure").hit.all().mean() for _, x in frame.groupby("subject")
    ]
    e = grouped_accuracy(frame.hit, frame.figure, subjects=frame.subject, combine="sum")
    assert float(e["points"]) == pytest.approx(100 * sum(points))


def test_spellings_of_one_name_make_one_group():
    e = grouped_accuracy([1, 0, 1, 1], ["Map", "map.", "1.1", "1.10"])
    assert e["group_accuracy"].counts == (2, 3)


def test_hallusionbench_groups_come_from_its_index_and_skip_unscored_rows():
    rows = ["0_0_0,1", "0_0_1,", "0_1_0,0", "0_1_1,1", "1_0_0,1"]
    file = "\n".join(["l2-category,index,score", *(f"map,a_VS_map_{row}" for row in rows)])
    e = GROUPED_ACCURACY.read_and_score({"file": file.encode()}, {})
    assert [x.counts for x in e.results.values()] == [(3, 4), (2, 3), (2, 3)]


@pytest.mark.parametrize(
    ("verdicts", "groups", "says"),
    [([1, 0.5], "ab", "answer 2"), ([1, 0], "a", "pair up"), ([1, 0], "a ", "no group")],
)
def test_bad_groups_are_refused_by_name(verdicts, groups, says):
    with pytest.raises(InputError, match=says):
        grouped_accuracy(verdicts, list(groups))


GROUPS = grouped_accuracy([1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0], list("aaabbbcccdee"))
SOFT = metrics.soft_accuracy("x", ["x"] * 2 + ["y"] * 8)


@pytest.mark.parametrize(
    ("e", "number", "says"),
    [
        (GROUPS, "0.8000", "any of its answers"),
        (GROUPS, "0.4333", "proportion of its answers"),
        (GROUPS, "0.6000", "Only the first"),
        (SOFT, "0.6667", "Nobody is left out"),
        (SOFT, "0.2000", "proportion of the people"),
        (metrics.edit_similarity("smiths", "smith"), "0.8000", "target’s length"),
    ],
)
def test_why_names_a_planted_mistake(e, number, says):
    assert says in str(metrics.why(number, e, result=e.headline[0]))


def test_soft_accuracy_is_the_published_scale():
    answers = (["2 Dogs."] * m + ["cats"] * (10 - m) for m in range(11))
    found = [float(metrics.soft_accuracy("the two dogs", x)["soft_accuracy"]) for x in answers]
    assert found == [0, 0.3, 0.6, 0.9, *[1] * 7]
    assert metrics.soft_accuracy("dont-walk", ["don't walk"] * 10)["soft_accuracy"] == 1


def test_edit_similarity_agrees_with_nltk_and_keeps_exactly_one_half():
    rng = random.Random(5)
    for _ in range(100):
        ours, *targets = ("".join(rng.choices("abc", k=rng.randint(1, 8))) for _ in range(3))
        best = max(1 - edit_distance(ours, x) / max(len(ours), len(x)) for x in targets)
        found = metrics.edit_similarity(f" {ours.upper()}", targets)["anls"]
        assert float(found) == pytest.approx(best if best >= 0.5 else 0)
    assert metrics.edit_similarity("ab", "ax")["anls"] == 0.5
