"""Find the answer in a model's output by a benchmark's rule, and compare it with the target."""

from numbers import Integral

from ... import checks
from ...core.explanation import Explanation
from ...core.terms import because, step
from .explain import make_story, outline
from .rules import RULES, Marking, mark, verdict


def extract_answer(
    output: str, target: str | int, *, preset: str = "gsm8k-flexible"
) -> Explanation[Marking]:
    """Find the answer in `output` by the rule `preset`, and compare it with `target`.

    The result `correct` is 1 or 0. The result `found` is 0 if no answer was found, which tells that
    case from a wrong answer. `detail.answer` is the extracted text.

    >>> e = extract_answer("It costs $18.00", "18")
    >>> e.detail.answer, e["found"].value, e["correct"].value
    ('$18.00', 1, 0)
    """
    rule = RULES[checks.option(preset, "preset", RULES)]
    output = checks.text(output, "The output")
    target = checks.text(str(target) if isinstance(target, Integral) else target, "The target")
    marking = mark(rule, output, target)
    is_found = marking.answer is not None
    reason = "an answer is found (1 means yes)" if is_found else "no answer is found (0 means no)"
    results = {
        "correct": step("Exact match", verdict(rule, marking.answer, target), "EM"),
        "found": step("Answer found", because(int(is_found), reason), "Found"),
    }
    return Explanation(
        metric="extract_answer",
        title="One written answer",
        inputs={"output": output, "target": target},
        settings={"preset": preset},
        results=results,
        headline=("correct", "found"),
        detail=marking,
        make_story=make_story,
        make_outline=outline,
    )
