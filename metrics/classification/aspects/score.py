"""Aspect and pair scores, sentiment accuracy, and the overall score that joins them."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from fractions import Fraction

from ... import checks
from ...checks import Numeric
from ...core.explanation import Explanation
from ...core.progress import Progress, part
from ...core.terms import Given, Step, Symbol, given, step, typed
from ...core.values import Undefined
from ...formulas.standard_errors import wilson_centre_and_margin
from ...reading.indicators import label_sets
from .explain import AspectWorking, make_story, outline
from .formula import LEVELS, RULES, USUAL_WEIGHT, Judged, Scores, judge, weighting
from .labels import read_answers

_WHY_UNDEFINED = {
    "accuracy": "there are no texts",
    "precision": "the model predicted no label",
    "recall": "there are no true positives or false negatives",
    "f1": "there are no actual or predicted labels",
}


@checks.names_our_keywords("Write actual= for y_true and predicted= for y_pred.")
def aspects(
    actual: Iterable[object],
    predicted: Iterable[object],
    *,
    wrong_label: str = "fp",
    method: str = "mean",
    weight: Numeric = USUAL_WEIGHT,
    aspect_references: Scores = None,
    sentiment_references: Scores = None,
    sentiments: bool = True,
    texts: Sequence[str] | None = None,
    rows: Sequence[int] | None = None,
    progress: Progress | None = None,
) -> Explanation[AspectWorking]:
    """Score predicted labels, and their sentiments if they have any, against the actual ones.

    Each text has a list of "aspect:sentiment" or "label", which is empty for None. Rows of 0s and
    1s, with a column for each label, are accepted too. The overall score is undefined without the
    scores of reference models.

    `texts` and `rows` only name the texts in tables and messages. With `sentiments=False`, a label
    such as "A+" is taken whole.

    >>> aspects([["battery:positive"], []], [["battery:negative"], []])["aspect_f1"].value
    1
    """
    rule = checks.option(wrong_label, "wrong_label", RULES)
    weights = weighting(method, weight, aspect_references, sentiment_references)
    gold, guessed, notes = label_sets(actual, predicted)
    names = [""] * len(gold) if texts is None else list(map(str, checks.listed(texts, "texts")))
    numbers = range(1, len(gold) + 1) if rows is None else rows
    for extra in names, numbers:
        checks.same_length(len(gold), "actual answers", len(extra), "texts or row numbers")
    sentiments = checks.flag(sentiments, "sentiments")
    answers = read_answers(gold, guessed, numbers, sentiments, part(progress, 0, 2))
    judged = judge(answers, names, numbers, part(progress, 1, 2))

    results = {}
    for level in LEVELS:
        for key in _WHY_UNDEFINED:
            score = getattr(judged.confusions[level, rule], key)
            title = f"{level.capitalize()} {'F1' if key == 'f1' else key}"
            results[f"{level}_{key}"] = step(
                title, score.formula, score.symbol, undefined=_WHY_UNDEFINED[key]
            )
    results |= _sentiment(judged)
    with_sentiments = judged.answers.has_sentiments
    chain = weights.chain(
        results["aspect_f1"], results["sentiment_accuracy"] if with_sentiments else None
    )
    middle = ("aspect_precision", "aspect_recall")
    if with_sentiments:
        middle = ("pair_f1", "sentiment_accuracy")
    chosen = {name: None if value == () else value for name, value in asdict(weights).items()}
    return Explanation(
        metric="aspects",
        title="Aspect-based sentiment analysis",
        inputs={"actual": gold, "predicted": guessed},
        settings={"wrong_label": rule, **chosen, "sentiments": sentiments},
        results={**results, "overall": chain.overall},
        headline=("aspect_f1", *middle, "overall"),
        detail=AspectWorking(judged, weights, chain),
        make_story=make_story,
        input_notes=notes,
        make_outline=outline,
    )


def _sentiment(judged: Judged) -> dict[str, Step]:
    table = judged.sentiments
    detected = given("aspects found", sum(n for cell, n in table.items() if "None" not in cell))
    right = given("correct sentiments", sum(n for (a, b), n in table.items() if a == b != "None"))
    in_gold = given("actual aspects", sum(n for (gold, _), n in table.items() if gold != "None"))
    absent = Given(None, Undefined("the labels have no sentiments"))
    accuracy = step(
        "Sentiment accuracy",
        right / detected if judged.answers.has_sentiments else absent,
        Symbol("Accuracy", "sentiment"),
        undefined="no aspect was predicted correctly",
    )
    # The published results use z rounded to two decimals.
    z, n = typed("z", Fraction("1.96")), given("n", detected.value)
    centre, margin = wilson_centre_and_margin(accuracy, n, z)
    return {
        "sentiment_accuracy": accuracy,
        "coverage": step(
            "Coverage", detected / in_gold, undefined="the actual labels name no aspect"
        ),
        "wilson_centre": centre,
        "wilson_margin": margin,
    }
