"""The order of class labels, and which one is the positive class."""

import re
from collections.abc import Iterable, Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..checks import InputError, quoted
from ..core.values import Number, joined
from ..questions import Option, Question, one_of
from ..reading.cases import Scored
from ..reading.cells import label_key, label_name

# Spelled as `label_key` gives them, so "1" stands for 1.0 and True as well.
_YES = ("1", "yes", "positive", "pos", "y")
_NO = ("0", "-1", "no", "negative", "neg", "n")
WHICH_IS_POSITIVE = "Which class is positive, the one that the model looks for?"
_WHICH_SCORES_HIGH = "Which class is positive, the one that a high score points to?"


def in_order(names: Iterable[str]) -> list[str]:
    """Return the distinct labels as scikit-learn sorts them: numbers by value, text by code point.

    Numbers come before text.
    """

    def place(name: str) -> tuple[bool, Number, str]:
        number = checks.parse_number(name)
        # Whole numbers sort much faster than fractions do.
        value = number.numerator if number and number.denominator == 1 else number
        return number is None, value or 0, name

    return sorted(set(names), key=place)


def class_called(label: object, names: Sequence[str]) -> str | None:
    """Return the class that a label refers to, or None. True also matches 1, and Spam spam."""
    wanted = label_name(label)
    if wanted in names:
        return wanted
    return next((name for name in names if label_key(name) == label_key(wanted)), None)


def says_no(name: str) -> bool:
    return label_key(name) in _NO


def _negates(negative: str, positive: str) -> bool:
    """Return whether one label negates the other, as HER2− does HER2+, and non-fraud does fraud."""
    if "+" in positive and re.sub("[−–]", "-", negative) == positive.replace("+", "-"):
        return True
    return bool(re.fullmatch(rf"(not|non|no)[ _-]?{re.escape(positive)}", negative))


def choose_positive(
    names: Sequence[str], asks: str, positive: object = None, keyword: str = "positive"
) -> str:
    """Return the positive class: the one given, or else the one that the labels make evident.

    If there is neither, raise a Question with the text `asks`, which the argument `keyword`
    answers.
    """
    if positive is not None:
        if (found := class_called(positive, names)) is None and len(names) > 1:
            raise InputError(
                f"The positive class {quoted(label_name(positive))} is not among the labels "
                f"{joined([quoted(name) for name in names])}."
            )
        return found or label_name(positive)
    if len(names) > 2:
        asks = f"There are {len(names):,} different labels. {asks} The rest count as negative."
        raise Question(asks, one_of(keyword, names))
    # "y" means yes only if another label means no. Otherwise it is just a letter.
    usual = [x for x in names if label_key(x) in _YES[: None if any(map(says_no, names)) else -1]]
    if len(usual) == 1:
        return usual[0]
    for one, other in permutations(names, 2):
        if _negates(other.casefold(), one.casefold()):
            return one
    options = one_of(keyword, names)
    if len(names) == 1:
        if says_no(names[0]):
            return "positive"
        options.append(Option("A class that has no case here", {keyword: f"not {names[0]}"}))
    raise Question(asks, options)


def positives_of(cases: Scored, positive: object) -> tuple[NDArray[np.bool_], str, str]:
    """Return which scored cases are positive, and the names of the positive and negative class."""
    actual, scores, _ = cases
    names = in_order(actual.names)
    chosen = choose_positive(names, _WHICH_SCORES_HIGH, positive)
    is_positive = np.array([name == chosen for name in actual.names])[actual.codes]
    others = [name for name in names if name != chosen]
    # With labels such as 1 and 2, libraries differ on whether 1 is positive. So ask the user if the
    # chosen class has the lower mean score.
    is_in_doubt = positive is None and len(names) == 2 and not says_no(others[0])
    is_in_doubt = is_in_doubt and checks.parse_number(others[0]) is not None
    if is_in_doubt and scores[is_positive].mean() < scores[~is_positive].mean():
        raise Question(_WHICH_SCORES_HIGH, one_of("positive", names))
    negative = others[0] if len(others) == 1 else f"not {chosen}"
    return is_positive, chosen, negative
