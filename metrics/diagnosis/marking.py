"""Marking a student's answer, and naming the mistake in it without revealing the right one."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ..core.exercise import Exercise
from ..core.metric import Result
from ..core.terms import step
from ..core.values import Undefined, Value
from ..registry import record_of
from .causes import as_clause
from .inquiry import Inquiry
from .reported import Reported, read_number
from .search import Search, same
from .why import Cause, Diagnosis, rules_out

_TRY_AGAIN = "Not yet. Read the likely mistake below, and try again."
_A_GUESS = "Not yet. With so few digits, we can only guess at the mistake."
_TOO_FEW_DIGITS = "Not yet. That has too few digits to mark: give a fraction, or three digits."
_CLOSE = "Close. Round only at the end, to three digits."
_UNKNOWN = "Not yet, and it is none of the usual mistakes. Check your counts, and try again."
# The widest tolerance for a proportion, which is half a percentage point.
_WIDEST_TOLERANCE = 0.005 * (1 + 1e-9)


def _reading(answer: str, result: Result) -> Reported:
    """Read a student's answer.

    If the result is a proportion, 80, 80% and 0.8 become the same number with the same tolerance.
    """
    typed = read_number(answer)
    if not result.percent:
        return typed
    meanings = typed.meanings
    if typed.value > 1 and not typed.scaled:
        # It may also be meant as typed: an error rate can exceed 1, and so can a wrong answer.
        meanings = [*((at / 100, tolerance / 100) for at, tolerance in meanings), *meanings]
    return replace(
        typed,
        meanings=[(at, min(tolerance, _WIDEST_TOLERANCE)) for at, tolerance in meanings],
        scaled=True,
    )


def _equals(typed: Reported, value: Value) -> bool:
    if isinstance(value, Undefined):
        return math.isnan(typed.value)
    return any(same(at, value) for at, _ in typed.meanings)


def _students_mistakes(task: Exercise) -> Iterator[Cause]:
    e, ours = task.explanation, task.explanation[task.result]
    for says, gives in record_of(e).practice.wrong_answers(e, task.result):
        theirs = step(ours.title, gives, ours.symbol)
        value = float(theirs) if theirs.defined else math.nan
        yield Cause([says], task.result, value, ours, theirs, {})


def _other_causes(typed: Reported, task: Exercise) -> Iterator[Cause]:
    """Yield the causes that `why` would find, beyond the mistakes that the exercise lists.

    Two changes at once are left out, and so is a mix-up of results if the answer has few digits,
    because those would fit almost any number.
    """
    e = task.explanation
    findings = Search([Inquiry(e, typed, [task.result])]).on_paper()
    for finding in sorted(findings, key=lambda finding: (bool(finding.settings), finding.mixed_up)):
        is_far_fetched = len(finding.parts) > 1 or (finding.mixed_up and typed.coarse)
        if finding.theirs.defined and not is_far_fetched:
            says = f"That number comes from another way of scoring: {as_clause(finding.parts[0])}."
            value = float(finding.theirs)
            yield Cause(
                [says], task.result, value, e[task.result], finding.theirs, finding.settings
            )


def _explained(causes: list[Cause], verdict: str = _TRY_AGAIN) -> Diagnosis:
    distinct = {cause.description: cause for cause in causes}
    return Diagnosis("explained", verdict, list(distinct.values()))


def mark(answer: str, task: Exercise) -> Diagnosis:
    """Mark an answer to an exercise. To be right, it must be exact or correct to three digits.

    The verdict and each cause's description are for the student, and do not give the answer away.
    """
    result = record_of(task.explanation).result(task.result)
    typed, truth = _reading(answer, result), task.explanation[task.result].number
    if _equals(typed, truth) or (typed.fits(truth) and not typed.coarse):
        return Diagnosis("right", f"{typed.typed} is right.")

    mistakes = [cause for cause in _students_mistakes(task) if typed.fits(cause.theirs.value)]
    if exact := [cause for cause in mistakes if _equals(typed, cause.theirs.value)]:
        return _explained(exact)
    others = list(_other_causes(typed, task))
    if exact := [cause for cause in others if _equals(typed, cause.theirs.value)]:
        return _explained(exact[:1])
    if typed.fits(truth):
        return Diagnosis("unexplained", _TOO_FEW_DIGITS)
    if typed.is_cut_from(truth):
        return Diagnosis("unexplained", _CLOSE)
    if mistakes:
        return _explained(mistakes, _A_GUESS if typed.coarse else _TRY_AGAIN)
    if any(abs(at - truth) < 0.005 * truth for at, _ in typed.meanings):
        return Diagnosis("unexplained", _CLOSE)
    if others and not typed.coarse:
        return _explained(others[:1])
    # `rules_out` checks a proportion on the 0–100 scale.
    size = 100 * typed.value if result.percent else typed.value
    if not math.isnan(size) and (reason := rules_out(result, size)):
        return Diagnosis("impossible", f"Not yet: {reason}. Try again.")
    return Diagnosis("unexplained", _UNKNOWN)
