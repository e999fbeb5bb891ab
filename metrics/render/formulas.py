"""Writing a step as a chain of equalities: formula = numbers = fraction ≈ decimal."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..core import values
from ..core.terms import Case, Derived, Given, Step, Term
from ..core.values import Undefined, Value
from .notation import TEXT, Notation

# Longer sums and products are written with Σ or Π; a table beside the step lists the terms.
MOST_TERMS = 8
# A fraction that is not made of counts is written as a decimal if its denominator is larger than
# this, because one such as 2879/4995 means nothing to a reader.
LARGEST_DENOMINATOR = 99
SUM, PRODUCT, FRACTION, POWER, ATOM = range(5)


class WrittenFormula(NamedTuple):
    text: str
    binds: int = ATOM


@lru_cache(maxsize=256, typed=True)
def _decimal(value: Value) -> tuple[str, bool]:
    """Return a value's text, and whether it is rounded. It is cached, as a chain repeats values."""
    text = values.short(value)
    return text, values.is_rounded(value, text)


def _shown_counts(term: Step | Given) -> tuple[int, int] | None:
    """Return the counts that stand for a share in a later formula: 40/45, and 23/23 for 1."""
    if isinstance(term, Step) and (counts := term.counts):
        return counts if isinstance(term.value, Fraction) or counts[0] == counts[1] > 1 else None
    return None


@dataclass
class _Writer:
    """A writer of formulas, in symbols or in numbers, that records whether it rounded a number."""

    notation: Notation
    symbols: bool = False
    decimals: bool = False
    rounded: bool = False

    def fraction(self, top: int, bottom: int, inline: bool) -> WrittenFormula:
        sides = (self.notation.number(values.short(side)) for side in (top, bottom))
        template = self.notation.fraction if self.notation.stacked and not inline else "{0}/{1}"
        return WrittenFormula(template.format(*sides), SUM if top < 0 else FRACTION)

    def value(self, value: Value, inline: bool = False) -> WrittenFormula:
        if (
            isinstance(value, Fraction)
            and not self.decimals
            and 1 < value.denominator <= LARGEST_DENOMINATOR
            and abs(value) < values.LARGEST_COUNT
        ):
            return self.fraction(value.numerator, value.denominator, inline)
        text, is_rounded = _decimal(value)
        self.rounded |= is_rounded
        return self.digits(text)

    def digits(self, text: str) -> WrittenFormula:
        scientific = text[-1].isdigit() and "e" in text
        binds = SUM if text[0] in "-−" else PRODUCT if scientific else ATOM
        return WrittenFormula(self.notation.number(text), binds)

    def write(self, term: Term, inline: bool = False) -> WrittenFormula:
        """Write a term. `inline` keeps fractions on one line, for exponents and other fractions."""
        if isinstance(term, Case):
            return self.write(term.chosen, inline)
        if isinstance(term, Derived):
            return self.operation(term, inline)
        assert isinstance(term, Given | Step)
        if self.symbols and term.symbol:
            written = WrittenFormula(self.notation.symbol(term.symbol))
        elif isinstance(term, Given) and term.written:
            written = self.digits(re.sub("^-", "−", term.written))
        elif self.decimals:
            written = self.value(term.value, inline)
        elif counts := _shown_counts(term):
            written = self.fraction(*counts, inline)
        else:
            written = self.value(term.value, inline)
        text = written.text
        if isinstance(term, Given) and term.role:
            text = self.notation.coloured(text, term.role)
        if not self.symbols:
            text = self.notation.marked(text, term)
        return WrittenFormula(text, written.binds)

    def inside(self, term: Term, needs: int, inline: bool = False) -> str:
        written = self.write(term, inline)
        return written.text if written.binds >= needs else self.bracket(written.text)

    def summand(self, term: Term, inline: bool) -> str:
        if isinstance(term, Derived) and term.operation == "negate":
            return f"{self.notation.minus} {self.inside(term.operands[0], PRODUCT, inline)}"
        return f"+ {self.inside(term, PRODUCT, inline)}"

    def bracket(self, text: str) -> str:
        return self.notation.brackets.format(text)

    def raised(self, base: str, exponent: Term) -> str:
        needs = SUM if self.notation.stacked else ATOM
        return self.notation.power.format(base, self.inside(exponent, needs, inline=True))

    def operation(self, term: Derived, inline: bool) -> WrittenFormula:
        n, parts = self.notation, term.operands
        match term.operation:
            case "sum" if term.each and (self.symbols or len(parts) > MOST_TERMS):
                if not self.symbols:
                    return self.value(term.value, inline)
                return WrittenFormula(f"{n.sum} {n.symbol(term.each)}", PRODUCT)
            case "add" | "sum" if len(parts) < 2:
                return self.write(parts[0], inline) if parts else self.value(0)
            case "add" | "sum":
                rest = [self.summand(part, inline) for part in parts[1:]]
                return WrittenFormula(" ".join([self.write(parts[0], inline).text, *rest]), SUM)
            case "subtract":
                left, right = self.write(parts[0], inline), self.inside(parts[1], PRODUCT, inline)
                return WrittenFormula(f"{left.text} {n.minus} {right}", SUM)
            case "negate":
                return WrittenFormula(n.minus + self.inside(parts[0], POWER, inline), SUM)
            case "multiply":
                factors = [self.inside(part, PRODUCT, inline) for part in parts]
                return WrittenFormula(f" {n.times} ".join(factors), PRODUCT)
            case "divide" if n.stacked and not inline:
                sides = (self.write(part, inline=True) for part in parts)
                top, bottom = (
                    x.text if x.binds >= POWER else n.grouped.format(x.text) for x in sides
                )
                return WrittenFormula(n.fraction.format(top, bottom), FRACTION)
            case "divide":
                top, bottom = self.inside(parts[0], POWER, True), self.inside(parts[1], POWER, True)
                tight = n.stacked or (top + bottom).replace(",", "").isdecimal()
                return WrittenFormula(f"{top}/{bottom}" if tight else f"{top} / {bottom}", FRACTION)
            case "power":
                return WrittenFormula(
                    self.raised(self.inside(parts[0], ATOM, inline), parts[1]), POWER
                )
            case "sqrt":
                return WrittenFormula(n.root.format(self.write(parts[0], inline).text))
            case "choose":
                return WrittenFormula(n.choose.format(*(self.write(part).text for part in parts)))
            case "geometric_mean":
                return self.geometric_mean(term, inline)
            case name:
                arguments = ", ".join(self.write(part, inline=True).text for part in parts)
                return WrittenFormula(n.function.format(name, arguments))

    def geometric_mean(self, term: Derived, inline: bool) -> WrittenFormula:
        n, half = self.notation, len(term.operands) // 2
        factors, weights = term.operands[:half], term.operands[half:]
        if half == 1 and weights[0].value == 1:
            return self.write(factors[0], inline)
        if len({weight.value for weight in weights}) > 1:
            pairs = zip(factors, weights, strict=True)
            powers = [self.raised(self.inside(x, ATOM, inline), w) for x, w in pairs]
            return WrittenFormula(f" {n.times} ".join(powers), PRODUCT)
        if term.each and self.symbols:
            product = f"{n.product} {n.symbol(term.each)}"
        elif term.each and half > MOST_TERMS:
            return self.value(term.value, inline)
        else:
            product = f" {n.times} ".join(self.inside(x, PRODUCT, inline) for x in factors)
        return WrittenFormula(self.raised(self.bracket(product), weights[0]), POWER)


