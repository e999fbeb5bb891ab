"""Find the answer in a model's output by a benchmark's rule, and compare it with the target."""

from collections.abc import Sequence
from numbers import Integral

from ... import checks
from ...core.explanation import Explanation
from ...core.terms import because, step
from ..choices.formula import read_options
from . import explain, explain_procedure
from .procedures import PRESETS, Item, Procedure, Reading
from .rules import Marking, mark, verdict


def extract_answer(
    output: str,
    target: str | int,
    *,
    preset: str = "gsm8k-flexible",
    choices: Sequence[str] | None = None,
    judge: str | None = None,
) -> Explanation[Marking | Reading]:
    """Find the answer in `output` by the rule `preset`, and compare it with `target`.

    The result `correct` is 1 or 0. The result `found` is 0 if no answer was found, which tells that
    case from a wrong answer. `detail.answer` is the extracted text. VLMEvalKit's rules also take
    `choices`, the options' texts, and `judge`, the answer of a judge model. Under `mm-vet`,
    `correct` is that judge's grade.

    >>> e = extract_answer("It costs $18.00", "18")
    >>> e.detail.answer, e["found"].value, e["correct"].value
    ('$18.00', 1, 0)
    """
    rule = PRESETS[checks.option(preset, "preset", PRESETS)]
    output = checks.text(output, "The output")
    target = checks.text(str(target) if isinstance(target, Integral) else target, "The target")
    inputs: dict[str, object] = {"output": output, "target": target}
    detail: Marking | Reading
    if isinstance(rule, Procedure):
        item = Item(output, target)
        if rule.takes_choices and choices is not None and len(choices):
            item = item._replace(choices=read_options(choices))
            inputs["choices"] = item.choices
        if rule.has_judge and judge not in (None, ""):
            item = item._replace(judge=checks.text(str(judge), "The judge’s answer"))
            inputs["judge"] = item.judge
        detail = rule.read(item)
        correct = explain_procedure.credit_step(rule, detail)
    else:
        detail = mark(rule, output, target)
        correct = step("Exact match", verdict(rule, detail.answer, target), "EM")
    is_found = detail.answer is not None
    reason = "an answer is found (1 means yes)" if is_found else "no answer is found (0 means no)"
    found = step("Answer found", because(int(is_found), reason), "Found")
    is_procedure = isinstance(rule, Procedure)
    return Explanation(
        metric="extract_answer",
        title="One written answer",
        inputs=inputs,
        settings={"preset": preset},
        results={"correct": correct, "found": found},
        headline=("correct", "found"),
        detail=detail,
        make_story=explain_procedure.make_story if is_procedure else explain.make_story,
        make_outline=explain_procedure.outline if is_procedure else explain.outline,
    )
