"""The rules by which benchmarks find an answer in a model's output, and compare it."""

import re
import string
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from ...core.terms import Term, because

# In characters: how much of an output's end is searched first, and the longest text to cache.
_LAST_WORDS, _SHORT = 20, 40
# Python's regular expressions cannot recurse, so a box is matched up to this depth.
_DEEPEST_BRACES = 10


class Normalization(NamedTuple):
    says: str
    apply: Callable[[str], str]


def answer_of(match: re.Match[str]) -> str:
    # Of a pattern's groups, only one takes part in any match.
    return match[match.lastindex or 0]


def _last_match(pattern: re.Pattern[str], text: str, is_one_word: bool) -> re.Match[str] | None:
    """Return the pattern's last match in the text, or None.

    A one-word answer is usually near the end, so for those the last words are searched first.
    """
    for start in (text.rfind(" ", 0, -_LAST_WORDS) + 1, 0) if is_one_word else (0,):
        if matches := list(pattern.finditer(text, start)):
            return matches[-1]
    return None


@dataclass(frozen=True, eq=False)
class Rule:
    """A way to find the answer in an output and to compare it with the target.

    The normalizations in `before` are applied to the output before the search, and those in `after`
    to the answer and the target. Without a pattern, the whole output is the answer.
    """

    title: str
    looks_for: str
    pattern: re.Pattern[str] | None = None
    takes: Literal["first", "last"] = "first"
    before: Sequence[Normalization] = ()
    after: Sequence[Normalization] = ()
    # Whether a match never contains a space.
    is_one_word: bool = False
    # A sentence that explains the name in the title, if the rule is someone else's.
    origin: str = ""

    def searched(self, output: str) -> str:
        for clean_up in self.before:
            output = clean_up.apply(output)
        return output

    def answer_in(self, output: str) -> str | None:
        output = self.searched(output)
        if self.pattern is None:
            return output
        if self.takes == "first":
            found = self.pattern.search(output)
        else:
            found = _last_match(self.pattern, output, self.is_one_word)
        return answer_of(found) if found else None

    def cleaned(self, text: str) -> str:
        # A run repeats its short answers and targets many times, so short texts are cached.
        return (_cleaned if len(text) > _SHORT else _cleaned_cached)(self, text)

    def is_right(self, answer: str | None, target: str) -> bool:
        return answer is not None and self.cleaned(answer) == self.cleaned(target)


def _cleaned(rule: Rule, text: str) -> str:
    for clean_up in rule.after:
        text = clean_up.apply(text)
    return text


_cleaned_cached = lru_cache(maxsize=4096)(_cleaned)
_LOWER = Normalization("convert to lower case", str.lower)
_NO_DOLLARS = Normalization("remove dollar signs", lambda text: text.replace("$", ""))
# The harness deletes the pattern "(?s).*#### ", which has the same effect but takes quadratic time.
_AFTER_HASHES = Normalization(
    "keep only what follows a “####” marker", lambda text: text.rpartition("#### ")[2]
)
_NO_FULL_STOP = Normalization(
    "remove a full stop at the end", lambda text: re.sub(r"\.$", "", text)
)
_EVEN_SPACES = Normalization("collapse repeated spaces", lambda text: " ".join(text.split()))
_GSM8K = (
    Normalization("remove commas", lambda text: text.replace(",", "")),
    _NO_DOLLARS,
    _AFTER_HASHES,
    _NO_FULL_STOP,
    _LOWER,
)
_PUNCTUATION = str.maketrans("", "", string.punctuation)
# Case is ignored so that this clean-up also works alone, as exact match's mistakes need it to.
_ARTICLES = re.compile(r"(?i)\b(a|an|the)\b")
SQUAD = (
    _LOWER,
    Normalization("remove punctuation", lambda text: text.translate(_PUNCTUATION)),
    Normalization("remove “a”, “an” and “the”", lambda text: _ARTICLES.sub(" ", text)),
    _EVEN_SPACES,
)
# simple-evals removes these one after another, in this order.
WRAPPERS = [
    r"**",
    r"$\boxed{",
    r"}$",
    r"\$",
    r"$\text{",
    r"$",
    r"\mathrm{",
    r"\{",
    r"\text",
    r"\(",
    r"\mathbf{",
    r"{",
    r"\boxed",
]


