"""Parsing of a library's pasted output: its named numbers, and what they say about a result."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .explanation import Arguments, Explanation

LONGEST_SEARCHED = 3_000
_TOKEN = re.compile(
    r"""(?P<name>(?:'[^']{0,80}'|"[^"]{0,80}"|[A-Za-z_][\w@/.-]{0,80}))\s*[:=]
      | (?P<number>[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?%?|(?:nan|inf)\b)
      | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<comma>,)
      | '[^']*' | "[^"]*" | [A-Za-z_][\w.]*""",
    re.VERBOSE | re.IGNORECASE,
)
# A notebook's prompt, and the position that R prints in front of a vector.
_PROMPT = re.compile(r"^\s*(Out\s?\[\d+\]:|\[\d+\]:|\[1\](?=\s+\S))")
_FRACTION = re.compile(r"Fraction\((\d+), *(\d+)\)")
_TENSOR_ATTRIBUTES = {"dtype", "device", "shape", "grad_fn"}
# Synonyms of result names, and the prefixes for a data split that training loops put before them.
_SYNONYMS = {"fmeasure": "f1", "f": "f1", "p": "precision", "r": "recall", "acc": "accuracy"}
_SPLIT_PREFIX = re.compile(r"^(eval|test|val|valid|validation|dev|predict|train)_")


def _words(name: str) -> frozenset[str]:
    """Return a name's words, so that f1_macro, “Macro F1” and macro_avg_f1_score are equal."""
    words = frozenset(_SYNONYMS.get(x, x) for x in re.findall(r"[a-z\d@]+", name.lower()))
    # A result that is called only "score" must not match every number that has no name.
    return words - {"avg", "score"} or words


@dataclass(frozen=True)
class Printout:
    """The output of a library, as a user pasted it.

    `whole` is the full text. Regular expressions search only its start, to limit their run time.
    """

    whole: str

    @property
    def text(self) -> str:
        return self.whole[:LONGEST_SEARCHED]

    @cached_property
    def numbers(self) -> dict[str, list[str]]:
        """The printed numbers by lower-case name. Nested names are joined: `rouge1_precision`.

        >>> Printout("{'rouge1': Score(precision=0.5), 'p': tensor([1., 0.25])}").numbers
        {'rouge1_precision': ['0.5'], 'p': ['1', '0.25']}
        """
        found: dict[str, list[str]] = {}
        outer: list[str] = []
        name = ""
        text = _PROMPT.sub("", self.text).replace("−", "-")
        for token in _TOKEN.finditer(text):
            if token["name"]:
                name = re.sub(r"[^\w@]+", "_", token["name"].lower()).strip("_")
            elif token["open"]:
                outer, name = [*outer, name], ""
            elif token["close"]:
                outer, name = outer[:-1], ""
            elif token["comma"]:
                name = ""
            elif token["number"] and _TENSOR_ATTRIBUTES.isdisjoint([*outer, name]):
                whole_name = _SPLIT_PREFIX.sub("", "_".join(filter(None, [*outer, name])))
                found.setdefault(whole_name, []).append(token["number"].removesuffix("."))
        return found

    @property
    def only_number(self) -> str | None:
        """The printout's only number, as in tensor(0.18), or None if there is not exactly one."""
        if fraction := _FRACTION.fullmatch(self.text):
            return "/".join(fraction.groups())
        every = [number for numbers in self.numbers.values() for number in numbers]
        return every[0] if len(every) == 1 else None

    def named(self, keys: Iterable[str], prefix: str = "") -> dict[str, str]:
        """Return the number that is printed under each of these keys, or under a synonym of it."""
        found = {
            _words(name.removeprefix(prefix)): numbers[0]
            for name, numbers in self.numbers.items()
            if name.startswith(prefix) and len(numbers) == 1
        }
        return {key: found[_words(key)] for key in keys if _words(key) in found}


@dataclass(frozen=True)
class Clues:
    """The facts that a printout gives about a metric. A number that ends in % is a percentage."""

    # The printed numbers by result key, with the main results first.
    results: Mapping[str, str]
    # The preset and the settings that the printout reveals.
    settings: Arguments = field(default_factory=dict)
    # Returns whether an explanation agrees with each other fact in the printout, such as a length.
    checks: Callable[[Explanation[Any]], Sequence[bool]] = lambda e: ()
    # Returns a hint from the printout, which can be shown even if no cause is found.
    hint: Callable[[], str] = lambda: ""
    # A report has no main result, so it counts as right only if all of its results are.
    is_a_report: bool = False
