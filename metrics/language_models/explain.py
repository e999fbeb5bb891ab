"""The explanation of a perplexity: every step in words, and the shorter outline for a page."""

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, compress, count, repeat

from ..checks import quoted
from ..core.deferred import Mapped
from ..core.evidence import (
    MOST_ROWS,
    Evidence,
    ShadedTexts,
    ShadedToken,
    Table,
    TableRow,
    first_rows,
)
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.outline import Tile
from ..core.terms import Step, Symbol, exp, geometric_mean, step
from ..core.values import Number, decimal, joined, percent, plural
from .charts import MOST_BARS, next_word_chart, reciprocal_chart, token_chart, written
from .formula import Surprises, Token, pieces_of, scored_in

MOST_TEXTS = 10


def legible(piece: bytes) -> str:
    """Return a token as readable text, with visible whitespace and partial characters in hex."""
    try:
        text = piece.decode()
    except UnicodeDecodeError:
        return f"‹{piece.hex(' ')}›"
    return text.replace(" ", "·").replace("\n", "⏎").replace("\t", "⇥")


def _character_ends(data: bytes) -> Container[int]:
    if data.isascii() and b"\r\n" not in data:
        return range(len(data) + 1)
    import regex

    characters = regex.findall(r"\X", data.decode(errors="surrogateescape"))
    return set(accumulate(len(c.encode(errors="surrogateescape")) for c in characters))


def _shaded_tokens(tokens: Sequence[Token]) -> Sequence[ShadedToken]:
    """Return the tokens, joined where several spell one character. Each is made as it is read."""
    pieces = pieces_of(tokens)
    ends = _character_ends(b"".join(pieces))
    stops = [i for i, end in enumerate(accumulate(map(len, pieces)), 1) if end in ends or not end]

    def joined_token(number: int) -> ShadedToken:
        group = tokens[stops[number - 1] if number else 0 : stops[number]]
        text = b"".join(token.piece for token in group).decode(errors="replace")
        nats = sum(token.nats for token in group) if any(t.surprise for t in group) else None
        return ShadedToken(text, nats, len(group))

    return Mapped(joined_token, len(stops))


def shaded(surprises: Surprises) -> ShadedTexts:
    return ShadedTexts(
        [_shaded_tokens(text) for text in surprises.texts[:MOST_TEXTS]], len(surprises.texts)
    )


def token_table(surprises: Surprises, most: int = MOST_ROWS) -> Table:
    loss, tokens = float(surprises.loss), surprises.scored
    ranked = bool(tokens[0].rank)
    rows: list[TableRow] = []
    for i, token in enumerate(tokens if math.isinf(loss) else tokens[:most]):
        if i < most or (math.isinf(token.nats) and len(rows) < 10 * most):
            share = percent(token.nats / loss) if 0 < loss < math.inf else "–"
            bits = token.nats / math.log(2)
            row = [legible(token.piece), *map(decimal, (token.chance, token.nats, bits)), share]
            top = ", ".join(f"{legible(piece)} ({percent(p)})" for piece, p in token.likeliest)
            rows.append([*row, f"{token.rank:,}", top] if ranked else row)
    columns, caption = (
        ["token", "probability", "surprisal in nats", "in bits", "share of the total"],
        "",
    )
    if len(rows) < len(tokens):
        caption = (
            f"{len(rows):,} of {len(tokens):,} tokens are listed: the first ones, and any with "
            "probability 0. "
        )
    if ranked:
        columns += ["rank", "the model’s top five"]
        caption += "A dot (·) is a space, and ‹hex› is part of a character."
    return Table(columns, rows, caption.strip(), "words" if ranked else "list")


def _name(token: Token) -> str:
    return quoted(legible(token.piece).strip("·") or "·")


def _is_uneven(s: Surprises) -> bool:
    return min(s.nats) != s.worst.nats