def _unwrapped(text: str) -> str:
    for wrapper in WRAPPERS:
        text = text.replace(wrapper, "")
    return text


def _balanced(depth: int) -> str:
    """Return a pattern for a stretch of text or one group in braces, nested up to this depth."""
    group = rf"|\{{{_balanced(depth - 1)}*\}}" if depth else ""
    return rf"(?:[^{{}}\\]++|\\.{group})"


_BOX = re.compile(rf"(?s)\\boxed *\{{({_balanced(_DEEPEST_BRACES)}+)\}}")
_LAYOUT = re.compile(r"\\(?:left|right)(?![a-z])|\\[!,;: ]|\s|\\?\$")
_FONT = re.compile(r"\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\}")
_FRACTION = re.compile(r"\\[dt]frac")
_PLAIN_NUMBER = re.compile(r"([-−–]?)(\d{1,3}(?:,\d{3})+|\d*)(?:\.(\d*))?")


def _unboxed(text: str) -> str:
    return boxes[-1] if (boxes := _BOX.findall(text)) else text


def _shortest(text: str) -> str:
    """Return a number without thousands commas or needless zeros. Other text stays as it is."""
    number = _PLAIN_NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not number or not (number[2] or number[3]):
        return text
    sign, whole, decimals = number.groups("")
    size = f"{whole.replace(',', '').lstrip('0') or 0}.{decimals.rstrip('0')}".removesuffix(".")
    return f"-{size}" if sign and size != "0" else size


_ABOUT_GSM8K = "GSM8K is a maths benchmark. Its solutions write “####” before the final answer."
RULES = {
    "gsm8k-flexible": Rule(
        "GSM8K flexible",
        "the last number",
        re.compile(r"(-?[$0-9.,]{2,})|(-?[0-9]+)"),
        takes="last",
        is_one_word=True,
        after=_GSM8K,
        origin=f"{_ABOUT_GSM8K} This rule needs no such marker, and takes the last number.",
    ),
    "gsm8k-strict": Rule(
        "GSM8K strict",
        "the number after the marker “####”",
        re.compile(r"#### (\-?[0-9\.\,]+)"),
        after=_GSM8K,
        origin=f"{_ABOUT_GSM8K} This rule finds no answer without that marker.",
    ),
    "gsm8k-cot": Rule(
        "GSM8K chain-of-thought",
        "the number after “The answer is”",
        re.compile(r"The answer is (\-?[0-9\.\,]+)."),
        after=_GSM8K,
        origin="GSM8K is a maths benchmark. A chain of thought is reasoning that is written out.",
    ),
    "simple-evals": Rule(
        "simple-evals’ letter",
        "the letter after “Answer:”",
        re.compile(r"(?i)Answer\s*:[ \t]*([A-D])"),
        before=[Normalization("remove bold and LaTeX marks", _unwrapped)],
        origin="simple-evals is an evaluation tool: a program that runs benchmarks.",
    ),
    "squad": Rule(
        "SQuAD",
        "the whole text",
        after=SQUAD,
        origin="SQuAD is a benchmark of questions on a passage of text.",
    ),
    # This rule is our own, for runs with bare letters as answers or with more than four options.
    "letter": Rule(
        "A plain letter (our own rule)",
        "a capital letter alone, or after “answer is”",
        re.compile(
            r"^[\s*(]*([A-Z])(?:[.):*]|[ \t\r]*(?:\n|$))"
            r"|(?i:answer(?: is|:)|(?:correct|best) (?:option|choice) is)[\s*:(]*([A-Z])\b"
        ),
        after=[
            Normalization("remove spaces and brackets", lambda text: text.strip(" \n()")),
            _LOWER,
        ],
    ),
    "boxed": Rule(
        "Boxed",
        r"the contents of the last \boxed{…}",
        _BOX,
        takes="last",
        after=[
            _AFTER_HASHES,
            Normalization("keep only the last box, if there is one", _unboxed),
            Normalization(
                "remove spaces, dollar signs and sizing commands",
                lambda text: _LAYOUT.sub("", text),
            ),
            Normalization("remove font commands", lambda text: _FONT.sub(r"\1", text)),
            Normalization("write all fractions alike", lambda text: _FRACTION.sub(r"\\frac", text)),
        ],
    ),
    "number": Rule(
        "A number by its value (our own rule)",
        "the last number, with its sign",
        re.compile(r"(?:(?<![\w)])[-−–]\$?)?(?:\d+(?:[.,/]\d+)*|(?<![\w.])\.\d+)(?:[eE][-+]?\d+)?"),
        takes="last",
        is_one_word=True,
        after=[
            _AFTER_HASHES,
            _NO_DOLLARS,
            _NO_FULL_STOP,
            Normalization("write the number in its shortest form", _shortest),
        ],
    ),
    "exact": Rule(
        "Exact text (our own rule)",
        "the whole text, with its signs",
        after=[
            Normalization(
                "encode accents in one way (NFC)", lambda text: unicodedata.normalize("NFC", text)
            ),
            _LOWER,
            _EVEN_SPACES,
            _NO_FULL_STOP,
        ],
    ),
}


