"""The sweeps of perplexity: one token's probability, and an n-gram model's smoothing and order."""

import math
from collections.abc import Iterator
from fractions import Fraction

from ..checks import quoted
from ..core.explanation import Arguments, Explanation
from ..core.exploration import Sweep, decades, setting_of
from ..core.values import Number
from .formula import Surprises, least_likely_in


def token_sweeps(e: Explanation[Surprises]) -> Iterator[Sweep]:
    """Yield the sweep of the probability of the least likely token."""
    kind = "logprobs" if "logprobs" in e.inputs else "probabilities"
    texts = e.detail.texts
    places = enumerate(map(least_likely_in, texts))
    text, place = max(places, key=lambda at: texts[at[0]][at[1]].nats)
    token = texts[text][place]
    base = {"e": math.e, "2": 2, "10": 10}[e.settings.get("base", "e")]
    name = quoted(token.piece.decode(errors="replace"))

    def arguments(probability: Number) -> Arguments:
        numbers = list(map(list, e.inputs[kind]))
        numbers[text][place] = math.log(probability, base) if kind == "logprobs" else probability
        return {kind: numbers}

    says = f"The model gives {name} another probability."
    if len(e.detail.scored) > 1:
        says += " That is its least likely token, and the others keep their probabilities."
    yield Sweep(
        key="probability",
        label="One token’s probability",
        axis=f"Probability of {name}",
        says=says,
        present=token.probability.number if token.probability else token.chance,
        values=[*decades(-3, 0)[:-1], Fraction(99, 100)],
        arguments=arguments,
        results=["perplexity"],
        scale="log",
    )


def ngram_sweeps(e: Explanation[Surprises]) -> Iterator[Sweep]:
    yield Sweep(
        key="k",
        label="Smoothing constant k",
        axis="k, which is added to every count",
        says="With a small k, an unseen n-gram is almost impossible. With a large k, every word "
        "becomes about equally likely. The best k gives the lowest perplexity.",
        present=e.settings["k"],
        values=decades(-3, 1),
        arguments=setting_of("k"),
        results=["perplexity"],
        scale="log",
    )
    yield Sweep(
        key="order",
        label="N-gram order",
        axis="N-gram order, n",
        says="The model predicts each word from the n − 1 words before it. More context helps "
        "only if the training text has seen that context.",
        present=e.settings["order"],
        values=[1, 2, 3],
        arguments=setting_of("order"),
        results=["perplexity"],
    )
