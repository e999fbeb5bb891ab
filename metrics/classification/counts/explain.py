"""The explanation of the four counts: every step in words, and the shorter outline for a page."""

from dataclasses import replace
from typing import NamedTuple

from ...core.evidence import Picture
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile, cases_per_mark
from ...core.terms import Derived, Step, roles, step
from ...core.values import Undefined, as_typed, decimal, percent, plural
from ...formulas.f1 import harmonic_mean
from ..confusion import Confusion, meaning


def _stage(key: str, c: Confusion, says: str, *steps: Step) -> Stage:
    result = steps[0]
    if isinstance(result.value, Undefined):
        says = f"{result.title} is undefined, because {result.value.reason}."
    return Stage(result.title, says, steps, [c.table(roles(result))], key)


def precision_recall_f1(c: Confusion) -> list[Stage]:
    tp, fn, fp, _ = c.counts.values()
    second_way = step(
        "F1 from precision and recall",
        harmonic_mean(c.precision, c.recall),
        c.f1.symbol,
        undefined="precision and recall are both 0, so only the first form works",
    )
    return [
        _stage(
            "precision",
            c,
            f"Of the {plural(tp + fp, 'case')} predicted {c.positive}, {tp:,} really "
            f"{'is' if tp == 1 else 'are'}. That leaves {plural(fp, 'false alarm')}.",
            c.precision,
        ),
        _stage(
            "recall",
            c,
            f"Of the {plural(tp + fn, 'case')} actually {c.positive}, the model finds {tp:,} "
            f"and misses {fn:,}.",
            c.recall,
        ),
        _stage(
            "f1",
            c,
            f"F1 weighs {plural(tp, 'hit')} against {plural(fp + fn, 'mistake')}. "
            "Where precision and recall are both defined, it lies between them, nearer the lower "
            "one (their harmonic mean).",
            c.f1,
            second_way,
        ),
    ]


def commoner_class(c: Confusion) -> str:
    tp, fn, fp, tn = c.counts.values()
    return c.positive if tp + fn > fp + tn else c.negative


def _accuracy(e: Explanation[Confusion]) -> Stage:
    c = e.detail
    tp, fn, fp, tn = c.counts.values()
    gain = e["accuracy"].number - e["baseline"].number
    verdict = "beats that" if gain > 0 else "does no better" if gain == 0 else "does worse"
    says = (
        f"The model is right on {tp + tn:,} of {plural(tp + fp + fn + tn, 'case')}. Always "
        f"guessing “{commoner_class(c)}” would score {percent(e['baseline'].value)}; "
        f"the model {verdict}."
    )
    return _stage("accuracy", c, says, c.accuracy, e["baseline"])


def _other_score_stages(e: Explanation[Confusion]) -> list[Stage]:
    c, beta = e.detail, e.settings["beta"]
    _, fn, fp, tn = c.counts.values()
    if beta == 1:
        fbeta = "With β = 1 this is F1. A higher β makes misses count for more than false alarms."
    else:
        fbeta = (
            f"With β = {as_typed(beta)}, one miss weighs as much as {as_typed(beta**2)} "
            "false alarms."
        )
    specificity = (
        f"Of the {plural(tn + fp, 'case')} actually {c.negative}, the model clears {tn:,}. "
        "This is recall for the other class."
    )
    fpr = (
        f"Of those same cases, {fp:,} {'raises' if fp == 1 else 'raise'} a false alarm. "
        "This is 1 minus the specificity."
    )
    npv = (
        f"Of the {plural(tn + fn, 'case')} predicted {c.negative}, {tn:,} really "
        f"{'is' if tn == 1 else 'are'}. This is precision for the other class."
    )
    balanced = (
        f"The model is right on {percent(c.recall.value)} of the {c.positive} cases and "
        f"{percent(c.specificity.value)} of the {c.negative} ones. Their mean gives each class "
        "an equal say, however rare it is."
    )
    mcc = (
        f"The predictions have a correlation of {decimal(c.mcc.value, 2)} with the truth "
        "(Matthews correlation coefficient): 1 is perfect, 0 is guessing, −1 is always wrong."
    )
    return [
        _stage("fbeta", c, fbeta, e["fbeta"]),
        _stage("specificity", c, specificity, c.specificity),
        _stage("fpr", c, fpr, c.fpr),
        _stage("npv", c, npv, c.npv),
        _stage("balanced_accuracy", c, balanced, c.balanced_accuracy),
        _stage("mcc", c, mcc, c.mcc),
        c.agreement.stage(),
    ]


def summary(c: Confusion) -> str:
    tp, fn, fp, _ = c.counts.values()
    if not tp + fp:
        return (
            f"The model never predicts {c.positive}, so precision is undefined and it misses "
            f"{plural(fn, 'case')}."
        )
    return (
        f"Of the {plural(tp + fp, 'case')} predicted {c.positive}, {tp:,} really "
        f"{'is' if tp == 1 else 'are'}; of the {tp + fn:,} actually {c.positive}, "
        f"the model finds {tp:,}."
    )


def make_story(e: Explanation[Confusion]) -> Story:
    return Story(
        summary(e.detail), [_accuracy(e), *precision_recall_f1(e.detail), *_other_score_stages(e)]
    )


MOST_DOTS = 200


class Corner(NamedTuple):
    """One cell of the confusion matrix, in the picture that draws cases as dots.

    `look` is "solid" if the cell is in the score's numerator, "ring" if it is only in the
    denominator, and otherwise "unused".
    """

    cell: str
    cases: int
    meaning: str
    look: str


class Dots(NamedTuple):
    corners: list[Corner]
    cases_per_dot: int
    caption: str


def _dots(c: Confusion, score: Step) -> Picture:
    assert isinstance(score.formula, Derived)
    above, below = map(roles, score.formula.operands)
    size = cases_per_mark(sum(c.counts.values()), MOST_DOTS)
    looks = dict.fromkeys(below, "ring") | dict.fromkeys(above, "solid")
    corners = [Corner(x, n, meaning(x, n), looks.get(x, "unused")) for x, n in c.counts.items()]
    caption = "One dot is one case." if size == 1 else f"One dot is up to {size:,} cases."
    caption += f" {score.title} is the share of the large dots that are filled."
    if score is c.f1:
        caption += " Each hit counts twice."
    return Picture("classification.dots", Dots(corners, size, caption), c.table())


def outline(e: Explanation[Confusion], lit: str = "precision") -> Outline:
    c = e.detail
    guess = f"always “{commoner_class(c)}” gets {percent(e['baseline'].value)}"
    tiles = [
        Tile(c.accuracy, "Cases called right", detail=guess),
        Tile(c.precision, "Alarms that were right"),
        Tile(c.recall, "Real cases found"),
        Tile(c.f1, "Both in one"),
    ]
    stages = [e.stage(key) for key in e.headline]
    stages = [replace(stage, steps=stage.steps[:1]) for stage in stages]
    return Outline(tiles, stages, [_dots(c, e[lit])], [c.table()])
