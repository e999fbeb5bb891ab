"""The values that a term can have, and functions that format numbers and lists for people."""

import math
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Undefined:
    reason: str


# int and Fraction are exact; float is approximate or infinite.
Number = int | Fraction | float
Value = Number | Undefined

LARGEST_DENOMINATOR = 99_999
# Above this, a numerator or a denominator is too long to write out, and a decimal is clearer.
LARGEST_COUNT = 10**15


def decimal(value: Value, places: int = 4) -> str:
    """Format a value to `places` decimals, or to more if it would otherwise round to 0 or 1."""
    if isinstance(value, Undefined):
        return "undefined"
    x = float(value)
    if math.isinf(x):
        return "∞" if x > 0 else "−∞"
    if x and not 1e-4 <= abs(x) < 1e15:
        mantissa, exponent = f"{x:.3e}".split("e")
        written = f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"
    elif x and abs(x) < 0.01:
        written = f"{x:.4g}"
    else:
        while places < 15 and round(abs(x), places) == 1 and abs(abs(x) - 1) > 1e-14:
            places += 1
        written = f"{x + 0.0:,.{places}f}"
    return written.replace("-", "−", 1) if x < 0 else written


def is_rounded(value: Value, written: str) -> bool:
    """Return whether `written` only approximates the value, and so needs a ≈ in front of it."""
    if isinstance(value, Undefined) or (isinstance(value, float) and math.isinf(value)):
        return False
    if isinstance(value, float) and value not in (0, 1):
        return True
    return Fraction(written.replace(",", "").replace("−", "-")) != value


def short(value: Value) -> str:
    """Format a value as a decimal, without trailing zeros if it is exact: 45, 0.85, 0.8889."""
    if isinstance(value, int) and abs(value) < 10**30:
        return f"{value:,}".replace("-", "−")
    written = decimal(value)
    if "." in written and "e" not in written and not is_rounded(value, written):
        return written.rstrip("0").rstrip(".")
    return written


def figure(number: Number) -> str:
    """Return a number for a table, without the zeros that would end its decimals."""
    written = decimal(float(number))
    return written.rstrip("0").rstrip(".") if "." in written and "e" not in written else written


def fraction(value: Value) -> str | None:
    """Format a value as a fraction, such as 16/19.

    Return None for a whole number, an approximate value, or a fraction that is too long to read.
    """
    if isinstance(value, Fraction) and 1 < value.denominator <= LARGEST_DENOMINATOR:
        return str(value).replace("-", "−")
    return None


def percent(value: Value) -> str:
    """Format a value as a percentage, such as 88.9%, and never round it to 0% or 100%."""
    if isinstance(value, Undefined):
        return "undefined"
    written = f"{float(value) * 100:.1f}".removesuffix(".0")
    if written in {"0", "100"} and value not in (0, 1):
        return "under 0.1%" if written == "0" else "almost 100%"
    return f"{written}%"


def out_of_100(value: Value) -> str:
    """Return a share as "30.41 out of 100", or nothing if it is undefined."""
    return "" if isinstance(value, Undefined) else f"{decimal(100 * value, 2)} out of 100"


def as_typed(value: Number) -> str:
    """Format a number as a user would type it: 0.6 if a decimal is exact, and otherwise 1/3."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    written = repr(float(value)).removesuffix(".0")
    return written if Fraction(written) == value else str(value)


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def rows_named(numbers: list[int], most: int = 6) -> str:
    """Return a phrase that names the rows, such as "row 2" or "rows 2 and 5"."""
    noun = "row" if len(numbers) == 1 else "rows"
    return f"{noun} {joined([f'{number:,}' for number in numbers], most=most)}"


def joined(words: list[str], last: str = "and", most: int = 6) -> str:
    """Join words as "a, b and c". A list of more than `most` words ends in a count of the rest."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
