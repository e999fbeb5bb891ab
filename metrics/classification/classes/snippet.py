from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.plain_tables import columns_as_code
from ...working.recipe import Snippet
from .counts import SCORES, ClassCounts

_AVERAGES = "macro", "weighted", "micro"
_IMPORTS = "from sklearn.metrics import accuracy_score, precision_recall_fscore_support\n"


def _cases(e: Explanation[ClassCounts], files: Files | None, imports: str = _IMPORTS) -> str:
    if files:
        return columns_as_code(e.metric, files, imports)
    rows = "".join(f"    {row},\n" for row in e.detail.matrix)
    return f"""\
import numpy as np
{imports}
matrix = np.array([  # rows are actual classes
{rows}])
actual, predicted = np.indices(matrix.shape).reshape(2, -1)
"""


def snippets(e: Explanation[ClassCounts], files: Files | None) -> Iterator[Snippet]:
    cases = "actual, predicted" if files else "actual, predicted, sample_weight=matrix.ravel()"
    fill = e.settings["zero_division"] or 0
    chosen = ""
    if e.detail.chosen:
        chosen = f", labels={[i for i, x in enumerate(e.detail.labels) if x in e.detail.chosen]}"
    code = f"""\
{_cases(e, files)}
print("accuracy", accuracy_score({cases}))
for average in {", ".join(map(repr, _AVERAGES))}:
    scores = precision_recall_fscore_support(
        {cases}, average=average, zero_division={fill}{chosen}
    )
    print(average, *scores[:3])  # precision, recall and F1
"""
    prints = ["accuracy", *(f"{average}_{score}" for average in _AVERAGES for score in SCORES)]
    yield Snippet("scikit-learn", code, prints, ["zero_division"])
    start = _cases(e, files, "from sklearn.metrics import cohen_kappa_score\n")
    code = f"{start}\nprint(cohen_kappa_score({cases}))\n"
    yield Snippet("scikit-learn", code, ["kappa"], ["zero_division"])
