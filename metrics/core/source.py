"""What a metric takes as input, and how its command gets that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .explanation import Arguments


class Input(NamedTuple):
    """A flag, spelled like the name unless `flags` are given. "file" is always positional."""

    name: str
    help: str
    kind: Literal["text", "file", "path", "switch"] = "text"
    required: bool = False
    repeated: bool = False
    flags: Sequence[str] = ()
    positional: bool = False
    # Whether a positional input may be left out.
    is_optional: bool = False

    @property
    def is_positional(self) -> bool:
        return self.positional or self.name == "file"


# Arguments for the metric's function, and notes on how they were read.
Read = tuple[Arguments, Sequence[str]]


def _as_typed(**inputs: object) -> Read:
    return inputs, []


@dataclass(frozen=True)
class Source:
    inputs: Sequence[Input]
    # An input on which every headline result is defined, and one that none could beat. The laws
    # that every metric must meet are tried on these, and on variations of the first.
    example: Arguments
    perfect: Arguments
    # Gets the inputs that were given, with each file as bytes. A "path" is not read beforehand,
    # so that it can be streamed; from stdin or an upload, it is bytes too.
    read: Callable[..., Read] = _as_typed
    # The arguments that hold one item for each case.
    rows: Sequence[str] = ()
    # Settings that some inputs fix by their nature. Where `read` returns one, no flag overrules it.
    fixes: Sequence[str] = ()
    # A pattern for the start of a text that is notation, such as the B- of a tag, and not a name.
    # The laws that rename or add to the example's texts leave it as it is.
    syntax: str = ""
