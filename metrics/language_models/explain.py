"""The explanation of a perplexity: every step in words, and the shorter outline for a page."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from ..checks import quoted
from ..core.evidence import (
    MOST_ROWS,
    Picture,
    ShadedTexts,
    ShadedToken,
    Table,
    TableRow,
    first_rows,
)
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.outline import Dial, Stop, Tile
from ..core.terms import Step, typed
from ..core.values import as_typed, decimal, percent, plural
from .formula import Surprises, Token, with_probability

MOST_TEXTS = 10


def legible(piece: bytes) -> str:
    """Return a token as readable text, with visible whitespace and partial characters in hex."""
    try:
        text = piece.decode()
    except UnicodeDecodeError:
        return f"‹{piece.hex(' ')}›"
    return text.replace(" ", "·").replace("\n", "⏎").replace("\t", "⇥")


def _character_ends(data: bytes) -> set[int]:
    import regex

    characters = regex.findall(r"\X", data.decode(errors="surrogateescape"))
    return set(accumulate(len(c.encode(errors="surrogateescape")) for c in characters))


def _shaded_tokens(tokens: Sequence[Token]) -> list[ShadedToken]:
    ends = _character_ends(b"".join(token.piece for token in tokens))
    spans, start = [], 0
    for i, end in enumerate(accumulate(len(token.piece) for token in tokens), 1):
        if end in ends or not end:
            group, start = tokens[start:i], i
            text = b"".join(token.piece for token in group).decode(errors="replace")
            nats = sum(token.nats for token in group) if any(t.surprise for t in group) else None
            spans.append(ShadedToken(text, nats, len(group)))
    return spans


def shaded(surprises: Surprises) -> ShadedTexts:
    return ShadedTexts(
        [_shaded_tokens(text) for text in surprises.texts[:MOST_TEXTS]], len(surprises.texts)
    )


def token_table(surprises: Surprises, most: int = MOST_ROWS) -> Table:
    loss, tokens = float(surprises.loss), surprises.scored
    ranked = bool(tokens[0].rank)
    rows: list[TableRow] = []
    for i, token in enumerate(tokens):
        if i < most or (math.isinf(token.nats) and len(rows) < 10 * most):
            share = percent(token.nats / loss) if 0 < loss < math.inf else "–"
            bits = token.nats / math.log(2)
            row = [legible(token.piece), *map(decimal, (token.chance, token.nats, bits)), share]
            top = ", ".join(f"{legible(piece)} ({percent(p)})" for piece, p in token.likeliest)
            rows.append([*row, f"{token.rank:,}", top] if ranked else row)
    columns, caption = ["token", "probability", "nats", "bits", "share of loss"], ""
    if len(rows) < len(tokens):
        caption = f"{len(rows):,} of {len(tokens):,} tokens: the first, and any impossible ones. "
    if ranked:
        columns += ["rank", "the model’s top five"]
        caption += "· is a space; ‹hex› is part of a character."
    return Table(columns, rows, caption.strip(), "words" if ranked else "list")


def _name(token: Token) -> str:
    return quoted(legible(token.piece).strip("·") or "·")


def _die_sides(perplexity: Step) -> str:
    return decimal(perplexity.value, 2).removesuffix(".00")


def _summary(s: Surprises) -> str:
    worst, perplexity = s.worst, s.results["perplexity"]
    if math.isinf(worst.nats):
        return f"Perplexity is infinite because {_name(worst)} was given probability 0."
    among = _die_sides(perplexity)
    sides = "side" if among == "1" else "sides"
    unsure = f"The model is as unsure as a fair die with {among} {sides}"
    if len(s.scored) == 1:
        return f"{unsure}: it gave {_name(worst)} a chance of {percent(worst.chance)}."
    if len({token.nats for token in s.scored}) == 1:
        return f"{unsure}, at every token."
    share = percent(s.results["largest_share"].value)
    return f"{unsure}, on average. {_name(worst)} surprised it most: {share} of all its surprise."


def _mean_of_texts_stage(e: Explanation[Surprises]) -> Stage:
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


def make_story(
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
        stages.append(_mean_of_texts_stage(e))
    if "bits_per_byte" in e.results:
        says = (
            "Each tokenizer cuts a text into a different number of tokens, so perplexity per token "
            "does not compare between models. The same loss per word, or per UTF-8 byte, does."
        )
        steps = list(s.by_length.values())
        stages.append(Stage("Make it comparable", says, steps, key="bits_per_byte"))
    return Story(summary or _summary(s), stages, notes)


_MEANINGS = {
    "perplexity": "Sides of the fair die",
    "mean_perplexity": "If each text counted alike",
    "word_perplexity": "The same, for whole words",
    "bits_per_byte": "Fair between models",
}


class Die(NamedTuple):
    """The data for the picture of perplexity as a fair die.

    A bar stands for a probability of 1, and is cut into sides that are each as likely as the actual
    word.
    """

    word: str
    now: Stop
    can_be_dragged: bool


def _stop(chance: Fraction | float, perplexity: Step) -> Stop:
    sides = _die_sides(perplexity)
    tile = Tile(perplexity, key="perplexity")
    texts = {"x": percent(chance), "sides": sides, "spoken": f"{percent(chance)}: {sides} sides"}
    return Stop(as_typed(chance), {"x": round(float(chance), 4)}, texts | tile.texts)


@cache
def _stops() -> list[Stop]:
    chances = [Fraction(n, 100) for n in range(1, 101)]
    each = [Surprises([[with_probability(b"", typed("p", p))]]) for p in chances]
    return [_stop(p, s.results["perplexity"]) for p, s in zip(chances, each, strict=True)]


def _die(s: Surprises, can_be_dragged: bool) -> tuple[Picture, Stop]:
    perplexity = s.results["perplexity"]
    is_one_word = len(s.scored) == 1
    now = _stop(s.worst.chance if is_one_word else 1 / float(perplexity), perplexity)
    word = legible(s.worst.piece).strip("·")[:40] if is_one_word else ""
    table = Table(("typical chance", "sides"), [(now.texts["x"], now.texts["sides"])])
    return Picture("texts.die", Die(word, now, can_be_dragged), table), now


def _outline_stages(e: Explanation[Surprises]) -> list[Stage]:
    s = e.detail
    if len(s.scored) == 1 and (p := s.worst.probability) and p.value:
        chance = (
            f"The model gave the word that came a chance of p = {percent(p.value)}. "
            "What it gave to other words does not matter."
        )
        die = (
            "On a fair die with 6 sides, each has a chance of 1/6. So 1 over the chance is the "
            "number of sides. A sure guess gives 1, and a rarer word gives more."
        )
        return [
            Stage("Look up the word that came", chance, evidence=[shaded(s)]),
            Stage("Turn the chance upside down", die, [s.workings[-1]]),
        ]
    rows = [
        (legible(token.piece), percent(token.chance), decimal(token.nats))
        for token in s.scored[:MOST_ROWS]
    ]
    caption = f"The first {MOST_ROWS} of {len(s.scored):,}." if len(s.scored) > MOST_ROWS else ""
    surprise = (
        "Each word or piece of a word (token) had a chance p. Its surprise is −ln p: 0 for a sure "
        "thing, and more the less likely it was. Add them up."
    )
    mean = (
        f"Divide by the {plural(len(s.scored), 'token')}, so that a long text is not punished for "
        "its length. This mean surprise is called cross-entropy."
    )
    undo = "exp undoes ln. What is left is 1 over the typical chance: the sides of the fair die."
    table = Table(("token", "chance", "surprise"), rows, caption)
    return [
        Stage("Turn each chance into surprise", surprise, [s.loss], [table], "tokens"),
        Stage("Take the mean", mean, [s.cross_entropy]),
        Stage("Turn it back into sides", undo, s.workings[:1]),
        *(stage for stage in e.stages if stage.key in ("mean_perplexity", "bits_per_byte")),
    ]


def outline(e: Explanation[Surprises]) -> Outline:
    tiles = [Tile(e[key], _MEANINGS[key]) for key in e.headline if key in _MEANINGS]
    die, _ = _die(e.detail, can_be_dragged=False)
    return Outline(tiles, _outline_stages(e), [shaded(e.detail), die])


def outline_of_one_guess(e: Explanation[Surprises]) -> Outline:
    """Return the outline of a single prediction, in which the word's probability can be dragged."""
    die, now = _die(e.detail, can_be_dragged=True)
    tile = Tile(e["perplexity"], _MEANINGS["perplexity"], key="perplexity")
    dial = Dial("chance", now, _stops())
    return replace(e.outline, tiles=[tile], picture=[die], given=[shaded(e.detail)], dial=dial)
