"""Code snippets that reproduce an explanation's numbers, and the files that they read."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from .explanation import Arguments, Explanation, spell
from .source import Source

NEEDS_US = "# This needs Metric Explainer: run `pip install .` in its folder.\n"


class File(NamedTuple):
    """An input file. A file without a name stands for text that was pasted beside the uploads."""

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
    """The files that an input came from, as arguments for the source's `read` function.

    `slots` are the arguments that take files, and `options` say how to read them.
    """

    source: Source
    slots: Mapping[str, File | list[File]]
    options: Arguments = field(default_factory=dict)
    # The name of an argument that holds a list for each row, of which only the first item is used.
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
        """The arguments that the code from `reading` puts in its `inputs` variable."""
        data = {
            name: [file.read() for file in slot] if isinstance(slot, list) else slot.read()
            for name, slot in self.slots.items()
        }
        inputs = dict(self.source.read(**data, **self.options)[0])
        if self.first_only:
            inputs[self.first_only] = [row[:1] for row in inputs[self.first_only]]
        return inputs

    def reading(self, metric: str, imports: str) -> str:
        """Return the start of a snippet: its imports, then code that fills `inputs`."""
        given = {name: _bytes_as_code(slot) for name, slot in self.slots.items()}
        given |= {name: repr(value) for name, value in self.options.items()}
        lines = "".join(f"    {name}={code},\n" for name, code in given.items())
        cut = ""
        if name := self.first_only:
            cut = f"inputs[{name!r}] = [row[:1] for row in inputs[{name!r}]]  # the first only\n"
        return f"""\
{NEEDS_US}from pathlib import Path

{imports}from metric_explainer.metrics.registry import RECORDS

# Read the input as the page did. The notes say how that was.
inputs, notes = RECORDS[{metric!r}].source.read(
{lines})
{cut}"""


class Snippet(NamedTuple):
    """Code that reproduces results with another library.

    The code prints the results named in `prints`, in order, multiplied by `scale`. `settings` are
    the settings that it takes into account. The snippet is not used while any other setting differs
    from its default, so a new setting cannot make it print a different number.
    """

    library: str
    code: str
    prints: Sequence[str]
    settings: Collection[str] = ()
    scale: int = 1


def as_plain(value: object) -> object:
    """Return an argument as plain lists, dictionaries, strings and numbers, unabridged.

    Fractions and infinities become strings, because our functions parse "1/3" and "inf".
    """
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Fraction) or (isinstance(value, float) and not math.isfinite(value)):
        return spell(value)
    if isinstance(value, Mapping):
        return {key: as_plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return list(map(as_plain, value))
    return value


def _keywords(arguments: Mapping[str, object]) -> str:
    """Return a line of code, `name=value,`, for each argument that is not None."""
    return "".join(f"    {k}={as_plain(v)!r},\n" for k, v in arguments.items() if v is not None)


def _printing(e: Explanation[object], results: Sequence[str], scale: int) -> str:
    if len(results) == 1 and e[results[0]].defined:
        times = "" if scale == 1 else f"{scale} * "
        return f"print({times}float(explanation[{results[0]!r}]))\n"
    return (
        f"for result in {list(results)!r}:\n"
        "    print(result, explanation[result].float_or_none)  # None means undefined\n"
    )


def own_code(
    e: Explanation[object], results: Sequence[str], files: Files | None = None, scale: int = 1
) -> str:
    """Return code that prints these results by calling this package's own function."""
    if files:
        start = files.reading(e.metric, "from metric_explainer import metrics\n")
        settings = f"settings = dict(\n{_keywords(e.settings)})\n"
        call = f"\n{settings}explanation = metrics.{e.metric}(**(inputs | settings))\n"
    else:
        start = f"{NEEDS_US}from metric_explainer import metrics\n\n"
        call = f"explanation = metrics.{e.metric}(\n{_keywords({**e.inputs, **e.settings})})\n"
    return start + call + _printing(e, results, scale)
