"""The words that go with aspect scores."""

from collections.abc import Iterator
from typing import NamedTuple

from ...checks import quoted
from ...working.explanation import Explanation, Stage, Story
from ...working.values import as_typed, decimal, joined, percent, plural, rows_named
from . import tables
from .overall import METHODS, Chain, Weighting
from .verdicts import LEVELS, RULES, Judged


class AspectWorking(NamedTuple):
    judged: Judged
    weighting: Weighting
    chain: Chain

    @property
    def levels(self) -> tuple[str, ...]:
        """Without sentiments, a pair is just its label."""
        return LEVELS if self.judged.answers.has_sentiments else LEVELS[:1]


Aspects = Explanation[AspectWorking]


def _verdicts(e: Aspects) -> Stage:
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


def _level(e: Aspects, level: str) -> Stage:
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


def _rules(e: Aspects) -> Stage:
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


def _nones(e: Aspects) -> Stage:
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


def _sentiment(e: Aspects) -> Stage:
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


def _overall(e: Aspects) -> Stage:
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


def tell(e: Aspects) -> Story:
    stages = [_verdicts(e), *(_level(e, level) for level in e.detail.levels), _rules(e), _nones(e)]
    if e.detail.judged.answers.has_sentiments:
        stages.append(_sentiment(e))
    return Story(_summary(e), [*stages, _overall(e)], list(_notes(e)))
