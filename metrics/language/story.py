"""The words that go with a perplexity, wherever its probabilities came from."""

import math
from collections.abc import Sequence

from ..checks import quoted
from ..working.evidence import MOST_ROWS, Table, first_rows
from ..working.explanation import Explanation, Stage, Story
from ..working.values import decimal, percent, plural
from .shading import legible, shaded, token_table
from .surprise import Surprises, Token


def _name(token: Token) -> str:
    return quoted(legible(token.piece).strip("·") or "·")


def _summary(s: Surprises) -> str:
    worst, perplexity = s.worst, s.results["perplexity"]
    if math.isinf(worst.nats):
        return f"Perplexity is infinite because {_name(worst)} was given probability 0."
    among = decimal(perplexity.value, 2).removesuffix(".00")
    sides = "side" if among == "1" else "sides"
    unsure = f"The model is as unsure as a fair die with {among} {sides}"
    if len(s.scored) == 1:
        return f"{unsure}: it gave {_name(worst)} a chance of {percent(worst.chance)}."
    if len({token.nats for token in s.scored}) == 1:
        return f"{unsure}, at every token."
    share = percent(s.results["largest_share"].value)
    return f"{unsure}, on average. {_name(worst)} surprised it most: {share} of all its surprise."


def _several(e: Explanation[Surprises]) -> Stage:
    s = e.detail
    rows = [
        (str(n), f"{sum(bool(token.surprise) for token in text):,}", decimal(own.value))
        for n, (text, own) in enumerate(zip(s.texts[:MOST_ROWS], s.each, strict=False), 1)
    ]
    says = (
        "The perplexity above pools all tokens, as most tools do. Hugging Face’s evaluate averages "
        "the texts’ own perplexities instead, which one short, odd text can dominate."
    )
    table = Table(("text", "tokens", "perplexity"), rows, first_rows(len(s.texts), "texts"))
    return Stage("Or average the texts", says, [e["mean_perplexity"]], [table], "mean_perplexity")


def tell(
    e: Explanation[Surprises],
    before: Sequence[Stage] = (),
    notes: Sequence[str] = (),
    summary: str = "",
) -> Story:
    s = e.detail
    stages = [
        *before,
        Stage(
            "Turn each probability into surprise",
            "Surprise is −ln p, in nats: 0 for a sure thing, and more the less likely the token "
            "was. With base-2 logarithms it is in bits. Their sum L is the loss.",
            [s.loss],
            [shaded(s), token_table(s)],
            "tokens",
        ),
        Stage(
            "Take the mean",
            f"Dividing by the N = {plural(len(s.scored), 'scored token')} makes long and short "
            "texts comparable. This is the cross-entropy.",
            [e["cross_entropy"], e["bits_per_token"]],
            key="cross_entropy",
        ),
        Stage(
            "Undo the logarithm",
            "The result is 1 over the typical probability. Any base gives the same, as long as the "
            "exponent matches the logarithm.",
            s.workings,
            key="perplexity",
        ),
    ]
    if len(s.texts) > 1:
        stages.append(_several(e))
    if "bits_per_byte" in e.results:
        says = (
            "Each tokenizer cuts a text into a different number of tokens, so perplexity per token "
            "does not compare between models. The same loss per word, or per UTF-8 byte, does."
        )
        steps = list(s.by_length.values())
        stages.append(Stage("Make it comparable", says, steps, key="bits_per_byte"))
    return Story(summary or _summary(s), stages, notes)
