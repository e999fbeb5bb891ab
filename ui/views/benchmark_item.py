"""Opening one item of a run, on the page that marks such items or in a card under the run."""

from typing import NamedTuple

import streamlit as st

from metrics import limits
from metrics.benchmarks.choices.formula import LENGTHS
from metrics.benchmarks.extraction.procedures import PROCEDURES
from metrics.benchmarks.extraction.rules import RULES
from metrics.benchmarks.run.explain import Benchmark, verdict_cell
from metrics.benchmarks.run.marking import rows_at
from metrics.benchmarks.run.rules import MARKERS, plain_rule, read_by_procedure
from metrics.reading.runs.asked import ending, last_question, without_chat_marks
from metrics.reading.runs.rows import Choices, Credit, Greedy, Work, Written
from metrics.render.templating import html

from .. import show
from ..features.handover import hand_over
from ..state import State
from ..state.address import fits
from ..state.memory import remember
from ..state.origin import OpenedItem
from ..widgets.clicks import clicked_index
from ..widgets.links import link_to

_MOST_TRIES = 10
_MOST_OPTIONS = 50


class Opening(NamedTuple):
    """The page and query parameters that show an item, and the credit that it gets there."""

    page: str
    query: dict[str, str]
    credit: Credit


def opening(work: Work, rule: str) -> Opening | None:
    """Return how to open an item on its own page, or None if no page can show it.

    `rule` is the rule that marked the item, if we marked it.
    """
    if isinstance(work, Choices) and len(work.options) <= limits.CHOICES:
        query = {
            "question": last_question(work.question),
            "choices": "\n".join(option.replace("\n", "⏎") for option in work.options),
            "logprobs": "\n".join(map(repr, work.logprobs)),
            "gold": ",".join(map(str, work.golds)),
        }
        return Opening("choices", query, MARKERS[rule if rule in LENGTHS else "acc"](work))
    if isinstance(work, Written) and rule in PROCEDURES:
        rule, reading = read_by_procedure(rule, work)
        output, target, choices, judge = reading.item
        options = "\n".join(choice.replace("\n", "⏎") for choice in choices)
        query = {"output": output, "target": target, "choices": options, "judge": judge}
        return Opening("extraction", {**query, "preset": rule}, reading.credit)
    if isinstance(work, Written):
        rule = rule if rule in RULES else plain_rule(work)
        answer = RULES[rule].answer_in(work.output)
        met = [target for target in work.targets if RULES[rule].is_right(answer, target)]
        query = {"output": work.output, "target": (met or work.targets)[0], "preset": rule}
        return Opening("extraction", query, MARKERS[rule](work))
    return None


def _tries(e: Benchmark, index: int) -> list[tuple[Work, Credit]]:
    attempts = e.detail.column.attempts
    its = [n for n, item in enumerate(attempts.items) if item == index][:_MOST_TRIES]
    rows = rows_at(e.inputs["source"], [attempts.rows[n] for n in its])
    return [(row.work, attempts.credits[n]) for row, n in zip(rows, its, strict=True)]


def _question(work: Written | Choices) -> str:
    if isinstance(work, Choices):
        return last_question(work.question)
    return without_chat_marks(ending(work.question))


def _name(e: Benchmark, index: int) -> str:
    """Return an item's name for use in a sentence. In a table without ids, that is its row."""
    name = e.detail.name_of(index)[:60]
    return name if name.startswith("row ") else f"item {name}"


def _item(state: State, e: Benchmark, index: int, work: Work) -> OpenedItem:
    """Return the banner for an opened item.

    The banner omits a multiple-choice question, which has a box of its own on its page.
    """
    name = f"{_name(e, index)} of {state.origin.whose} run"
    return OpenedItem.named(name, _question(work) if isinstance(work, Written) else "")


def _card(state: State, e: Benchmark, index: int, tries: list[tuple[Work, Credit]]) -> None:
    first, texts = tries[0][0], []
    says = "The file holds only this verdict, so there are no steps to show."
    if isinstance(first, Greedy):
        texts = [("End of prompt", first.question[-300:]), ("Target", first.target)]
        says = "The item is right only if each token of the target was the most probable one."
    elif isinstance(first, Written):
        texts = [("Question", _question(first))] if first.question else []
        texts.append(("Target", " or ".join(first.targets)))
        for number, (work, credit) in enumerate(tries, 1):
            label = f"Attempt {number}: {verdict_cell(credit).text}" if tries[1:] else "Output"
            texts.append((label, work.output if isinstance(work, Written) else ""))
        says = (
            "It is shown here because our own rules would mark it differently, or it is too long."
        )
    elif first:
        texts = [("Question", _question(first))] if first.question else []
        texts += [(f"Option {n}", text) for n, text in enumerate(first.options[:_MOST_OPTIONS], 1)]
        says = "This item cannot be shown as one question with one predicted option."
    if tries[1:]:
        says = "This item was asked several times, and gets the mean of its attempts."
    if e.detail.run.log.is_circular:
        says = "This question is right only if it is right in every rotation of its options."
    verdict = verdict_cell(e.detail.column.marks.credits[index])
    show.markup(html("run.item", _name(e, index), *verdict, says, texts))
    with st.container(horizontal=True):
        for number, (work, _) in enumerate(tries, 1):
            if (there := opening(work, e.detail.column.rule)) and fits(there.query):
                label = f"Open attempt {number} →" if tries[1:] else "See it under our rules →"
                link_to(state, there.page, label, there.query, _item(state, e, index, work))


def clicked_item(state: State, e: Benchmark) -> None:
    """Open the clicked item on its own page if that gives the same verdict, or else in a card."""
    memo = state.input.memo
    shown = repr(e.results), e.signature, state.opened, state.edited_at("table")
    if (clicked := clicked_index(state, len(e.detail.column.items))) is not None:
        memo["item"] = clicked, shown
    index, opened_on = memo.get("item", (0, None))
    if opened_on != shown:
        return
    tries = remember("item", (index, shown), lambda: _tries(e, index))
    [(work, credit), *later] = tries
    there = opening(work, e.detail.column.rule)
    if there and fits(there.query) and not later and (there.credit or 0) == (credit or 0):
        del memo["item"]
        hand_over(state, there.page, there.query, _item(state, e, index, work))
    _card(state, e, index, tries)
