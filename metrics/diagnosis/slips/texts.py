"""What the slips of BLEU and ROUGE share."""

from collections.abc import Callable, Mapping
from typing import Any

from ... import limits
from ..family import Arguments, Redo, Scored, unexplained


def presets_of(module: Any) -> dict[str, Arguments]:
    return {
        name: {switch: getattr(preset, switch) for switch in module.SWITCHES}
        for name, preset in module.PRESETS.items()
    }


def switches_of(module: Any) -> dict[str, Mapping[Any, str]]:
    return {
        name: options or unexplained([True, False]) for name, options in module.SWITCHES.items()
    }


def each_text(e: Scored, change: Callable[[str], str]) -> Arguments:
    return {
        "candidate": change(e.inputs["candidate"]),
        "references": list(map(change, e.inputs["references"])),
    }


def _only_reference(number: int) -> Redo:
    def changes(e: Scored) -> Arguments | None:
        references = e.inputs["references"]
        return (
            {"references": [references[number - 1]]} if len(references) >= max(number, 2) else None
        )

    return Redo(f"one reference only: number {number}", changes)


EITHER = [
    Redo(
        "candidate and reference are swapped",
        lambda e: {"candidate": e.inputs["references"][0], "references": [e.inputs["candidate"]]},
    ),
    *map(_only_reference, range(1, limits.REFERENCES + 1)),
]


def token_count(e: Scored) -> int:
    return sum(map(len, [e.detail.candidate, *e.detail.references]))
