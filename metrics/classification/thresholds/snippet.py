from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.plain_tables import columns_as_code
from ...working.recipe import Snippet
from .story import AtThreshold

_IMPORTS = "from sklearn import metrics\n"
_PRINTS = ["precision", "recall", "f1", "average_precision", "roc_auc"]


def _cases(e: Explanation[AtThreshold], files: Files | None) -> str:
    ranking = e.detail.ranking
    if files:
        as_numbers = f"actual = [int(label == {ranking.positive!r}) for label in actual]"
        return columns_as_code(e.metric, files, _IMPORTS) + as_numbers
    actual = ranking.is_positive.astype(int)
    return f"{_IMPORTS}\nactual = {actual.tolist()}\nscores = {ranking.scores.tolist()}"


def snippets(e: Explanation[AtThreshold], files: Files | None) -> Iterator[Snippet]:
    code = f"""\
{_cases(e, files)}
predicted = [int(score >= {e.settings["at"]}) for score in scores]

for score in metrics.precision_score, metrics.recall_score, metrics.f1_score:
    print(score.__name__, score(actual, predicted))
for area in metrics.average_precision_score, metrics.roc_auc_score:
    print(area.__name__, area(actual, scores))
"""
    yield Snippet("scikit-learn", code, _PRINTS, ["at", "positive"])
