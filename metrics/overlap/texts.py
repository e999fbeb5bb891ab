"""A candidate and its references, checked and cut into tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from .. import checks, limits
from ..checks import InputError
from ..working.evidence import Mark, Passage, Piece, Tokens
from ..working.explanation import Stage
from ..working.values import percent, plural
from .tokenizers import TOKENIZERS, has_unspaced_script, normalise, spans, split, stemmed

References = str | Sequence[str]


@dataclass(frozen=True)
class Cutting:
    tokenizer: str
    lowercase: bool
    stem: bool = False

    def __call__(self, text: str) -> tuple[str, ...]:
        tokens = split(text, self.tokenizer, self.lowercase)
        return tuple(map(stemmed, tokens) if self.stem else tokens)


@dataclass(frozen=True)
class Text:
    label: str
    typed: str
    cut: Cutting
    tokens: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def name(self) -> str:
        """The label as it reads inside a sentence."""
        return self.label.lower() if self.label[-1].isdigit() else f"the {self.label.lower()}"

    @cached_property
    def lines(self) -> list[range]:
        """The token positions of each line that has any."""
        ends = [*accumulate(len(self.cut(line)) for line in self.typed.split("\n")[:-1]), len(self)]
        # 13a joins a word across "-\n", so the lines alone can hold more tokens than the whole.
        ends = [min(end, len(self)) for end in ends]
        return [range(a, b) for a, b in zip([0, *ends], ends, strict=False) if b > a]

    @cached_property
    def pieces(self) -> list[Piece]:
        text = normalise(self.typed, self.cut.tokenizer, self.cut.lowercase)
        places = spans(text, self.cut.tokenizer)
        if places is None:
            return [Piece(token, True) for token in self.tokens]
        pieces, end = [], 0
        for token, (start, stop) in zip(self.tokens, places, strict=True):
            pieces += [*(Piece(gap, False) for gap in text[end:start].split()), Piece(token, True)]
            end = stop
        return pieces + [Piece(gap, False) for gap in text[end:].split()]

    def passage(self, marks: Sequence[Mark]) -> Passage:
        return Passage(self.label, self.tokens, marks, [line.start for line in self.lines])


def reference_list(references: References) -> list[str]:
    listed = [references] if isinstance(references, str) else references
    listed = checks.listed(listed, "The list of references", limits.REFERENCES)
    if not listed:
        raise InputError("There is no reference. Give at least one.")
    return listed


def _text(label: str, typed: object, cut: Cutting, limit: int, may_be_empty: bool) -> Text:
    name = label if label[-1].isdigit() else f"The {label.lower()}"
    typed = checks.text(typed, name)
    tokens = cut(typed)
    checks.at_most(len(tokens), limit, name, "tokens")
    if not tokens and not may_be_empty:
        if not typed.strip():
            raise InputError(f"{name} is empty. Type some text to score.")
        raise InputError(
            f"{name} has no words: the “{cut.tokenizer}” tokenizer drops punctuation and symbols, "
            "and nothing else is there."
        )
    return Text(label, typed, cut, tokens)


def read_texts(
    candidate: str,
    references: References,
    cut: Cutting,
    limit: int = limits.TOKENS,
    may_be_empty: bool = False,
) -> tuple[Text, list[Text]]:
    listed = reference_list(references)
    labels = [f"Reference {n}" for n in range(1, len(listed) + 1)] if listed[1:] else ["Reference"]
    first, *rest = (
        _text(label, typed, cut, limit, may_be_empty)
        for label, typed in zip(["Candidate", *labels], [candidate, *listed], strict=True)
    )
    return first, rest


def tokens_stage(candidate: Text, references: Sequence[Text]) -> Stage:
    cut, texts = candidate.cut, [candidate, *references]
    dropped = any(not piece.kept for text in texts for piece in text.pieces)
    by_character = cut.tokenizer == "words" and has_unspaced_script(candidate.typed)
    says = (
        f"The “{cut.tokenizer}” tokenizer ({TOKENIZERS[cut.tokenizer]}) gives the candidate "
        f"{plural(len(candidate), 'token')}. Capitals are {'lowered' if cut.lowercase else 'kept'}."
        + " Where a script has no spaces, each character counts as a word." * by_character
        + " Words are cut to their stems." * cut.stem
        + " What stands in a dashed box was dropped." * dropped
    )
    shown = Tokens([(text.label, text.pieces) for text in texts])
    return Stage("Cut the texts into tokens", says, evidence=[shown], key="tokens")


def tokenizer_warnings(texts: Sequence[Text]) -> Iterator[str]:
    """At most one warning, about the first text that the tokenizer cannot see properly."""
    for text in texts:
        tokenizer = f"The “{text.cut.tokenizer}” tokenizer"
        letters = sum(map(str.isalnum, text.typed))
        lost = sum(sum(map(str.isalnum, piece.text)) for piece in text.pieces if not piece.kept)
        if not text.typed.strip():
            yield f"There is nothing in {text.name}."
        elif lost * 2 > letters:
            yield (
                f"{tokenizer} dropped {percent(lost / letters)} of the letters in {text.name}, "
                "so the score says little. The “words” tokenizer keeps every script."
            )
        elif has_unspaced_script(text.typed) and len(split(text.typed, "words", False)) > 2 * len(
            text
        ):
            yield (
                f"{tokenizer} leaves long runs of {text.name} in one piece, because its script "
                "has no spaces. Try “zh”, “char” or “words”."
            )
        else:
            continue
        return
