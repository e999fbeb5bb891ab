from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from ..confusion import Confusion


def snippets(e: Explanation[Confusion], files: Files | None) -> Iterator[Snippet]:
    tp, fn, fp, tn = e.detail.counts.values()
    cases = f"""\
actual = [1, 1, 0, 0]
predicted = [1, 0, 1, 0]
cases = [{tp}, {fn}, {fp}, {tn}]  # TP, FN, FP, TN
"""
    code = f"""\
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score

{cases}
for score in accuracy_score, precision_score, recall_score, f1_score:
    print(score.__name__, score(actual, predicted, sample_weight=cases))
"""
    yield Snippet("scikit-learn", code, ["accuracy", "precision", "recall", "f1"], ["beta"])
    code = f"""\
from sklearn.metrics import cohen_kappa_score

{cases}
print(cohen_kappa_score(actual, predicted, sample_weight=cases))
"""
    yield Snippet("scikit-learn", code, ["kappa"], ["beta"])