RIGHT, WRONG, NO_ANSWER = "right", "wrong", "no answer found"
ROLES = {RIGHT: "matched", WRONG: "clipped", NO_ANSWER: "tn"}


class Marking(NamedTuple):
    rule: Rule
    output: str
    target: str
    # The output after the rule's `before` normalizations, and the pattern's matches in it.
    searched: str
    matches: Sequence[re.Match[str]]
    answer: str | None

    @property
    def taken(self) -> re.Match[str] | None:
        if not self.matches:
            return None
        return self.matches[0 if self.rule.takes == "first" else -1]

    @property
    def outcome(self) -> str:
        return outcome(self.rule, self.answer, self.target)


def mark(rule: Rule, output: str, target: str) -> Marking:
    searched = rule.searched(output)
    matches = list(rule.pattern.finditer(searched)) if rule.pattern else []
    return Marking(rule, output, target, searched, matches, rule.answer_in(output))


def outcome(rule: Rule, answer: str | None, target: str) -> str:
    if answer is None:
        return NO_ANSWER
    return RIGHT if rule.is_right(answer, target) else WRONG


def verdict(rule: Rule, answer: str | None, target: str) -> Term:
    if answer is None:
        return because(0, "no answer was found, which scores the same as a wrong one")
    is_right = rule.is_right(answer, target)
    ours, theirs = spelled(rule.cleaned(answer)), spelled(rule.cleaned(target))
    return because(int(is_right), f"{ours} is {'' if is_right else 'not '}the same as {theirs}")


def visible(text: str, longest: int = 44) -> str:
    """Return a text on one line, with its middle left out if it is long.

    Line breaks, tabs, and spaces that could decide a comparison are shown as symbols.
    """
    if len(text) > longest:
        start, end = text[: longest // 2], text[-longest // 2 :]
        # Words are kept whole, unless one word fills the room.
        text = f"{start.rpartition(' ')[0] or start} … {end.partition(' ')[2] or end}"
    text = re.sub(r"^ +| +$|  +", lambda spaces: "␣" * len(spaces[0]), text)
    return text.replace("\n", "⏎").replace("\r", "␍").replace("\t", "⇥")


def spelled(text: str) -> str:
    return f"“{visible(text)}”" if text else "an empty text"
