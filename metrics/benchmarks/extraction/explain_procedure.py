"""The explanation of an answer that one of VLMEvalKit's rules marked."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from ...core.evidence import Cell, Picture, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.terms import Step, because, step, typed
from ..choices.formula import LETTERS
from ..verdict_tile import VerdictTile
from .explain import GLANCE, as_number, as_picture, excerpt
from .procedures import PROCEDURES, Procedure, Reading, Search
from .rules import NO_ANSWER, RIGHT, ROLES, WRONG, Marking, Rule, spelled, visible

Answer = Explanation[Reading]
# A longer answer is not highlighted, because the search for it can take quadratic time.
_LONGEST_PATTERN, _NOWHERE = 500, "(?!)"


def _rule(e: Answer) -> Procedure:
    return PROCEDURES[e.settings["preset"]]


def credit_step(rule: Procedure, reading: Reading) -> Step:
    """Return the item's credit, with the reason for it."""
    target = spelled(reading.item.target.strip())
    if reading.credit is None or reading.answer is None:
        credit = because(0, f"no {'grade' if rule.test == 'grade' else 'answer'} was found")
    elif rule.test == "grade":
        credit = because(typed(None, Fraction(repr(reading.credit))), "the judge gave this grade")
    elif rule.test == "contains":
        holds = "contains" if reading.credit else "does not contain"
        credit = because(int(reading.credit), f"the output {holds} {target}")
    else:
        equals = "equals" if reading.credit else "does not equal"
        credit = because(int(reading.credit), f"{spelled(reading.answer)} {equals} {target}")
    return step("Credit", credit)


def _outcome(reading: Reading) -> str:
    return NO_ANSWER if reading.credit is None else RIGHT if reading.credit else WRONG


def _checks(search: Search, text: str) -> Table:
    rows: list[TableRow] = [[f"{n}. {asks}", x] for n, (asks, x) in enumerate(search.checks, 1)]
    return Table((f"Check of {text}", "Result"), rows, kind="words")


def _judge(e: Answer) -> Iterator[Stage]:
    rule, reading = _rule(e), e.detail
    if not rule.has_judge:
        return
    task = "grade the output against the target" if rule.test == "grade" else "state the answer"
    asks = f"a second model (the judge) to {task}"
    if not reading.asks_judge:
        says = f"If the checks settle nothing, VLMEvalKit asks {asks}. Here no judge is needed."
    elif reading.judged:
        says = (
            f"Here VLMEvalKit asks {asks}. We never call a judge, so its answer is an input: "
            f"{spelled(reading.item.judge)}. The rule now reads that text."
        )
    else:
        says = (
            f"Here VLMEvalKit would ask {asks}. We never call a judge, so its answer is an input. "
            "None is given, and the item scores 0, as it does in a run without a judge."
        )
    evidence = [_checks(reading.judged, "the judge’s answer")] if reading.judged else []
    title = "Ask a judge" if reading.asks_judge else "Ask a judge, if needed"
    yield Stage(title, says, evidence=evidence, key="judge")


def _summary(e: Answer) -> str:
    rule, reading = _rule(e), e.detail
    marked = f"so the item is marked {_outcome(reading)}."
    if reading.asks_judge and not reading.judged:
        return "VLMEvalKit would ask a judge model here. Without its answer, the item scores 0."
    if reading.answer is None:
        cause = "The judge’s answer cannot be read" if reading.judged else "The output is a refusal"
        return f"{cause}, so the item scores 0."
    if rule.test == "grade":
        return (
            f"The judge gives the output a grade of {reading.answer}, which is the item’s credit."
        )
    target = spelled(reading.item.target.strip())
    if rule.test == "contains":
        return f"The output {'contains' if reading.credit else 'lacks'} {target}, {marked}"
    source = "the judge’s answer" if reading.judged else "the output"
    return f"The rule reads {source} as {spelled(reading.answer)}. The target is {target}, {marked}"


