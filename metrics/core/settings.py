"""The kinds of setting. A setting's name is its keyword, its flag and its key in a link."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from .. import checks
from .explanation import Arguments, Explanation
from .mistakes import RARE

# Values of a setting, each with its meaning where the value alone does not say.
Alternatives = Mapping[object, str]
Tries = Callable[[Explanation[object]], Alternatives]
# From our explanation and one under another value: what that value does to this input.
DescribeEffect = Callable[[Explanation[object], Explanation[object]], str]
# The values that a library has an option for, by the name of our setting.
Offers = Mapping[str, Sequence[object]]


def values(*tried: object) -> Tries:
    """The same alternatives for any input."""
    return lambda e: dict.fromkeys(tried, "")


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    _: KW_ONLY
    # None leaves it to the preset, or to the input.
    default: object = None
    # What `why` tries, if not every option.
    tries: Tries | None = None
    # Settings that go back to their defaults when a visitor changes this one.
    resets: Sequence[str] = ()
    # The rest is for `why` too. `in_code` are further values, which only a library would use:
    # they are tried alone and with a preset that offers them, and Practice leaves them out.
    in_code: Sequence[object] = ()
    # What has to be set together with another value.
    along: Arguments = field(default_factory=dict)
    rarity: float = RARE
    effect: DescribeEffect | None = None
    # A sentence for each value that people reach by a mistake, and not by choosing it.
    mistakes: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Typed(Setting):
    hint: str = ""


@dataclass(frozen=True)
class Switch(Setting):
    """`when_off` says what holds without it, where that would otherwise surprise."""

    when_off: str = ""


@dataclass(frozen=True)
class Choice(Setting):
    """`options` gives each spelling's meaning, where it needs one."""

    options: Mapping[str, str]


@dataclass(frozen=True)
class Several(Setting):
    """Any of the options, with commas between them."""

    options: Sequence[str]


@dataclass(frozen=True)
class Presets(Choice):
    """A choice of library. `bundles` holds the switches that each one sets."""

    bundles: Mapping[str, Arguments]
    offers: Mapping[str, Offers] = field(default_factory=dict)


def presets(libraries: Mapping[str, object], switches: Sequence[Setting]) -> Presets:
    """From objects with an attribute for each switch. The first is the default."""
    names = [switch.name for switch in switches]
    bundles = {key: {n: getattr(preset, n) for n in names} for key, preset in libraries.items()}
    label, options = "Preset: sets all the switches below", dict.fromkeys(libraries, "")
    return Presets("preset", label, options, bundles, default=next(iter(options)), resets=names)


def overrides(switches: Sequence[Setting], chosen: Mapping[str, object]) -> Arguments:
    """The switches that are not None, checked, to lay over a preset."""
    known = {s.name: s.options if isinstance(s, Choice) else None for s in switches}
    return checks.switches(chosen, known)
