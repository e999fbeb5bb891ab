"""Four counts beside their names, in any order: TP FP FN TN above a row, or tp=40, fp=5, …"""

import re

from ... import limits
from ...checks import InputError

_NAME = re.compile(
    r"(?<![a-z])(?:([tf])([pn])s?|(t|f)(?:rue|alse)[ _-]?(?:(p)os(?:itive)?|(n)eg(?:ative)?)s?)"
    r"(?![a-z])",
    re.IGNORECASE,
)
_NUMBER = r"(?<![\w.])-?\d+(?:,\d{3}(?=[\s|;]|$))*(?:\.\d*)?%?"


def _cell(name: re.Match[str]) -> str:
    return "".join(filter(None, name.groups())).lower()


def _in_columns(text: str) -> list[str]:
    """Return the counts under TP, FP, FN and TN in a one-row table that has other columns too."""
    lines = [line for line in text.split("\n") if re.search(r"\w", line)]
    if len(lines) != 2:
        return []
    header, row = (re.findall(r"[^\s,;|]+", line)[::-1] for line in lines)
    if len(row) - len(header) not in (0, 1):
        return []
    # They are matched from the right, since an index on the left has no heading.
    return [count for name, count in zip(header, row, strict=False) if _NAME.fullmatch(name)][::-1]


def named_counts(text: str) -> dict[str, str] | None:
    """Return the counts by the keys tp, fp, fn and tn, or None unless the text names all four."""
    if len(text) > limits.CHARACTERS:
        return None
    names = list(_NAME.finditer(text))
    if len(set(map(_cell, names))) < 4:
        return None
    # "True positives (TP): 40" names its cell twice.
    cells = list(dict.fromkeys(map(_cell, names)))
    after = re.compile(rf"""['")\s]*[=:]\s*({_NUMBER})""")
    beside = [found[1] for name in names if (found := after.match(text, name.end()))]
    for counts in beside, re.findall(_NUMBER, text), _in_columns(text):
        if len(counts) == 4:
            return dict(zip(cells, counts, strict=True))
    raise InputError(
        "This names TP, FP, FN and TN, but does not give one count for each. "
        "Paste the four names above one row of four counts."
    )
