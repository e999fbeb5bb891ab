"""Checks on single arguments. Each also takes the value as a person would type it."""

import functools
import math
import numbers
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any, ParamSpec, TypeVar

from . import limits


class InputError(ValueError):
    """Input that cannot be scored. The message names the cause."""


class KeywordError(InputError, TypeError):
    """A call that uses another library's names for our arguments."""


Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")
Numeric = int | float | Fraction | str

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,_ \u00a0\u202f']\d{3})+")
# The exponent is short because Fraction would expand 1e999999999 in full.
_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?"
_NUMBER = re.compile(rf"({_DECIMAL})\s*(?:/\s*({_DECIMAL})|(%))?")
_LONGEST_NUMBER = 60
_SCIKIT_LEARN_KEYWORDS = "y_true", "y_pred", "y_score", "y_proba", "y_prob", "pos_label"


def names_our_keywords(
    advice: str,
) -> Callable[[Callable[Parameters, Returned]], Callable[Parameters, Returned]]:
    """Return a decorator that answers scikit-learn's keywords, such as y_true, with this advice."""

    def decorate(score: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
        @functools.wraps(score)
        def checked(*inputs: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
            if theirs := [name for name in keywords if name in _SCIKIT_LEARN_KEYWORDS]:
                raise KeywordError(f"{score.__name__}() does not take {theirs[0]}=. {advice}")
            return score(*inputs, **keywords)

        return checked

    return decorate


def quoted(value: object, longest: int = 40) -> str:
    """Return a value in quotation marks, on one line and short enough for a message."""
    text = " ".join(str(value)[: 4 * longest].split())
    return f"“{text[:longest]}…”" if len(text) > longest else f"“{text}”"


def parse_number(typed: str) -> Fraction | None:
    """Return the exact value of a number such as 0.6, 0,6, 60%, 3/5 or 6e-1, or else None."""
    if typed.isdecimal() and len(typed) <= _LONGEST_NUMBER:
        return Fraction(int(typed))
    typed = typed.strip().replace("−", "-").replace(",", ".")
    found = _NUMBER.fullmatch(typed) if len(typed) <= _LONGEST_NUMBER else None
    if not found:
        return None
    top, bottom, percent = found.groups()
    if not (bottom or percent):
        return Fraction(top)
    divisor = Fraction(100 if percent else bottom)
    return Fraction(top) / divisor if divisor else None


def number(value: object, name: str, low: float = -1e300, high: float = 1e300) -> Fraction:
    """Return a finite number from `low` to `high`, exactly as it was written: 0.6 is 3/5."""
    if isinstance(value, str) and not value.strip():
        raise InputError(f"{name} is empty. Enter a number.")
    if isinstance(value, bool):
        exact = None
    elif isinstance(value, numbers.Rational):
        # numpy integers overflow silently inside a Fraction.
        exact = Fraction(int(value.numerator), int(value.denominator))
    else:
        exact = parse_number(str(value))
    if exact is None:
        raise InputError(f"{name} must be a number, not {quoted(value)}.")
    # Comparing a fraction with a float is slow, so that is left for numbers near a bound.
    if exact.numerator.bit_length() < 900 and low < float(exact) < high:
        return exact
    if exact < low:
        raise InputError(f"{name} cannot be " + ("negative." if low == 0 else f"below {low:g}."))
    if exact > high:
        raise InputError(f"{name} is above the limit of {high:{',' if high < 1e15 else 'g'}}.")
    return exact


def whole(value: object, name: str, low: int = 0, high: int = limits.COUNT) -> int:
    """Return a whole number from `low` to `high`.

    The text 1,000 is read as a thousand. 1.000 could be one or a thousand, so it is refused.
    """
    if type(value) is int and low <= value <= high:
        return value
    if isinstance(value, str):
        typed = value.strip()
        if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", typed):
            raise InputError(f"{name} is {quoted(typed)}. Write a whole number with no point.")
        if _GROUPED.fullmatch(typed):
            value = re.sub(r"[^\d+-]", "", typed)
        elif typed.isdecimal() and len(typed) > _LONGEST_NUMBER:
            raise InputError(f"{name} is above the limit of {high:,}.")
    exact = number(value, name, low, high)
    if exact.denominator != 1 or "%" in str(value):
        raise InputError(f"{name} must be a whole number, not {quoted(value)}.")
    return int(exact)


def flag(value: object, name: str) -> bool:
    if isinstance(value, bool):
        return value
    spelled = str(value).strip().lower()
    if spelled not in {"true", "false", "1", "0"}:
        raise InputError(f"{name} must be true or false, not {quoted(value)}.")
    return spelled in {"true", "1"}


def option(value: object, name: str, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise InputError(f"{name} must be one of {', '.join(options)}; not {quoted(value)}.")
    return value


def text(value: object, name: str, limit: int = limits.CHARACTERS) -> str:
    if not isinstance(value, str):
        if is_missing(value):
            raise InputError(f'{name} is missing (NaN). For an empty text, give "".')
        raise InputError(f"{name} must be text, not {type(value).__name__}.")
    at_most(len(value), limit, name, "characters")
    return value


def unwrapped(values: Any) -> Any:
    """Return a DataFrame or a sparse matrix as an array, and one of shape (n, 1) as its column."""
    if len(getattr(values, "shape", ())) != 2:
        return values
    for method in "to_numpy", "toarray":
        if hasattr(values, method):
            values = getattr(values, method)()
    return values.reshape(-1) if values.shape[1] == 1 else values


def listed(values: object, name: str, limit: int = limits.ROWS, unit: str = "items") -> list[Any]:
    """Return a list, tuple, array, Series or DataFrame as a list of plain values, one a row."""
    if type(values) is list and len(values) <= limit:
        return values.copy()
    values = unwrapped(values)
    is_scalar = getattr(values, "shape", None) == ()
    if is_scalar or isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list, not {type(values).__name__}.")
    if isinstance(values, Collection):
        at_most(len(values), limit, name, unit)
    items = values.tolist() if hasattr(values, "tolist") else list(islice(values, limit + 1))
    at_most(len(items), limit, name, unit)
    return list(items)


def at_most(size: int, limit: int, name: str, unit: str, advice: str = "") -> None:
    if size > limit:
        raise InputError(f"{name} has {size:,} {unit}; the limit is {limit:,}. {advice}".rstrip())


def same_length(first: int, first_name: str, second: int, second_name: str) -> None:
    if first != second:
        raise InputError(
            f"There are {first:,} {first_name} but {second:,} {second_name}; they must pair up."
        )
    if not first:
        raise InputError(f"There are no {first_name} to score.")


def is_missing(value: object) -> bool:
    """Say whether a value is NaN or pandas' NA. None is not missing, because it can be a label."""
    return (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"


def switches(
    chosen: Mapping[str, object], known: Mapping[str, Collection[str] | None]
) -> dict[str, Any]:
    """Return the settings in `chosen` that are not None, each checked against its options.

    A setting whose options in `known` are None must be true or false.
    """
    checked: dict[str, Any] = {}
    for name, value in chosen.items():
        options = known[option(name, "A setting", known)]
        if value is not None:
            checked[name] = flag(value, name) if options is None else option(value, name, options)
    return checked


def _split_at_commas(typed: str) -> list[str]:
    """Split a list of proportions at its commas, but not at decimal commas.

    "0,1" is two values. "0,7" cannot be, since 7 is above 1, so it is 0.7. Likewise "0,7,0,8" is
    0.7 and 0.8.
    """
    decimals = re.findall(r"[01],\d+", typed)
    if ",".join(decimals) == typed and not set(typed.split(",")) <= {"0", "1"}:
        return decimals
    return typed.split(",")


def shares(values: object, name: str, limit: int) -> tuple[Fraction, ...]:
    """Return numbers from 0 to 1, which are given as a list or typed on one line."""
    if isinstance(values, str):
        # "0,5 0,5" has decimal commas; "0.5,0.5" and "1, 0" have separators.
        parts = [part.strip(",") for part in values.strip("()[] ").replace(";", " ").split()]
        values = _split_at_commas(parts[0]) if len(parts) == 1 else parts
    items = listed(values, f"The list of {name}s", limit)
    return tuple(number(item, f"A {name}", 0, 1) for item in items)
