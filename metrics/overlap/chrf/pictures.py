"""The runs of one length, marked inside the words of both texts."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...text.matching import match, ngrams, unit_name
from ...text.texts import Text
from ...text.tokenizers import Tokenizer
from ...working.evidence import Evidence, Picture
from .counting import Compared
from .settings import ChrfSettings, Order

_MOST_LETTERS = 400


class Letter(NamedTuple):
    """`run` is the n-gram that starts here, if one does. `is_covered` says a match holds it."""

    character: str
    run: str
    starts_a_match: bool
    is_covered: bool


class Line(NamedTuple):
    label: str
    words: list[list[Letter]]
    is_cut: bool


def _line(label: str, text: str, settings: ChrfSettings, n: int, starts: Collection[int]) -> Line:
    characters, cleaned = settings.characters(text), settings.cleaned(text)
    words: list[list[Letter]] = [[]]
    place = 0
    for character in cleaned:
        if place == _MOST_LETTERS:
            break
        if settings.whitespace or not character.isspace():
            run = characters[place : place + n] if place + n <= len(characters) else ""
            is_covered = any(start in starts for start in range(place - n + 1, place + 1))
            shown = "␣" if character.isspace() else character
            words[-1].append(Letter(shown, run, place in starts, is_covered))
            place += 1
        if character.isspace():
            words.append([])
    return Line(label, [word for word in words if word], place < len(characters))


def _labels(pair: Compared) -> Sequence[str]:
    return "Candidate", f"Reference {pair.best + 1}" if pair.references[1:] else "Reference"


def marked(pair: Compared, order: Order) -> Evidence:
    settings, texts = pair.tally.settings, (pair.candidate, pair.references[pair.best])
    if order.unit == "word":
        tokenizer = Tokenizer("whitespace", lowercase=False)
        ours, theirs = (
            Text(label, " ".join(settings.words(text)), tokenizer)
            for label, text in zip(_labels(pair), texts, strict=True)
        )
        matching = match(ngrams(ours.tokens, order.n), [ngrams(theirs.tokens, order.n)])
        return matching.highlights(ours, [theirs], unit_name(order.n))
    in_ours, in_theirs = (ngrams(settings.characters(text), order.n) for text in texts)
    matching = match(in_ours, [in_theirs])
    starts = {x.unit for x in matching.matches}, {x.partner for x in matching.matches}
    lines = [
        _line(label, text, settings, order.n, its)
        for label, text, its in zip(_labels(pair), texts, starts, strict=True)
    ]
    return Picture("letters.runs", (lines, order.n), matching.table("run", separator=""))
