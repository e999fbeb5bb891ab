"""Which rule can mark an item from the model's raw output, and what it gives."""

from collections.abc import Callable
from functools import partial

from ...leaderboards.choices.picking import LENGTHS, pick
from ...leaderboards.extraction.rules import RULES, Rule
from ...reading.runs import lm_eval
from ...reading.runs.rows import Choices, Credit, Greedy, Log, Row, Work, Written

GREEDY = "greedy"
# The name that lm-evaluation-harness gives to each of GSM8K's filters.
FILTERS = {
    "gsm8k-strict": "strict-match",
    "gsm8k-cot": "strict-match",
    "gsm8k-flexible": "flexible-extract",
}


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
