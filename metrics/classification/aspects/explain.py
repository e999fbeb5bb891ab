"""The explanation of aspect scores: every step in words, and the shorter outline for a page."""

from collections.abc import Iterator
from typing import NamedTuple

from ...checks import quoted
from ...core.evidence import MOST_ROWS, Cell, Picture, Table, TableRow, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import as_typed, decimal, joined, percent, plural, rows_named
from . import tables
from .formula import LEVELS, METHODS, RULES, Chain, Judged, Verdict, Weighting, cells_of
from .labels import Label, Labels


class AspectWorking(NamedTuple):
    judged: Judged
    weighting: Weighting
    chain: Chain

    @property
    def levels(self) -> tuple[str, ...]:
        """The levels to show. Without sentiments, the pair level only repeats the aspect level."""
        return LEVELS if self.judged.answers.has_sentiments else LEVELS[:1]


Aspects = Explanation[AspectWorking]


def _verdicts_stage(e: Aspects) -> Stage:
    judged = e.detail.judged
    says = (
        "Positive means that the model gave a label, and negative that it answered None. That has "
        "nothing to do with sentiment, and neutral is a label like any other."
    )
    nones = (judged.texts[text] for text in judged.texts_with(["rightly None"], "aspect"))
    if example := next(nones, ""):
        says += f" {quoted(example)} is a true negative: there was nothing to find."
    table = tables.verdict_table(judged, e.detail.levels[-1], e.settings["wrong_label"])
    return Stage("Give each label a verdict", says, evidence=[table], key="verdicts")


def _level_stage(e: Aspects, level: str) -> Stage:
    judged, rule = e.detail.judged, e.settings["wrong_label"]
    tp, fn, fp, tn = judged.confusions[level, rule].counts.values()
    title, says = "Score the aspects", "Here only the label must be right, whatever its sentiment."
    if level == "pair":
        title = "Score aspect and sentiment together"
        says = "Here the sentiment must be right as well."
    says += f" That gives TP {tp:,}, FP {fp:,}, FN {fn:,} and TN {tn:,}."
    if wrong := judged.confusions[level, "fp+fn"].counts["fn"] - fn:
        says += f" By rule fp, FN leaves out the {plural(wrong, 'gold label')} answered wrongly."
    steps = [e[f"{level}_{key}"] for key in ("accuracy", "precision", "recall", "f1")]
    return Stage(title, says, steps, [tables.aspect_table(judged, level, rule)], level)


def _rules_stage(e: Aspects) -> Stage:
    judged = e.detail.judged
    says = (
        f"By rule fp, {RULES['fp']}, as in some annotation studios. By rule fp+fn, as in SemEval "
        "and scikit-learn, the gold label also counts as missed. Precision is the same in both."
    )
    for level in e.detail.levels:
        rows = {judged.rows[text] for text in judged.texts_with(["wrong label"], level)}
        where = f"differ on {rows_named(sorted(rows), most=12)}" if rows else "agree"
        says += f" At {level} level they {where}."
    table = tables.rules_table(judged, e.detail.levels)
    return Stage("Compare the two rules for a wrong label", says, evidence=[table], key="rules")


def _none_stage(e: Aspects) -> Stage:
    judged = e.detail.judged
    sides = zip(judged.answers.gold, judged.answers.predicted, strict=True)
    silent = [gold for gold, said in sides if not said]
    says = (
        f"The model answered None on {len(silent):,} of {plural(len(judged.texts), 'text')}, and "
        f"was right on {silent.count(()):,} of those. The matrix counts each aspect once: the None "
        "column holds those that the model left out, and the None row those that it invented."
    )
    table = tables.sentiment_table(judged)
    return Stage("See what became of None", says, evidence=[table], key="none")


def _sentiment_stage(e: Aspects) -> Stage:
    accuracy, centre, margin = e["sentiment_accuracy"], e["wilson_centre"], e["wilson_margin"]
    says = "Only aspects that the model found have a sentiment to check"
    steps = [accuracy, e["coverage"]]
    if accuracy.defined:
        low, high = (round(float(centre) + sign * float(margin), 12) for sign in (-1, 1))
        says += (
            f", so accuracy A covers {percent(e['coverage'].value)} of the gold aspects. On more "
            f"texts like these it would likely lie between {decimal(low, 2)} and "
            f"{decimal(high, 2)} (the 95% Wilson interval: centre ± margin)"
        )
        steps += [centre, margin]
    return Stage("Check the sentiments", f"{says}.", steps, key="sentiment_accuracy")


def _overall_stage(e: Aspects) -> Stage:
    _, weighting, chain = e.detail
    says = f"Each score is set against the reference models: {METHODS[weighting.method]}. "
    if chain.sentiment:
        says += f"Sentiment then gets the weight w = {as_typed(weighting.weight)}. "
    if weighting.lacks_references(e.detail.judged.answers.has_sentiments):
        says += "Give their scores as aspect_references and sentiment_references. "
    says += "The method and the weight are our assumptions, so this is no vendor’s score."
    return Stage("Standardize and weigh", says, list(filter(None, chain)), key="overall")


