"""Ways to compare answers that normalise less than SQuAD does, or ask for less than equality."""

from collections.abc import Iterator
from functools import partial

from ...checks import quoted
from ...working.explanation import Explanation
from ...working.slips import COMMON, RARE, USUAL, FormulaSlip, InputSlip, Slips
from ...working.terms import Term, apply, because
from ...working.values import joined
from ..extraction.rules import SQUAD
from .score import Words, normalise, token_f1

Answer = Explanation[list[Words]]

# SQuAD's clean-ups in their order, by what each one makes irrelevant.
_CLEAN_UPS = dict(zip(["capitals", "punctuation", "articles", "spacing"], SQUAD, strict=True))
# Each with the clean-ups that it skips.
_STRICTER = {
    "plain string equality, with nothing normalised": [*_CLEAN_UPS],
    "only the case is normalised": ["punctuation", "articles"],
    "the articles a, an and the are kept": ["articles"],
}


def _cleaned(text: str, skipped: list[str]) -> str:
    for name, clean_up in _CLEAN_UPS.items():
        if name not in skipped:
            text = clean_up.apply(text)
    return text


def _compared(skipped: list[str], e: Answer, key: str) -> Term:
    ours, *golds = (_cleaned(x, skipped) for x in (e.inputs["prediction"], *e.inputs["answers"]))
    if key == "f1":
        each = [token_f1(ours.split(), gold.split(), "").formula for gold in golds]
        return apply("max", *each) if len(each) > 1 else each[0]
    equal = ours in golds
    return because(int(equal), f"the string equals {'a' if equal else 'no'} gold answer")


def _what_differs(e: Answer, skipped: list[str]) -> str:
    ours = e.inputs["prediction"]
    gold = next((x for x in e.inputs["answers"] if normalise(x) == normalise(ours)), None)
    differing = [x for x in skipped if gold and _cleaned(ours, [x]) != _cleaned(gold, [x])]
    # Taking a word out leaves a space behind, so spacing is named only if it is all there is.
    differing = [name for name in differing if name != "spacing"] or differing
    if not differing:
        return f"differences in {joined(skipped)} count"
    return f"{quoted(ours)} and {quoted(gold)} differ in {joined(differing)}"


def _stricter(e: Answer) -> Iterator[FormulaSlip[list[Words]]]:
    for description, skipped in _STRICTER.items():
        yield FormulaSlip(
            description,
            ["exact_match", "f1"],
            partial(_compared, skipped),
            effect=_what_differs(e, skipped),
            rarity=COMMON if len(skipped) == len(_CLEAN_UPS) else USUAL,
        )


def _contains(e: Answer, _: str) -> Term:
    ours, *golds = map(" ".join, e.detail)
    holds = any(gold in ours for gold in golds)
    return because(int(holds), f"the prediction holds {'a' if holds else 'no'} gold answer")


SLIPS: Slips[list[Words]] = [
    _stricter,
    FormulaSlip("a gold answer anywhere inside the prediction counts", ["exact_match"], _contains),
    InputSlip(
        "only the first gold answer counts",
        lambda e: {"answers": e.inputs["answers"][:1]},
        rarity=RARE,
    ),
]
