"""The inputs that a metric takes, and how its command reads them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .explanation import Arguments


class Input(NamedTuple):
    """One input of a metric's command.

    Its flag is spelled like `name` unless `flags` are given. The input "file" is always positional.
    """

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
    # `example` is an input on which every headline result is defined, and `perfect` is one with the
    # best possible score. The laws that every metric must obey are tested on both, and on
    # variations of `example`.
    example: Arguments
    perfect: Arguments
    # Turns the given inputs into arguments, and receives each file as bytes. A "path" is not read
    # beforehand, so that it can be streamed; from stdin or an upload, it is bytes too.
    read: Callable[..., Read] = _as_typed
    # The arguments that hold one item for each case.
    rows: Sequence[str] = ()
    # Settings that the input itself can determine. If `read` returns one, no flag overrides it.
    fixes: Sequence[str] = ()
    # A pattern for the start of a text that is notation, such as the B- of a tag, and not a name.
    # The laws that rename or add to the example's texts leave it as it is.
    syntax: str = ""
