from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from .story import AspectWorking

_PRINTS = ["aspect_precision", "aspect_recall", "aspect_f1"]
_OF_THE_OVERALL_SCORE = ["method", "weight", "aspect_references", "sentiment_references"]


def snippets(e: Explanation[AspectWorking], files: Files | None) -> Iterator[Snippet]:
    # scikit-learn knows only this rule, and cannot take a file's labels apart as we do.
    if e.settings["wrong_label"] != "fp+fn" or files:
        return
    answers = e.detail.judged.answers
    gold, predicted = (
        [sorted({label.aspect for label in labels}) for labels in side]
        for side in (answers.gold, answers.predicted)
    )
    code = f"""\
from sklearn.metrics import precision_recall_fscore_support
from sklearn.preprocessing import MultiLabelBinarizer

gold = {gold!r}
predicted = {predicted!r}

columns = MultiLabelBinarizer().fit([*gold, *predicted, ["", " "]])  # it needs two or more
scores = precision_recall_fscore_support(
    columns.transform(gold), columns.transform(predicted), average="micro"
)
print(*scores[:3])  # precision, recall and F1
"""
    settings = ["wrong_label", "sentiments", *_OF_THE_OVERALL_SCORE]
    yield Snippet("scikit-learn", code, _PRINTS, settings)
