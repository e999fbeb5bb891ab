"""The explanation of the four counts: every step in words, and the shorter outline for a page."""

from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Step, roles
from ...core.values import Undefined, as_typed, decimal, percent, plural
from ..confusion import Confusion
from .pictures import dots, trade_off_chart


def _are(count: int) -> str:
    return f"{count:,} {'is' if count == 1 else 'are'}"


def _stage(key: str, c: Confusion, says: str, result: Step, *steps: Step) -> Stage:
    """Return the stage of one result. Its formulas are `steps` or, without any, the result's."""
    if isinstance(result.value, Undefined):
        says = f"{result.title} is undefined, because {result.value.reason}."
    return Stage(result.title, says, steps or [result], [c.table(roles(result))], key)


def _matrix_stage(c: Confusion) -> Stage:
    says = (
        "A confusion matrix is the table of actual against predicted classes. The positive class "
        f"is the one that the model looks for, here “{c.positive}”. A true positive (TP) is a "
        "positive case that the model detects, and a false negative (FN) is one that it misses. "
        "A false positive (FP) is a false alarm on a negative case, and a true negative (TN) is a "
        "negative case that is correctly predicted negative."
    )
    return Stage("Read the confusion matrix", says, evidence=[c.table()], key="matrix")


def precision_recall_f1(c: Confusion) -> list[Stage]:
    tp, fn, fp, _ = c.counts.values()
    precision = (
        "Precision is the share of predicted positives that are correct. Of the "
        f"{plural(tp + fp, 'case')} predicted {c.positive}, {_are(tp)} actually {c.positive}, "
        f"which leaves {plural(fp, 'false positive')}."
    )
    recall = (
        "Recall (also called sensitivity, or the true positive rate) is the share of actual "
        f"positives that the model finds. Of the {plural(tp + fn, 'case')} actually {c.positive}, "
        f"it finds {tp:,}, which leaves {plural(fn, 'false negative')}."
    )
    f1 = (
        "F1 is the harmonic mean of precision and recall, an average that stays close to the lower "
        "of the two. So it is high only if both are high. "
    )
    if tp:
        f1 += "The second formula gives the same value directly from the counts."
    else:
        f1 += (
            "With no true positives the first formula is undefined, so F1 comes from the second, "
            "which uses the counts directly."
        )
    return [
        _stage("precision", c, precision, c.precision),
        _stage("recall", c, recall, c.recall),
        _stage("f1", c, f1, c.f1, *c.f1_forms),
    ]


def commoner_class(c: Confusion) -> str:
    tp, fn, fp, tn = c.counts.values()
    return c.positive if tp + fn > fp + tn else c.negative


def _accuracy(e: Explanation[Confusion]) -> Stage:
    c = e.detail
    tp, fn, fp, tn = c.counts.values()
    gain = e["accuracy"].number - e["baseline"].number
    verdict = "beats" if gain > 0 else "only equals" if gain == 0 else "falls below"
    majority = "one class, such as" if tp + fn == fp + tn else "the majority class,"
    says = (
        f"Accuracy is the share of all cases that are predicted correctly, here {tp + tn:,} of "
        f"{tp + fp + fn + tn:,}. A baseline that always predicts {majority} "
        f"“{commoner_class(c)}”, would score {decimal(e['baseline'].value)}. The model {verdict} "
        "that baseline. In its formula, max picks the larger of the two actual classes: "
        f"{tp + fn:,} {c.positive} or {fp + tn:,} {c.negative}."
    )
    return _stage("accuracy", c, says, c.accuracy, c.accuracy, e["baseline"])


def other_score_stages(e: Explanation[Confusion]) -> list[Stage]:
    c, beta = e.detail, e.settings["beta"]
    _, fn, fp, tn = c.counts.values()
    fbeta = "F-beta is a version of F1 in which β sets the importance of recall. "
    if beta == 1:
        fbeta += "With β = 1 it equals F1, and a higher β gives false negatives more weight."
    else:
        fbeta += (
            f"With β = {as_typed(beta)}, one false negative weighs as much as "
            f"{as_typed(beta**2)} false positives."
        )
    specificity = (
        "Specificity (the true negative rate) is the recall of the negative class. Of the "
        f"{plural(tn + fp, 'case')} actually {c.negative}, {_are(tn)} predicted {c.negative}."
    )
    fpr = (
        "The false positive rate (FPR) is 1 minus the specificity. Of the "
        f"{plural(tn + fp, 'case')} actually {c.negative}, {_are(fp)} predicted {c.positive}."
    )
    npv = (
        "The negative predictive value (NPV) is the precision of the negative class. Of the "
        f"{plural(tn + fn, 'case')} predicted {c.negative}, {_are(tn)} actually {c.negative}."
    )
    balanced = (
        "Balanced accuracy is the mean of recall and specificity, so each class has the same "
        f"weight however rare it is. The model is correct on {percent(c.recall.value)} of the "
        f"{c.positive} cases and {percent(c.specificity.value)} of the {c.negative} cases."
    )
    mcc = (
        "The Matthews correlation coefficient (MCC) is the correlation between the predicted and "
        "the actual labels. It is 1 for a perfect model, 0 for a random baseline, and −1 for a "
        "model that is always wrong."
    )
    return [
        _stage("fbeta", c, fbeta, e["fbeta"]),
        _stage("specificity", c, specificity, c.specificity),
        _stage("fpr", c, fpr, c.fpr),
        _stage("npv", c, npv, c.npv),
        _stage("balanced_accuracy", c, balanced, c.balanced_accuracy),
        _stage("mcc", c, mcc, c.mcc),
    ]


def summary(c: Confusion) -> str:
    tp, fn, fp, _ = c.counts.values()
    if not tp + fp:
        return (
            f"The model never predicts {c.positive}, so precision is undefined. It has "
            f"{plural(fn, 'false negative')}."
        )
    return (
        f"Of the {plural(tp + fp, 'case')} predicted {c.positive}, {_are(tp)} actually "
        f"{c.positive}. Of the {tp + fn:,} actually {c.positive}, the model finds "
        f"{tp:,}."
    )


def make_story(e: Explanation[Confusion]) -> Story:
    c = e.detail
    main = [_matrix_stage(c), _accuracy(e), *precision_recall_f1(c)]
    return Story(summary(c), [*main, *other_score_stages(e), c.agreement.stage()])


def outline(e: Explanation[Confusion], lit: str = "precision") -> Outline:
    """Return the outline for a page. `lit` is the key of the score whose dots are highlighted."""
    c = e.detail
    tiles = [
        Tile(c.f1, "Combines precision and recall"),
        Tile(c.precision, "Predicted positives that are correct"),
        Tile(c.recall, "Actual positives that are found"),
        Tile(c.accuracy, "Cases predicted correctly"),
    ]
    stages = [e.stage(key) for key in ("matrix", *e.headline)]
    return Outline(tiles, stages, [dots(c, lit), trade_off_chart(c)])
