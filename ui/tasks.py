"""The conditions, such as "recall >= 0.9", that decide whether a lesson's task is done."""

import operator
import re
from collections.abc import Mapping
from typing import NamedTuple

from metrics import checks
from metrics.core.terms import Step

_COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Condition(NamedTuple):
    """A comparison. Each side is a result's key, a query parameter's name, a number or a word."""

    left: str
    comparison: str
    right: str

    def holds(self, results: Mapping[str, Step], inputs: Mapping[str, str]) -> bool:
        if self.comparison == "contains":
            return " ".join(self.right.split()) in " ".join(inputs.get(self.left, "").split())

        def value(side: str) -> float | str | None:
            if side in results:
                return round(float(results[side]), 12) if results[side].defined else None
            text = inputs.get(side, side).strip()
            number = checks.parse_number(text)
            return text if number is None else round(float(number), 12)

        left, right = value(self.left), value(self.right)
        if isinstance(left, float) and isinstance(right, float):
            return bool(_COMPARISONS[self.comparison](left, right))
        if left is None or right is None or self.comparison not in ("=", "!="):
            return False
        return bool(_COMPARISONS[self.comparison](left, right))


def read_conditions(written: object) -> tuple[Condition, ...]:
    conditions = []
    for line in written if isinstance(written, list) else [written]:
        if not (parts := re.fullmatch(r"(\S+) (!=|[<>]=?|=|contains) (.+)", str(line))):
            raise ValueError('done must be a list such as ["recall >= 0.9"]')
        conditions.append(Condition(*parts.groups()))
    return tuple(conditions)