def _summary(e: Aspects) -> str:
    judged, overall = e.detail.judged, e["overall"]
    tp, fn, _, _ = judged.confusions["aspect", "fp+fn"].counts.values()
    found = f"The model finds {tp:,} of the {plural(tp + fn, 'label')} that a person gave"
    if judged.answers.has_sentiments:
        right = round(e["sentiment_accuracy"].number * tp) if tp else 0
        found += f", and {right:,} of those with the right sentiment"
    wrong = judged.totals["aspect"].by_name["wrong label"]
    if wrong and e.settings["wrong_label"] == "fp":
        found += f". Recall leaves out {wrong:,} that it took for another topic"
    weighting = e.detail.weighting
    models = weighting.reference_models(judged.answers.has_sentiments)
    if not models or not overall.defined:
        return f"{found}."
    beaten = sum(overall.number > model.number for model in models)
    noun = "made-up example model" if weighting.is_example else "reference model"
    return f"{found}. Overall it beats {beaten} of {plural(len(models), noun)}."


def _notes(e: Aspects) -> Iterator[str]:
    answers = e.detail.judged.answers
    yield from answers.notes
    pairs = e.detail.judged.totals["pair"]
    gold, said = ({label for label, _ in side if label} for side in (pairs.gold, pairs.predicted))
    never = [
        *sorted({x.aspect for x in gold} - {x.aspect for x in said}),
        *sorted({x.sentiment for x in gold} - {x.sentiment for x in said} - {""}),
    ]
    if never:
        names = joined([quoted(name) for name in never], "or")
        yield f"The model never predicts {names}. (For no label, write None.)"
    if e["overall"].defined and not 0 <= e["overall"].number <= 1:
        yield "The overall score is relative to the references, so it is not capped at 0 or 1."


def make_story(e: Aspects) -> Story:
    stages = [
        _verdicts_stage(e),
        *(_level_stage(e, level) for level in e.detail.levels),
        _rules_stage(e),
        _none_stage(e),
    ]
    if e.detail.judged.answers.has_sentiments:
        stages.append(_sentiment_stage(e))
    return Story(_summary(e), [*stages, _overall_stage(e)], list(_notes(e)))


MOST_TO_CHOOSE_FROM = 200
MOST_CHIPS = 8
_IN_WORDS = {
    "right": "found",
    "wrong label": "wrong topic",
    "spurious": "invented",
    "missed": "missed",
    "rightly None": "rightly cleared",
}
_SCALE_BY_METHOD = {
    "mean": "1 means level with their average",
    "best": "1 means level with the best of them",
    "min-max": "0 is the worst of them and 1 the best",
    "none": "here the scores are left as they are",
}


class Chips(NamedTuple):
    """An actual label and the predicted one, drawn one above the other.

    `feeling` says whether their sentiments match.
    """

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
    """Return the index of the review that makes the best example, among the first reviews.

    That is the one with the most kinds of verdict. Ties go to the one with more verdicts, up to 3.
    """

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


def _review_picture(e: Aspects, text: int) -> Picture:
    judged = e.detail.judged
    verdicts = list(judged.verdicts_on([text], "aspect"))
    chips = [_chips(e, verdict) for verdict in verdicts[:MOST_CHIPS]]
    review = Review(judged.rows[text], judged.texts[text][:300], chips, len(verdicts) - len(chips))
    table = Table(("gold", "predicted", "verdict"), [chip[:3] for chip in chips], kind="words")
    return Picture("classification.review", review, table)


def _outline_totals(e: Aspects) -> Stage:
    judged, rule = e.detail.judged, e.settings["wrong_label"]
    found = judged.totals["aspect"].by_name
    rows: list[TableRow] = []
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
        says += ". Another rule for wrong labels counts it as a miss too."
    else:
        says += "A wrong topic counts as both a false alarm (FP) and a miss (FN)."
    steps = [e[f"aspect_{key}"] for key in ("precision", "recall", "f1")]
    return Stage(
        "Add up the verdicts", says, steps, [Table(("verdict", "count", "counts as"), rows)]
    )


def _outline_sentiments(e: Aspects) -> Stage:
    says = (
        "Only a topic that was found has a feeling (sentiment) to check. So a model that says "
        "little is tested on little: coverage is the share of real topics that it was tested on."
    )
    return Stage("Check the feelings", says, [e["sentiment_accuracy"], e["coverage"]])


def _outline_overall(e: Aspects) -> Stage:
    judged, weighting, chain = e.detail
    says = (
        "This is no percentage. Each score is set against those of the reference models: "
        f"{_SCALE_BY_METHOD[weighting.method]}. "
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


def _reviews_table(judged: Judged) -> Table:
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
        stages = [_outline_totals(e), _outline_sentiments(e), _outline_overall(e)]
    else:
        precision = Tile(e["aspect_precision"], "Its labels that were right")
        tiles = [precision, Tile(e["aspect_recall"], "Real labels found"), f1, overall]
        stages = [_outline_totals(e), _outline_overall(e)]
    review = _review_picture(e, most_telling(judged) if text is None else text)
    return Outline(tiles, stages, [review], [_reviews_table(judged)])
