"""Which rule can mark an item from the model's raw output, and what it gives."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ... import checks
from ...checks import quoted
from ...leaderboards.choices.picking import LENGTHS, pick
from ...leaderboards.extraction.rules import RULES, Rule
from ...reading.runs import lm_eval
from ...reading.runs.rows import Choices, Credit, Greedy, Log, Row, Work, Written
from ...working.values import joined

GREEDY = "greedy"
# The name that lm-evaluation-harness gives to each of GSM8K's filters.
FILTERS = {
    "gsm8k-strict": "strict-match",
    "gsm8k-cot": "strict-match",
    "gsm8k-flexible": "flexible-extract",
}
_NUMBER, _LETTER = re.compile(r"-?\$?[\d,]*\.?\d+\.?"), re.compile(r"\(?[A-Z]\)?")


class NotItsKindError(Exception):
    """The rule is for another kind of item."""


def _mark_written(rule: Rule, work: Work) -> Credit:
    if not isinstance(work, Written):
        raise NotItsKindError
    answer = rule.answer_in(work.output)
    if answer is None:
        return None
    for target in work.targets:
        if rule.is_right(answer, target):
            return 1
    return 0 if answer.strip() else None


def _mark_choices(metric: str, work: Work) -> Credit:
    if not isinstance(work, Choices):
        raise NotItsKindError
    return 1 if pick(metric, work.options, work.logprobs) in work.golds else 0


def _mark_greedy(work: Work) -> Credit:
    if not isinstance(work, Greedy):
        raise NotItsKindError
    return int(work.is_greedy)


MARKERS: dict[str, Callable[[Work], Credit]] = {
    **{name: partial(_mark_written, rule) for name, rule in RULES.items()},
    **{name: partial(_mark_choices, name) for name in LENGTHS},
    GREEDY: _mark_greedy,
}


def candidates(log: Log, row: Row, metric: str) -> list[str]:
    """The rules that may have made a logged verdict. A file never names its own."""
    if log.kind != lm_eval.KIND:
        return []
    if isinstance(row.work, Choices) and metric in LENGTHS:
        return [metric]
    if isinstance(row.work, Greedy) and metric == "acc":
        return [GREEDY]
    if isinstance(row.work, Written) and metric == "exact_match":
        is_unnamed = row.filter.isdecimal()
        return [rule for rule, filter in FILTERS.items() if is_unnamed or filter == row.filter]
    return []


class Picked(NamedTuple):
    """`doubts` are sentences on the items that the rule marks badly."""

    rule: str
    because: str
    doubts: Sequence[str] = ()


def _kind_of(target: str) -> str:
    target = target.rpartition("#### ")[2].strip()
    if len(target) < 40 and _NUMBER.fullmatch(target):
        return "numbers"
    return "letters" if _LETTER.fullmatch(target) else "text"


def _letter_rule(answers: Sequence[Written], letters: set[str]) -> tuple[str, str]:
    """The rule, and what else than the targets' kind decided it."""
    if not letters <= set("ABCD"):
        return "letter", ", and not only A to D"
    found = sum(RULES["simple-evals"].answer_in(answer.output) is not None for answer in answers)
    if 2 * found < len(answers):
        return "letter", ", and few outputs say “Answer:”"
    return "simple-evals", ""


def _number(text: str) -> Fraction | None:
    return checks.parse_number(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text[:80]))


def _doubts(rule: Rule, answers: Sequence[Written], misfits: Sequence[str]) -> list[str]:
    doubts = []
    if misfits and rule.pattern:
        doubts.append(
            f"The rule “{rule.title}” cannot find {joined(list(map(quoted, misfits)), 'or')}."
        )
    passed_off = []
    for output, (target, *_) in answers:
        answer = rule.answer_in(output)
        if answer and rule.is_right(answer, target):
            ours, theirs = _number(answer), _number(target)
            if None not in (ours, theirs) and ours != theirs:
                passed_off.append(f"{quoted(answer)} for {quoted(target)}")
    if passed_off:
        doubts.append(
            f"The score is too high: the rule “{rule.title}” drops punctuation, and so accepts "
            f"{joined(passed_off)}. Choose another rule, or add a column of verdicts."
        )
    return doubts


def rule_for(answers: Sequence[Written]) -> Picked:
    """For a run that has no verdicts: by what most of its targets are."""
    targets = [answer.targets[0] for answer in answers]
    [(kind, count)] = Counter(map(_kind_of, targets)).most_common(1)
    because = f"{'the' if count == len(targets) else 'most'} targets are {kind}"
    misfits = [target for target in dict.fromkeys(targets) if _kind_of(target) != kind]
    rule, also = "gsm8k-flexible" if kind == "numbers" else "squad", ""
    if kind == "letters":
        rule, also = _letter_rule(answers, set(targets) - set(misfits))
    return Picked(rule, because + also, _doubts(RULES[rule], answers, misfits))
