"""What a page declares of its input. Every value is a string, spelled as in a link."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Options:
    """Link spellings and their labels. The first is the default, unless one is given."""

    labels: Mapping[str, str]
    default: str | None = None


@dataclass(frozen=True)
class Ways(Options):
    """Tabs that fill or view one input in different formats. `fills` names the fields of each."""

    fills: Mapping[str, Sequence[str]] = field(default_factory=dict)


def switch(default: str = "false") -> Options:
    return Options({"false": "off", "true": "on"}, default)


Fields = Mapping[str, str | Options]


def default_of(declared: str | Options) -> str:
    if isinstance(declared, str):
        return declared
    return next(iter(declared.labels)) if declared.default is None else declared.default
