"""The ways to score an input differently, simplest first."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ..working.explanation import Arguments, Explanation, spell
from ..working.metric import AnyMetric
from ..working.settings import Choice, Presets, Setting, Switch
from ..working.slips import InputSlip

PRESET, SLIP, SETTING = "library defaults", "slips", "changed settings"


class Change(NamedTuple):
    kind: str
    description: str
    arguments: Arguments


Trial = tuple[Change, ...]


def _other_values(setting: Setting, e: Explanation[object]) -> Iterator[Change]:
    meanings: dict[object, str] = {}
    if setting.tries:
        meanings.update(setting.tries(e))
    elif isinstance(setting, Switch):
        meanings.update({True: "", False: ""})
    elif isinstance(setting, Choice) and not isinstance(setting, Presets):
        meanings.update(setting.options.items())
    for value, meaning in meanings.items():
        says = f"{setting.name} = {spell(value)}"
        yield Change(SETTING, f"{says} ({meaning})" if meaning else says, {setting.name: value})


def _pairs(presets: list[Change], settings: list[Change]) -> Iterator[Trial]:
    for preset in presets:
        for setting in settings:
            if not setting.arguments.items() <= preset.arguments.items():
                yield preset, setting
    for first, second in combinations(settings, 2):
        if first.arguments.keys() != second.arguments.keys():
            yield first, second


def trials(e: Explanation[object], metric: AnyMetric) -> list[Trial]:
    bundles = metric.presets.bundles if metric.presets else {}
    presets = [
        Change(PRESET, f"the defaults of {name}", {**switches, "preset": name})
        for name, switches in bundles.items()
    ]
    slips = [
        Change(SLIP, slip.description, arguments)
        for slip in metric.slips
        if isinstance(slip, InputSlip) and (arguments := slip.changes(e))
    ]
    in_force = [setting for setting in metric.settings if setting.name in e.settings]
    settings = [change for setting in in_force for change in _other_values(setting, e)]

    def is_new(change: Change) -> bool:
        return any(e.settings.get(name) != value for name, value in change.arguments.items())

    presets = list(filter(is_new, presets))
    pairs = [p for p in _pairs(presets, settings) if p[0].kind == PRESET or all(map(is_new, p))]
    return [*((change,) for change in [*presets, *slips, *filter(is_new, settings)]), *pairs]


def arguments_of(trial: Trial) -> Arguments:
    return {name: value for change in trial for name, value in change.arguments.items()}
