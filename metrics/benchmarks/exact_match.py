"""Exact match and token F1 for short answers: the scores, explanation, mistakes and record.

Answers are normalized as in SQuAD 2.0.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.metric import SCORE, Diagnostics, Metric
from ..core.mistakes import COMMON, RARE, USUAL, FormulaMistake, InputMistake, Mistakes
from ..core.outline import Tile
from ..core.routes import Link, parted
from ..core.source import Input, Source
from ..core.terms import Step, Symbol, Term, apply, because, given, step
from ..core.values import joined, plural
from ..formulas.f1 import harmonic_mean
from ..text.matching import Matching, ngrams
from ..text.texts import Text
from ..text.tokenizers import Tokenizer
from .extraction.rules import RULES, SQUAD
from .verdict_tile import VerdictTile

Words = list[str]
Answer = Explanation[list[Words]]


def normalize(text: str) -> Words:
    words = RULES["squad"].cleaned(text).split()
    checks.at_most(len(words), limits.TOKENS, "An answer", "tokens", "Give the final answer alone.")
    return words


def _shared(ours: Words, theirs: Words) -> Term:
    return given("shared words", (Counter(ours) & Counter(theirs)).total(), "matched")


def token_f1(ours: Words, theirs: Words, sub: str) -> Step:
    if not ours or not theirs:
        agree = because(int(ours == theirs), "an empty answer matches only another empty one")
        return step("Token F1", agree, Symbol("F1", sub))
    lengths = given("output words", len(ours)) + given("target words", len(theirs))
    return step("Token F1", 2 * _shared(ours, theirs) / lengths, Symbol("F1", sub))


def _closest(ours: Words, golds: Sequence[Words]) -> Words:
    return max(golds, key=lambda gold: float(token_f1(ours, gold, "")))


def read_answers(answers: str | Sequence[str]) -> list[str]:
    listed = checks.listed(
        [answers] if isinstance(answers, str) else answers, "answers", limits.REFERENCES
    )
    if not listed:
        raise InputError("There is no target (accepted answer). Give at least one.")
    return [checks.text(text, "An answer") for text in listed]


def exact_match(prediction: str, answers: str | Sequence[str]) -> Explanation[list[Words]]:
    """Return the results `exact_match` and `f1`, each the highest over the accepted answers."""
    listed = read_answers(answers)
    ours, *golds = (normalize(checks.text(text, "An answer")) for text in (prediction, *listed))
    golds = [gold for gold in golds if gold] or [[]]
    equal = ours in golds
    reason = f"the normalized output equals {'one' if equal else 'none'} of the targets"
    each = [
        token_f1(ours, gold, str(n) if len(golds) > 1 else "") for n, gold in enumerate(golds, 1)
    ]
    best = step("Token F1", apply("max", *each), "F1") if len(each) > 1 else each[0]
    return Explanation(
        metric="exact_match",
        title="Exact match and token F1",
        inputs={"prediction": prediction, "answers": listed},
        settings={},
        results={"exact_match": step("Exact match", because(int(equal), reason), "EM"), "f1": best},
        headline=("exact_match", "f1"),
        detail=[ours, *golds],
        make_story=lambda e: _make_story(e, each),
        make_outline=outline,
    )


def _warnings(e: Answer) -> Iterator[str]:
    """Yield a warning for each text that is empty after normalizing, such as the letter A."""
    ours, first_gold = e.detail[:2]
    if not ours:
        prediction = quoted(e.inputs["prediction"])
        yield f"Warning: the output {prediction} is empty after normalizing."
    for gold in e.inputs["answers"]:
        # A blank line among other answers is not meant as an answer, so it gets no warning.
        if not normalize(gold) and (gold.strip() or not first_gold):
            so = "It is left out." if first_gold else "Any output that is also empty matches it."
            yield f"Warning: the target {quoted(gold)} is empty after normalizing. {so}"


def _make_story(e: Answer, each: Sequence[Step]) -> Story:
    ours, *golds = e.detail
    closest = _closest(ours, golds)
    tokenizer = Tokenizer("whitespace", lowercase=False)
    prediction = Text("Output", " ".join(ours), tokenizer)
    gold = Text("Closest target", " ".join(closest), tokenizer)
    matching = Matching(ngrams(ours, 1), [ngrams(closest, 1)])
    picture, shared = matching.highlights(prediction, [gold], "word"), matching.count
    summary = "After normalization, the output is an exact match for a target."
    if not e["exact_match"].value:
        summary = (
            f"The output is not an exact match for any target. It shares {shared} of its "
            f"{plural(len(ours), 'word')} with the closest one, and token F1 gives credit for that."
        )
    stages = [
        Stage(
            "Normalize, then compare",
            "The output and each target (accepted answer) are normalized: they are converted to "
            "lower case, and ASCII punctuation and the articles “a”, “an” and “the” are removed. "
            "Exact match (EM) is 1 if the output then equals a target, and otherwise 0.",
            [e["exact_match"]],
            [picture],
        ),
        Stage(
            "Give partial credit",
            "Token F1 counts the words that the output shares with a target, in any order. "
            "Precision (P) is the shared proportion of the output’s words, and recall (R) is the "
            "shared proportion of the target’s. F1 is their harmonic mean, 2PR/(P + R). With "
            "several targets, the closest one counts: the one that gives the highest F1.",
            list(dict.fromkeys([*each, e["f1"]])),
            key="f1",
        ),
    ]
    return Story(summary, stages, list(dict.fromkeys(_warnings(e))))


def _textbook_f1(ours: Words, theirs: Words) -> list[Step]:
    shared = _shared(ours, theirs)
    precision = step("Precision", shared / given("output words", len(ours)), "P")
    recall = step("Recall", shared / given("target words", len(theirs)), "R")
    return [precision, recall, step("Token F1", harmonic_mean(precision, recall), "F1")]


def outline(e: Answer) -> Outline:
    (ours, *golds), (compare, credit) = e.detail, e.stages
    if _shared(ours, closest := _closest(ours, golds)).value:
        credit = replace(credit, steps=_textbook_f1(ours, closest))
    tiles = [
        VerdictTile(e["exact_match"], detail="all or nothing"),
        Tile(e["f1"], detail="partial credit for shared words"),
    ]
    return Outline(tiles, [compare, credit], compare.evidence)


# SQuAD's normalizations in their order, keyed by the kind of difference that each one removes.
_CLEAN_UPS = dict(zip(["capitals", "punctuation", "articles", "spacing"], SQUAD, strict=True))
# Stricter ways to compare the answers, each with the normalizations that it skips.
_STRICTER = {
    "the strings are compared with nothing normalized": [*_CLEAN_UPS],
    "only the case is normalized": ["punctuation", "articles"],
    "the articles a, an and the are kept": ["articles"],
}


def _cleaned(text: str, skipped: list[str]) -> str:
    for name, clean_up in _CLEAN_UPS.items():
        if name not in skipped:
            text = clean_up.apply(text)
    return text


def _compared(skipped: list[str], e: Answer, key: str) -> Term:
    ours, *golds = (_cleaned(x, skipped) for x in (e.inputs["prediction"], *e.inputs["answers"]))
    if key == "f1":
        each = [token_f1(ours.split(), gold.split(), "").formula for gold in golds]
        return apply("max", *each) if len(each) > 1 else each[0]
    equal = ours in golds
    return because(int(equal), f"the string equals {'a' if equal else 'no'} target")


def _what_differs(e: Answer, skipped: list[str]) -> str:
    ours = e.inputs["prediction"]
    gold = next((x for x in e.inputs["answers"] if normalize(x) == normalize(ours)), None)
    differing = [x for x in skipped if gold and _cleaned(ours, [x]) != _cleaned(gold, [x])]
    # Removing a word leaves a space behind, so spacing is named only if nothing else differs.
    differing = [name for name in differing if name != "spacing"] or differing
    if not differing:
        return f"differences in {joined(skipped)} count"
    return f"{quoted(ours)} and {quoted(gold)} differ in {joined(differing)}"


def _stricter(e: Answer) -> Iterator[FormulaMistake[list[Words]]]:
    for description, skipped in _STRICTER.items():
        yield FormulaMistake(
            description,
            ["exact_match", "f1"],
            partial(_compared, skipped),
            effect=_what_differs(e, skipped),
            rarity=COMMON if len(skipped) == len(_CLEAN_UPS) else USUAL,
        )


def _contains(e: Answer, _: str) -> Term:
    ours, *golds = map(" ".join, e.detail)
    holds = any(gold in ours for gold in golds)
    return because(int(holds), f"the output contains {'a' if holds else 'no'} target")


MISTAKES: Mistakes[list[Words]] = [
    _stricter,
    FormulaMistake(
        "a target anywhere inside the output counts as a match", ["exact_match"], _contains
    ),
    InputMistake(
        "only the first target is used",
        lambda e: {"answers": e.inputs["answers"][:1]},
        rarity=RARE,
    ),
]


ANSWER_INPUTS = [
    Input("prediction", "the model's answer", required=True, flags=["-p", "--prediction"]),
    Input(
        "answers",
        "a target (an accepted answer); repeat it for several",
        required=True,
        repeated=True,
        flags=["-a", "--answer", "--answers"],
    ),
]
EXACT_MATCH = Metric(
    score=exact_match,
    title="exact match",
    summary="exact match and token F1 of a short answer",
    source=Source(
        ANSWER_INPUTS,
        example={"prediction": "in old Bruges town", "answers": ["Bruges", "old town hall"]},
        perfect={"prediction": "The town!", "answers": ["town"]},
    ),
    results={"exact_match|f1": SCORE},
    diagnostics=Diagnostics(also_called={"exact_match": ["em", "exact"]}),
    mistakes=MISTAKES,
    link=Link(
        "leaderboards",
        lambda e: {"tool": "exact_match", **e.inputs, "answers": parted(e.inputs["answers"])},
    ),
)
