"""Exact match and token F1, with the normalisation of SQuAD 2.0."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ... import checks, limits
from ...checks import InputError, quoted
from ...text.matching import match, ngrams
from ...text.texts import Text
from ...text.tokenizers import Tokenizer
from ...working.explanation import Explanation, Stage, Story
from ...working.terms import Step, Symbol, apply, because, given, step
from ...working.values import plural
from ..extraction.rules import RULES
from .outline import outline

Words = list[str]


def normalise(text: str) -> Words:
    words = RULES["squad"].cleaned(text).split()
    checks.at_most(len(words), limits.TOKENS, "An answer", "tokens", "Give the final answer alone.")
    return words


def token_f1(ours: Words, theirs: Words, sub: str) -> Step:
    if not ours or not theirs:
        agree = because(int(ours == theirs), "an empty answer matches only another empty one")
        return step("Token F1", agree, Symbol("F1", sub))
    shared = given("shared", (Counter(ours) & Counter(theirs)).total(), "matched")
    lengths = given("predicted", len(ours)) + given("gold", len(theirs))
    return step("Token F1", 2 * shared / lengths, Symbol("F1", sub))


def exact_match(prediction: str, answers: str | Sequence[str]) -> Explanation[list[Words]]:
    """Results `exact_match` and `f1`, each the best over the gold answers."""
    listed = checks.listed(
        [answers] if isinstance(answers, str) else answers, "answers", limits.REFERENCES
    )
    if not listed:
        raise InputError("There is no gold answer. Give at least one.")
    ours, *golds = (normalise(checks.text(text, "An answer")) for text in (prediction, *listed))
    golds = [gold for gold in golds if gold] or [[]]
    equal = ours in golds
    reason = f"the words equal those of {'a' if equal else 'no'} gold answer"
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
        tell=lambda e: _tell(e, each),
        sketch=outline,
    )


def _warnings(e: Explanation[list[Words]]) -> Iterator[str]:
    """Normalising leaves nothing of an answer such as the letter A."""
    ours, first_gold = e.detail[:2]
    if not ours:
        prediction = quoted(e.inputs["prediction"])
        yield f"Warning: the prediction {prediction} is empty after normalising."
    for gold in e.inputs["answers"]:
        # A blank line among other answers is no answer at all.
        if not normalise(gold) and (gold.strip() or not first_gold):
            so = "It is left out." if first_gold else "Any prediction that is empty too matches it."
            yield f"Warning: the gold answer {quoted(gold)} is empty after normalising. {so}"


def _tell(e: Explanation[list[Words]], each: Sequence[Step]) -> Story:
    ours, *golds = e.detail
    closest = golds[max(range(len(golds)), key=lambda i: float(each[i]))]
    tokenizer = Tokenizer("whitespace", lowercase=False)
    prediction = Text("Prediction", " ".join(ours), tokenizer)
    gold = Text("Closest gold", " ".join(closest), tokenizer)
    matching = match(ngrams(ours, 1), [ngrams(closest, 1)])
    picture, shared = matching.highlights(prediction, [gold], "word"), len(matching.matches)
    summary = "Once normalised, the prediction equals a gold answer."
    if not e["exact_match"].value:
        summary = (
            f"No exact match. Token F1 gives credit for {shared} of the prediction’s "
            f"{plural(len(ours), 'word')}."
        )
    stages = [
        Stage(
            "Normalise, then compare",
            "Capitals are lowered, and ASCII punctuation and the words a, an and the are removed.",
            [e["exact_match"]],
            [picture],
        ),
        Stage(
            "Give partial credit",
            "Token F1 counts the shared words, in any order. The best gold answer counts.",
            list(dict.fromkeys([*each, e["f1"]])),
        ),
    ]
    return Story(summary, stages, list(dict.fromkeys(_warnings(e))))
