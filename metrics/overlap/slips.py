"""Slips that any metric of a candidate and its references is open to."""

from collections.abc import Callable
from typing import Any

from .. import limits
from ..working.explanation import Arguments, Explanation
from ..working.slips import Detail, InputSlip, Slips


def each_text(e: Explanation[object], change: Callable[[str], str]) -> dict[str, Any]:
    candidate, references = e.inputs["candidate"], e.inputs["references"]
    return {"candidate": change(candidate), "references": list(map(change, references))}


def _swapped(e: Explanation[object]) -> Arguments:
    return {"candidate": e.inputs["references"][0], "references": [e.inputs["candidate"]]}


def _only_reference(number: int) -> InputSlip[Detail]:
    def changes(e: Explanation[Detail]) -> Arguments | None:
        references = e.inputs["references"]
        if len(references) < max(number, 2):
            return None
        return {"references": [references[number - 1]]}

    return InputSlip(f"one reference only: number {number}", changes)


def wrong_texts() -> Slips[Detail]:
    return [
        InputSlip("candidate and reference are swapped", _swapped),
        *(_only_reference(number) for number in range(1, limits.REFERENCES + 1)),
    ]


def when_too_short(start: Explanation[object], end: Explanation[object]) -> str:
    """The habit in which the textbook and the libraries differ most often."""
    if end.settings["preset"] == "textbook":
        return "it leaves the score undefined where the text is too short"
    return "it gives a number where the text is too short to hold a run of that length"
