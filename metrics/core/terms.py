"""Terms: numbers that remember how they were worked out.

>>> tp, fp = given("TP", 40), given("FP", 5)
>>> step("Precision", tp / (tp + fp)).value
Fraction(8, 9)
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from .arithmetic import DIVISION_BY_ZERO, compute
from .values import LARGEST_COUNT, Number, Undefined, Value, as_typed, fraction, is_rounded, short


class Symbol(NamedTuple):
    """A base and a subscript. Both are plain text: class names come from users."""

    base: str
    sub: str = ""


class Term:
    """A number with the formula that gave it. It rounds, formats and compares like a number.

    Arithmetic on a term gives another term. An undefined term equals nothing, and cannot be rounded
    or put in order. Never change a term: they are not frozen only because that makes them slow.
    """

    __slots__ = ()
    value: Value

    @property
    def defined(self) -> bool:
        return not isinstance(self.value, Undefined)

    @property
    def number(self) -> Number:
        if isinstance(self.value, Undefined):
            raise ValueError(f"undefined: {self.value.reason}")
        return self.value

    @property
    def float_or_none(self) -> float | None:
        return float(self) if self.defined else None

    def __float__(self) -> float:
        return float(self.number)

    def __int__(self) -> int:
        return int(self.number)

    def __round__(self, digits: int | None = None) -> float:
        return round(float(self), digits)

    def __abs__(self) -> Term:
        return -self if self < 0 else self

    def __repr__(self) -> str:
        if isinstance(self.value, Undefined):
            return f"undefined, because {self.value.reason}"
        exact, written = fraction(self.value), as_typed(float(self))
        return (
            f"{exact} {'≈' if is_rounded(self.value, written) else '='} {written}"
            if exact
            else written
        )

    def __format__(self, spec: str) -> str:
        if not spec:
            return str(self)
        if isinstance(self.value, Undefined):
            return "undefined"
        return format(self.value if isinstance(self.value, int) else float(self), spec)

    def _compare(self, holds: Callable[[Any, Any], Any], other: object) -> Any:
        """Compare exactly with an exact number, and otherwise as a float, so that 17/20 is 0.85."""
        theirs = other.number if isinstance(other, Term) else other
        if isinstance(self.number, float) and isinstance(theirs, Fraction):
            theirs = float(theirs)
        return holds(self.number if isinstance(theirs, int | Fraction) else float(self), theirs)

    def __eq__(self, other: object) -> Any:
        if not self.defined or (isinstance(other, Term) and not other.defined):
            return False
        return self._compare(operator.eq, other)

    # Sets and dictionaries still tell apart two terms that happen to have the same value.
    __hash__ = object.__hash__

    def __lt__(self, other: object) -> Any:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> Any:
        return self._compare(operator.le, other)

    def __gt__(self, other: object) -> Any:
        return self._compare(operator.gt, other)

    def __ge__(self, other: object) -> Any:
        return self._compare(operator.ge, other)

    def __add__(self, other: Operand) -> Term:
        return _chain("add", self, other)

    def __radd__(self, other: Operand) -> Term:
        return Derived("add", (as_term(other), self))

    def __sub__(self, other: Operand) -> Term:
        return Derived("subtract", (self, as_term(other)))

    def __rsub__(self, other: Operand) -> Term:
        return Derived("subtract", (as_term(other), self))

    def __mul__(self, other: Operand) -> Term:
        return _chain("multiply", self, other)

    def __rmul__(self, other: Operand) -> Term:
        return Derived("multiply", (as_term(other), self))

    def __truediv__(self, other: Operand) -> Term:
        return Derived("divide", (self, as_term(other)))

    def __rtruediv__(self, other: Operand) -> Term:
        return Derived("divide", (as_term(other), self))

    def __pow__(self, other: Operand) -> Term:
        return Derived("power", (self, as_term(other)))

    def __neg__(self) -> Term:
        return apply("negate", self)


Operand = Term | Number
_value_of = operator.attrgetter("value")


@dataclass(eq=False, repr=False, slots=True)
class Given(Term):
    """A number that was counted or entered, or a constant if it has no symbol.

    `role` selects its colour.
    """

    symbol: Symbol | None
    value: Value
    role: str = ""
    written: str = ""


@dataclass(eq=False, init=False, repr=False, slots=True)
class Derived(Term):
    """An operation on terms. `each` names the operands of a long sum or product."""

    operation: str
    operands: tuple[Term, ...]
    each: Symbol | None = None
    value: Value = field(init=False)

    def __init__(
        self, operation: str, operands: tuple[Term, ...], each: Symbol | None = None
    ) -> None:
        self.operation, self.operands, self.each = operation, operands, each
        self.value = compute(operation, list(map(_value_of, operands)))


@dataclass(eq=False, repr=False, slots=True)
class Case(Term):
    """The branch of a definition that applied, and why. It may overrule an earlier step."""

    chosen: Term
    reason: str
    replaces: Step | None = None
    value: Value = field(init=False)

    def __post_init__(self) -> None:
        self.value = self.chosen.value


@dataclass(eq=False, repr=False, slots=True)
class Step(Term):
    """A named formula. Later formulas show its symbol instead of repeating the formula."""

    title: str
    symbol: Symbol
    formula: Term
    if_undefined: str = ""
    # Whether its numbers are written as decimals, to match a table of them, and never as fractions.
    in_decimals: bool = False
    value: Value = field(init=False)

    def __post_init__(self) -> None:
        value = self.formula.value
        if value is DIVISION_BY_ZERO and self.if_undefined:
            value = Undefined(self.if_undefined)
        self.value = value

    def __repr__(self) -> str:
        return f"<{self.title}: {Term.__repr__(self)}>"

    @property
    def counts(self) -> tuple[int, int] | None:
        """The unreduced numerator and denominator, such as 40 and 45 for a value of 8/9.

        This is None unless the formula divides one count by another.
        """
        formula = self.formula
        while isinstance(formula, Case | Step):
            formula = formula.chosen if isinstance(formula, Case) else formula.formula
        if not (isinstance(formula, Derived) and formula.operation == "divide"):
            return None
        top, bottom = (operand.value for operand in formula.operands)
        if not (isinstance(top, int) and isinstance(bottom, int)):
            return None
        return (top, bottom) if 0 <= top < LARGEST_COUNT and 0 < bottom < LARGEST_COUNT else None

    @property
    def in_full(self) -> str:
        """The value as text, such as "40/45 ≈ 0.8889", or the decimal alone if it has no counts."""
        written = short(self.value)
        if not self.counts:
            return written
        sign = "≈" if is_rounded(self.value, written) else "="
        return f"{'/'.join(map(short, self.counts))} {sign} {written}"

    @property
    def replaces(self) -> Step | None:
        return self.formula.replaces if isinstance(self.formula, Case) else None


@lru_cache(maxsize=1024)
def _symbol(name: str | Symbol) -> Symbol:
    return Symbol(name) if isinstance(name, str) else name


def as_term(operand: Operand) -> Term:
    return operand if isinstance(operand, Term) else Given(None, operand)


def _chain(operation: str, left: Term, right: Operand) -> Term:
    """Apply an operation, and flatten repeats of it so that a + b + c is one node, as on paper."""
    if isinstance(left, Derived) and left.operation == operation:
        return Derived(operation, (*left.operands, as_term(right)))
    return Derived(operation, (left, as_term(right)))


def apply(operation: str, *operands: Operand) -> Term:
    return Derived(operation, tuple(map(as_term, operands)))


def given(name: str | Symbol, value: Value, role: str = "") -> Given:
    return Given(_symbol(name), value, role)


def typed(name: str | Symbol | None, value: Number) -> Given:
    """Return a term for a number that a user entered, shown as they wrote it: 0.6, not 3/5."""
    written = as_typed(value)
    symbol = None if name is None else _symbol(name)
    return Given(symbol, value, written="" if "/" in written or len(written) > 10 else written)


def step(title: str, formula: Operand, symbol: str | Symbol = "", *, undefined: str = "") -> Step:
    """Name a formula. `undefined` says what a division by 0 means here."""
    return Step(title, _symbol(symbol or title), as_term(formula), undefined)


def in_decimals(named: Step) -> Step:
    """Return the same step, to be written with decimals in place of fractions."""
    return replace(named, in_decimals=True)


def because(chosen: Operand, reason: str) -> Term:
    """Return a term with the chosen value, and the reason why that case of a definition applies."""
    return Case(as_term(chosen), reason)


def instead(raw: Step, chosen: Operand, reason: str) -> Step:
    """Overrule a step. Renderers show the raw step too, so that no convention is silent."""
    symbol = Symbol(raw.symbol.base + "′", raw.symbol.sub)
    return Step(raw.title, symbol, Case(as_term(chosen), reason, raw))


def count_undefined_as(raw: Step, value: int | None, who: str) -> Step:
    if raw.defined or value is None:
        return raw
    return instead(raw, value, f"{who} counts an undefined value as {value}")


def exp(x: Operand) -> Term:
    return apply("exp", x)


def ln(x: Operand) -> Term:
    return apply("ln", x)


def sqrt(x: Operand) -> Term:
    return apply("sqrt", x)


def total(terms: Sequence[Operand], each: str | Symbol) -> Term:
    """Return the sum of the terms as a single node, which is written "Σ each"."""
    return Derived("sum", tuple(map(as_term, terms)), _symbol(each))


def mean(terms: Sequence[Term]) -> Term:
    """Return the arithmetic mean, written out in full as (a + b + c) / 3."""
    return sum(terms[1:], terms[0]) / len(terms)


def geometric_mean(
    terms: Sequence[Term], weights: Sequence[Term] = (), each: Symbol | None = None
) -> Term:
    weights = weights or [Given(None, Fraction(1, len(terms)))] * len(terms)
    return Derived("geometric_mean", (*terms, *weights), each)


def walk(term: Term) -> Iterator[Term]:
    """Yield every term that this one depends on, and then the term itself."""
    if isinstance(term, Step):
        yield from walk(term.formula)
    elif isinstance(term, Case):
        if term.replaces:
            yield from walk(term.replaces)
        yield from walk(term.chosen)
    elif isinstance(term, Derived):
        for operand in term.operands:
            yield from walk(operand)
    yield term


def roles(term: Term) -> set[str]:
    """Return the kinds of count (tp, fp, …) that a term uses."""
    return {part.role for part in walk(term) if isinstance(part, Given) and part.role}
