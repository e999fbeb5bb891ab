"""The number that someone reports, and the precision with which they gave it."""

import math
import re
from dataclasses import dataclass, replace
from decimal import Decimal

from .. import checks
from ..checks import InputError, quoted
from ..core.values import Undefined, Value

# sacreBLEU prints the score on 0–100, and then its parts with slashes between them.
_SCORE_LINE = re.compile(r"= *([\d.]+) +[\d.]+/")
# Libraries that compute in float32 print many more digits than they have.
_FLOAT32 = 2e-7
_SPECIAL = dict.fromkeys(["inf", "∞", "infinity"], math.inf)
_SPECIAL |= dict.fromkeys(["nan", "undefined"], math.nan)


@dataclass(frozen=True)
class Reported:
    """A number as someone typed it, with the values that it may stand for.

    Each of `meanings` is a (value, tolerance) pair. "3,398" has two, because its comma may mark
    decimals or thousands. `scaled` means that the scale is known, as it is with a % sign.
    """

    typed: str
    meanings: list[tuple[float, float]]
    digits: int
    scaled: bool = False

    @property
    def value(self) -> float:
        """The value of the likelier meaning."""
        return self.meanings[0][0]

    @property
    def coarse(self) -> bool:
        return self.digits <= 2 or self.value in (0, 1)

    def fits(self, value: Value, scale: int = 1, slack: float = 0) -> bool:
        if isinstance(value, Undefined):
            return math.isnan(self.value)
        x = float(value) * scale
        return any(
            x == at or abs(x - at) <= max(tolerance, slack * scale)
            for at, tolerance in self.meanings
        )

    def is_cut_from(self, value: Value) -> bool:
        """Say whether this number is `value` with its digits truncated instead of rounded."""
        at, tolerance = self.meanings[0]
        return (
            not isinstance(value, Undefined) and not self.coarse and 0 < value - at < 2 * tolerance
        )


def _decimal(written: str, divisor: int) -> tuple[float, float]:
    number = Decimal(written)
    tolerance = 0.5 * 10.0 ** min(int(number.as_tuple().exponent), 300)
    # A bare 0 or 1 does not mean "anything that rounds to it".
    if number in (0, 1) and divisor == 1:
        tolerance = min(tolerance, 0.005)
    return float(number) / divisor, max(
        tolerance * (1 + 1e-9), _FLOAT32 * abs(float(number))
    ) / divisor


def read_number(typed: object) -> Reported:
    text = str(typed).strip()[:1_000]
    if line := _SCORE_LINE.search(text):
        return replace(read_number(f"{line[1]}%"), typed=line[1])
    if text.lower() in _SPECIAL:
        return Reported(text, [(_SPECIAL[text.lower()], 0)], 0)

    written = re.sub(r"^[^=]*[=≈:]|\s", "", text).replace("−", "-")
    spellings = [written.replace(",", ".")]
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", written):
        spellings.append(written.replace(",", ""))
    spellings = [
        s for s in spellings if (x := checks.parse_number(s)) is not None and abs(x) < 1e300
    ]
    if not spellings:
        raise InputError(
            f"{quoted(text)} is not a number. Type it as you got it: 0.408, 48,89, 84.2%, 16/19, "
            "5.7e-78 or a library’s printout. From a table of scores, copy the one that you mean."
        )
    if "/" in written:
        exact = float(checks.number(written, "The number"))
        return Reported(text, [(exact, 1e-12 * abs(exact))], 12)
    percent = written.endswith("%")
    digits = len(Decimal(spellings[0].rstrip("%")).as_tuple().digits)
    meanings = [_decimal(s.rstrip("%"), 100 if percent else 1) for s in spellings]
    return Reported(text, meanings, digits, percent)
