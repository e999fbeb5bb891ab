"""The line that Kaldi's compute-wer prints, which SpeechBrain and icefall print too."""

import re
from typing import Any

from ...working.explanation import Explanation
from ...working.printout import Clues, Printout
from ..pooling import Pooled
from .formula import Errors

_LINE = re.compile(r"%(WER|CER)[ =:]+(\d{1,6}(?:\.\d+)?)%? *\[ *\d+ */ *(\d{1,12})")


def _errors(e: Explanation[Any]) -> Errors:
    errors: Errors = Errors(*e.detail.total) if isinstance(e.detail, Pooled) else e.detail.errors
    return errors


def clues(e: Explanation[Any], printout: Printout) -> Clues | None:
    """Read "%WER 20.00 [ 7 / 35, 2 ins, 1 del, 4 sub ]". Its kinds of edit depend on ties."""
    if not (line := _LINE.search(printout.text)):
        return None
    rate, words = {line[1].lower(): f"{line[2]}%"}, int(line[3])
    if line[1] == "CER":
        return Clues(rate)

    def hint() -> str:
        if words == (ours := _errors(e).words):
            return "Your line counts as many reference words as we do, so look at the candidates."
        return f"Your line counts {words:,} reference words, and the input here has {ours:,}."

    return Clues(rate, checks=lambda other: [_errors(other).words == words], hint=hint)
