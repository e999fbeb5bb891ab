"""Removing what tools print around a confusion matrix, so that plain rows of text are left."""

import re

from ... import limits
from ...checks import InputError
from .matrix import check_classes

_SCALAR = re.compile(r"(?:np|numpy)\.(?:u?int|float)\d*\(([^()]{0,40})\)")
_WRAPPING = re.compile(
    r"""
      ^\ ?\#[\#>]\ ?                      # knitr's and reprex's mark of output
    | ^(?:In\ ?\[\d*\]:|>>>).*            # a notebook's or a shell's input
    | ^Out\ ?\[\d*\]:
    | \[\d+,\] | \[,\d+\]                 # R's row and column numbers
    | shape=\([\d,\ ]*\) | (?:dtype|device)=[\w.':]+ | numpy=
    | <?tf\.Tensor:? | \b(?:np\.)?(?:array|tensor|matrix)(?=\()
    """,
    re.MULTILINE | re.VERBOSE,
)
_WEKA_ROW = re.compile(r"^([\d. ]+)\| +[a-z]+ = (.+)$", re.MULTILINE)
_COUNTS_IN_BRACKETS = re.compile(r"[\[(](\s*[-+.]?\d[-+\d\s.,e%]*)[\])]")


def check_is_whole(text: str) -> None:
    if "..." in text or "…" in text:
        raise InputError(
            "This matrix was printed with “...”, so some counts are missing. "
            "Print matrix.tolist() instead."
        )


def _from_weka(text: str) -> str:
    """Rewrite Weka's matrix as a tab-separated table with class names on both axes.

    Weka writes each class's name at the end of its row, and heads the columns with letters.
    """
    rows = [(name.strip(), counts.split()) for counts, name in _WEKA_ROW.findall(text)]
    lines = [["actual\\predicted", *(name for name, _ in rows)]]
    lines += [[name, *counts] for name, counts in rows]
    return "\n".join(map("\t".join, lines))


def without_remarks(text: str) -> str:
    """Remove `#` comments, except one that says which axis is actual or predicted.

    If every line starts with `#`, the text is R's output, and the lines are kept.
    """
    if "#" not in text:
        return text
    is_output = all(line.lstrip().startswith("#") for line in text.split("\n") if line.strip())
    remark = r"(?im)^ *#(?![#>])(?!.*\b(?:rows?|col(?:umn)?s?)\W+(?:are +)?(?:pred|act|true)).*$"
    return re.sub(r"(?m)^ *#(?![#>]) ?", "", text) if is_output else re.sub(remark, "", text)


def unwrapped(text: str) -> str:
    """Return the text without the wrappers, prompts and statistics that tools print around it."""
    if "<-- classified as" in text:
        if text.count("<-- classified as") > 1:
            raise InputError("This output of Weka holds several matrices. Paste one of them.")
        return _from_weka(text)
    if re.search(r"\bclass\.error\b", text):
        # randomForest ends each row with its share of errors, and says more above the matrix.
        text = text.rpartition("Confusion matrix:")[2].replace("class.error", "")
        return re.sub(r"(?m)(?<=\d) +[01]\.\d+ *$", "", _WRAPPING.sub("", text))
    # caret's statistics follow its matrix.
    text = re.split(r"Overall Statistics|Accuracy :|'Positive' Class", text, maxsplit=1)[0]
    return _SCALAR.sub(r"\1", _WRAPPING.sub("", text))


def bracketed_rows(text: str) -> tuple[list[list[str]], list[str]]:
    """Return the rows of counts in brackets and the text before each, or two empty lists."""
    # A title may have brackets of its own, such as "(n = 100)" or "(2024)".
    start = block.start() if (block := re.search(r"[\[(]\s*[\[(]\s*\d", text)) else 0
    *parts, _ = _COUNTS_IN_BRACKETS.split(text[start:], maxsplit=2 * limits.CLASSES)
    # Two more may be a row of totals and a row of names.
    check_classes(len(parts) // 2 - 2)
    rows = [group.replace(",", " ").split() for group in parts[1::2]]
    if len(rows) == 1 and len(rows[0]) != 4 and "\n" in text.strip():
        return [], []
    before = parts[::2]
    return rows, [text[:start] + before[0], *before[1:]] if rows else []
