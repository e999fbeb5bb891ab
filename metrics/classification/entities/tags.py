"""What a tag says, and which scheme a set of tags is written in."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ... import checks, limits
from ...checks import InputError, quoted

Sentences = Sequence[Sequence[str]]

OUTSIDE = "O"
NO_TYPE = "(no type)"
_TAG = re.compile(r"(?s)([BIESLU])(?:[-_](.+))?")
# BILOU is BIOES with two other letters: Last for End, and Unit for Single.
_IN_BIOES = {"L": "E", "U": "S"}
PREFIXES = {"BIO": "BI", "BIOES": "BIES", "BILOU": "BILU", "IOE": "IE"}
# What a tokenizer adds to a sentence, and the label id with which transformers hides a position.
SPECIAL = frozenset(["[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>", "<PAD>", "-100", -100])


class Tag(NamedTuple):
    """`prefix` is B, I, E or S, whichever scheme the tag came in."""

    prefix: str
    type: str


def _what_it_is(tag: str) -> str:
    if tag in SPECIAL:
        return "is a special token, at a real word. Write O if the model found no entity there"
    if re.fullmatch(r"-?[\d.]+", tag):
        return "is a number. Turn label ids into their tags"
    if re.match(r"[MW]-", tag):
        return "is in the BMES or BMEWO scheme, which is not read. Write I- for M- and S- for W-"
    if re.search(r".-[BIESLU]$", tag):
        return "has its prefix at the end (the suffix style). Write B-PER for PER-B"
    if tag == "o" or re.match(r"[bieslu]-", tag):
        return "starts with a small letter. Write O, B- and I- in capitals"
    if tag.isalpha():
        return (
            "is a bare type name (the IO scheme), which does not say where an entity begins. "
            f"Write B-{tag[:40]} on its first token and I-{tag[:40]} on the others"
        )
    return "is not a tag. Write O, or a prefix and a type, such as B-PER or I-PER"


def parse(tag: str) -> Tag:
    if not (parts := _TAG.fullmatch(tag)):
        raise InputError(f"{quoted(tag)} {_what_it_is(tag)}.")
    checks.at_most(len(tag), limits.NAME, quoted(tag), "characters")
    return Tag(_IN_BIOES.get(parts[1], parts[1]), parts[2] or NO_TYPE)


def parse_all(sentences: Sentences, side: str) -> dict[str, Tag]:
    """Each different tag but O. A bad one is reported where it first stands."""
    try:
        different = set[str]().union(*sentences) - {OUTSIDE}
        checks.at_most(len(different), limits.CLASSES, f"The {side} side", "different tags")
        return {tag: parse(tag) for tag in different}
    except (InputError, TypeError):
        _name_the_first_bad_tag(sentences, side)
        raise


def _name_the_first_bad_tag(sentences: Sentences, side: str) -> None:
    good = {OUTSIDE}
    for number, sentence in enumerate(sentences, 1):
        for tag in sentence:
            try:
                if not isinstance(tag, str) or tag not in good:
                    parse(str(tag))
                    good.add(checks.text(tag, "A tag"))
            except InputError as error:
                raise InputError(f"In sentence {number:,}, the {side} tag {error}") from None


def scheme_of(tags: Collection[str]) -> str:
    used = {tag[0] for tag in tags}
    if scheme := next((x for x in ("BIO", "IOE", "BIOES", "BILOU") if used <= {*PREFIXES[x]}), ""):
        return scheme
    raise InputError("The tags mix BIOES (E- and S-) with BILOU (L- and U-). Use one scheme.")
