"""Precision, recall and F1 from the counts of spans, and token accuracy from the tags."""

from ...core.terms import Given, Step, Symbol, given, in_decimals, step, total
from ...core.values import Undefined
from ...formulas.f1 import both_forms, counts_form, f1_formula
from .spans import Counts, Tagging, count

_NO_ENTITY = "there are no actual or predicted entities"


def _terms(counts: Counts) -> list[Given]:
    return [given(role.upper(), n, role) for role, n in counts._asdict().items()]


def scores(counts: Counts, title: str = "Entity F1", of: str = "") -> dict[str, Step]:
    tp, fp, fn = _terms(counts)
    precision = step("Precision", tp / (tp + fp), undefined="no entity was predicted")
    recall = step("Recall", tp / (tp + fn), undefined="there is no actual entity")
    formula = f1_formula(precision, recall, lambda: counts_form(tp, fp, fn))
    f1 = step(title, formula, Symbol("F1", of), undefined=_NO_ENTITY)
    return {"precision": precision, "recall": recall, "f1": f1}


def f1_forms(counts: Counts, precision: Step, recall: Step, f1: Step) -> list[Step]:
    return both_forms(f1, precision, recall, counts_form(*_terms(counts)))


def _macro_f1(tagging: Tagging) -> Step:
    each = [scores(counts, kind, kind)["f1"] for kind, counts in tagging.by_type().items()]
    added = total(each, Symbol("F1", "type")) if each else 0
    mean = added / given("types", len(each))
    return in_decimals(step("Macro F1", mean, Symbol("F1", "macro"), undefined=_NO_ENTITY))


def f1_read(tagging: Tagging, mode: str) -> Step:
    """Return F1 in the "lenient" or the "strict" mode, whichever mode `tagging` itself uses."""
    title, strict = f"{mode.capitalize()} F1", mode == "strict"
    if strict and tagging.older_scheme:
        unread = Undefined(f"{tagging.older_scheme} tags cannot be scored in strict mode")
        return step(title, given("F1", unread), Symbol("F1", mode))
    gold, predicted = tagging.gold.side, tagging.predicted.side
    return scores(count(gold.counted(strict), predicted.counted(strict)), title, mode)["f1"]


def results(tagging: Tagging) -> dict[str, Step]:
    right, tokens = given("correct tags", tagging.right_tags), given("tokens", tagging.starts[-1])
    return {
        **scores(tagging.counts),
        "token_accuracy": step("Token accuracy", right / tokens),
        "macro_f1": _macro_f1(tagging),
    }
