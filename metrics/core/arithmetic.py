"""Arithmetic on plain numbers. A result is an exact fraction where possible, or else a float."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from .values import Number, Undefined, Value

DIVISION_BY_ZERO = Undefined("it divides by 0")
# Past this many bits a fraction is unreadable and slow, so the float takes over.
_EXACT_BITS, _MOST_BITS_ADDED = 4_000, 40_000


_WHOLE, _EXACT = frozenset([int]), frozenset([int, Fraction])


def _bits(x: int | Fraction) -> int:
    top, bottom = x.as_integer_ratio()
    return top.bit_length() + bottom.bit_length()


def _ratios(numbers: Sequence[Number]) -> Iterator[tuple[int, ...]]:
    """Return the numerators of exact numbers, and then their denominators.

    Working on these and reducing once is much faster than reducing a fraction after each step.
    """
    return zip(*[x.as_integer_ratio() for x in numbers], strict=True)


def _add(*terms: Number) -> Number:
    kinds = set(map(type, terms))
    if kinds <= _WHOLE:
        return sum(terms)
    if kinds <= _EXACT:
        tops, bottoms = _ratios(terms)
        if sum(map(int.bit_length, tops + bottoms)) <= _MOST_BITS_ADDED:
            common = math.lcm(*bottoms)
            scales = map(common.__floordiv__, bottoms)
            return Fraction(sum(map(operator.mul, tops, scales)), common)
    return math.fsum(terms)


def _divide(top: Number, bottom: Number) -> Value:
    if not bottom:
        return DIVISION_BY_ZERO
    if isinstance(top, float) or isinstance(bottom, float):
        return top / bottom
    (a, b), (c, d) = top.as_integer_ratio(), bottom.as_integer_ratio()
    return Fraction(a * d, b * c)


def _multiply(*factors: Number) -> Number:
    kinds = set(map(type, factors))
    if Fraction in kinds and kinds <= _EXACT:
        return Fraction(*map(math.prod, _ratios(factors)))
    return math.prod(factors) if all(factors) else 0


def _exact_root(x: int | Fraction, degree: int) -> Fraction | None:
    if _bits(x) > 900:
        return None
    roots = []
    for n in x.numerator, x.denominator:
        roots.append(math.isqrt(n) if degree == 2 else round(n ** (1 / degree)))
        if roots[-1] ** degree != n:
            return None
    return Fraction(*roots)


def _power(base: Number, exponent: Number) -> Number:
    if base == 0 and exponent < 0:
        return math.inf
    if not isinstance(base, float) and not isinstance(exponent, float):
        if base in (0, 1) and exponent:
            return base
        small = _bits(base) * max(abs(exponent.numerator), exponent.denominator) < _EXACT_BITS
        if small and (root := _exact_root(base, exponent.denominator)) is not None:
            return root**exponent.numerator
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return math.inf


def _ln(x: Number) -> Number:
    if x == 0:
        return -math.inf
    if isinstance(x, float):
        return math.log(x)
    # A fraction can be too small for a float while its logarithm is not.
    return 0 if x == 1 else math.log(x.numerator) - math.log(x.denominator)


def _exp(x: Number) -> Number:
    if x == 0:
        return 1
    return math.exp(x) if x < 709 else math.inf


def _all_equal(numbers: tuple[Number, ...]) -> bool:
    """Return whether the numbers are all equal. This uses no set, as fractions are slow to hash."""
    return numbers[1:] == numbers[:-1]


def _geometric_mean(*values_then_weights: Number) -> Number:
    half = len(values_then_weights) // 2
    values, weights = values_then_weights[:half], values_then_weights[half:]
    if not all(values):
        return 0
    if _all_equal(values):
        return _power(values[0], sum(weights))
    exact = [x for x in values if not isinstance(x, float)]
    if len(exact) == half and _all_equal(weights) and sum(map(_bits, exact)) < 900:
        return _power(_multiply(*exact), weights[0])
    # Add logarithms, because a product of 2,000 probabilities underflows to 0.
    return _exp(math.fsum(w * _ln(x) for x, w in zip(values, weights, strict=True)))


OPERATIONS: dict[str, Callable[..., Value]] = {
    "add": _add,
    "sum": _add,
    "subtract": lambda a, b: a - b,
    "multiply": _multiply,
    "divide": _divide,
    "negate": lambda x: -x,
    "power": _power,
    "sqrt": lambda x: _power(x, Fraction(1, 2)),
    "exp": _exp,
    "ln": _ln,
    "min": lambda *xs: min(xs),
    "max": lambda *xs: max(xs),
    "choose": lambda n, k: math.comb(int(n), int(k)),
    "geometric_mean": _geometric_mean,
}


def compute(operation: str, operands: list[Value]) -> Value:
    """Apply an operation. If an operand is undefined, so is the result, for the same reason."""
    for operand in operands:
        if isinstance(operand, Undefined):
            return operand
    result = OPERATIONS[operation](*operands)
    if isinstance(result, float):
        return Undefined("it combines infinite values") if math.isnan(result) else result
    if isinstance(result, Undefined):
        return result
    top, bottom = result.as_integer_ratio()
    if top.bit_length() > 1000 and not -1e308 < result < 1e308:
        return Undefined("it is too large to work with")
    return top if bottom == 1 else result
