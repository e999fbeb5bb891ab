"""Precision, recall and F1 from the counts of spans, and token accuracy from the tags."""

from ...core.terms import Step, Symbol, given, step, total
from ...core.values import Undefined
from .spans import Counts, Tagging, count

_NO_ENTITY = "neither side has an entity"


def scores(counts: Counts, title: str = "Entity F1", of: str = "") -> dict[str, Step]:
    tp, fp, fn = (given(role.upper(), n, role) for role, n in counts._asdict().items())
    return {
        "precision": step("Precision", tp / (tp + fp), undefined="no entity was predicted"),
        "recall": step("Recall", tp / (tp + fn), undefined="there is no gold entity"),
        "f1": step(title, 2 * tp / (2 * tp + fp + fn), Symbol("F1", of), undefined=_NO_ENTITY),
    }


def _macro_f1(tagging: Tagging) -> Step:
    each = [scores(counts, kind, kind)["f1"] for kind, counts in tagging.by_type().items()]
    added = total(each, Symbol("F1", "type")) if each else 0
    mean = added / given("types", len(each))
    return step("Macro F1", mean, Symbol("F1", "macro"), undefined=_NO_ENTITY)


def f1_read(tagging: Tagging, mode: str) -> Step:
    """Return F1 in the "lenient" or the "strict" mode, whichever mode `tagging` itself uses."""
    title, strict = f"{mode.capitalize()} F1", mode == "strict"
    if strict and tagging.older_scheme:
        unread = Undefined(f"{tagging.older_scheme} tags have no strict reading here")
        return step(title, given("F1", unread), Symbol("F1", mode))
    gold, predicted = tagging.gold.side, tagging.predicted.side
    return scores(count(gold.counted(strict), predicted.counted(strict)), title, mode)["f1"]


def results(tagging: Tagging) -> dict[str, Step]:
    right, tokens = given("right tags", tagging.right_tags), given("tokens", tagging.starts[-1])
    return {
        **scores(tagging.counts),
        "token_accuracy": step("Token accuracy", right / tokens),
        "macro_f1": _macro_f1(tagging),
    }
