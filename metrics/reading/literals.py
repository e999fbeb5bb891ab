"""A parser for values as Python, numpy, PyTorch, R and SDKs print them. Nothing is ever run.

Python's own parser cannot read `[0 1 1]` or `grad_fn=<Mean>`, and takes a kilobyte for each value.
As in our JSON, a number stays the text that was written. A call such as `array([1], dtype=int8)`
stands for its first argument, and one with keywords alone, such as an SDK's object, for a dict.
"""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

from .. import limits
from ..checks import InputError, quoted
from .sizes import count_words

# The key under which a printed object keeps the name of its class.
CLASS = "__class__"

# The first two alternatives take a whole flat list at once, which is many times quicker.
_TOKEN = re.compile(
    r"""(?:[\s,]++|\#[ \t].*+)*+(?:
        (?P<unquoted>\[[^][(){}'"=:\#]*+\])
      | (?P<quoted>\[(?:\s*+(?:'[^'\\\n]*+'|"[^"'\\\n]*+")\s*+,?)++\s*+\])
      | (?P<string>[bru]?(?:'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+"))
      | (?P<opening>[\w.]*+\(|[\[{])
      | (?P<closing>[])}])
      | (?P<keyword>\w++)\ *+=
      | (?P<word><[^<>\n]*+>|[^][(){}\s,:='"]++)
    )(?P<colon>[ \t]*+:)?""",
    re.VERBOSE,
)
_QUOTED = re.compile(r"""'([^']*+)'|"([^"]*+)\"""")
_CONSTANTS = {
    "None": None,
    "null": None,
    "True": True,
    "true": True,
    "False": False,
    "false": False,
}
_NUMBER_OR_GAP = re.compile(r"(?i)[-+]?(\.?\d.*|nan?|inf(inity)?)|<.*>")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_START = r"(?:[\w.]++\(\s*+)*+[\[{]|[A-Z]\w*+\(\w++="
# A value's name is assigned to it, printed before it, or typed at a prompt above it.
_STATEMENT = re.compile(
    rf"""(?:^|(?<=[])];))[ \t]*+(?:
        (?:>>>[ ])?(?P<name>[^\W\d][\w .-]{{0,40}}?)[ ]*+(?P<sign>=|:|<-)\s*+(?={_START}|c?\()
      | (?:(?:>>>|In[ ]?\[\d*\]:)[ ](?:print\()?(?P<typed>\w+)\)?\s++)?(?:Out[ ]?\[\d*\]:\s*+)?
        (?={_START})
    )""",
    re.MULTILINE | re.VERBOSE,
)
_END_OF_STATEMENT = re.compile(r"(?:\.\w+\(\))*(?:;(?= *\w+ *=)|[ \t,;]*+(?:#.*)?$)", re.MULTILINE)
_OBJECT = re.compile(r"\b\w++\(\w++=|\{|\[(?=\s*+(?:None\b|\{|\w++\())")
# A paste may have a title or some imports above its first value.
_CHARACTERS_ABOVE = 1_000


