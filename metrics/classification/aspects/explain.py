"""The explanation of aspect scores: every step in words, and the shorter outline for a page."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...checks import quoted
from ...core.deferred import Deferred
from ...core.evidence import MOST_ROWS, Cell, Chart, Picture, Table, TableRow, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Step, Symbol
from ...core.values import as_typed, decimal, joined, plural, rows_named
from ...formulas.f1 import both_forms
from ..zero_f1 import why_f1_is_zero
from . import tables
from .formula import LEVELS, METHODS, USUAL_WEIGHT, Chain, Judged, Weighting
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


def _sentiment_stage(e: Aspects) -> Stage:
    correct, wrong, not_found = _sentiments(e)
    says = (
        "Now look at the sentiment, but only for the aspects that the model found. Sentiment "
        f"accuracy is the share of those with the correct sentiment, here {correct:,} of "
        f"{correct + wrong:,}."
    )
    rows: list[TableRow] = [
        ("found, with the correct sentiment", Cell(f"{correct:,}", "matched")),
        ("found, with a wrong sentiment", Cell(f"{wrong:,}", "clipped")),
        ("not found, so not scored", f"{not_found:,}"),
    ]
    table = Table((f"the {plural(correct + wrong + not_found, 'actual aspect')}", "count"), rows)
    steps = [e["sentiment_accuracy"]]
    return Stage("Compute sentiment accuracy", says, steps, [table], "sentiment_accuracy")


def _sentiment_stage_in_full(e: Aspects) -> Stage:
    """Return the stage of sentiment accuracy, with its coverage and its confidence interval."""
    stage, centre, margin = _sentiment_stage(e), e["wilson_centre"], e["wilson_margin"]
    says = (
        f"{stage.says} Coverage is the share of all actual aspects whose sentiment is scored in "
        "this way. A model that predicts few aspects can have a high sentiment accuracy with a "
        "low coverage."
    )
    steps = [*stage.steps, e["coverage"]]
    if e["sentiment_accuracy"].defined:
        low, high = (round(float(centre) + sign * float(margin), 12) for sign in (-1, 1))
        says += (
            f" The 95% confidence interval of the accuracy is {decimal(low, 2)} to "
            f"{decimal(high, 2)} (the Wilson interval, centre ± margin)."
        )
        steps += [centre, margin]
    return replace(stage, says=says, steps=steps)


# What an overall score of 1 stands for under each method.
_MEANING_OF_ONE = {
    "mean": "the mean of the reference models",
    "best": "the best of the reference scores",
    "min-max": "the best of the reference scores",
    "none": "a perfect model",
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
        "We compare this model with others, called the reference models. To turn a score into a "
        "standardized score S, "
        f"{METHODS[weighting.method]}. A model that does as well as "
        f"{_MEANING_OF_ONE[weighting.method]} gets S = 1. This method is our own choice."
    )
    if weighting.method == "none":
        says = (
            "A standardized score S usually compares a score with those of other models. Here that "
            "is turned off, so each S is the score itself."
        )
    if weighting.lacks_references(judged.answers.has_sentiments):
        says += " Give their scores as aspect_references and sentiment_references."
    steps = list(filter(None, [chain.aspect, chain.sentiment]))
    return Stage("Standardize the scores", says, steps, _references_table(e), "standardized")


def _about_weight(weight: Fraction) -> str:
    """Return a sentence on what the weight of sentiment means."""
    twice = ", so sentiment counts twice as much" if weight == USUAL_WEIGHT else ""
    return (
        f"Sentiment has the weight w = {as_typed(weight)}, and aspect F1 has "
        f"1 − w = {as_typed(1 - weight)}{twice}."
    )


def _overall_stage(e: Aspects) -> Stage:
    judged, weighting, chain = e.detail
    says = "Without sentiments, the overall score is the standardized aspect F1."
    if chain.sentiment:
        says = (
            "The overall score is a weighted mean of the two standardized scores. "
            f"{_about_weight(weighting.weight)} The weight is our choice of what matters more, not "
            "a standard."
        )
    one = _MEANING_OF_ONE[weighting.method]
    if chain.overall.defined and weighting.method != "none":
        score = chain.overall.number
        side = "above" if score > 1 else "below" if score < 1 else "level with"
        says += (
            " The score is not a percentage, and it can exceed 1. A score of "
            f"{decimal(score)} puts this model {side} {one}."
        )
    charts: list[Chart] = []
    models = weighting.reference_models(judged.answers.has_sentiments)
    if chain.overall.defined and models:
        charts.append(scale_chart(chain.overall, models, one))
    return Stage("Combine them into the overall score", says, [chain.overall], charts, "overall")


def _departure_from_textbooks(e: Aspects) -> str:
    """Return sentences on how the chosen rule changes recall and F1, or "" if it does not."""
    judged = e.detail.judged
    textbook = judged.confusions["aspect", "fp+fn"]
    tp, fn, _, _ = textbook.counts.values()
    wrong = judged.totals["aspect"].by_name["wrong label"]
    if not (tp and wrong and e.settings["wrong_label"] == "fp"):
        return ""
    return (
        f" Recall here is {tp:,}/{tp + fn - wrong:,}, because it leaves out "
        f"{plural(wrong, 'aspect')} that the model mistook for another. Textbooks use "
        f"{tp:,}/{tp + fn:,}, which gives an F1 of {decimal(textbook.f1.value)}."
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
    return f"{found}.{_departure_from_textbooks(e)}"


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
    # With the usual settings the overall score is not among a page's results, and its step says so.
    is_a_result = not e.detail.weighting.is_usual and e["overall"].defined
    if is_a_result and not 0 <= e["overall"].number <= 1:
        yield "The overall score is relative to other models, so it is not capped at 0 or 1."


def _every_stage(e: Aspects) -> list[Stage]:
    stages = [
        _verdicts_stage(e),
        *(_level_stage(e, level) for level in e.detail.levels),
        _rules_stage(e),
        _none_stage(e),
    ]
    if e.detail.judged.answers.has_sentiments:
        stages.append(_sentiment_stage_in_full(e))
    return [*stages, _standardizing_stage(e), _overall_stage(e)]


def make_story(e: Aspects) -> Story:
    # A page seldom shows these stages, and some read every review. They are built from a copy of
    # `e`, because a reference cycle through its story would keep a large input in memory.
    return Story(_summary(e), Deferred(partial(_every_stage, replace(e))), list(_notes(e)))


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
        "An aspect is a topic that a review mentions, such as the battery. A person gives the "
        "actual aspects, and the model gives the predicted ones. A predicted aspect is correct if "
        "it is among the review’s actual aspects."
    )
    if e.detail.judged.answers.has_sentiments:
        says += " Its sentiment (positive, neutral or negative) is scored separately, later on."
    return Stage("Compare the labels of one review", says, evidence=[review], key="review")


def _counting_stage(e: Aspects) -> Stage:
    says = (
        "None means that there is no aspect. A correct aspect is a true positive (TP). A predicted "
        "aspect that is not in the review is a false positive (FP): it is a wrong aspect if it "
        "takes the place of an actual one, and spurious otherwise. An actual aspect for which the "
        "model predicts nothing is missed, which is a false negative (FN). A review with None on "
        "both sides is a true negative (TN)."
    )
    table = tables.totals_table(e.detail.judged, e.settings["wrong_label"])
    return Stage("Count the aspects in all reviews", says, evidence=[table], key="counts")


def _precision_stage(e: Aspects) -> Stage:
    says = "Precision is the share of the predicted aspects that are correct."
    table = tables.precision_table(e.detail.judged)
    return Stage("Compute precision", says, [e["aspect_precision"]], [table], "precision")


def _recall_stage(e: Aspects) -> Stage:
    judged, rule = e.detail.judged, e.settings["wrong_label"]
    textbook = judged.confusions["aspect", "fp+fn"]
    wrong = judged.totals["aspect"].by_name["wrong label"]
    says, steps = "Recall is the share of the actual aspects that the model finds.", []
    if wrong and rule == "fp":
        says += (
            " Textbooks count all the others as false negatives. The rule in use counts each "
            "mistake once, as some tools do: a wrong aspect is a false positive, so it is not also "
            f"a false negative. That leaves out {plural(wrong, 'actual aspect')}."
        )
        steps = [
            replace(textbook.recall, title="Textbook recall", symbol=Symbol("Recall", "textbook"))
        ]
    elif wrong:
        says += (
            " Under the textbook rule, which is in use, a wrong aspect counts twice: the predicted "
            "aspect is a false positive, and the actual aspect is a false negative."
        )
    table = tables.recall_table(judged, rule)
    return Stage("Compute recall", says, [*steps, e["aspect_recall"]], [table], "recall")


def _f1_stage(e: Aspects) -> Stage:
    precision, recall, *f1 = _precision_recall_f1(e, "aspect")
    says = (
        "F1 is the harmonic mean of precision and recall, an average that stays close to the lower "
        "of the two. It can also be computed directly from the counts."
        f"{why_f1_is_zero(precision, recall)}"
    )
    return Stage("Compute aspect F1", says, f1, key="aspect")


def _comparing_stages(e: Aspects) -> list[Stage]:
    """Return the stages of the overall score or, without reference models, one that names it."""
    judged, weighting, _ = e.detail
    if not weighting.lacks_references(judged.answers.has_sentiments):
        return [_standardizing_stage(e), _overall_stage(e)]
    says = (
        "An overall score compares this model with other models, called the reference models. It "
        "is undefined until their scores are given."
    )
    return [Stage("Compare with other models", says, key="references")]


def _recall_tile(e: Aspects) -> Tile:
    wrong = e.detail.judged.totals["aspect"].by_name["wrong label"]
    if wrong and e.settings["wrong_label"] == "fp":
        return Tile(e["aspect_recall"], f"Leaves out {plural(wrong, 'wrong aspect')}")
    return Tile(e["aspect_recall"], "Actual aspects that are found")


def _overall_tile(e: Aspects) -> Tile:
    overall, method = e["overall"], e.detail.weighting.method
    if method == "none":
        return Tile(overall, "Weighted mean of the scores", detail="not standardized")
    return Tile(overall, f"1 is {_MEANING_OF_ONE[method]}", detail="not a percentage")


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
    parts = {name: e[f"aspect_{name}"] for name in ("precision", "recall")}
    detail = ", ".join(f"{name} {Tile(x).small_print}" for name, x in parts.items() if x.defined)
    tiles = [Tile(e["aspect_f1"], "Over all the reviews", detail=detail)]
    stages = [
        _review_stage(e, review),
        _counting_stage(e),
        _precision_stage(e),
        _recall_stage(e),
        _f1_stage(e),
    ]
    if judged.answers.has_sentiments:
        tiles.append(Tile(e["sentiment_accuracy"], "Among the aspects found"))
        stages.append(_sentiment_stage(e))
    else:
        tiles += [Tile(e["aspect_precision"], "Predictions that are correct"), _recall_tile(e)]
    # The overall score is the last idea, so it joins the results only once someone has set it up.
    if not weighting.is_usual:
        tiles.append(_overall_tile(e))
    return Outline(tiles, [*stages, *_comparing_stages(e)], [review], [_reviews_table(judged)])
