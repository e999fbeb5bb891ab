"""The ways to score an input differently, simplest first."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ..working.explanation import spell
from .family import Arguments, Family, Redo, Scored

PRESET, SLIP, SETTING = "library defaults", "slips", "changed settings"


class Change(NamedTuple):
    kind: str
    description: str
    arguments: Arguments


Trial = tuple[Change, ...]


def _setting(name: str, value: object, meaning: str) -> Change:
    return Change(
        SETTING, f"{name} = {spell(value)}" + f" ({meaning})" * bool(meaning), {name: value}
    )


def _pairs(presets: list[Change], settings: list[Change]) -> Iterator[Trial]:
    for preset in presets:
        for setting in settings:
            if not setting.arguments.items() <= preset.arguments.items():
                yield preset, setting
    for first, second in combinations(settings, 2):
        if first.arguments.keys() != second.arguments.keys():
            yield first, second


def trials(e: Scored, family: Family) -> list[Trial]:
    presets = [
        Change(PRESET, f"the defaults of {name}", {**switches, "preset": name})
        for name, switches in family.presets.items()
    ]
    slips = [
        Change(SLIP, slip.description, arguments)
        for slip in family.slips
        if isinstance(slip, Redo) and (arguments := slip.changes(e))
    ]
    settings = [
        _setting(name, value, meaning)
        for name, values in family.settings(e).items()
        for value, meaning in values.items()
    ]

    def is_new(change: Change) -> bool:
        return any(e.settings.get(name) != value for name, value in change.arguments.items())

    presets = list(filter(is_new, presets))
    pairs = [p for p in _pairs(presets, settings) if p[0].kind == PRESET or all(map(is_new, p))]
    return [*((change,) for change in [*presets, *slips, *filter(is_new, settings)]), *pairs]


def arguments_of(trial: Trial) -> Arguments:
    return {name: value for change in trial for name, value in change.arguments.items()}