def _last_operation(formula: Term) -> Term:
    """Return the formula with all but its outermost operation done: 40/(40 + 5) becomes 40/45."""
    if isinstance(formula, Case):
        return _last_operation(formula.chosen)
    if isinstance(formula, Derived) and formula.operation in {"divide", "multiply", "subtract"}:
        done = [Given(None, x.value) if isinstance(x, Derived) else x for x in formula.operands]
        # A fraction of fractions would not make the next link any easier to see.
        if formula.operation != "divide" or not any(values.fraction(x.value) for x in done):
            return Derived(formula.operation, tuple(done))
    return formula


class _Form(NamedTuple):
    """One form in which to write a step. With no formula, it is the decimal that ends the chain."""

    formula: Term | None
    symbols: bool = False


def _forms(step: Step) -> list[_Form]:
    """Return the forms in which a step can be written, from the longest to the shortest."""
    forms = [_Form(step.formula, symbols=True), _Form(step.formula)]
    forms.append(_Form(_last_operation(step.formula)))
    if not step.counts:
        forms.append(_Form(Given(None, step.value)))
    return [*forms, _Form(None)]


def _written(step: Step, form: _Form, notation: Notation) -> tuple[str, bool]:
    """Return the text of a step in one form, and whether that text holds a rounded number."""
    if form.formula is None:
        text, is_rounded = _decimal(step.value)
        return notation.marked(notation.number(text), step), is_rounded
    writer = _Writer(notation, form.symbols, step.in_decimals)
    return writer.write(form.formula).text, writer.rounded


def chain(step: Step, notation: Notation) -> list[str]:
    """Return the step's symbol, followed by each "= …" or "≈ …" that differs from those before."""
    return chain_with_text(step, notation)[0]


def chain_with_text(step: Step, notation: Notation) -> tuple[list[str], str]:
    """Return a step's chain in this notation, and the same equation as plain text.

    The plain text is what decides whether a link repeats an earlier one.
    """
    links, plain = [notation.symbol(step.symbol)], [TEXT.symbol(step.symbol)]
    seen, approximate = set(plain), False
    for form in dict.fromkeys(_forms(step)):
        text, rounded = _written(step, form, TEXT)
        if text in seen or (text != "undefined" and "undefined" in text):
            continue
        seen.add(text)
        approximate |= rounded
        written = text if notation is TEXT else _written(step, form, notation)[0]
        links.append(f"{notation.about if approximate else '='} {written}")
        plain.append(f"{TEXT.about if approximate else '='} {text}")
    return links, " ".join(plain)


def remark(step: Step) -> str:
    """Return the reason why a step is undefined or why its case applies, or "" if it has none."""
    if isinstance(step.value, Undefined):
        return step.value.reason
    return step.formula.reason if isinstance(step.formula, Case) else ""


def equation(step: Step, notation: Notation = TEXT) -> str:
    return " ".join(chain(step, notation))
