"""The pictures of aspect scores: one review's labels, and the charts of the overall score."""

from collections.abc import Sequence
from typing import NamedTuple

from ...core.evidence import Cell, Chart, Picture, Table, TableRow
from ...core.terms import Step, Term
from ...core.values import decimal
from .formula import METHODS, Judged, Verdict, Weighting
from .labels import Label, Labels
from .tables import verdict_in_words

MOST_CHIPS = 8
_SLICES = 60
_SENTIMENT_ROLES = {"correct": "matched", "wrong": "clipped", "": "faded"}


class Chips(NamedTuple):
    """An actual label and the predicted one, with the verdict on their aspects.

    `sentiment` is "correct" or "wrong", or empty if there is no sentiment to score.
    """

    actual: str
    predicted: str
    verdict: str
    cells: tuple[str, ...]
    sentiment: str


class Review(NamedTuple):
    row: int
    text: str
    chips: list[Chips]
    hidden: int
    has_sentiments: bool


def written(labels: Labels, aspect: Label | None = None) -> str:
    shown = [label for label in labels if aspect is None or label.aspect == aspect.aspect]
    return "; ".join(sorted(map(str, shown))) or "None"


def _chips(judged: Judged, verdict: Verdict, rule: str) -> Chips:
    answers = judged.answers
    actual = written(answers.gold[verdict.text], verdict.gold) if verdict.gold else "None"
    predicted = "None"
    if verdict.predicted:
        predicted = written(answers.predicted[verdict.text], verdict.predicted)
    sentiment = ""
    if answers.has_sentiments and verdict.name == "right":
        sentiment = "correct" if actual == predicted else "wrong"
    return Chips(actual, predicted, verdict_in_words(verdict), verdict.cells(rule), sentiment)


def review_picture(judged: Judged, text: int, rule: str) -> Picture:
    verdicts = list(judged.verdicts_on([text], "aspect"))
    chips = [_chips(judged, verdict, rule) for verdict in verdicts[:MOST_CHIPS]]
    hidden, has_sentiments = len(verdicts) - len(chips), judged.answers.has_sentiments
    review = Review(judged.rows[text], judged.texts[text][:300], chips, hidden, has_sentiments)
    columns = ("actual", "predicted", "aspect", "sentiment")[: 4 if has_sentiments else 3]
    rows: list[TableRow] = []
    for actual, predicted, verdict, cells, sentiment in chips:
        scored = Cell(sentiment or "not scored", _SENTIMENT_ROLES[sentiment])
        row: TableRow = [actual, predicted, Cell(verdict, cells[0]), scored]
        rows.append(row[: len(columns)])
    table = Table(columns, rows, f"“{review.text}”" if review.text else "", "words")
    return Picture("classification.review", review, table)


def model_letter(index: int) -> str:
    return chr(ord("A") + index)


def scale_chart(overall: Step, models: Sequence[Step], one: str) -> Chart:
    """Return the overall score and those of the reference models on a colour scale.

    The scale is red at the low end, yellow at the weakest model, and dark green from the best on.
    `one` says what a score of 1 stands for.
    """
    scores, own = [float(model) for model in models], float(overall)
    weakest, best = min(scores), max(scores)
    low, high = min(0, own - 0.1, weakest - 0.25), max(1, own + 0.1, best + 0.1)
    # Round the ends outward to multiples of 0.25, so that small edits do not move the scale.
    low, high = low - low % 0.25, high + -high % 0.25
    step = (high - low) / _SLICES

    def tone(at: float) -> float:
        if at < weakest:
            return (at - low) / (weakest - low)
        return 1 + (at - weakest) / max(best - weakest, 0.1)

    starts = [low + i * step for i in range(_SLICES)]
    slices = [{"score": at, "to": min(at + 1.3 * step, high), "tone": tone(at)} for at in starts]
    letters = dict(zip(map(model_letter, range(len(scores))), scores, strict=True))
    others = [{"score": x, "label": key, "name": f"Reference {key}"} for key, x in letters.items()]
    label, place = f"This model: {decimal(overall.value)}", (own - low) / (high - low)
    ours = [{"score": own, "label": label, "name": "This model", "place": place}]
    rows = [(f"reference {key}", decimal(x)) for key, x in letters.items()]
    return Chart(
        "aspects.colour_scale",
        {"slices": slices, "models": others, "own": ours},
        "The overall score on a scale from red to dark green, with the reference models",
        Table(("model", "overall score"), [("this model", decimal(overall.value)), *rows]),
        (one,),
    )


def alternatives_chart(weighting: Weighting, f1: Term, sentiment_accuracy: Term | None) -> Chart:
    """Return the overall score at every weight and under every method of standardizing."""
    ends = weighting.alternatives(f1, sentiment_accuracy)
    lines = [{"method": method, "weight": w, "overall": x} for method, w, x in ends]
    overall = weighting.chain(f1, sentiment_accuracy).overall
    own = {"method": weighting.method, "weight": float(weighting.weight)}
    rows = [(method, f"{w:g}", decimal(x)) for method, w, x in ends]
    return Chart(
        "aspects.alternatives",
        {"lines": lines, "point": [{**own, "overall": float(overall)}] if overall.defined else []},
        "The overall score against the weight of sentiment, for each method of standardizing",
        Table(("method", "weight", "overall score"), rows),
        tuple(METHODS),
    )
