from ...working.explanation import Explanation
from ..confusion import Confusion


def snippet(e: Explanation[Confusion]) -> str:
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
