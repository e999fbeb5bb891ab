"""Perplexity from given probabilities or log-probabilities, with its exercises and its record."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from .. import checks, limits
from ..checks import InputError, Numeric, quoted
from ..core.deferred import Deferred
from ..core.evidence import Table
from ..core.exercise import Exercise, StableRandom
from ..core.explanation import Arguments, Explanation, spell
from ..core.exploration import Exploration
from ..core.metric import AMOUNT, PART, AnyMetric, Diagnostics, Metric, Practice, Result
from ..core.progress import Progress, part, reporting
from ..core.routes import Intake, Link
from ..core.settings import Choice
from ..core.snippet import Files, Snippet
from ..core.source import Input, Read, Source
from ..core.terms import Term, ln, typed
from ..core.values import as_typed, short
from ..reading.kinds import are_distributions
from ..reading.logprobs import read_probabilities
from ..reading.recognition import holds_token_probabilities
from .explain import legible, make_story, outline, outline_of_one_guess
from .formula import LongText, Surprises, Token, with_probability
from .mistakes import MISTAKES, hint, wrong_answers
from .sweeps import token_sweeps

BASES = {"e": "natural logarithms", "2": "binary logarithms", "10": "common logarithms"}
_NOT_REPORTED = -9999
# A text keeps this many of its log-probabilities as written, so that a short sum is exact.
_IN_FULL = 200


def perplexity(
    *,
    probabilities: Iterable[object] | None = None,
    logprobs: Iterable[object] | None = None,
    tokens: Iterable[object] | None = None,
    base: str | int = "e",
    progress: Progress | None = None,
) -> Explanation[Surprises]:
    """Compute perplexity from the probability or the log-probability of each token.

    Give one number for each token, or a list of such lists for several texts. None at the start of
    a text marks context that is not scored. `base` is the base of the logarithms in `logprobs`.

    >>> perplexity(probabilities=[0.6])["perplexity"].value
    Fraction(5, 3)
    """
    if (probabilities is None) == (logprobs is None):
        raise InputError("Give either probabilities or logprobs.")
    kind = "probabilities" if logprobs is None else "logprobs"
    log_base = checks.option(str(base), "base", BASES) if kind == "logprobs" else None
    numbers = _texts(probabilities if logprobs is None else logprobs, kind)
    unnamed = ([""] * len(text) for text in numbers)
    names = _texts(unnamed if tokens is None else tokens, "tokens")
    if list(map(len, names)) != list(map(len, numbers)):
        raise InputError(f"There must be one token for each of the {kind}.")
    if not any(map(any, names)):
        _check_one_for_each_token(numbers, log_base)
    several, reading = len(numbers) > 1, part(progress, 0, 2)
    texts = [
        _tokens(
            numbers[i],
            names[i],
            log_base,
            f" of text {i + 1}" if several else "",
            part(reading, i, len(numbers)),
        )
        for i in reporting(len(numbers), reading)
    ]
    surprises = Surprises(texts)
    return Explanation(
        metric="perplexity",
        title="Perplexity",
        inputs={kind: numbers, **({} if tokens is None else {"tokens": names})},
        settings={"base": log_base} if log_base else {},
        results=surprises.work_out(part(progress, 1, 2)),
        headline=surprises.headline,
        detail=surprises,
        make_story=make_story,
        make_outline=outline,
    )


def next_word(
    context: str, options: Sequence[tuple[str, Numeric]], came: str
) -> Explanation[Surprises]:
    """Compute the perplexity of a single next-word prediction.

    `options` are the predicted words with their probabilities, and `came` is the actual next word.
    """
    chances = {
        word: checks.number(p, f"The probability of {quoted(word)}", 0, 1) for word, p in options
    }
    if len(chances) < len(options):
        raise InputError("A word is listed twice. Give each one probability.")
    words = checks.text(context, "The context").split()
    e = perplexity(probabilities=[*[None] * len(words), chances[came]], tokens=[*words, came])
    e = replace(e, make_outline=partial(outline_of_one_guess, options=chances, actual=came))
    whole = sum(chances.values())
    if whole == 1:
        return e
    rest = (
        "the rest belongs to words that are not listed"
        if whole < 1
        else "a real model’s probabilities add up to 1"
    )
    return e.read_as([f"These probabilities add up to {short(whole)}; {rest}."])


def with_chance(options: Sequence[tuple[str, str]], came: str, chance: str) -> list[list[str]]:
    """Return the options with the probability of the word `came` set to `chance`.

    The other words keep their proportions and share what is left. If the options did not add up to
    1, the rest belongs to unlisted words, so the others change only if the total would exceed 1.
    """
    before = {word: checks.number(p, "A probability", 0, 1) for word, p in options}
    left = 1 - checks.number(chance, "The probability", 0, 1)
    others = {word: p for word, p in before.items() if word != came}
    if sum(before.values()) == 1 or sum(others.values()) > left:
        weights = others if any(others.values()) else dict.fromkeys(others, Fraction(1))
        others = {word: round(left * w / sum(weights.values()), 3) for word, w in weights.items()}
        if others:
            others[max(others, key=others.__getitem__)] += left - sum(others.values())
    return [[word, chance if word == came else as_typed(others[word])] for word in before]


def _texts(values: object, name: str) -> list[list[object]]:
    items = checks.listed(values, name)
    nested = items and isinstance(items[0], Iterable) and not isinstance(items[0], str | bytes)
    texts = [checks.listed(text, "A text") for text in items] if nested else [items]
    checks.at_most(sum(map(len, texts)), limits.ALL_TOKENS, "The input", "tokens")
    return texts


def _check_one_for_each_token(texts: list[list[Any]], base: str | None) -> None:
    """Reject rows that each add up to 1: they are whole distributions, and not several texts."""
    if len(texts) < 2 or len(set(map(len, texts))) > 1:
        return
    try:
        scale = {"e": math.e, "2": 2, "10": 10}.get(base or "")
        rows = [[scale ** float(x) if scale else float(x) for x in text] for text in texts[:100]]
    except (TypeError, ValueError, OverflowError):
        return
    if are_distributions(rows) and len({x for row in rows for x in row}) > 1:
        raise InputError(
            "Each row adds up to a probability of 1, so it looks like a probability for every word "
            "of the vocabulary. Give only that of the actual token. If the rows are texts, give "
            "their tokens too."
        )


def _tokens(
    numbers: Sequence[object],
    names: Sequence[object],
    base: str | None,
    where: str,
    progress: Progress,
) -> Sequence[Token]:
    if base == "e" and (nats := _plain_surprises(numbers[_IN_FULL:])):
        first = [*_tokens(numbers[:_IN_FULL], names[:_IN_FULL], base, where, progress)]
        later = range(_IN_FULL, len(names))
        pieces = Deferred(lambda: [_piece(names[i]) or b"#%d" % (i + 1) for i in later])
        return LongText(first, pieces, nats)
    tokens: list[Token] = []
    for i in reporting(len(numbers), progress):
        n, number, piece = i + 1, numbers[i], _piece(names[i])
        who = f"token {n}{where} ({quoted(legible(piece))})" if piece else f"token {n}{where}"
        piece = piece or f"#{n}".encode()
        if number is None and not (tokens and tokens[-1].surprise):
            tokens.append(Token(piece))
        elif base:
            tokens.append(Token(piece, _surprise(number, base, who)))
        else:
            tokens.append(with_probability(piece, _probability(number, who)))
    return tokens


def _piece(name: object) -> bytes:
    return name if isinstance(name, bytes) else str(name).encode(errors="replace")


def _plain_surprises(numbers: Sequence[Any]) -> list[float]:
    """Return the surprisals of ordinary natural logarithms, or none if one needs the full check.

    That check keeps a number as it was written, which matters only for those that are shown.
    """
    if not numbers or not set(map(type, numbers)) <= {float, int, str}:
        return []
    # float() reads "-1_0" as -10 and "1e-400" as 0, both of which the full check refuses.
    written = " ".join([x for x in numbers if type(x) is str]).lower()
    if "_" in written or re.search(r"e[-+]?\d{3}", written):
        return []
    try:
        nats = [0.0 - x for x in map(float, numbers)]
    except (ValueError, OverflowError):
        return []
    is_plain = min(nats) >= 0 and -_NOT_REPORTED not in nats and sum(nats) < 1e100
    return nats if is_plain else []


def _probability(number: object, who: str) -> Term:
    value = checks.number(number, f"The probability of {who}")
    if not 0 <= value <= 1:
        hint = "Write 60% as 0.6, and a loss with a minus sign."
        if value < 0:
            hint = "Negative values are log-probabilities."
        raise InputError(f"The probability of {who} is {quoted(number)}, outside 0 to 1. {hint}")
    return typed("p", value)


def _surprise(number: object, base: str, who: str) -> Term:
    name = f"The log-probability of {who}"
    impossible = str(number).lower().replace("−", "-") in {"-inf", "-infinity"}
    value = -math.inf if impossible else checks.number(number, name, -1e100)
    if value > 0:
        raise InputError(f"{name} is {quoted(number)}; it cannot be positive.")
    if value == _NOT_REPORTED:
        raise InputError(
            f"{name} is −9999, an API’s placeholder for “not reported”. "
            "The true value is unknown, so there is no perplexity."
        )
    if base != "e":
        return typed(None, -value) * ln(int(base))
    # A logarithm with decimals is a rounded number, so a sum of them reads as 6.5, and not 13/2.
    return typed(None, -value if isinstance(value, int) else -float(value))


def exercise(rng: StableRandom) -> Exercise:
    tokens = rng.choice(["we like tea", "the bus was late", "it may rain today"]).split()
    chances = [f"1/{rng.choice([2, 4, 5, 8, 10, 16])}" for _ in tokens]
    e = perplexity(probabilities=chances, tokens=tokens)
    table = Table(("token", "probability"), list(zip(tokens, chances, strict=True)))
    return Exercise("Perplexity of these tokens", table, e, "perplexity")


def harder(rng: StableRandom) -> Exercise:
    """Return an exercise with the log-probabilities of two sentences of unequal length.

    The tokens of the shorter sentence are less likely.
    """
    long = rng.choice(["the bus was late", "it may rain today", "we like green tea"]).split()
    short = rng.choice(["owls hoot", "snow fell", "prices rose"]).split()
    logs = [[-rng.choice([1, 2, 3]) for _ in long], [-rng.choice([4, 5, 6]) for _ in short]]
    e = perplexity(logprobs=logs, tokens=[long, short], base=2)
    rows = [
        (token, str(number), f"−{-log}")
        for number, text in enumerate(zip([long, short], logs, strict=True), 1)
        for token, log in zip(*text, strict=True)
    ]
    table = Table(("token", "sentence", "base-2 log of its probability"), rows)
    question = "Perplexity of both sentences together. Every token weighs the same"
    return Exercise(question, table, e, "perplexity")


def snippets(e: Explanation[Surprises], files: Files | None) -> Iterator[Snippet]:
    # A file may hold probabilities, logarithms to any base, or missing values. Only our own
    # function takes all of these, so there is no NumPy snippet for a file.
    if files:
        return
    logs = ", ".join(repr(-token.nats).replace("inf", "np.inf") for token in e.detail.scored)
    code = f"""\
