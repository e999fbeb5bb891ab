from ...working.explanation import Explanation
from .counts import ClassCounts


def snippet(e: Explanation[ClassCounts]) -> str:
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
