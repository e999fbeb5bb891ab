"""Ways to cut a text into tokens. The heavy libraries load on first use."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING

from .. import checks, limits
from .characters import JOINERS, normalized

if TYPE_CHECKING:
    import regex

TOKENIZERS = {
    "words": "words in any script, without punctuation",
    "whitespace": "split at spaces only",
    "13a": "punctuation split off and kept",
    "intl": "like 13a, for all Unicode punctuation",
    "zh": "like 13a, with a token for each Chinese character",
    "char": "every character but spaces",
    "ascii": "sequences of a–z and 0–9; everything else is dropped",
    "ascii-perl": "like ascii, but split before it is lowercased",
    "nltk": "nltk’s word_tokenize: punctuation and endings such as n't split off",
}
_SACREBLEU = {"13a": "13a", "intl": "V14International", "zh": "Zh", "char": "Char"}
_SCRIPTS = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")
_UNSPACED = "[" + "".join(rf"\p{{sc={script}}}" for script in _SCRIPTS) + "ーｰ]"
_FIRST_UNSPACED = "\u0e00"
# A test set's script is judged from this many characters of each of this many texts.
_SAMPLED = 60
# Abbreviations whose period does not end a sentence. nltk's own list comes from a model that has to
# be downloaded.
_ABBREVIATIONS = "mr mrs ms dr prof st jr sr gen gov sen rep inc corp co ltd vs u.s u.k u.n a.m p.m"
# Sentences are limited too, since nltk is as slow on a one-word sentence as on one of thirty.
_NLTK_SENTENCES = 300
_MAY_END_A_SENTENCE = re.compile(r"[.?!](?![\w.?!])")
_ASCII = re.compile("[A-Za-z0-9]+")
# The tokens of 13a in one pass, where sacrebleu rewrites the text four times. ASCII punctuation
# stands alone, but for an apostrophe, a point or comma between digits, and a hyphen after no digit.
_13A = re.compile(r"(?:[^\s!-&(-/:-@\[-`{-~]+|(?<=[0-9])[.,](?=[0-9])|(?<![0-9])-)+|\S")
# A text that matches this is left to sacrebleu: it has strings that sacrebleu replaces first, or
# consecutive periods and commas, where its rewrites interfere with each other.
_13A_SPECIAL = re.compile(r"&|<skipped>|-\n|\.[.,]|,[.,]")


@cache
def _word_pattern() -> "regex.Pattern[str]":
    import regex

    alphanumeric = r"[\p{L}\p{M}\p{N}]"
    letter = rf"[{alphanumeric}--{_UNSPACED}]"
    joiner = rf"(?:['{JOINERS}]|(?<=\d)[.,](?=\d))"
    return regex.compile(
        rf"[{_UNSPACED}&&{alphanumeric}]|{letter}+(?:{joiner}{letter}+)*", regex.VERSION1
    )


def _split_words(text: str) -> list[str]:
    tokens = []
    for word in text.split():
        # Most words are one token, and this test is much faster than the pattern.
        if word.isalnum() and (word.isascii() or max(word) < _FIRST_UNSPACED):
            tokens.append(word)
        else:
            tokens += _word_pattern().findall(word)
    return tokens


@cache
def _sacrebleu(name: str) -> Callable[[str], list[str]]:
    from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp

    module = import_module(f"sacrebleu.tokenizers.tokenizer_{name}")
    tokenizer = getattr(module, f"Tokenizer{_SACREBLEU[name]}")()

    def split(text: str) -> list[str]:
        tokens: list[str] = tokenizer(text.rstrip()).split()
        # sacrebleu would keep the last 65,536 texts, however long they are.
        tokenizer.__call__.cache_clear()
        TokenizerRegexp.__call__.cache_clear()
        return tokens

    return split


def _split_13a(text: str) -> list[str]:
    if _13A_SPECIAL.search(text):
        return _sacrebleu("13a")(text)
    tokens = []
    for word in text.split():
        if word.isalnum():  # Most words are, and this test is much faster than the pattern.
            tokens.append(word)
        else:
            tokens += _13A.findall(word)
    return tokens


@cache
def _nltk() -> Callable[[str], list[str]]:
    from nltk.tokenize import NLTKWordTokenizer
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS.split())
    sentences, words = PunktSentenceTokenizer(parameters), NLTKWordTokenizer()
    return lambda text: [word for part in sentences.tokenize(text) for word in words.tokenize(part)]


def has_unspaced_script(text: str) -> bool:
    import regex

    return bool(regex.search(_UNSPACED, text))


def unspaced_letters(texts: Iterable[str]) -> str:
    """Return the letters from scripts without spaces in a sample of these texts.

    Return "" unless they make up most of the sample's letters.
    """
    opening = "".join(text[:_SAMPLED] for text in islice(texts, _SAMPLED))
    if opening.isascii() or max(opening) < _FIRST_UNSPACED:
        return ""
    import regex

    letters = "".join(filter(str.isalpha, opening))
    unspaced = "".join(regex.findall(_UNSPACED, letters))
    return unspaced if 2 * len(unspaced) > len(letters) else ""


def normalize(text: str, tokenizer: str, lowercase: bool) -> str:
    """Return the text as the tokenizer sees it, after any lowercasing and Unicode normalization."""
    if lowercase and tokenizer != "ascii-perl":
        text = text.lower()
    return normalized(text).replace("’", "'") if tokenizer == "words" else text


def split(text: str, tokenizer: str, lowercase: bool) -> list[str]:
    text = normalize(text, tokenizer, lowercase)
    if tokenizer == "words":
        return _split_words(text)
    if tokenizer == "whitespace":
        return text.split()
    if tokenizer == "nltk":
        # It is slow, and no text has fewer tokens than words, so a long one is refused first.
        checks.at_most(len(text.split()), limits.TOKENS, "A text", "words", "Shorten it.")
        ends = len(_MAY_END_A_SENTENCE.findall(text))
        advice = "Shorten it, or choose another tokenizer."
        checks.at_most(
            ends, _NLTK_SENTENCES, "A text for the “nltk” tokenizer", "sentences", advice
        )
        return _nltk()(text)
    if tokenizer == "13a":
        return _split_13a(text)
    if tokenizer in _SACREBLEU:
        return _sacrebleu(tokenizer)(text)
    tokens = _ASCII.findall(text)
    return list(map(str.lower, tokens)) if lowercase and tokenizer == "ascii-perl" else tokens


def spans(text: str, tokenizer: str) -> list[tuple[int, int]] | None:
    """Return the start and end of each token in a normalized text.

    Return None for a tokenizer that drops no characters other than spaces.
    """
    if tokenizer == "words":
        return [found.span() for found in _word_pattern().finditer(text)]
    if tokenizer.startswith("ascii"):
        return [found.span() for found in _ASCII.finditer(text)]
    return None


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    stemmer = PorterStemmer()
    return lru_cache(maxsize=20_000)(lambda word: stemmer.stem(word, to_lowercase=False))


def _stemmed(token: str) -> str:
    """Return the Porter stem of a word of more than three letters, as rouge_score does."""
    return _porter()(token) if 3 < len(token) < 100 else token


@dataclass(frozen=True)
class Tokenizer:
    """One of TOKENIZERS, with its settings for lowercasing and stemming."""

    name: str
    lowercase: bool
    stem: bool = False

    def tokens(self, text: str) -> tuple[str, ...]:
        tokens = split(text, self.name, self.lowercase)
        return tuple(map(_stemmed, tokens) if self.stem else tokens)
