"""The fields with which a page declares its input. Every value is a string, as in a link."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Data:
    """A field that holds what is scored, as opposed to a setting. It starts with our `sample`.

    `parts` is the unit in which its text is compared, to tell an edited sample from other data.
    """

    sample: str = ""
    parts: Literal["words", "rows", "number"] = "words"


@dataclass(frozen=True)
class Options:
    """A field with fixed options. `labels` maps each option's spelling in a link to its label.

    The first option is the default, unless `default` is given.
    """

    labels: Mapping[str, str]
    default: str | None = None


@dataclass(frozen=True)
class Tabs(Options):
    """Tabs that each score data of their own. `fills` names the fields of each.

    `apart` maps a query parameter to the tabs that each keep their own value of it. While `source`
    is blank, the tab is the first in `fills` whose data a link sets, or else the very first.
    """

    fills: Mapping[str, Sequence[str]] = field(default_factory=dict)
    apart: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def waiting_keys(self, tab: str) -> dict[str, str]:
        """Return the keys that hold this tab's own values while another tab is shown."""
        return {name: f"{tab}_{name}" for name, tabs in self.apart.items() if tab in tabs}


@dataclass(frozen=True)
class FormatTabs(Tabs):
    """Tabs that fill or view the same data in different formats."""


def switch(default: str = "false") -> Options:
    return Options({"false": "off", "true": "on"}, default)


Field = str | Data | Options
Fields = Mapping[str, Field]


def default_of(declared: Field) -> str:
    if isinstance(declared, Options):
        return next(iter(declared.labels)) if declared.default is None else declared.default
    return declared.sample if isinstance(declared, Data) else declared