def _least_likely(s: Surprises) -> str:
    """Return a sentence on the least likely token or tokens, or "" if none has a share to name."""
    if math.isinf(s.worst.nats) or not _is_uneven(s):
        return ""
    tied = list(compress(count(), map(math.isclose, s.nats, repeat(s.worst.nats))))
    names = list(dict.fromkeys(_name(s.scored[i]) for i in tied))
    who = f"token, {names[0]}, contributes"
    if names[1:]:
        who = f"tokens, {joined(names, most=3)}, each contribute"
    elif tied[1:]:
        who = f"token, {names[0]}, occurs {len(tied):,} times, and each contributes"
    share = percent(s.results["largest_share"].value)
    return f" The least likely {who} {share} of the total surprisal."


def _summary(s: Surprises) -> str:
    worst, perplexity = s.worst, s.results["perplexity"]
    if math.isinf(worst.nats):
        return f"Perplexity is infinite because {_name(worst)} was given probability 0."
    among = decimal(perplexity.value, 2).removesuffix(".00")
    if not worst.nats:
        return (
            "Perplexity is 1, its lowest value, because the model gave every token probability 1."
        )
    if len(s.scored) == 1:
        gave = f"The model gave {_name(worst)} a probability of {written(worst.chance)}"
        return f"{gave}, which is 1 in {among}. So its perplexity is {among}."
    when = "On average" if _is_uneven(s) else "At every step"
    return (
        f"{when}, the model did as well as a random guess among {among} equally likely tokens "
        "(words, or pieces of words)."
    )


def _mean_of_texts_stage(e: Explanation[Surprises]) -> Stage:
    s = e.detail
    rows = [
        (str(n), f"{len(scored_in(text)):,}", decimal(own.value))
        for n, (text, own) in enumerate(zip(s.texts[:MOST_ROWS], s.each, strict=False), 1)
    ]
    says = (
        "The perplexity above pools all tokens, as most tools do. Hugging Face’s evaluate averages "
        "the texts’ own perplexities instead, which one short, unlikely text can dominate."
    )
    table = Table(("text", "tokens", "perplexity"), rows, first_rows(len(s.texts), "texts"))
    return Stage(
        "Compare with the mean over the texts",
        says,
        [e["mean_perplexity"]],
        [table],
        "mean_perplexity",
    )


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
            "Add up the surprisal of the tokens",
            "A token is a word or a piece of one. Its surprisal is −ln p, where p is the "
            "probability that the model gave it and ln is the natural logarithm. Surprisal is 0 "
            "for a certain token, and larger for a less likely one. The sum (Σ) is L, the "
            f"negative log-likelihood of the text.{_least_likely(s)}",
            [s.loss],
            [shaded(s), token_table(s)],
            "tokens",
        ),
        Stage(
            "Compute the cross-entropy",
            f"The cross-entropy H is the mean surprisal. Dividing by the N = "
            f"{plural(len(s.scored), 'scored token')} makes long and short texts comparable. Its "
            "unit is the nat with natural logarithms, and the bit with base-2 logarithms.",
            [e["cross_entropy"], e["bits_per_token"]],
            key="cross_entropy",
        ),
        Stage(
            "Exponentiate to get the perplexity",
            "Perplexity is exp(H), which equals 1 divided by the geometric mean of the "
            "probabilities (the Nth root of their product). It is the number of equally likely "
            "choices, like the sides of a fair die, that would be as hard to predict.",
            s.workings,
            key="perplexity",
        ),
    ]
    if len(s.texts) > 1:
        stages.append(_mean_of_texts_stage(e))
    if "bits_per_byte" in e.results:
        says = (
            "Each tokenizer splits a text into a different number of tokens, so perplexity per "
            "token cannot be compared between models. Dividing L by the number of words, or of "
            "UTF-8 bytes, gives scores that can."
        )
        steps = list(s.by_length.values())
        stages.append(Stage("Normalize by words or bytes", says, steps, key="bits_per_byte"))
    return Story(summary or _summary(s), stages, notes)


