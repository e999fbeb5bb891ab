"""The explanation of aspect scores: every step in words, and the shorter outline for a page."""

from collections.abc import Iterator
from typing import NamedTuple

from ...checks import quoted
from ...core.evidence import MOST_ROWS, Cell, Chart, Picture, Table, TableRow, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Step
from ...core.values import as_typed, decimal, joined, plural, rows_named
from ...formulas.f1 import both_forms
from . import tables
from .formula import LEVELS, METHODS, Chain, Judged, Weighting
from .pictures import model_letter, review_picture, scale_chart, written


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
        "Each actual label is compared with the predicted labels of its review. In the names true "
        "positive (TP), false positive (FP), false negative (FN) and true negative (TN), positive "
        "means that the model predicted a label, and negative that it answered None. These names "
        "do not refer to sentiment, and a neutral label is not the same as None."
    )
    nones = (judged.texts[text] for text in judged.texts_with(["rightly None"], "aspect"))
    if example := next(nones, ""):
        says += f" {quoted(example)} is a true negative, because it has no aspect to find."
    table = tables.verdict_table(judged, e.detail.levels[-1], e.settings["wrong_label"])
    return Stage("Give each label a verdict", says, evidence=[table], key="verdicts")


def _precision_recall_f1(e: Aspects, level: str) -> list[Step]:
    precision, recall, f1 = (e[f"{level}_{key}"] for key in ("precision", "recall", "f1"))
    from_counts = e.detail.judged.confusions[level, e.settings["wrong_label"]].f1_from_counts
    return [precision, recall, *both_forms(f1, precision, recall, from_counts)]


def _level_stage(e: Aspects, level: str) -> Stage:
    judged, rule = e.detail.judged, e.settings["wrong_label"]
    tp, fn, fp, tn = judged.confusions[level, rule].counts.values()
    title = "Score the aspects"
    says = "At the aspect level, a prediction is correct if it names the actual aspect."
    if level == "pair":
        title = "Score aspect and sentiment together"
        says = "At the pair level, both the aspect and its sentiment must be correct."
    says += f" That gives TP = {tp:,}, FP = {fp:,}, FN = {fn:,} and TN = {tn:,}."
    if wrong := judged.confusions[level, "fp+fn"].counts["fn"] - fn:
        says += (
            f" Under the chosen rule, FN does not include the {plural(wrong, 'actual label')} for "
            "which the model predicted a wrong label."
        )
    steps = [e[f"{level}_accuracy"], *_precision_recall_f1(e, level)]
    return Stage(title, says, steps, [tables.aspect_table(judged, level, rule)], level)


def _rules_stage(e: Aspects) -> Stage:
    judged = e.detail.judged
    says = (
        "Under the rule fp, which some annotation tools use, a wrong label is only a false "
        "positive. Under the rule fp+fn, which SemEval and scikit-learn use, the actual label is "
        "also a false negative. Precision is the same under both rules."
    )
    for level in e.detail.levels:
        rows = {judged.rows[text] for text in judged.texts_with(["wrong label"], level)}
        where = f"differ on {rows_named(sorted(rows), most=12)}" if rows else "agree"
        says += f" At the {level} level, the rules {where}."
    table = tables.rules_table(judged, e.detail.levels)
    return Stage("Compare the two rules for a wrong label", says, evidence=[table], key="rules")


def _none_stage(e: Aspects) -> Stage:
    judged = e.detail.judged
    sides = zip(judged.answers.gold, judged.answers.predicted, strict=True)
    silent = [gold for gold, said in sides if not said]
    says = (
        f"The model answered None on {len(silent):,} of {plural(len(judged.texts), 'review')}, and "
        f"was correct on {silent.count(()):,} of those. This confusion matrix counts each aspect "
        "once. Its None column holds the actual aspects that the model did not predict, and its "
        "None row holds the predicted aspects that are not in the review."
    )
    table = tables.sentiment_table(judged)
    return Stage("Read the confusion matrix with None", says, evidence=[table], key="none")


class _Sentiments(NamedTuple):
    """The actual aspects, counted by what became of their sentiment."""

    correct: int
    wrong: int
    not_found: int


def _sentiments(e: Aspects) -> _Sentiments:
    tp, fn, _, _ = e.detail.judged.confusions["aspect", "fp+fn"].counts.values()
    correct = round(e["sentiment_accuracy"].number * tp) if tp else 0
    return _Sentiments(correct, tp - correct, fn)


