"""How data reaches a metric: through a link to its page, or through `explain` and Home."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..checks import InputError, quoted
from .explanation import Arguments, Explanation, spell

# httptools, which the server parses requests with, refuses an address past 65,535 characters.
LONGEST_LINK = 60_000


@dataclass(frozen=True)
class Link:
    """The page that shows a metric, and how a link to it holds an explanation's inputs."""

    page: str
    # Returns the link's keys for the inputs, and those that choose the tab. Settings are added.
    keys: Callable[[Explanation[Any]], Arguments] = lambda e: e.inputs
    # The key that holds each file of the metric's `Source`. A link is given out only if reading
    # those keys as files gives the explanation's results.
    files: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Intake:
    """A kind of data that a metric takes when nobody has said which metric is meant."""

    # The data, as a phrase. Metrics that take the same data share the phrase.
    kind: str
    # Returns whether a `RawInput`, from reading/recognition.py, holds this kind.
    fits: Callable[[Any], bool]
    # The page's fields that take the one or two inputs. Without any, Home scores the input and
    # opens its link.
    fields: Sequence[str] = ()
    tab: Mapping[str, str] = field(default_factory=dict)
    # True if those fields are text boxes, which cannot hold an upload.
    is_typed: bool = False
    # True if the data counts as this kind only if no name or format shows it to be another.
    is_last_resort: bool = False
    # True if data that fits is of no other kind, even if its values would fit another too.
    is_decisive: bool = False


def parted(items: Iterable[object], separator: str = "\n") -> str:
    """Join the items for a field that is split at `separator`, and refuse one that holds it."""
    texts = list(map(spell, items))
    if held := next((text for text in texts if separator in text), None):
        name = "line break" if separator == "\n" else "tab"
        raise InputError(f"A link cannot hold this input, because {quoted(held)} has a {name}.")
    return separator.join(texts)