_MEANINGS = {
    "perplexity": "How surprised the model was",
    "mean_perplexity": "If texts weighed equally",
    "word_perplexity": "For whole words",
    "bits_per_byte": "Comparable between models",
}


def _stages_of_one_word(s: Surprises) -> list[Stage]:
    """Return the stages for a single token, whose perplexity needs no logarithm."""
    probability = (
        f"The model gave the actual next word a probability of p = {written(s.worst.chance)}. "
        "The probabilities of the other words do not enter the score."
    )
    reciprocal = (
        "The perplexity of one word is 1/p. Each side of a fair die has probability 1/6, so a "
        "roll has perplexity 6. A model with perplexity 6 is as surprised by the actual word as by "
        "a roll of that die. A model that is confidently wrong gives the actual word a tiny p, so "
        "its perplexity can exceed the number of words that it chose from."
    )
    return [
        Stage("Look up the probability of the actual word", probability, evidence=[shaded(s)]),
        Stage("Take its reciprocal", reciprocal, [s.workings[-1]], [reciprocal_chart(s)]),
    ]


def _geometric_mean(s: Surprises) -> list[Step]:
    """Return the step that gives the geometric mean of the probabilities, unless it is 0."""
    if math.isinf(s.worst.nats):
        return []
    probabilities = [token.probability for token in s.scored[:MOST_BARS] if token.probability]
    if len(probabilities) < len(s.scored):
        return [step("Geometric mean", exp(-s.cross_entropy))]
    return [step("Geometric mean", geometric_mean(probabilities, each=Symbol("p")))]


def _outline_stages(e: Explanation[Surprises], beside: Evidence) -> list[Stage]:
    """Return the main stages. `beside` is the picture that goes with the first of them."""
    s = e.detail
    if len(s.scored) == 1 and (p := s.worst.probability) and p.value:
        return _stages_of_one_word(s)
    rows = [
        (legible(token.piece), written(token.chance), decimal(token.nats))
        for token in s.scored[:MOST_ROWS]
    ]
    table = Table(
        ("token", "probability p", "surprisal"), rows, first_rows(len(s.scored), "tokens")
    )
    return [
        replace(e.stage("tokens"), evidence=[beside, table]),
        replace(e.stage("cross_entropy"), steps=[s.cross_entropy]),
        replace(e.stage("perplexity"), steps=[s.workings[0], *_geometric_mean(s)]),
        *(stage for stage in e.stages if stage.key in ("mean_perplexity", "bits_per_byte")),
    ]


def outline(e: Explanation[Surprises]) -> Outline:
    """Return the outline. Its picture is a bar for each token or, for many, the shaded text."""
    s = e.detail
    tiles = [Tile(e[key], _MEANINGS[key]) for key in e.headline if key in _MEANINGS]
    if len(s.scored) > 1 and math.isfinite(perplexity := float(e["perplexity"])):
        mean = decimal(1 / perplexity)
        detail = f"1 / {mean}, where {mean} is the probabilities’ geometric mean, a kind of average"
        tiles[0] = tiles[0]._replace(detail=detail)
    names = [legible(token.piece).strip("·") or "·" for token in s.scored[:MOST_BARS]]
    pictures: list[Evidence] = [token_chart(s, names), shaded(s)]
    main, beside = pictures if len(s.scored) <= MOST_BARS else pictures[::-1]
    return Outline(tiles, _outline_stages(e, beside), [main])


def outline_of_one_guess(
    e: Explanation[Surprises], options: Mapping[str, Number], actual: str
) -> Outline:
    """Return the outline of a single prediction, in which the word's probability can be dragged."""
    chart, dial = next_word_chart(e.detail, options, actual)
    tile = Tile(e["perplexity"], _MEANINGS["perplexity"], key="perplexity")
    return replace(outline(e), tiles=[tile], picture=[chart], dial=dial)
