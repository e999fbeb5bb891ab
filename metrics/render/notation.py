"""How the parts of a formula are spelled in plain text, LaTeX and HTML."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import escape

from ..core.terms import Symbol, Term


@dataclass(frozen=True)
class Notation:
    """The templates and signs with which one format writes formulas.

    A `stacked` notation stacks its fractions and raises its exponents, and so needs fewer brackets.
    """

    symbol: Callable[[Symbol], str]
    number: Callable[[str], str]
    stacked: bool
    fraction: str
    brackets: str
    power: str
    root: str
    function: str
    choose: str
    # Wraps a numerator or denominator that would need brackets if it were not stacked.
    grouped: str = "{0}"
    coloured: Callable[[str, str], str] = lambda written, role: written
    # Marks the number of a term that the last edit changed.
    marked: Callable[[str, Term], str] = lambda written, term: written
    minus: str = "−"
    times: str = "×"
    sum: str = "Σ"
    product: str = "Π"
    about: str = "≈"


def plain_symbol(symbol: Symbol) -> str:
    base, sub = symbol
    return base + sub if not sub or (sub.isdecimal() and len(base) < 3) else f"{base}[{sub}]"


TEXT = Notation(
    symbol=plain_symbol,
    number=str,
    stacked=False,
    fraction="{0} / {1}",
    brackets="({0})",
    power="{0}^{1}",
    root="√({0})",
    function="{0}({1})",
    choose="C({0}, {1})",
)


@lru_cache(maxsize=256)
def _html_symbol(symbol: Symbol) -> str:
    base, sub = (str(escape(part)) for part in symbol)
    name = f"<var>{base}</var>" if len(base.rstrip("′")) == 1 else base
    return f"{name}<sub><bdi>{sub}</bdi></sub>" if sub else name


def _html_number(written: str) -> str:
    mantissa, _, exponent = written.partition("e")
    if not exponent.lstrip("-").isdecimal():
        return written
    return f"{mantissa}×10<sup>{exponent.replace('-', '−')}</sup>"


def _bare(signs: str) -> str:
    """Return signs that the style sheet hides, and that keep a formula true where it is lost."""
    return f'<span class="bare">{signs}</span>'


_GROUPED = f"{_bare('(')}{{0}}{_bare(')')}"
# The style sheet draws tall brackets in place of these around a fraction.
_BRACKETS = (
    '<span class="brackets"><span class="edge">(</span>{0}<span class="edge">)</span></span>'
)

# Plain elements rather than MathML: st.html strips that, and these wrap on a phone.
HTML = Notation(
    symbol=_html_symbol,
    number=_html_number,
    coloured=lambda written, role: f'<span class="count {role}">{written}</span>',
    stacked=True,
    fraction=f'<span class="frac"><span>{{0}}</span>{_bare("/")}<span>{{1}}</span></span>',
    grouped=_GROUPED,
    brackets=_BRACKETS,
    power="{0}<sup>{1}</sup>",
    root=f'<span class="radical"><span>√</span><span>{_GROUPED}</span></span>',
    function="{0}" + _BRACKETS.format("{1}"),
    choose=_bare("C")
    + _BRACKETS.format(
        f'<span class="frac choose"><span>{{0}}</span>{_bare(", ")}<span>{{1}}</span></span>'
    ),
)

_BASE_FONT = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßœÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝŒ"
_LATEX_TEXT = {
    **{char: "\\" + char for char in "#$%&_{}"},
    **{char: "{" + char + "}" for char in "[]"},
    **{char: rf"\ensuremath{{{char}}}" for char in "<>|"},
    "\\": r"\ensuremath{\backslash}",
    "^": r"\^{}",
    "~": r"\~{}",
    "“": "``",
    "”": "''",
    "’": "'",
    "…": r"\ldots{}",
    "–": "--",
    **{
        char: rf"\ensuremath{{{command}}}"
        for char, command in {
            "−": "-",
            "′": "'",
            "×": r"\times",
            "÷": r"\div",
            "≈": r"\approx",
            "≥": r"\geq",
            "≤": r"\leq",
            "∞": r"\infty",
            "β": r"\beta",
            "Δ": r"\Delta",
            "Σ": r"\Sigma",
            "·": r"\cdot",
            "→": r"\rightarrow",
        }.items()
    },
}


def latex_text(text: str) -> str:
    """Escape any text for LaTeX. `\\unichar` is defined in the document's preamble."""

    def inert(char: str) -> str:
        if char in _LATEX_TEXT:
            return _LATEX_TEXT[char]
        if not char.isprintable():
            return " "
        if char.isascii() or char in _BASE_FONT:
            return char
        return rf"\unichar{{{ord(char):04X}}}{{{char}}}"

    return "".join(map(inert, text))


def _latex_symbol(symbol: Symbol) -> str:
    base, primes = symbol.base.rstrip("′"), "'" * symbol.base.count("′")
    if base == "β":
        name = r"\beta "
    else:
        name = base if re.fullmatch("[A-Za-z]", base) else rf"\text{{{latex_text(base)}}}"
    sub = r"\beta" if symbol.sub == "β" else rf"\text{{{latex_text(symbol.sub)}}}"
    return name + primes + (f"_{{{sub}}}" if symbol.sub else "")


def _latex_number(written: str) -> str:
    if written == "undefined":
        return r"\text{undefined}"
    written = written.replace(",", "{,}").replace("−", "-").replace("∞", r"\infty")
    return re.sub(r"e(-?\d+)$", r" \\times 10^{\1}", written)


LATEX = Notation(
    symbol=_latex_symbol,
    number=_latex_number,
    stacked=True,
    fraction=r"\dfrac{{{0}}}{{{1}}}",
    brackets=r"\left({0}\right)",
    power="{{{0}}}^{{{1}}}",
    root=r"\sqrt{{{0}}}",
    function=r"\{0}\left({1}\right)",
    choose=r"\dbinom{{{0}}}{{{1}}}",
    minus="-",
    times=r"\times",
    sum=r"\sum",
    product=r"\prod",
    about=r"\approx",
)