def _sentiment_stage(e: Aspects, with_interval: bool = True) -> Stage:
    accuracy, centre, margin = e["sentiment_accuracy"], e["wilson_centre"], e["wilson_margin"]
    correct, wrong, not_found = _sentiments(e)
    says = (
        "Sentiment is scored only for the aspects that the model found. Sentiment accuracy is the "
        f"share of those with the correct sentiment, here {correct:,} of {correct + wrong:,}. "
        "Coverage is the share of all actual aspects whose sentiment is scored in this way. "
        "A model that predicts few aspects can have a high sentiment accuracy "
        "with a low coverage."
    )
    steps = [accuracy, e["coverage"]]
    if accuracy.defined and with_interval:
        low, high = (round(float(centre) + sign * float(margin), 12) for sign in (-1, 1))
        says += (
            f" The 95% confidence interval of the accuracy is {decimal(low, 2)} to "
            f"{decimal(high, 2)} (the Wilson interval, centre ± margin)."
        )
        steps += [centre, margin]
    rows: list[TableRow] = [
        ("found, with the correct sentiment", Cell(f"{correct:,}", "matched")),
        ("found, with a wrong sentiment", Cell(f"{wrong:,}", "clipped")),
        ("not found, so not scored", f"{not_found:,}"),
    ]
    table = Table(("actual aspects", "count"), rows)
    return Stage("Score the sentiments", says, steps, [table], "sentiment_accuracy")


_STANDARDIZED_SCALE = {
    "mean": "A result above 1 is better than their mean, and one below 1 is worse.",
    "best": "A result of 1 means that this model equals the best of them.",
    "min-max": "A result outside that range is worse or better than all of them.",
    "none": "No other model affects the result.",
}


def _references_table(e: Aspects) -> list[Table]:
    judged, weighting, _ = e.detail
    columns = {"aspect F1": (e["aspect_f1"], weighting.aspect_references)}
    if judged.answers.has_sentiments:
        columns["sentiment accuracy"] = e["sentiment_accuracy"], weighting.sentiment_references
    models = zip(*(references for _, references in columns.values()), strict=False)
    rows = [(f"reference {model_letter(i)}", *map(decimal, x)) for i, x in enumerate(models)]
    own: TableRow = [Cell("this model", "total"), *(decimal(x.value) for x, _ in columns.values())]
    caption = "The reference models are made up, as an example." if weighting.is_example else ""
    return [Table(("model", *columns), [own, *rows], caption)] if rows else []


def _standardizing_stage(e: Aspects) -> Stage:
    judged, weighting, chain = e.detail
    says = (
        "Here, to standardize a score means to compare it with the scores of other models, called "
        f"the reference models. The chosen method is to {METHODS[weighting.method]}. "
        f"{_STANDARDIZED_SCALE[weighting.method]}"
    )
    if weighting.lacks_references(judged.answers.has_sentiments):
        says += " Give their scores as aspect_references and sentiment_references."
    steps = list(filter(None, [chain.aspect, chain.sentiment]))
    return Stage("Standardize the scores", says, steps, _references_table(e), "standardized")


def _overall_stage(e: Aspects) -> Stage:
    judged, weighting, chain = e.detail
    says = "Without sentiments, the overall score is the standardized aspect F1. "
    if chain.sentiment:
        says = (
            "The overall score is a weighted mean of the two standardized scores, in which "
            f"sentiment has the weight w = {as_typed(weighting.weight)}. "
        )
    charts: list[Chart] = []
    models = weighting.reference_models(judged.answers.has_sentiments)
    if chain.overall.defined and models:
        beaten = sum(chain.overall.number > model.number for model in models)
        noun = "made-up reference model" if weighting.is_example else "reference model"
        says += (
            f"This model beats {beaten} of {plural(len(models), noun)}. The colour scale is yellow "
            "at the weakest reference model, turns red below it, and turns dark green at the best. "
        )
        charts.append(scale_chart(chain.overall, models))
    says += "The method and the weight are our own assumptions, not a standard or a vendor’s score."
    return Stage("Combine them into the overall score", says, [chain.overall], charts, "overall")


def _what_recall_counts(e: Aspects) -> str:
    """Return the sentences that define recall, and say what the chosen rule leaves out of it."""
    judged = e.detail.judged
    wrong = judged.totals["aspect"].by_name["wrong label"]
    if not wrong or e.settings["wrong_label"] != "fp":
        return "Recall is the share of the actual aspects that the model finds."
    tp, fn, _, _ = judged.confusions["aspect", "fp+fn"].counts.values()
    recall = "{:,}/{:,}".format(*counts) if (counts := e["aspect_recall"].counts) else "undefined"
    counted = "they count as false positives but not as false negatives"
    if wrong == 1:
        counted = "it counts as a false positive but not as a false negative"
    return (
        f"Recall is TP out of TP + FN. For {plural(wrong, 'aspect')}, the model predicted a "
        f"different aspect. Under the chosen rule {counted}, so recall is {recall}. The stricter "
        f"rule of most textbooks keeps every actual aspect in the count, and gives {tp:,}/"
        f"{tp + fn:,}."
    )


def _summary(e: Aspects) -> str:
    judged = e.detail.judged
    tp, fn, _, _ = judged.confusions["aspect", "fp+fn"].counts.values()
    found = (
        f"In {plural(len(judged.texts), 'review')}, the model finds {tp:,} of the "
        f"{plural(tp + fn, 'actual aspect')}"
    )
    if judged.answers.has_sentiments:
        found += f", and gives {_sentiments(e).correct:,} of those the correct sentiment"
    return f"{found}."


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
        yield "The overall score is relative to other models, so it is not capped at 0 or 1."