import numpy as np

logprobs = [{logs}]  # natural logarithms
print(np.exp(-np.mean(logprobs)))
"""
    yield Snippet("NumPy", code, ["perplexity"], ["base"])


def _read(file: bytes, loss: str | None = None) -> Read:
    numbers, how = read_probabilities(file, loss)
    return numbers, [how]


def as_paste(
    tokens: Sequence[Sequence[str | bytes]] | None, texts: Sequence[Sequence[object]]
) -> str:
    """Return a token and its number on each line, with a blank line between texts."""

    def line(token: str | bytes, number: object) -> str:
        text = token if isinstance(token, str) else token.decode(errors="replace")
        name = re.sub(r"[\t\r\n]", " ", text)
        return f"{name}\t{spell(number) or 'None'}"

    named = zip(tokens or [[""] * len(text) for text in texts], texts, strict=True)
    return "\n\n".join("\n".join(map(line, names, text)) for names, text in named)


def _link_keys(e: Explanation[object]) -> Arguments:
    texts = e.inputs.get("logprobs") or e.inputs["probabilities"]
    return {"source": "sequence", "probabilities": as_paste(e.inputs.get("tokens"), texts)}


PERPLEXITY: AnyMetric = Metric(
    score=perplexity,
    title="perplexity",
    summary="perplexity from probabilities or a model",
    source=Source(
        [
            Input("file", "probabilities or, with a model, the text", "file"),
            Input("loss", "of several losses in FILE, the value that is meant"),
        ],
        example={"logprobs": [-0.5, -2.25, -1], "tokens": ["we", "like", "tea"]},
        perfect={"probabilities": [1, 1]},
        read=_read,
        rows=["logprobs", "tokens"],
        fixes=["base"],
    ),
    settings=[Choice("base", "Base of the logarithms", BASES, default="e")],
    results={
        ".*perplexity": Result(1, math.inf, "lower", percent=False),
        "cross_entropy|bits_.*": AMOUNT._replace(better="lower"),
        "largest_share": PART,
    },
    usual=["perplexity"],
    diagnostics=Diagnostics(
        also_called={"perplexity": ["ppl"]}, hint=hint, size=lambda e: 12 * len(e.detail.scored)
    ),
    mistakes=MISTAKES,
    practice=Practice([exercise, harder], wrong_answers),
    snippets=snippets,
    exploration=Exploration(sweeps=token_sweeps, compared=["perplexity"]),
    link=Link("perplexity", _link_keys, {"file": "probabilities"}),
    intakes=[
        Intake(
            "the probabilities of a text’s tokens, or a loss",
            holds_token_probabilities,
            ["probabilities"],
            {"source": "sequence", "entry": "paste"},
        )
    ],
)
