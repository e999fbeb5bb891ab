from ...working.explanation import Explanation
from ...working.recipe import MOST_LISTED
from .story import AspectWorking


def snippet(e: Explanation[AspectWorking]) -> str:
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
