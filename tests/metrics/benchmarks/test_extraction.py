import random
import re

import pytest

import metrics
from metrics.benchmarks.extraction.explain import GLANCE, excerpt
from metrics.benchmarks.extraction.rules import RULES
from metrics.reproduce import reproduce

# From gsm8k.yaml and gsm8k-cot.yaml of lm-evaluation-harness 0.4.13: the pattern, and which match.
HARNESS = {
    "gsm8k-strict": (r"#### (\-?[0-9\.\,]+)", 0),
    "gsm8k-cot": (r"The answer is (\-?[0-9\.\,]+).", 0),
    "gsm8k-flexible": (r"(-?[$0-9.,]{2,})|(-?[0-9]+)", -1),
}
IGNORED = ",", r"\$", "(?s).*#### ", r"\.$"
PIECES = [*"118.,$- \n", "#### ", "The answer is ", "so "]


def cleaned_by_the_harness(text):
    for pattern in IGNORED:
        text = re.sub(pattern, "", text)
    return text.lower()


@pytest.mark.parametrize("preset", HARNESS)
def test_the_gsm8k_rules_are_the_harnesss(preset):
    rng, (pattern, place), outcomes = random.Random(2), HARNESS[preset], set()
    for _ in range(5000):
        output = "".join(rng.choices(PIECES, k=rng.randint(0, 14)))
        target = rng.choice(["1", "#### 1", "".join(rng.choices(PIECES, k=4))])
        matches = re.findall(pattern, output)
        answer = "".join(matches[place]) if matches else "[invalid]"
        e = metrics.extract_answer(output, target, preset=preset)
        assert (e.detail.answer or "[invalid]") == answer
        is_right = cleaned_by_the_harness(answer) == cleaned_by_the_harness(target)
        assert (e["correct"].value, e["found"].value) == (is_right, bool(matches))
        outcomes.add(e.detail.outcome)
    assert outcomes == {"right", "wrong", "no answer found"}


@pytest.mark.parametrize(
    ("preset", "output", "target", "correct", "says"),
    [
        ("gsm8k-flexible", "It is $1,800.", "2 × 900\n#### 1800", 1, "marked right"),
        ("gsm8k-flexible", "18.00", "18", 0, "the same number"),
        ("gsm8k-flexible", "18 in 3 days", "18", 0, "Another possible answer"),
        ("gsm8k-flexible", "18", "18\n", 0, "line break"),
        ("gsm8k-flexible", "18 $$", "18", 0, "“$$”, is empty"),
        ("gsm8k-strict", "18", "18", 0, "No answer is found"),
        ("gsm8k-cot", "The answer is 18", "18", 0, "last digit"),
        ("simple-evals", r"**Answer:** $\boxed{C}$", "C", 1, "marked right"),
        ("simple-evals", "answer: b", "B", 0, "ignores letter case"),
        ("simple-evals", "Answer: Because", "B", 1, "first letter"),
        ("squad", "3.5", "35", 1, "different numbers"),
        ("squad", "The", "A", 1, "empty after normalizing"),
        ("letter", "The answer is (F).", "F", 1, "marked right"),
        ("letter", "C\nA is too small.", "C", 1, "marked right"),
        ("boxed", r"\boxed{1}, no: $\boxed{\dfrac{a^{2}}{3}}$", r"\frac{a^{2}}{3}", 1, "right"),
        ("boxed", r"\boxed{\left\{ 1, 2 \right.}", r"So $\boxed{\{1,2.}$.", 1, "right"),
        ("boxed", r"\boxed{0.5}", r"\frac{1}{2}", 0, "marked wrong"),
        ("boxed", r"\boxed{\frac{1}{2}", "1", 0, "No answer is found"),
        ("number", "It fell by −$1,200.50...", "-1200.5", 1, "marked right"),
        ("number", "From 3-5", "5", 1, "marked right"),
        ("number", "It is 1/2", "2", 0, "marked wrong"),
        ("exact", "c++.", "C++", 1, "marked right"),
        ("exact", "5", "-5", 0, "marked wrong"),
    ],
)
def test_a_verdict_its_words_and_its_code(preset, output, target, correct, says, run_code):
    e = metrics.extract_answer(output, target, preset=preset)
    assert e["correct"].value == correct
    assert says in " ".join([e.summary, *e.notes])
    assert run_code(reproduce(e).code) == [correct]


@pytest.mark.parametrize("preset", [key for key in RULES if RULES[key].pattern])
def test_the_match_that_is_taken_is_in_the_picture_of_a_long_output(preset):
    rng = random.Random(4)
    pieces = [*PIECES, "Answer: B", r"\boxed{a b}", "**", *["some words "] * 8]
    for _ in range(200):
        output = "".join(rng.choices(pieces, k=rng.randint(20, 400)))
        marking = metrics.extract_answer(output, "1", preset=preset).detail
        runs = excerpt(marking, GLANCE).runs
        shown = "".join(run.text for run in runs)
        assert shown in marking.searched
        assert len(shown) <= GLANCE.characters
        taken = [run.text for run in runs if run.kind == "taken"]
        assert taken == ([marking.answer] if marking.answer else [])


def test_one_output_is_shown_under_every_rule():
    e = metrics.extract_answer("The answer is 5. Each holds 6", "6")
    verdicts = [row[2].text for row in e.stage("rules").evidence[0].rows]
    none = "no answer found"
    assert verdicts == ["right", none, "wrong", none, "wrong", none, none, "right", "wrong"]


def test_why_names_another_rule_and_a_comparison_of_numbers():
    other_rule = metrics.why("1", metrics.extract_answer("#### 18 in 3 days", "18"))
    assert other_rule.causes[0].settings == {"preset": "gsm8k-strict"}
    numbers = metrics.why("1", metrics.extract_answer("18.00", "18"))
    assert "compared as numbers" in numbers.causes[0].ways[0]


def test_exact_match_warns_of_an_answer_that_normalizing_empties():
    prediction, gold = metrics.exact_match("the", ["A"]).notes
    assert re.search("output.*“the”.*empty", prediction)
    assert re.search("(answer|target).*“A”.*empty", gold)
    assert "left out" in metrics.exact_match("b", ["A", "b"]).notes[0]
    assert metrics.exact_match("b", ["b", ""]).notes == []
