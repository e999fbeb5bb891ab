"""Perplexity's charts: the probability of each token, and perplexity against p or k."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

from ..core.evidence import Chart, Table
from ..core.outline import Dial, Stop, Tile
from ..core.terms import Step, typed
from ..core.values import Number, as_typed, decimal, short
from ..formulas.bars import Bar, bar_chart, bar_row, bar_table
from .formula import Surprises, Token, with_probability

MOST_BARS = 10
_LONGEST_LABEL = 40
_NEXT_WORD = "Probability that the model gives to each next word"


def token_chart(s: Surprises, names: Sequence[str]) -> Chart:
    """Return a bar for the probability of each of the first tokens, which have these names."""

    def bar(name: str, token: Token) -> Bar:
        return Bar(name[:_LONGEST_LABEL], token.chance, written(token.chance), "own")

    mean = 1 / float(s.results["perplexity"])
    axis = "Probability that the model gave to each token"
    if len(names) < len(s.scored):
        axis = f"Probability of the first {len(names)} tokens"
    marks = {"Geometric mean": mean} if len(s.scored) > 1 else {}
    return bar_chart(list(map(bar, names, s.scored)), axis, axis, marks, step=26)


def written(probability: float) -> str:
    """Format a probability without trailing zeros if it is a short decimal: 0.6, not 0.6000."""
    exact = Fraction(repr(probability))
    return short(exact if exact.denominator <= 10_000 else probability)


@cache
def _perplexities() -> dict[Fraction, Step]:
    """Return the perplexity of one word at each probability that the dial can stop at."""
    return {p: _perplexity_at(p) for p in (Fraction(n, 100) for n in range(1, 101))}


def _perplexity_at(probability: Number) -> Step:
    return Surprises([[with_probability(b"", typed("p", probability))]]).results["perplexity"]


def _stop(probability: Number, perplexity: Step) -> Stop:
    spoken = f"probability {short(probability)}, perplexity {decimal(perplexity.value, 2)}"
    texts = {"spoken": spoken, **Tile(perplexity, key="perplexity").texts}
    return Stop(as_typed(probability), {"x": round(float(probability), 4)}, texts)


@cache
def _stops() -> list[Stop]:
    return [_stop(p, perplexity) for p, perplexity in _perplexities().items()]


def next_word_chart(s: Surprises, options: Mapping[str, Number], actual: str) -> tuple[Chart, Dial]:
    """Return a bar for each predicted word, and the dial that drags the actual word's bar."""

    def bar(word: str, p: Number) -> Bar:
        label = word[:_LONGEST_LABEL]
        if word == actual:
            return Bar(f"{label} (actual)", float(p), short(p), "own", is_bold=True)
        return Bar(label, float(p), short(p))

    others = [word for word in options if word != actual][: MOST_BARS - 1]
    words = [word for word in options if word == actual or word in others]
    bars, now = [bar(word, options[word]) for word in words], options[actual]
    stops = [
        bar_row(bar(actual, p), words.index(actual)) | {"value": as_typed(p), "is_now": p == now}
        for p in dict.fromkeys([now, *_perplexities()])
    ]
    chart = Chart(
        "score_bars.draggable_bar",
        {"bars": [bar_row(each, i) for i, each in enumerate(bars)], "stops": stops},
        _NEXT_WORD,
        bar_table(bars, "probability"),
        ("Probability of being the next word", 48 if len(bars) <= 4 else 24),
    )
    label = "The probability of the actual next word"
    return chart, Dial("chance", _stop(now, s.results["perplexity"]), _stops(), label)


def reciprocal_chart(s: Surprises) -> Chart:
    """Return the perplexity of one word against its probability, with this word marked."""
    p, perplexity = s.worst.chance, float(s.results["perplexity"])
    points = {float(x): float(y) for x, y in _perplexities().items() if x >= min(p, 0.06)}
    own = []
    if p and math.isfinite(perplexity):
        points[p] = perplexity
        own = [{"x": p, "y": perplexity, "label": decimal(perplexity, 2), "is_late": p > 0.85}]
    return Chart(
        "score_curves.curve",
        {"curve": [{"x": x, "y": y} for x, y in points.items()], "point": own, "guide": []},
        "Perplexity is 1 divided by p",
        Table(("p", "perplexity"), [(decimal(x), decimal(y)) for x, y in points.items()]),
        ("Probability p of the actual next word", "unit", "Perplexity", "open"),
    )