def make_story(e: Aspects) -> Story:
    stages = [
        _verdicts_stage(e),
        *(_level_stage(e, level) for level in e.detail.levels),
        _rules_stage(e),
        _none_stage(e),
    ]
    if e.detail.judged.answers.has_sentiments:
        stages.append(_sentiment_stage(e))
    return Story(
        _summary(e), [*stages, _standardizing_stage(e), _overall_stage(e)], list(_notes(e))
    )


MOST_TO_CHOOSE_FROM = 200


def most_telling(judged: Judged) -> int:
    """Return the index of the review that makes the best example, among the first reviews.

    That is the one with the most kinds of verdict. Ties go to the one with more verdicts, up to 3.
    """

    def variety(text: int) -> tuple[int, int]:
        names = [verdict.name for verdict in judged.verdicts_on([text], "aspect")]
        return len(set(names)), min(len(names), 3)

    return max(range(min(len(judged.texts), MOST_TO_CHOOSE_FROM)), key=variety)


def _review_stage(e: Aspects, review: Picture) -> Stage:
    says = (
        "An aspect is a topic that a review mentions, such as the battery. The actual labels are "
        "the correct answers, and the predicted labels are the model’s. A predicted aspect is "
        "correct if it is among the review’s actual aspects."
    )
    if e.detail.judged.answers.has_sentiments:
        says += (
            " Each aspect also has a sentiment: positive, neutral or negative. The sentiment is "
            "scored separately, so a prediction can have the correct aspect and a wrong sentiment."
        )
    return Stage("Compare the labels of one review", says, evidence=[review.table], key="review")


def _counting_stage(e: Aspects) -> Stage:
    judged, rule = e.detail.judged, e.settings["wrong_label"]
    says = (
        "None means that there is no aspect. Ignoring sentiment for now, a correct aspect is a "
        "true positive (TP), a spurious one is a false positive (FP), and a missed one is a false "
        "negative (FN). A review with None on both sides is a true negative (TN). A wrong aspect "
        "is one that the model predicted in place of the actual aspect. "
    )
    if rule == "fp":
        says += (
            "Under the chosen rule, it is only a false positive. The other rule, in "
            "Settings, counts it as a false negative too."
        )
    else:
        says += "Under the chosen rule, it is both a false positive and a false negative."
    table = tables.totals_table(judged, rule)
    return Stage(
        "Count the aspects in all reviews, with None", says, evidence=[table], key="counts"
    )


def _f1_stage(e: Aspects) -> Stage:
    tp, fn, fp, _ = e.detail.judged.confusions["aspect", e.settings["wrong_label"]].counts.values()
    says = (
        f"The totals are TP = {tp:,}, FP = {fp:,} and FN = {fn:,}. Precision is the share of the "
        f"predicted aspects that are correct. {_what_recall_counts(e)} Aspect F1 is the harmonic "
        "mean of precision and recall."
    )
    return Stage("Compute aspect F1", says, _precision_recall_f1(e, "aspect"), key="aspect")


def _reviews_table(judged: Judged) -> Table:
    sides = zip(
        judged.texts[:MOST_ROWS], judged.answers.gold, judged.answers.predicted, strict=False
    )
    rows = [(text[:200], written(gold), written(said)) for text, gold, said in sides]
    return Table(("review", "actual", "predicted"), rows, first_rows(len(judged.texts)), "words")


def outline(e: Aspects, text: int | None = None) -> Outline:
    """Return the outline for a page. Its picture shows the review with the index `text`."""
    judged, weighting, _ = e.detail
    shown = most_telling(judged) if text is None else text
    review = review_picture(judged, shown, e.settings["wrong_label"])
    tiles = [Tile(e["aspect_f1"], "Over all the reviews")]
    stages = [_review_stage(e, review), _counting_stage(e), _f1_stage(e)]
    if judged.answers.has_sentiments:
        tiles.append(Tile(e["sentiment_accuracy"], "Among the aspects found"))
        stages.append(_sentiment_stage(e, with_interval=False))
    else:
        tiles.append(Tile(e["aspect_precision"], "Predicted aspects that are correct"))
        tiles.append(Tile(e["aspect_recall"], "Actual aspects that are found"))
    means = f"Relative to {'made-up' if weighting.is_example else 'reference'} models"
    level = "not a percentage"
    if weighting.method == "mean" and e["overall"].defined:
        overall = e["overall"].number
        side = "above" if overall > 1 else "below" if overall < 1 else "equal to"
        level = f"{side} their mean of 1"
    tiles.append(
        Tile(
            e["overall"], "Not standardized" if weighting.method == "none" else means, detail=level
        )
    )
    stages += [e.stage("standardized"), e.stage("overall")]
    return Outline(tiles, stages, [review], [_reviews_table(judged)])
