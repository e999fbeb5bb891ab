"""The files behind an explanation, and code that reads them by name with our own readers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .explanation import Arguments
from .source import Source

NEEDS_US = "# This needs Metric Explainer: run `pip install .` in its folder.\n"


class File(NamedTuple):
    """One without a name stands for a text that was pasted beside the uploads."""

    name: str
    read: Callable[[], bytes]


def _bytes_as_code(slot: File | list[File]) -> str:
    if isinstance(slot, list):
        return f"[{', '.join(map(_bytes_as_code, slot))}]"
    if slot.name:
        return f"Path({slot.name!r}).read_bytes()"
    return f"{slot.read().decode()!r}.encode()"


@dataclass(frozen=True)
class Files:
    """The arguments of the source's `read`: `slots` take files, and `options` say how to read."""

    source: Source
    slots: Mapping[str, File | list[File]]
    options: Arguments = field(default_factory=dict)
    # An argument that holds a list for each row, of which only the first item counts.
    first_only: str = ""

    @property
    def each(self) -> list[File]:
        files: list[File] = []
        for slot in self.slots.values():
            files += slot if isinstance(slot, list) else [slot]
        return files

    @property
    def names(self) -> list[str]:
        return [file.name for file in self.each if file.name]

    @cached_property
    def arguments(self) -> Arguments:
        """What the code of `reading` puts in `inputs`."""
        data = {
            name: [file.read() for file in slot] if isinstance(slot, list) else slot.read()
            for name, slot in self.slots.items()
        }
        inputs = dict(self.source.read(**data, **self.options)[0])
        if self.first_only:
            inputs[self.first_only] = [row[:1] for row in inputs[self.first_only]]
        return inputs

    def reading(self, metric: str, imports: str) -> str:
        """The start of a snippet: its imports, then code that puts the arguments in `inputs`."""
        given = {name: _bytes_as_code(slot) for name, slot in self.slots.items()}
        given |= {name: repr(value) for name, value in self.options.items()}
        lines = "".join(f"    {name}={code},\n" for name, code in given.items())
        cut = ""
        if name := self.first_only:
            cut = f"inputs[{name!r}] = [row[:1] for row in inputs[{name!r}]]  # the first only\n"
        return f"""\
{NEEDS_US}from pathlib import Path

{imports}from metric_explainer.metrics.lookup import RECORDS

# Read the input as the page did. The notes say how that was.
inputs, notes = RECORDS[{metric!r}].source.read(
{lines})
{cut}"""
