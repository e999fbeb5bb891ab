"""Aspects for a newcomer: one review, then the totals, the sentiments and the overall score."""

from typing import NamedTuple

from ...working.evidence import MOST_ROWS, Cell, Picture, Row, Table, first_rows
from ...working.explanation import Outline, Stage
from ...working.outline import Tile
from ...working.values import as_typed, decimal, plural
from .labels import Label, Labels
from .story import Aspects
from .verdicts import Judged, Verdict, cells_of

MOST_TO_CHOOSE_FROM = 200
MOST_CHIPS = 8
_IN_WORDS = {
    "right": "found",
    "wrong label": "wrong topic",
    "spurious": "invented",
    "missed": "missed",
    "rightly None": "rightly cleared",
}
_YARDSTICKS = {
    "mean": "1 means level with their average",
    "best": "1 means level with the best of them",
    "min-max": "0 is the worst of them and 1 the best",
    "none": "here the scores are left as they are",
}


class Chips(NamedTuple):
    """A gold label above the predicted one. `feeling` is the verdict on their sentiments."""

    gold: str
    predicted: str
    verdict: str
    cells: tuple[str, ...]
    feeling: str


class Review(NamedTuple):
    row: int
    text: str
    chips: list[Chips]
    hidden: int


def most_telling(judged: Judged) -> int:
    """Of the first reviews, the one with the most kinds of verdict, and a few of them."""

    def variety(text: int) -> tuple[int, int]:
        names = [verdict.name for verdict in judged.verdicts_on([text], "aspect")]
        return len(set(names)), min(len(names), 3)

    return max(range(min(len(judged.texts), MOST_TO_CHOOSE_FROM)), key=variety)


def _written(labels: Labels, aspect: Label | None = None) -> str:
    shown = [label for label in labels if aspect is None or label.aspect == aspect.aspect]
    return "; ".join(sorted(map(str, shown))) or "None"


def _chips(e: Aspects, verdict: Verdict) -> Chips:
    answers = e.detail.judged.answers
    gold = _written(answers.gold[verdict.text], verdict.gold) if verdict.gold else "None"
    said = "None"
    if verdict.predicted:
        said = _written(answers.predicted[verdict.text], verdict.predicted)
    feeling = ""
    if answers.has_sentiments and verdict.name == "right":
        feeling = "same feeling" if gold == said else "wrong feeling"
    cells = verdict.cells(e.settings["wrong_label"])
    return Chips(gold, said, _IN_WORDS[verdict.name], cells, feeling)


def _review(e: Aspects, text: int) -> Picture:
    judged = e.detail.judged
    verdicts = list(judged.verdicts_on([text], "aspect"))
    chips = [_chips(e, verdict) for verdict in verdicts[:MOST_CHIPS]]
    review = Review(judged.rows[text], judged.texts[text][:300], chips, len(verdicts) - len(chips))
    table = Table(("gold", "predicted", "verdict"), [chip[:3] for chip in chips], kind="words")
    return Picture("pictures.review", review, table)


def _totals(e: Aspects) -> Stage:
    judged, rule = e.detail.judged, e.settings["wrong_label"]
    found = judged.totals["aspect"].by_name
    rows: list[Row] = []
    for name, words in _IN_WORDS.items():
        cells = cells_of(name, rule)
        rows.append((words, f"{found[name]:,}", Cell(" + ".join(cells).upper(), cells[0])))
    says = (
        f"Every topic (aspect) in the {plural(len(judged.texts), 'review')} gets such a verdict. "
        "Precision is the share of the model’s topics that were right, recall the share of the "
        "real ones that it found, and F1 joins the two. "
    )
    if rule == "fp":
        says += "A wrong topic counts as a false alarm (FP) only"
        if wrong := found["wrong label"]:
            real = wrong + found["right"] + found["missed"]
            says += f", so recall is out of {plural(real - wrong, 'real topic')}, not all {real:,}"
        says += ". Settings can make it a miss too."
    else:
        says += "A wrong topic counts as both a false alarm (FP) and a miss (FN)."
    steps = [e[f"aspect_{key}"] for key in ("precision", "recall", "f1")]
    return Stage(
        "Add up the verdicts", says, steps, [Table(("verdict", "count", "counts as"), rows)]
    )


def _feelings(e: Aspects) -> Stage:
    says = (
        "Only a topic that was found has a feeling (sentiment) to check. So a model that says "
        "little is tested on little: coverage is the share of real topics that it was tested on."
    )
    return Stage("Check the feelings", says, [e["sentiment_accuracy"], e["coverage"]])


def _overall(e: Aspects) -> Stage:
    judged, weighting, chain = e.detail
    says = (
        "This is no percentage. Each score is set against those of some other models, which "
        "Settings lists: "
        f"{_YARDSTICKS[weighting.method]}. "
    )
    if chain.sentiment:
        says += f"Feelings then get a weight of w = {as_typed(weighting.weight)}. "
    if chain.overall.defined and (
        others := weighting.reference_models(judged.answers.has_sentiments)
    ):
        models = list(map(float, others))
        own, weakest, best = float(chain.overall), min(models), max(models)
        colour = "green" if own >= best else "yellow-green" if own >= weakest else "red to amber"
        says += (
            f"The colour is a rank too. Yellow is the weakest of them, {decimal(weakest, 2)}, and "
            f"green the best, {decimal(best, 2)}, so {decimal(own, 2)} is {colour}. "
        )
    if weighting.is_example:
        says += "These reference models are made up, as an example. "
    says += "The method and the weight are our own assumptions."
    return Stage("Compare with other models", says, list(filter(None, chain)), key="overall")


def _reviews(judged: Judged) -> Table:
    sides = zip(
        judged.texts[:MOST_ROWS], judged.answers.gold, judged.answers.predicted, strict=False
    )
    rows = [(text[:200], _written(gold), _written(said)) for text, gold, said in sides]
    return Table(("review", "gold", "predicted"), rows, first_rows(len(judged.texts)), "words")


def outline(e: Aspects, text: int | None = None) -> Outline:
    judged = e.detail.judged
    f1 = Tile(e["aspect_f1"], "Topics, in all reviews")
    level = "1 is their average" if e.detail.weighting.method == "mean" else "not a percentage"
    others = "made-up" if e.detail.weighting.is_example else "other"
    overall = Tile(e["overall"], f"Against {others} models", detail=level)
    if judged.answers.has_sentiments:
        tiles = [f1, Tile(e["sentiment_accuracy"], "Feelings right, where found"), overall]
        stages = [_totals(e), _feelings(e), _overall(e)]
    else:
        precision = Tile(e["aspect_precision"], "Its labels that were right")
        tiles = [precision, Tile(e["aspect_recall"], "Real labels found"), f1, overall]
        stages = [_totals(e), _overall(e)]
    review = _review(e, most_telling(judged) if text is None else text)
    return Outline(tiles, stages, [review], [_reviews(judged)])
