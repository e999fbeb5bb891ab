"""Precision, recall and F1 of tagged spans, as in the CoNLL shared tasks."""

from itertools import compress
from typing import Any

from ... import checks, limits
from ...checks import InputError
from ...core.explanation import Explanation
from ...core.progress import Progress, part
from ...core.values import plural
from .explain import make_story, outline
from .formula import results
from .spans import SPECIAL, Sentences, Tagging, compare, parse_all, read_side, scheme_of


def _sentences(values: object, name: str) -> list[list[Any]]:
    sentences = checks.listed(values, name, unit="sentences")
    if sentences and isinstance(sentences[0], str):
        raise InputError(f"{name} needs a list for each sentence, as in [['B-PER', 'O']].")
    return [
        x if type(x) is list else checks.listed(x, f"A sentence of {name}", unit="tokens")
        for x in sentences
    ]


def _check_lengths(lengths: list[int], others: Sentences, unit: str) -> None:
    checks.same_length(len(lengths), "sentences of actual tags", len(others), f"of {unit}s")
    for number, (length, other) in enumerate(zip(lengths, others, strict=True), 1):
        if length != len(other):
            raise InputError(
                f"Sentence {number:,} has {plural(length, 'actual tag')} but "
                f"{plural(len(other), unit)}. Each token needs one tag on each side."
            )


def _without_special(inputs: dict[str, list[list[Any]]]) -> int:
    """Remove, in place, each position whose actual tag is a special token, and return how many."""
    try:
        places = [n for n, tags in enumerate(inputs["actual"]) if not SPECIAL.isdisjoint(tags)]
    except TypeError:
        return 0  # A tag is not a string. Parsing the tags will report which one.
    count = 0
    for place in places:
        kept = [tag not in SPECIAL for tag in inputs["actual"][place]]
        count += kept.count(False)
        for sentences in inputs.values():
            sentences[place] = list(compress(sentences[place], kept))
    return count


@checks.names_our_keywords("Write actual= for y_true and predicted= for y_pred.")
def entities(
    actual: Sentences,
    predicted: Sentences,
    *,
    strict: bool = False,
    tokens: Sentences | None = None,
    progress: Progress | None = None,
) -> Explanation[Tagging]:
    """Score predicted entities against the actual ones.

    Each side has a list of tags for each sentence. `tokens` are only displayed. With `strict`, a
    span that breaks its tagging scheme, such as one that starts with I-, is dropped.

    >>> entities([["B-PER", "I-PER", "B-LOC"]], [["B-PER", "O", "B-LOC"]])["f1"].value
    Fraction(1, 2)
    """
    strict = checks.flag(strict, "strict")
    inputs = {
        "actual": _sentences(actual, "actual"),
        "predicted": _sentences(predicted, "predicted"),
    }
    actual, predicted = inputs.values()
    lengths = list(map(len, actual))
    _check_lengths(lengths, predicted, "predicted tag")
    checks.at_most(sum(lengths), limits.ROWS, "The input", "tokens")
    if tokens is not None:
        inputs["tokens"] = _sentences(tokens, "tokens")
        _check_lengths(lengths, inputs["tokens"], "word")
    notes = []
    if special := _without_special(inputs):
        notes.append(f"Left out {plural(special, 'special token')}, such as padding.")
        lengths = list(map(len, actual))
    if not any(lengths):
        raise InputError("There are no tags to score.")
    parsed = parse_all(actual, "actual") | parse_all(predicted, "predicted")
    scheme = scheme_of(parsed)
    # Progress has three parts: reading each of the two sides, and then comparing them.
    gold = read_side(actual, parsed, scheme, part(progress, 0, 3))
    guessed = read_side(predicted, parsed, scheme, part(progress, 1, 3))
    tagging = compare(gold, guessed, lengths, scheme, strict)
    if strict and tagging.older_scheme:
        raise InputError(
            f"The actual tags are in the {tagging.older_scheme} scheme, where I- alone marks an "
            "entity. Strict mode would drop those entities. Turn strict off to read them "
            "correctly."
        )
    return Explanation(
        metric="entities",
        title="Entity F1 for named-entity recognition (NER)",
        inputs=inputs,
        settings={"strict": strict},
        results=results(tagging),
        headline=("precision", "recall", "f1", "token_accuracy"),
        detail=tagging,
        make_story=make_story,
        input_notes=notes,
        make_outline=outline,
    )
