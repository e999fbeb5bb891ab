"""The mistakes that people make with error rates, and how to read other libraries' output."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ...core.budget import FORMULA
from ...core.explanation import Arguments, Explanation
from ...core.mistakes import (
    RARE,
    FormulaMistake,
    InputMistake,
    Mistakes,
    WrongAnswer,
    on_paper,
)
from ...core.printout import Clues, Printout
from ...core.terms import Derived, Term, apply, because, given
from ...formulas.batches import batch_mistakes
from ...text.tokenizers import unspaced_letters
from ..mistakes import each_text, special_tokens, subword_marks, swapped_sets
from ..pooling import Pooled
from ..settings import every_text
from .explain import Aligned
from .formula import Errors, error_rates
from .score import corpus_wer, wer

_SWAPPED = "candidate and reference are swapped (jiwer takes the reference first)"


def _wrong_formula(
    description: str, formula: Callable[[Term, Term, Term, Term, Term], Term], to_student: str = ""
) -> FormulaMistake[Any]:
    """Return a mistake that computes the word error rate by another formula.

    `formula` takes the correct words, substitutions, deletions, insertions and reference length.
    """

    def work(e: Explanation[object], _: str) -> Term:
        h, s, d, i = (
            e[key].formula for key in ("hits", "substitutions", "deletions", "insertions")
        )
        return formula(h, s, d, i, given("N", (h + s + d).value))

    return FormulaMistake(description, ["wer"], work, to_student=to_student)


def _undivided(e: Explanation[object], key: str) -> Term | None:
    division = e[key].formula
    assert isinstance(division, Derived)
    return None if e[key].defined else because(division.operands[0], "nothing is divided")


_NO_INSERTIONS = _wrong_formula(
    "the insertions were left out",
    lambda h, s, d, i, n: (s + d) / n,
    "You did not count the insertions (the extra words) as errors.",
)
_COUNTED_TWICE = _wrong_formula(
    "a substitution was counted twice, as a deletion and an insertion",
    lambda h, s, d, i, n: (2 * s + d + i) / n,
    "You counted a substitution twice, as one deletion and one insertion.",
)
_WORD_ACCURACY = _wrong_formula(
    "word accuracy, which is 1 − WER",
    lambda h, s, d, i, n: 1 - (s + d + i) / n,
    "That is the word accuracy, not the error rate.",
)
_WRONG_FORMULAS: Mistakes[Any] = [
    FormulaMistake(
        "jiwer returns the number of errors, not a rate, when the reference is empty",
        ["wer", "cer", "mer"],
        _undivided,
    ),
    _NO_INSERTIONS,
    _COUNTED_TWICE,
    _wrong_formula(
        "the errors are divided by the longer text’s length",
        lambda h, s, d, i, n: (s + d + i) / apply("max", n, h + s + i),
    ),
    _WORD_ACCURACY,
    _wrong_formula(
        "the rate is capped at 1", lambda h, s, d, i, n: apply("min", (s + d + i) / n, 1)
    ),
    _wrong_formula(
        "word information lost (WIL)", lambda h, s, d, i, n: 1 - h**2 / (n * (h + s + i))
    ),
]


def _by_position(e: Explanation[Aligned], _: str) -> Term:
    ours, theirs = e.detail.candidate.words, e.detail.reference.words
    same = sum(a == b for a, b in zip(ours, theirs, strict=False))
    return given("different", max(len(ours), len(theirs)) - same) / given("N", len(theirs))


def _swapped(e: Explanation[Aligned]) -> Arguments:
    return {"candidate": e.inputs["reference"], "reference": e.inputs["candidate"]}


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _without_spaces(e: Explanation[Any], key: str) -> Term:
    score = corpus_wer if isinstance(e.detail, Pooled) else wer
    return score(**each_text(e, _unspaced), **e.settings)[key].formula


def _characters_as_words(e: Explanation[Any]) -> Arguments | None:
    """Return the texts split into characters, as Kaldi's recipes do for an unspaced script.

    Return None if the texts are in a script with spaces.
    """
    if not unspaced_letters(every_text(e)):
        return None
    return each_text(e, lambda text: " ".join(_unspaced(text)))


_CLEAN_UPS = "lowercase", "strip_punctuation"
_BY_CHARACTER: Mistakes[Any] = [
    FormulaMistake(
        "spaces are not counted as characters",
        ["cer"],
        _without_spaces,
        heavy=True,
        goes_with=_CLEAN_UPS,
    ),
    InputMistake(
        "each character is scored as a word, and spaces are ignored",
        _characters_as_words,
        rarity=RARE,
        in_code=True,
        goes_with=_CLEAN_UPS,
    ),
]


def _rates(e: Explanation[Pooled], key: str, size: int) -> Iterator[float | None]:
    rows = e.detail.statistics
    for start in range(0, len(rows), size):
        total = [sum(column) for column in zip(*rows[start : start + size], strict=True)]
        yield error_rates(total)[key].float_or_none


def _batches(e: Explanation[Pooled]) -> Iterator[FormulaMistake[Pooled]]:
    return batch_mistakes(len(e.detail.statistics), ["wer", "cer"], _rates, FORMULA, "segments")


_BY_POSITION = FormulaMistake(
    "words are compared by position, with no alignment",
    ["wer"],
    _by_position,
    to_student=(
        "You compared the words position by position. Align the texts first, so that one missing "
        "or extra word does not shift the rest."
    ),
)
MISTAKES: Mistakes[Aligned] = [
    InputMistake(_SWAPPED, _swapped),
    subword_marks,
    special_tokens,
    _BY_POSITION,
    *_BY_CHARACTER,
    *_WRONG_FORMULAS,
]
CORPUS_MISTAKES: Mistakes[Pooled] = [
    InputMistake(_SWAPPED, swapped_sets),
    subword_marks,
    special_tokens,
    *_BY_CHARACTER,
    _batches,
    *_WRONG_FORMULAS,
]


def _with_counts(e: Explanation[object], key: str) -> Iterator[WrongAnswer]:
    h, s, d, i = (e[count] for count in ("hits", "substitutions", "deletions", "insertions"))
    yield WrongAnswer(
        "You divided by the number of the candidate’s words.", (s + d + i) / (h + s + i)
    )
    yield from on_paper(e, key, _NO_INSERTIONS, _COUNTED_TWICE, _WORD_ACCURACY)
    yield WrongAnswer(
        "You did not count the deletions (the missing words) as errors.", (s + i) / (h + s + d)
    )
    yield WrongAnswer(
        "You found the edit distance, but did not divide it by the reference’s length.", s + d + i
    )


def wrong_answers(e: Explanation[Aligned], key: str) -> Iterator[WrongAnswer]:
    yield from _with_counts(e, key)
    yield from on_paper(e, key, _BY_POSITION)


def wrong_corpus_answers(e: Explanation[Pooled], key: str) -> Iterator[WrongAnswer]:
    yield WrongAnswer(
        "You averaged the sentences’ own rates, which gives the short one too much weight.",
        e["mean_wer"],
    )
    yield from _with_counts(e, key)


_LINE = re.compile(r"%(WER|CER)[ =:]+(\d{1,6}(?:\.\d+)?)%? *\[ *\d+ */ *(\d{1,12})")


def _errors(e: Explanation[Any]) -> Errors:
    errors: Errors = Errors(*e.detail.total) if isinstance(e.detail, Pooled) else e.detail.errors
    return errors


def clues(e: Explanation[Any], printout: Printout) -> Clues | None:
    """Read the rate and the reference length from a line of a speech toolkit's output.

    The line looks like "%WER 20.00 [ 7 / 35, 2 ins, 1 del, 4 sub ]". Its counts of each kind of
    edit are ignored, because they depend on how ties between alignments are broken.
    """
    if not (line := _LINE.search(printout.text)):
        return None
    rate, words = {line[1].lower(): f"{line[2]}%"}, int(line[3])
    if line[1] == "CER":
        return Clues(rate)

    def hint() -> str:
        if words == (ours := _errors(e).words):
            return "Your line counts as many reference words as we do, so look at the candidates."
        return f"Your line counts {words:,} reference words, and the input here has {ours:,}."

    return Clues(rate, checks=lambda other: [_errors(other).words == words], hint=hint)
