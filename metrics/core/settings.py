"""The kinds of setting. A setting's name is its keyword, its flag and its key in a link."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from .. import checks
from .explanation import Arguments, Explanation
from .mistakes import RARE

# Values of a setting, each with its meaning where the value alone does not say.
Alternatives = Mapping[object, str]
Tries = Callable[[Explanation[object]], Alternatives]
# Describes what another value does to this input, given our explanation and one under that value.
DescribeEffect = Callable[[Explanation[object], Explanation[object]], str]
# The values that a library has an option for, by the name of our setting.
Offers = Mapping[str, Sequence[object]]


def values(*tried: object) -> Tries:
    """Return a `tries` function that gives these same values for every input."""
    return lambda e: dict.fromkeys(tried, "")


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    _: KW_ONLY
    # None means that the preset or the input decides the value.
    default: object = None
    # Gives the values that `why` tries. Without it, `why` tries every option.
    tries: Tries | None = None
    # Settings that go back to their defaults when a visitor changes this one.
    resets: Sequence[str] = ()
    # The remaining fields are for `why` too. `in_code` holds further values that only a library
    # would use. They are tried alone and with a preset that offers them, and Practice omits them.
    in_code: Sequence[object] = ()
    # Other settings that must be set whenever another value of this one is tried.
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
    """A setting that is on or off. `when_off` describes the off state, if that is not obvious."""

    when_off: str = ""


@dataclass(frozen=True)
class Choice(Setting):
    """A setting that takes one of `options`, which maps each value to its meaning or to ""."""

    options: Mapping[str, str]


@dataclass(frozen=True)
class Several(Setting):
    """A setting that takes any number of the options, separated by commas."""

    options: Sequence[str]


@dataclass(frozen=True)
class Presets(Choice):
    """A choice of library to imitate. `bundles` holds the switch values of each library."""

    bundles: Mapping[str, Arguments]
    offers: Mapping[str, Offers] = field(default_factory=dict)


def presets(libraries: Mapping[str, object], switches: Sequence[Setting]) -> Presets:
    """Build the preset setting from objects that have an attribute for each switch.

    The first of `libraries` is the default.
    """
    names = [switch.name for switch in switches]
    bundles = {key: {n: getattr(preset, n) for n in names} for key, preset in libraries.items()}
    label, options = "Preset: sets all the switches below", dict.fromkeys(libraries, "")
    return Presets("preset", label, options, bundles, default=next(iter(options)), resets=names)


def overrides(switches: Sequence[Setting], chosen: Mapping[str, object]) -> Arguments:
    """Validate and return the switches that are not None, which override a preset's values."""
    known = {s.name: s.options if isinstance(s, Choice) else None for s in switches}
    return checks.switches(chosen, known)
