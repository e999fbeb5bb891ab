"""A model's tokenizer: text to token ids, and ids to the tokens or bytes that they stand for."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from .files import read_json, unsupported


def _byte_alphabet() -> dict[str, int]:
    """Return the byte that each character of a byte-level vocabulary stands for.

    Such a vocabulary writes each unprintable byte as a letter from U+0100 on.
    """
    printable = [b for b in range(256) if chr(b).isprintable() and b != 32]
    others = [b for b in range(256) if b not in printable]
    return {chr(b): b for b in printable} | {chr(256 + i): b for i, b in enumerate(others)}


_BYTES = _byte_alphabet()


def _check(description: dict[str, Any]) -> None:
    """Refuse a tokenizer whose tokens would not spell the text, or would differ between runs."""
    first = description.get("pre_tokenizer") or {}
    steps = [
        step for step in first.get("pretokenizers", [first]) if step.get("type") == "ByteLevel"
    ]
    if not steps:
        raise unsupported("its tokenizer is not byte-level, as those of GPT-2 and Llama 3 are")
    if any(step.get("add_prefix_space") for step in steps):
        raise unsupported("its tokenizer adds a space before the text (add_prefix_space)")
    if description["model"].get("dropout"):
        raise unsupported("its tokenizer splits words at random (dropout)")


class FileTokenizer:
    """A wrapper that hides the differences between versions 1 and 0.x of `tokenizers`.

    Version 0.x is supported because transformers needs it. A special token that is typed in a text,
    such as <|endoftext|>, is plain text unless the tokenizer `reads_special` tokens.
    """

    def __init__(self, path: Path, reads_special: bool = False) -> None:
        # A dynamic import avoids type checks, as one version's types do not fit the other's calls.
        tokenizers = import_module("tokenizers")
        try:
            self._load(tokenizers, path, not reads_special)
        except Exception as error:  # tokenizers 0.x raises no narrower kind.
            raise unsupported(
                f"tokenizers {tokenizers.__version__} cannot load its {path.name} ({error})"
            ) from error

    def _load(self, tokenizers: ModuleType, path: Path, as_plain: bool) -> None:
        self._tokenizer = tokenizers.Tokenizer.from_file(str(path))
        # A text is neither cut nor padded.
        if tokenizers.__version__.startswith("0."):
            self._tokenizer.encode_special_tokens = as_plain
            self._tokenizer.no_truncation()
            self._tokenizer.no_padding()
            self._options: dict[str, object] = {}
        else:
            self._tokenizer = self._tokenizer.compile()
            self._options = {"encode_special_tokens": as_plain, "truncation": None, "padding": None}

    def ids(self, text: str) -> list[int]:
        encoded = self._tokenizer.encode(text, add_special_tokens=False, **self._options)
        return list(map(int, encoded.ids))

    def tokens(self, ids: list[int]) -> list[str]:
        # A model's vocabulary matrix may have more rows than its tokenizer has tokens.
        return [self._tokenizer.id_to_token(number) or "" for number in ids]


class ModelTokenizer(FileTokenizer):
    """The byte-level tokenizer of a language model."""

    def __init__(self, path: Path) -> None:
        _check(read_json(path))
        super().__init__(path)

    def pieces(self, ids: list[int]) -> list[bytes]:
        return [
            bytes(map(_BYTES.__getitem__, token)) if _BYTES.keys() >= set(token) else token.encode()
            for token in self.tokens(ids)
        ]
