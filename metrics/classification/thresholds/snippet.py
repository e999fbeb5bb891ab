from ...working.explanation import Explanation
from .story import AtThreshold


def snippet(e: Explanation[AtThreshold]) -> str:
    ranking, at, _ = e.detail
    data = "actual = ...  # too many to list: 1 for a positive case, else 0\nscores = ..."
    if len(ranking.scores) <= 1_000:
        actual = ranking.is_positive.astype(int)
        data = f"actual = {actual.tolist()}\nscores = {ranking.scores.tolist()}"
    return f"""\
from sklearn import metrics

{data}
predicted = [int(score >= {at}) for score in scores]

for score in metrics.precision_score, metrics.recall_score, metrics.f1_score:
    print(score.__name__, score(actual, predicted))
for area in metrics.average_precision_score, metrics.roc_auc_score:
    print(area.__name__, area(actual, scores))
"""