def _notes(e: Answer) -> Iterator[str]:
    rule, item, preset = _rule(e), e.detail.item, e.settings["preset"]
    target, letters = item.target.strip(), list(LETTERS[: len(item.choices)] or "ABCD")
    if not target:
        yield "Warning: the target is empty."
    elif preset == "yes-no" and target.lower() not in ("yes", "no"):
        yield "Warning: the target is neither Yes nor No, so no output can be right."
    elif preset == "mathvista" and not item.choices:
        if as_number(target) is None:
            yield "Warning: the target is not a number. If it is a letter, give the options."
    elif rule.takes_choices and target.upper() not in letters:
        yield f"Warning: the target is not a letter from A to {letters[-1]}."
    if item.judge.strip() and not e.detail.asks_judge:
        yield "The judge’s answer is not used, because the rule asks no judge about this output."


def make_story(e: Answer) -> Story:
    rule, reading = _rule(e), e.detail
    says = (
        "A benchmark is marked by a program, which reads the text that the model wrote (the "
        f"output). {rule.about}"
    )
    evidence = [_checks(reading.own, "the output")]
    if choices := reading.item.choices:
        rows: list[TableRow] = [
            [Cell(letter, "chosen" if letter == reading.answer else ""), visible(text)]
            for letter, text in zip(LETTERS, choices, strict=False)
        ]
        evidence.append(Table(("Option", "Text"), rows, kind="words"))
    credit = "An item’s credit is 1 if it is right, and otherwise 0."
    if rule.test == "grade":
        credit = "An item’s credit is its grade, or 0 if no grade can be read in five tries."
    stages = [
        Stage("Read the output", says, evidence=evidence, key="search"),
        *_judge(e),
        Stage(
            "Give the credit",
            f"{credit} A run’s score is built from the credits of all its items.",
            [e["found"], e["correct"]],
            key="compare",
        ),
    ]
    return Story(_summary(e), stages, list(_notes(e)))


def _output(rule: Procedure, reading: Reading) -> Picture:
    """Return the picture of the output, in which the part that gave the answer is highlighted."""
    output, own = reading.item.output, reading.own
    pattern = re.compile(own.where if 0 < len(own.where) <= _LONGEST_PATTERN else _NOWHERE)
    matches = [match] if (match := pattern.search(output)) else []
    marking = Marking(Rule(rule.title, "", pattern), output, "", output, matches, own.answer)
    return as_picture(excerpt(marking, GLANCE), "extraction.glance")


def _comparison(rule: Procedure, reading: Reading) -> Picture:
    item, outcome = reading.item, _outcome(reading)
    answer, target = reading.answer and visible(reading.answer), visible(item.target.strip())
    sides = [("The judge’s answer" if reading.judged else "Answer", answer), ("Target", target)]
    sign = "=" if reading.credit else "≠"
    if rule.test == "contains":
        sides[0], sign = ("Output", visible(item.output)), "contains" if reading.credit else "lacks"
    elif rule.test == "grade":
        sides, sign = [("The judge’s answer", visible(item.judge) or None), ("Grade", answer)], "→"
    verdict = "partly right" if 0 < (reading.credit or 0) < 1 else outcome
    table = Table([*(x for x, _ in sides), "Verdict"], [[*(x or "–" for _, x in sides), verdict]])
    return Picture("extraction.weighing", (sides, sign, verdict, ROLES[outcome]), table)


def outline(e: Answer) -> Outline:
    rule, reading = _rule(e), e.detail
    name = "Credit (0 to 1)" if rule.test == "grade" else "Credit (1 or 0)"
    tile = VerdictTile(e["correct"], name=name, detail=f"by the rule “{rule.title}”")
    *reading_stages, credit = e.stages
    stages = [*reading_stages, replace(credit, steps=[e["correct"]])]
    return Outline([tile], stages, [_output(rule, reading), _comparison(rule, reading)])