class MalformedError(InputError):
    """The text is no literal. A caller may go on to read it as something else."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or "This printout is cut off or damaged. Print it again whole, or save it as JSON."
        )


def _string(token: str) -> str:
    body = token.lstrip("bru")
    if "\\" not in body:
        return body[1:-1]
    try:
        with warnings.catch_warnings(action="ignore"):
            is_json = token[0] == '"' and not re.search(r'\\[^"\\/bfnrtu]', token)
            value = json.loads(token, strict=False) if is_json else ast.literal_eval(token)
    except (SyntaxError, ValueError):
        raise MalformedError from None
    data: bytes = value if isinstance(value, bytes) else value.encode(errors="replace")
    return data.decode(errors="replace")


def _check_whole(words: list[str]) -> None:
    if "..." in words:
        raise InputError("This printout leaves out items where it shows “...”. Print tolist().")


class _Parser:
    """A parser that reads values from `text`. `at` is its current position."""

    def __init__(self, text: str) -> None:
        if len(text) > limits.CELLS and count_words(text, ",[]") > limits.CELLS:
            raise InputError(f"This printout has more than the limit of {limits.CELLS:,} items.")
        self.text, self.at, self.values = text, 0, 0

    def read(self, at: int) -> Any:
        self.at = at
        try:
            return self._value(self._next())
        except RecursionError:
            raise MalformedError from None

    def _next(self) -> re.Match[str]:
        if not (token := _TOKEN.match(self.text, self.at)):
            raise MalformedError
        self.at = token.end()
        return token

    def _value(self, token: re.Match[str], takes_any_word: bool = True) -> Any:
        self.values += 1
        if self.values > limits.PRINTED_VALUES:
            raise InputError(
                f"This printout has more than the limit of {limits.PRINTED_VALUES:,} values. "
                "Save it as JSON."
            )
        if word := token["word"]:
            _check_whole([word])
            if not (takes_any_word or word in _CONSTANTS or _NUMBER_OR_GAP.fullmatch(word)):
                raise MalformedError
            return _CONSTANTS.get(word, word)
        if string := token["string"]:
            return _string(string)
        if listed := token["unquoted"]:
            body = listed[1:-1]
            words = list(filter(None, map(str.strip, body.split("," if "," in body else None))))
            _check_whole(words)
            return list(map(_CONSTANTS.get, words, words))
        if listed := token["quoted"]:
            if len(listed) > limits.ROWS and any(
                islice(_QUOTED.finditer(listed), limits.ROWS, None)
            ):
                raise InputError(f"A list has more than the limit of {limits.ROWS:,} values.")
            return list(map("".join, _QUOTED.findall(listed)))
        if opening := token["opening"]:
            return self._bracketed(opening[:-1], opening[-1])
        raise MalformedError

    def _bracketed(self, function: str, bracket: str) -> Any:
        items: list[Any] = []
        named: dict[str, Any] = {}
        while not (token := self._next())["closing"]:
            if token["keyword"]:
                named[token["keyword"]] = self._value(self._next())
            elif token["colon"]:
                key = str(self._value(token))
                named[key] = self._value(self._next())
            else:
                items.append(self._value(token, takes_any_word=False))
        if token["closing"] != _CLOSING[bracket] or (named and items and not function):
            raise MalformedError
        if function in ("", "c"):
            is_dict = named or (bracket == "{" and not items)
            return named if is_dict else tuple(items) if (function, bracket) == ("", "(") else items
        if items:
            return items[0]
        return {CLASS: function, **named} if named else []


def literal_in(cell: str) -> Any:
    """Return the list, tuple, dict or wrapped number that fills this cell, or else None."""
    cell = cell.strip()
    if not cell.endswith(("]", ")", "}")) or not re.match(r"[\[{]|[\w.]*+\(", cell):
        return None
    parser = _Parser(cell)
    try:
        value = parser.read(0)
    except MalformedError:
        return None
    return value if parser.at == len(cell) else None


def statements(text: str) -> list[tuple[str, Any]]:
    """Return the name and value of each printed value that stands on lines of its own.

    A value without a name has the name "". The list is empty if the text is something else, such as
    a table that has lists in its cells.
    """
    if not (start := _STATEMENT.search(text, 0, _CHARACTERS_ABOVE)):
        return []
    parser, found = _Parser(text), []
    while start:
        try:
            found.append((start["name"] or start["typed"] or "", parser.read(start.end())))
            if not _END_OF_STATEMENT.match(text, parser.at):
                raise MalformedError
        except MalformedError:
            if start["sign"] in ("=", "<-") or (start["name"] and found[1:]):
                raise MalformedError(
                    f"The value of {quoted(start['name'])} is cut off, or is code and not a plain "
                    "list. Print it, and paste the whole of what is printed."
                ) from None
            return []
        start = _STATEMENT.search(text, parser.at)
    return found


def objects_in(text: str) -> Iterator[Any]:
    """Yield the printed objects, dicts and lists of those in a text, whatever lies between them."""
    parser = _Parser(text)
    while start := _OBJECT.search(text, parser.at):
        yield parser.read(start.start())
