"""The ways to score an input differently: one change, or a few that go together."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

from ..core.explanation import Arguments, Explanation, spell
from ..core.metric import AnyMetric
from ..core.mistakes import COMMON, RARE, USUAL, AnyMistake, FormulaMistake, InputMistake
from ..core.settings import Choice, Offers, Presets, Setting, Switch

PRESET, MISTAKE, SETTING = "library preset", "common mistake", "changed setting"


class Change(NamedTuple):
    """One change to how the input is scored: a preset, a setting or a mistake.

    `name` is the name of the setting. `is_given` says that the visitor's printout shows the change.
    """

    kind: str
    description: str
    arguments: Arguments
    rarity: float
    name: str = ""
    mistake: AnyMistake[Any] | None = None
    in_code: bool = False
    is_given: bool = False

    @property
    def rescores(self) -> bool:
        """Whether the input has to be scored again.

        A wrong formula reuses the existing scores, unless it names other settings in `under`.
        """
        return not isinstance(self.mistake, FormulaMistake) or self.mistake.under is not None


Trial = tuple[Change, ...]


def described(trial: Trial) -> tuple[str, ...]:
    return tuple(change.description for change in trial)


def arguments_of(trial: Iterable[Change]) -> Arguments:
    return {name: value for change in trial for name, value in change.arguments.items()}


def formula_of(trial: Trial) -> FormulaMistake[Any] | None:
    return next((x.mistake for x in trial if isinstance(x.mistake, FormulaMistake)), None)


def rarity_of(trial: Trial) -> float:
    return sum(change.rarity for change in trial)


def setting_change(setting: Setting, value: object, meaning: str = "") -> Change:
    if isinstance(setting, Presets):
        arguments = {**setting.bundles[str(value)], setting.name: value}
        return Change(PRESET, f"the defaults of {value}", arguments, COMMON, setting.name)
    if mistake := setting.mistakes.get(spell(value)):
        return Change(SETTING, mistake, {setting.name: value}, USUAL, setting.name)
    says = f"{setting.name} = {spell(value)}"
    return Change(
        SETTING,
        f"{says} ({meaning})" if meaning else says,
        {setting.name: value},
        setting.rarity,
        setting.name,
        in_code=value in setting.in_code,
    )


def _values(setting: Setting, e: Explanation[object]) -> Iterator[Change]:
    meanings: dict[object, str] = {}
    if setting.tries:
        meanings.update(setting.tries(e))
    elif isinstance(setting, Switch):
        meanings.update({True: "", False: ""})
    elif isinstance(setting, Choice):
        meanings.update(setting.options.items())
    along = {name: value for name, value in setting.along.items() if e.settings[name] != value}
    for value in dict.fromkeys([*meanings, *setting.in_code]):
        change = setting_change(setting, value, meanings.get(value, ""))
        yield change._replace(arguments={**change.arguments, **along})


def _mistakes(e: Explanation[object], metric: AnyMetric) -> Iterator[Change]:
    for listed in metric.mistakes:
        for mistake in listed(e) if callable(listed) else [listed]:
            is_input = isinstance(mistake, InputMistake)
            arguments = mistake.changes(e) if isinstance(mistake, InputMistake) else mistake.under
            if arguments or not is_input:
                yield Change(
                    MISTAKE,
                    mistake.description,
                    arguments or {},
                    mistake.rarity,
                    "",
                    mistake,
                    mistake.in_code,
                )


class Trials:
    """Every change that can be made to one explanation, and the combinations worth trying."""

    def __init__(self, e: Explanation[object], metric: AnyMetric) -> None:
        self.e, self.metric = e, metric
        in_force = [setting for setting in metric.settings if setting.name in e.settings]
        changes = [change for setting in in_force for change in _values(setting, e)]
        self.presets = [change for change in changes if change.kind == PRESET]
        self.settings = [change for change in changes if change.kind == SETTING]
        self.mistakes = list(_mistakes(e, metric))

    def is_new(self, change: Change, after: Trial = ()) -> bool:
        before = arguments_of(after)
        return change.kind == MISTAKE or any(
            spell(before.get(name, self.e.settings.get(name))) != spell(value)
            for name, value in change.arguments.items()
        )

    def _offers(self, base: Trial) -> Offers:
        presets = self.metric.presets
        chosen = arguments_of(base).get(presets.name, "") if presets else ""
        return presets.offers.get(chosen, {}) if presets else {}

    def options(self, base: Trial) -> list[Change]:
        """Return the setting changes that the library in `base` offers, with a lower rarity."""
        offers, taken = self._offers(base), {change.name for change in base}
        return [
            change._replace(rarity=change.rarity / RARE)
            for change in self.settings
            if change.name not in taken and self.is_new(change, base)
            if change.arguments[change.name] in offers.get(change.name, ())
        ]

    def _with_preset(self, preset: Change) -> Iterator[Trial]:
        # A library whose defaults are in force already is no change, but its options still are.
        base = (preset,) if self.is_new(preset) else ()
        options = self.options((preset,))
        yield from ((*base, option) for option in options)
        for first, second in combinations(options, 2):
            if first.name != second.name:
                yield *base, first, second
        for setting in self.settings:
            if not setting.in_code and self.is_new(setting, (preset,)):
                yield *base, setting
        for change in self.mistakes:
            mistake = change.mistake
            assert mistake
            if isinstance(mistake, FormulaMistake) and not (
                mistake.heavy or mistake.cost or change.rescores
            ):
                yield *base, change
            elif preset.name in mistake.goes_with:
                yield *base, change
                yield from ((*base, x, change) for x in options if x.name in mistake.goes_with)

    def _with_mistake(self, change: Change) -> Iterator[Trial]:
        assert change.mistake
        settings = self.options((change,)) if self._offers((change,)) else self.settings
        for setting in settings:
            if setting.name in change.mistake.goes_with and self.is_new(setting, (change,)):
                yield change, setting

    def single(self) -> list[Trial]:
        changes = [*self.presets, *self.mistakes, *self.settings]
        return [(change,) for change in changes if self.is_new(change)]

    def every(self) -> list[Trial]:
        found = [trial for preset in self.presets for trial in self._with_preset(preset)]
        found += self.single()
        found += [trial for mistake in self.mistakes for trial in self._with_mistake(mistake)]
        usual = [change for change in self.settings if self.is_new(change) and not change.in_code]
        found += [pair for pair in combinations(usual, 2) if pair[0].name != pair[1].name]
        likeliest: dict[tuple[str, ...], Trial] = {}
        for trial in sorted(found, key=rarity_of):
            likeliest.setdefault(described(trial), trial)
        return list(likeliest.values())

    def given(self, settings: Arguments) -> Trial:
        """Return the trial made of the settings that a printout shows, with the preset first."""
        known = {setting.name: setting for setting in self.metric.settings}
        trial: Trial = ()
        for name, value in settings.items():
            listed = (x for x in self.settings if x.name == name and x.arguments[name] == value)
            change = next(listed, None) or setting_change(known[name], value)
            if change.kind == PRESET or self.is_new(change, trial):
                trial = *trial, change._replace(rarity=-COMMON, is_given=True)
        return trial
