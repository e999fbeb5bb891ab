from ...working.explanation import Explanation
from ...working.metric import SCORE, Metric, Result
from ...working.settings import Choice
from ...working.slips import COMMON
from ...working.source import Input, Source
from .marking import Marking, spelled
from .rules import RULES
from .score import extract_answer
from .slips import SLIPS
from .snippet import snippets


def _what_it_takes(_: Explanation[object], other: Explanation[object]) -> str:
    assert isinstance(other.detail, Marking)
    answer = other.detail.answer
    return "it finds no answer" if answer is None else f"it takes {spelled(answer)}"


PRESET = Choice(
    "preset",
    "The rule that finds the answer",
    {key: f"{rule.title}: {rule.looks_for}" for key, rule in RULES.items()},
    default="gsm8k-flexible",
    rarity=COMMON,
    effect=_what_it_takes,
)
EXTRACT_ANSWER = Metric(
    score=extract_answer,
    title="answer extraction",
    summary="find the answer in a model's output, and compare it with the target",
    source=Source(
        [
            Input("output", "what the model wrote", required=True, flags=["-o", "--output"]),
            Input("target", "the right answer", required=True, flags=["-t", "--target"]),
        ],
        example={"output": "She needs 3 boxes, since each holds 2.", "target": 3},
        perfect={"output": "She needs 3.", "target": "6 / 2 = 3\n#### 3"},
    ),
    settings=[PRESET],
    results={"correct": SCORE, "found": Result(checkable=False)},
    usual=["correct"],
    also_called={"correct": ["exact_match", "accuracy"]},
    slips=SLIPS,
    size=lambda e: len(e.detail.output) // 20,
    snippets=snippets,
    hint=lambda e, number: (
        ""
        if number in (0, 1, 100)
        else "One answer scores 1 or 0. A number between them is a mean over many answers."
    ),
)
