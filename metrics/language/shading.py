"""Tokens as people can read them: whole characters in the text, pieces in the table."""

import math
from collections.abc import Sequence
from itertools import accumulate

from ..working.evidence import MOST_ROWS, Row, ShadedTexts, ShadedToken, Table
from ..working.values import decimal, percent
from .surprise import Surprises, Token

MOST_TEXTS = 10


def legible(piece: bytes) -> str:
    """Part of a character is shown as hex."""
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
    rows: list[Row] = []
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
