"""Code that gives the same numbers in scikit-learn."""

from ..working.explanation import Explanation
from ..working.recipe import MOST_LISTED
from .aspects.story import AspectWorking
from .class_counts import ClassCounts
from .confusion import Confusion
from .thresholds_story import AtThreshold


def counts_snippet(e: Explanation[Confusion]) -> str:
    tp, fn, fp, tn = e.detail.counts.values()
    return f"""\
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score

actual = [1, 1, 0, 0]
predicted = [1, 0, 1, 0]
cases = [{tp}, {fn}, {fp}, {tn}]  # TP, FN, FP, TN

# scikit-learn prints 0 and warns where a score is undefined.
for score in accuracy_score, precision_score, recall_score, f1_score:
    print(score.__name__, score(actual, predicted, sample_weight=cases))
"""


def classes_snippet(e: Explanation[ClassCounts]) -> str:
    fill = e.settings["zero_division"]
    rows = "".join(f"    {row},\n" for row in e.detail.matrix)
    return f"""\
import numpy as np
from sklearn.metrics import precision_recall_fscore_support

matrix = np.array([  # rows are actual classes
{rows}])
actual, predicted = np.indices(matrix.shape).reshape(2, -1)

# By default scikit-learn counts an undefined score as 0.
for average in "macro", "weighted", "micro":
    scores = precision_recall_fscore_support(
        actual, predicted, sample_weight=matrix.ravel(), average=average, zero_division={fill or 0}
    )
    print(average, *scores[:3])
"""


def thresholds_snippet(e: Explanation[AtThreshold]) -> str:
    ranking, at, _ = e.detail
    data = "actual = ...  # too many to list: 1 for a positive case, else 0\nscores = ..."
    if len(ranking.scores) <= 1_000:
        data = (
            f"actual = {ranking.is_positive.astype(int).tolist()}\nscores = "
            f"{ranking.scores.tolist()}"
        )
    return f"""\
from sklearn import metrics

{data}
predicted = [int(score >= {at}) for score in scores]

for score in metrics.precision_score, metrics.recall_score, metrics.f1_score:
    print(score.__name__, score(actual, predicted))
for area in metrics.average_precision_score, metrics.roc_auc_score:
    print(area.__name__, area(actual, scores))
"""


def aspects_snippet(e: Explanation[AspectWorking]) -> str:
    answers = e.detail.judged.answers
    gold, predicted = (
        [sorted({label.aspect for label in labels}) for labels in side]
        if len(side) <= MOST_LISTED
        else "..."
        for side in (answers.gold, answers.predicted)
    )
    return f"""\
from sklearn.metrics import precision_recall_fscore_support
from sklearn.preprocessing import MultiLabelBinarizer

gold = {gold}
predicted = {predicted}

# Aspect precision, recall and F1. scikit-learn knows only rule fp+fn.
columns = MultiLabelBinarizer().fit([*gold, *predicted, ["", " "]])  # it needs two or more
scores = precision_recall_fscore_support(
    columns.transform(gold), columns.transform(predicted), average="micro"
)
print(*scores[:3])
"""
