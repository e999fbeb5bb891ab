"""VLMEvalKit's rules, which are series of checks, and may end by asking a judge model.

We never call a judge. Its answer is an input, and without it the item earns nothing.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...reading.runs.rows import Credit
from ...text.vqa import without_punctuation
from ..choices.formula import LETTERS
from .rules import RULES, Rule, spelled

_REFUSALS = (
    "Sorry, I can't help with images of people yet.",
    "I can't process this file.",
    "I'm sorry, but without the image provided",
    "Cannot determine the answer",
)
_SEPARATORS = r"\s.()\[\],:;!*#{}"
_WORD = re.compile(f"[^{_SEPARATORS}]+")
_ANSWER_IS = re.compile(r"(?i)answer\s+is\s+\**([A-D])")
_LAST_WORDS = _USUAL_OPTIONS = 4


class Item(NamedTuple):
    """One output and its target. `choices` are the options' texts, and `judge` a judge's answer."""

    output: str
    target: str
    choices: Sequence[str] = ()
    judge: str = ""


class Search(NamedTuple):
    """The answer found in one text, and each check that was made with what it showed.

    `where` is a pattern that locates the answer, so that it can be highlighted.
    """

    answer: str | None
    checks: Sequence[tuple[str, str]]
    where: str = ""
    is_refusal: bool = False


class Reading(NamedTuple):
    """How an item was marked. `judged` is the search in the judge's answer, if that was used."""

    item: Item
    own: Search
    credit: Credit
    asks_judge: bool = False
    judged: Search | None = None

    @property
    def answer(self) -> str | None:
        return (self.judged or self.own).answer


def _letter_as_word(words: Sequence[str], letters: Sequence[str]) -> tuple[str | None, str]:
    standing = [letter for letter in letters if letter in words]
    if len(standing) != 1:
        return None, f"no, {' and '.join(standing)} do" if standing else "no, none does"
    if words.index(letter := standing[0]) < len(words) - _LAST_WORDS:
        return None, f"no, {letter} is not among the last four words"
    return letter, f"yes, {letter}"


def _letter_by_text(text: str, choices: Sequence[str]) -> tuple[str | None, str]:
    if not choices:
        return None, "not checked, because the options are not given"
    if len(text) > 2 * sum(map(len, choices)):
        return None, "no, it is over twice as long as all the options together"
    lowered = text.lower()
    held = [LETTERS[i] for i, choice in enumerate(choices) if choice and choice.lower() in lowered]
    if len(held) != 1:
        return None, f"no, it holds {' and '.join(held) or 'none'}"
    return held[0], f"yes, that of {held[0]}"


def find_letter(text: str, choices: Sequence[str]) -> Search:
    """Return the option that a text names. Without their texts, the options are A to D."""
    letters = [LETTERS[i] for i, x in enumerate(choices) if x] or list(LETTERS[:_USUAL_OPTIONS])
    words = _WORD.findall(text)
    # The harness tells its judge to answer Z if no option fits.
    is_none = "Z" in words and set(letters).isdisjoint(words)
    is_refusal = is_none or any(refusal in text for refusal in _REFUSALS)
    checks = [("Is it one of a few fixed refusals?", "yes" if is_refusal else "no")]
    if is_refusal:
        return Search(None, checks, is_refusal=True)
    letter, shows = _letter_as_word(words, letters)
    checks.append(
        ("Is just one option letter a word of its own, and among the last four words?", shows)
    )
    if letter:
        return Search(letter, checks, f"(?<![^{_SEPARATORS}]){letter}(?![^{_SEPARATORS}])")
    said = _ANSWER_IS.search(text)
    letter = said[1].upper() if said and said[1].upper() in letters else None
    checks.append(("Does a letter follow “answer is”?", f"yes, {letter}" if letter else "no"))
    if letter:
        return Search(letter, checks, _ANSWER_IS.pattern)
    letter, shows = _letter_by_text(text, choices)
    checks.append(("Is it short, and does it hold the text of just one option?", shows))
    where = f"(?i){re.escape(choices[LETTERS.index(letter)])}" if letter else ""
    return Search(letter, checks, where)


def find_yes_or_no(text: str) -> Search:
    words = without_punctuation(text.lower()).split()
    held = [word for word in ("yes", "no") if word in words]
    checks = [
        (f"Does it have the word “{x}”?", "yes" if x in held else "no") for x in ("yes", "no")
    ]
    if len(held) != 1:
        return Search(None, checks)
    return Search(held[0].capitalize(), checks, rf"(?i)\b{held[0]}\b")


def _or_the_judge(item: Item, find: Callable[[str], Search]) -> Reading:
    """Return the reading of the output or, if that shows no answer, of the judge's answer."""
    own = find(item.output)
    asks_judge = own.answer is None and not own.is_refusal
    judged = find(item.judge) if asks_judge and item.judge.strip() else None
    answer = (judged or own).answer
    credit = None if answer is None else int(answer.lower() == item.target.strip().lower())
    return Reading(item, own, credit, asks_judge, judged)


def _letter(item: Item) -> Reading:
    return _or_the_judge(item, lambda text: find_letter(text, item.choices))


