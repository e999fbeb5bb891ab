"""TextVQA's soft accuracy (Antol et al. 2015): its score, explanation, mistakes and record."""

from collections import Counter
from collections.abc import Sequence

from .. import checks
from ..checks import quoted
from ..core.evidence import Cell, Table, TableRow
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.metric import SCORE, Metric
from ..core.mistakes import COMMON, FormulaMistake
from ..core.outline import Tile
from ..core.routes import Link, parted
from ..core.source import Source
from ..core.terms import Step, Symbol, Term, apply, given, step
from ..core.values import plural
from ..text.vqa import normalized
from .exact_match import ANSWER_INPUTS, read_answers
from .extraction.rules import visible

Answer = Explanation[list[str]]
# An output earns full credit once this many people agree with it.
_ENOUGH = 3


def _agreeing(texts: Sequence[str]) -> Term:
    return given("m", texts[1:].count(texts[0]), "matched")


def _credit(agreeing: Term) -> Term:
    return apply("min", agreeing / _ENOUGH, 1)


def soft_accuracy(prediction: str, answers: str | Sequence[str]) -> Answer:
    """Return the `soft_accuracy` of an output, from how many people gave the same answer.

    >>> float(soft_accuracy("Two", ["2"] * 3 + ["3"] * 7)["soft_accuracy"])
    0.9
    """
    listed = [x for x in read_answers(answers) if x.strip()]
    texts = list(map(normalized, [checks.text(prediction, "The output"), *read_answers(listed)]))
    m, n = _agreeing(texts), given("n", len(listed))
    other = step("Credit if another person is left out", _credit(m), Symbol("Credit", "other"))
    steps, earned = [other], (n - m) * other
    if m.value:
        title = "Credit if someone who agrees is left out"
        steps.insert(0, step(title, _credit(m - 1), Symbol("Credit", "agrees")))
        earned = m * steps[0] + earned
    return Explanation(
        metric="soft_accuracy",
        title="Soft accuracy",
        inputs={"prediction": prediction, "answers": listed},
        settings={},
        results={"soft_accuracy": step("Soft accuracy", earned / n, "Accuracy")},
        headline=["soft_accuracy"],
        detail=texts,
        make_story=lambda e: _make_story(e, steps),
        make_outline=lambda e: Outline([Tile(e["soft_accuracy"])], e.stages, e.stages[0].evidence),
    )


def _make_story(e: Answer, credits: Sequence[Step]) -> Story:
    ours, *theirs = e.detail
    rows: list[TableRow] = [
        [visible(text) or "(empty)", str(count), Cell("yes", "matched") if text == ours else "no"]
        for text, count in Counter(theirs).most_common()
    ]
    m, people = theirs.count(ours), plural(len(theirs), "answer")
    stages = [
        Stage(
            "Count the people who agree",
            "Each text is normalized: it is converted to lower case, loses its punctuation and "
            "articles, and has the numbers up to ten written as digits. Of the people’s "
            f"n = {people}, m = {m} then equal the output.",
            evidence=[Table(("Normalized answer", "People", "Same as the output?"), rows)],
        ),
        Stage(
            "Leave one person out",
            "The output earns a third for each person who agrees, up to 1. One person is always "
            "left out, so that a model faces as many others as each person does.",
            credits,
        ),
        Stage(
            "Average over who is left out",
            "Each of the n people is left out once. Of them, m agree and n − m do not.",
            [e["soft_accuracy"]],
        ),
    ]
    notes = [] if len(theirs) == 10 else [f"TextVQA has ten answers, and this item has {people}."]
    return Story(
        f"The output, normalized to {quoted(ours)}, equals {m} of {people}.", stages, notes
    )


SOFT_ACCURACY = Metric(
    score=soft_accuracy,
    title="soft accuracy",
    summary="TextVQA's credit for an answer, by how many people gave the same one",
    source=Source(
        ANSWER_INPUTS,
        example={"prediction": "red cola can", "answers": ["red cola can"] * 3 + ["soda"] * 7},
        perfect={"prediction": "Cola!", "answers": ["cola"] * 10},
    ),
    results={"soft_accuracy": SCORE},
    mistakes=[
        FormulaMistake(
            "nobody is left out, so the credit is min(m/3, 1)",
            ["soft_accuracy"],
            lambda e, _: _credit(_agreeing(e.detail)),
            rarity=COMMON,
        ),
        FormulaMistake(
            "the credit is the proportion of the people who agree",
            ["soft_accuracy"],
            lambda e, _: _agreeing(e.detail) / given("n", len(e.detail) - 1),
        ),
    ],
    link=Link(
        "leaderboards",
        lambda e: {
            "tool": "soft_accuracy",
            "vqa_output": e.inputs["prediction"],
            "vqa_answers": parted(e.inputs["answers"]),
        },
    ),
)
