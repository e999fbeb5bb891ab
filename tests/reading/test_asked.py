"""An item of a run keeps the question that the model was asked."""

import json

import pytest

from metrics.benchmarks.run.marking import rows_at
from metrics.reading.runs.asked import ending, last_question
from tests.runs import gsm8k_samples, inspect_log, inspect_sample, lines

WITH_OPTIONS = "Which is a gas?\nA. iron\nB. neon"
CHAT = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Which is a gas?"}]
FEW_SHOT = {"gen_args_0": {"arg_0": "Q: 1 + 1?\nA: 2\n\nQ: 2 + 2?\nA:", "arg_1": {"until": []}}}


def lm_eval(**fields):
    return lines([sample | fields for sample in gsm8k_samples()])


def inspect(**fields):
    return json.dumps(inspect_log([inspect_sample(1, "C", **fields)])).encode()


def opencompass(prompt):
    return json.dumps({"0": {"origin_prompt": prompt, "prediction": "B", "gold": "B"}}).encode()


@pytest.mark.parametrize(
    ("content", "question"),
    [
        (lm_eval(), "How many?"),
        (
            lm_eval(doc={"question": "Which is a gas?", "choices": {"text": ["iron", "neon"]}}),
            WITH_OPTIONS,
        ),
        (lm_eval(doc={}, arguments=FEW_SHOT), "Q: 2 + 2?\nA:"),
        (inspect(input=CHAT, choices=["iron", "neon"]), WITH_OPTIONS),
        (inspect(), ""),
        (opencompass([{"role": "HUMAN", "prompt": WITH_OPTIONS}]), WITH_OPTIONS),
        (b"question,A,B,output,target\nWhich is a gas?,iron,neon,B,B", WITH_OPTIONS),
        (b"Question,a,b,Output,Target\nWhich is a gas?,iron,neon,B,B", WITH_OPTIONS),
        (b"prompt,options,output,target\nWhich?,iron or neon,B,B", "Which?\niron or neon"),
    ],
)
def test_each_format_gives_the_question_with_its_options(content, question):
    [row] = rows_at(content, [0])
    assert row.work.question == question


def test_options_stay_with_the_last_question_of_a_prompt():
    prompt = "Which is a metal?\n\nA. iron\n\nAnswer: A\n\nWhich is a gas?\n\nA. iron\nB. neon"
    assert last_question(prompt) == WITH_OPTIONS


def test_only_the_end_of_a_long_prompt_is_kept():
    assert ending("x" * 5_000 + "Why?") == "…" + "x" * 1_996 + "Why?"