def _parsed(kind: type[int] | type[float], text: str) -> float | None:
    try:
        return kind(text)
    except ValueError:
        return None


def _mathvista(item: Item) -> Reading:
    if item.choices:
        return _letter(item)
    kind: type[int] | type[float] = float if _parsed(int, item.target) is None else int
    name, target = "an integer" if kind is int else "a number", _parsed(kind, item.target)

    def find(text: str) -> tuple[Search, Credit]:
        number = _parsed(kind, text)
        checks = [(f"Is the whole text {name}?", "no" if number is None else "yes")]
        if number is None:
            return Search(None, checks), None
        checks.append(("Does it have the target’s value?", "yes" if number == target else "no"))
        return Search(text.strip(), checks, r"\S+"), int(number == target)

    own, credit = find(item.output)
    if credit or not item.judge.strip():
        return Reading(item, own, credit, asks_judge=not credit)
    judged, credit = find(item.judge)
    return Reading(item, own, credit, True, judged)


def _containing(
    tidy: Callable[[str], str], where: Callable[[str], str]
) -> Callable[[Item], Reading]:
    def read(item: Item) -> Reading:
        output, target = tidy(item.output), tidy(item.target)
        checks = [
            ("The output, normalized", spelled(output)),
            ("The target, normalized", spelled(target)),
            ("Does the target occur inside the output?", "yes" if target in output else "no"),
        ]
        if target in output:
            return Reading(item, Search(item.target.strip(), checks, where(target)), 1)
        return Reading(item, Search(item.output, checks), 0)

    return read


def _graded(item: Item) -> Reading:
    own = Search(None, [("Does a program compare the output with the target?", "no, never")])
    if not item.judge.strip():
        return Reading(item, own, None, asks_judge=True)
    number = _parsed(float, item.judge)
    grade = number if number is not None and 0 <= number <= 1 else None
    checks = [("Is the whole text a number from 0 to 1?", "no" if grade is None else "yes")]
    return Reading(item, own, grade, True, Search(None if grade is None else f"{grade:g}", checks))


class Procedure(NamedTuple):
    """A rule that marks an item by a series of checks. `about` describes them in a step."""

    title: str
    looks_for: str
    origin: str
    about: str
    read: Callable[[Item], Reading]
    # How the answer must relate to the target: "equals", "contains", or "grade" if it need not.
    test: str = "equals"
    takes_choices: bool = False

    @property
    def has_judge(self) -> bool:
        return self.test != "contains"


_ABOUT_OCRBENCH = "OCRBench tests reading text in images (optical character recognition, OCR)."
PROCEDURES = {
    "vlmevalkit-letter": Procedure(
        "VLMEvalKit’s letter",
        "an option’s letter or text",
        "VLMEvalKit is the evaluation tool behind MMBench, MMStar, MMMU and AI2D scores.",
        "The rule makes up to four checks in order, and stops at the first that succeeds. Brackets "
        "and punctuation count as spaces, and a letter that stands as a word must be a capital.",
        _letter,
        takes_choices=True,
    ),
    "yes-no": Procedure(
        "Yes or no",
        "the word “yes” or “no”",
        "The evaluation tool VLMEvalKit marks HallusionBench, MME and POPE by this rule.",
        "The rule converts the output to lower case and removes its punctuation. It finds an "
        "answer only if exactly one of the words “yes” and “no” is there.",
        lambda item: _or_the_judge(item, find_yes_or_no),
    ),
    "mathvista": Procedure(
        "MathVista",
        "the whole text as a number, or an option",
        "MathVista asks maths questions about pictures. Leave the options empty for a number.",
        "If the question has options, the rule looks for an option’s letter or text. Otherwise it "
        "reads the whole output as a number of the target’s kind, and compares their values.",
        _mathvista,
        takes_choices=True,
    ),
    "ocrbench": Procedure(
        "OCRBench",
        "the target, anywhere in the text",
        _ABOUT_OCRBENCH,
        "The rule converts both texts to lower case, trims their ends and turns line breaks into "
        "spaces. It then searches the output for the target, and ignores all that surrounds it.",
        _containing(
            lambda text: text.lower().strip().replace("\n", " "),
            lambda target: "(?i)" + re.escape(target).replace("\\ ", r"\s"),
        ),
        test="contains",
    ),
    "ocrbench-formula": Procedure(
        "OCRBench’s formulas",
        "the target, anywhere, with its capitals",
        f"{_ABOUT_OCRBENCH} This is its rule for handwritten formulas.",
        "The rule removes all spaces and line breaks from both texts, and keeps their capitals. It "
        "then searches the output for the target, and ignores all that surrounds it.",
        _containing(lambda text: text.strip().replace("\n", "").replace(" ", ""), re.escape),
        test="contains",
    ),
    "mm-vet": Procedure(
        "MM-Vet",
        "a judge’s grade from 0 to 1",
        "MM-Vet asks open questions about images, and a second model grades every answer.",
        "An open question has many right wordings, so this rule extracts nothing from the output.",
        _graded,
        test="grade",
    ),
}
# Every rule that a user can choose. Only those in RULES are ever applied to a run unasked.
PRESETS: dict[str, Rule | Procedure] = {**RULES, **PROCEDURES}
