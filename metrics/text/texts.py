"""A candidate and its references, checked and cut into tokens."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice

from .. import checks, limits
from ..checks import InputError
from ..core.evidence import Mark, Passage, Piece, Table, Tokens
from ..core.explanation import Arguments, Stage
from ..core.values import percent, plural
from .characters import unicode_notes
from .tokenizers import TOKENIZERS, Tokenizer, has_unspaced_script, normalize, spans, split

References = str | Sequence[str]
SHORTEN = "Shorten it, or split it into the segments of a test set."


@dataclass(frozen=True)
class Text:
    label: str
    typed: str
    tokenizer: Tokenizer

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        return self.tokenizer.tokens(self.typed)

    @property
    def item(self) -> str:
        """The plain word for one of this text's tokens, for use before "token" is defined."""
        is_by_character = self.tokenizer.name == "char" or has_unspaced_script(self.typed)
        return "token" if is_by_character else "word"

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def name(self) -> str:
        """The label as it is written inside a sentence, such as "the candidate"."""
        return self.label.lower() if self.label[-1].isdigit() else f"the {self.label.lower()}"

    @cached_property
    def lines(self) -> list[range]:
        """The range of token positions of each line that has tokens."""
        lengths = [len(self.tokenizer.tokens(line)) for line in self.typed.split("\n")[:-1]]
        ends = [*accumulate(lengths), len(self)]
        # 13a joins a word across "-\n", so the lines alone can hold more tokens than the whole.
        ends = [min(end, len(self)) for end in ends]
        return [range(a, b) for a, b in zip([0, *ends], ends, strict=False) if b > a]

    @cached_property
    def pieces(self) -> list[Piece]:
        text = normalize(self.typed, self.tokenizer.name, self.tokenizer.lowercase)
        places = spans(text, self.tokenizer.name)
        if places is None:
            return [Piece(token, True) for token in self.tokens]
        pieces, end = [], 0
        for token, (start, stop) in zip(self.tokens, places, strict=True):
            pieces += [*(Piece(gap, False) for gap in text[end:start].split()), Piece(token, True)]
            end = stop
        return pieces + [Piece(gap, False) for gap in text[end:].split()]

    def passage(self, marks: Sequence[Mark]) -> Passage:
        return Passage(self.label, self.tokens, marks, [line.start for line in self.lines])


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def one_text(value: object, name: str) -> str:
    """Return a checked text. A list, such as the tokens that nltk takes, is refused with advice."""
    if not isinstance(value, str) and is_list(value):
        raise InputError(
            f"{name} must be text, not a list. If the list holds tokens, pass ' '.join(tokens). "
            "For a test set, use corpus, corpus_chrf or corpus_wer."
        )
    return checks.text(value, name)


def reference_list(references: References, limit: int = limits.REFERENCES) -> list[str]:
    if isinstance(references, str):
        return [references]
    listed = checks.listed(references, "The list of references", limit)
    if not listed:
        raise InputError("There is no reference. Give at least one.")
    return listed


def checked_text(
    label: str, typed: object, tokenizer: Tokenizer, limit: int, may_be_empty: bool = False
) -> Text:
    name = label if " " in label else f"The {label.lower()}"
    text = Text(label, one_text(typed, name), tokenizer)
    checks.at_most(len(text), limit, name, "tokens", SHORTEN)
    if text.tokens or may_be_empty:
        return text
    if not text.typed.strip():
        raise InputError(f"{name} is empty. Type some text to score.")
    raise InputError(
        f"{name} has no words: the “{tokenizer.name}” tokenizer drops punctuation and symbols, "
        "and nothing else is there."
    )


def checked_texts(
    candidate: str, references: References, tokenizer: Tokenizer, limit: int, may_be_empty: bool
) -> tuple[Text, list[Text]]:
    listed = reference_list(references)
    labels = [f"Reference {n}" for n in range(1, len(listed) + 1)] if listed[1:] else ["Reference"]
    first, *rest = (
        checked_text(label, typed, tokenizer, limit, may_be_empty)
        for label, typed in zip(["Candidate", *labels], [candidate, *listed], strict=True)
    )
    return first, rest


def pair_inputs(candidate: Text, references: Sequence[Text], allow_empty: bool) -> Arguments:
    """Return the arguments with which these texts can be scored again."""
    inputs = {"candidate": candidate.typed, "references": [text.typed for text in references]}
    return {**inputs, "allow_empty": True} if allow_empty else inputs


def token_gloss(text: Text) -> str:
    """Return the sentences that define a token, and say how this text's tokens were made."""
    tokenizer = text.tokenizer
    says = f"The texts are {'lowercased and ' if tokenizer.lowercase else ''}split into tokens, "
    if tokenizer.name != "words":
        says += f"the units to count, by the “{tokenizer.name}” tokenizer"
        says += f" ({TOKENIZERS[tokenizer.name]})."
    else:
        says += "which here are words without their punctuation."
        if has_unspaced_script(text.typed):
            says += " Where a script has no spaces, each character counts as a word."
    return says + (" Words are reduced to their stems." if tokenizer.stem else "")


def tokens_stage(candidate: Text, references: Sequence[Text]) -> Stage:
    texts = [candidate, *references]
    says = f"{token_gloss(candidate)} The candidate has {plural(len(candidate), 'token')}."
    if not candidate.tokenizer.lowercase:
        says += " Letter case is kept."
    if not all(piece.kept for text in texts for piece in text.pieces):
        says += " The tokenizer dropped the pieces in dashed boxes."
    shown = Tokens([(text.label, text.pieces) for text in texts])
    return Stage("Split the texts into tokens", says, evidence=[shown], key="tokens")


def typed_texts(texts: Sequence[Text]) -> Table:
    """Return a table of the texts as they were given, for a handout."""
    return Table(("", "text"), [(text.label, text.typed[:2_000]) for text in texts], kind="words")


def _warning(text: Text) -> str:
    if not text.typed.strip():
        return f"There is nothing in {text.name}."
    tokenizer = f"The “{text.tokenizer.name}” tokenizer"
    letters = sum(map(str.isalnum, text.typed))
    lost = sum(sum(map(str.isalnum, piece.text)) for piece in text.pieces if not piece.kept)
    if lost * 2 > letters:
        return (
            f"{tokenizer} dropped {percent(lost / letters)} of the letters in {text.name}, "
            "so the score says little. The “words” tokenizer keeps every script."
        )
    if has_unspaced_script(text.typed) and len(split(text.typed, "words", False)) > 2 * len(text):
        return (
            f"{tokenizer} leaves long stretches of {text.name} in one piece, because its script "
            "has no spaces. Try “zh”, “char” or “words”."
        )
    return ""


def pair_notes(candidate: Text, references: Sequence[Text]) -> list[str]:
    """Return notes on text that the tokenizer handles badly, and on invisible characters."""
    texts = [candidate, *references]
    hidden = unicode_notes([[text.typed for text in texts]], candidate.tokenizer.name == "words")
    return [*tokenizer_warnings(texts), *hidden]


def tokenizer_warnings(texts: Sequence[Text]) -> list[str]:
    """Return at most one warning, about the first text that is empty or badly tokenized."""
    return list(islice(filter(None, map(_warning, texts)), 1))
