"""What a library prints: the named numbers in it, and what they say about a result."""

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
_ABOUT_THE_TENSOR = {"dtype", "device", "shape", "grad_fn"}
# Other words for a result, and what trainers put in front of one.
_SYNONYMS = {"fmeasure": "f1", "f": "f1", "p": "precision", "r": "recall", "acc": "accuracy"}
_SPLIT = re.compile(r"^(eval|test|val|valid|validation|dev|predict|train)_")


def _words(name: str) -> frozenset[str]:
    """The same for f1_macro, “Macro F1” and macro_avg_f1_score."""
    words = frozenset(_SYNONYMS.get(x, x) for x in re.findall(r"[a-z\d@]+", name.lower()))
    # A result that is called only "score" must not claim every number that has no name.
    return words - {"avg", "score"} or words


@dataclass(frozen=True)
class Printout:
    """`whole` is all that was pasted. To bound their time, patterns search only its start."""

    whole: str

    @property
    def text(self) -> str:
        return self.whole[:LONGEST_SEARCHED]

    @cached_property
    def numbers(self) -> dict[str, list[str]]:
        """By name, in lower case. Nested names are joined, as in `rouge1_precision`.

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
            elif token["number"] and _ABOUT_THE_TENSOR.isdisjoint([*outer, name]):
                whole_name = _SPLIT.sub("", "_".join(filter(None, [*outer, name])))
                found.setdefault(whole_name, []).append(token["number"].removesuffix("."))
        return found

    @property
    def only_number(self) -> str | None:
        """The number inside a wrapper, such as tensor(0.18), if there is just one."""
        if fraction := _FRACTION.fullmatch(self.text):
            return "/".join(fraction.groups())
        every = [number for numbers in self.numbers.values() for number in numbers]
        return every[0] if len(every) == 1 else None

    def named(self, keys: Iterable[str], prefix: str = "") -> dict[str, str]:
        """The numbers that are printed under these keys, or under another word for one."""
        found = {
            _words(name.removeprefix(prefix)): numbers[0]
            for name, numbers in self.numbers.items()
            if name.startswith(prefix) and len(numbers) == 1
        }
        return {key: found[_words(key)] for key in keys if _words(key) in found}


@dataclass(frozen=True)
class Clues:
    """What a printout says about a metric. A number that ends in % is on 0–100."""

    # By key, the main ones first.
    results: Mapping[str, str]
    # The preset and the settings that it gives away.
    settings: Arguments = field(default_factory=dict)
    # For whatever else it says, such as a length: whether a way of scoring bears each thing out.
    checks: Callable[[Explanation[Any]], Sequence[bool]] = lambda e: ()
    # What it shows even if no cause is found.
    hint: Callable[[], str] = lambda: ""
    # In a report no result is the main one, so it is right only if all of them are.
    is_a_report: bool = False
