"""Which of a trial's changes mattered on this input, and what each of them did to it."""

from typing import NamedTuple

from ..core.budget import OverBudgetError
from ..core.explanation import spell
from ..core.settings import Choice, Setting
from .search import Finding, same
from .trials import PRESET, SETTING, Change, arguments_of, setting_change


class Effect(NamedTuple):
    """`setting` is the one behind it, where a preset hides that."""

    says: str
    setting: str = ""

    def __str__(self) -> str:
        return f"{self.says} ({self.setting})" if self.setting else self.says


def _mattering(hit: Finding) -> list[Setting]:
    """Put each changed setting back to ours. Those that cannot be put back are the cause."""
    scorer, trial = hit.scorer, hit.trial
    changed = arguments_of(change for change in trial if change.kind in (PRESET, SETTING))
    by_itself = {change.name for change in trial if change.kind == SETTING and not change.is_given}
    along = {name for x in trial if x.kind == SETTING for name in x.arguments if name != x.name}
    mattering = []
    for setting in scorer.metric.settings:
        name = setting.name
        if name not in changed or name in along or setting is scorer.metric.presets:
            continue
        ours = scorer.e.settings.get(name)
        if spell(ours) == spell(changed[name]) and name not in by_itself:
            continue
        if name not in by_itself:
            without = *trial, setting_change(setting, ours)
            value = scorer.value(without, hit.found)
            if value is not None and same(value, hit.theirs.value):
                trial = without
                continue
        if spell(ours) != spell(changed[name]):
            mattering.append(setting)
    return mattering


def _effect(setting: Setting, hit: Finding) -> Effect:
    value = arguments_of(hit.trial)[setting.name]
    own = (x.description for x in hit.trial if x.kind == SETTING and x.name == setting.name)
    named = next(own, None)
    if setting.effect and (says := setting.effect(hit.scorer.e, hit.other)):
        return Effect(says, "" if named else setting_change(setting, value).description)
    meaning = setting.options.get(spell(value), "") if isinstance(setting, Choice) else ""
    return Effect(named or setting_change(setting, value, meaning).description)


def _preset_difference(hit: Finding, preset: Change) -> list[Effect]:
    """What is left when none of a library's switches matters."""
    scorer = hit.scorer
    without = scorer.value(tuple(x for x in hit.trial if x is not preset), hit.found)
    if (
        scorer.metric.diagnostics.preset_difference
        and without is not None
        and not same(without, hit.theirs.value)
    ):
        return [Effect(scorer.metric.diagnostics.preset_difference(scorer.e, hit.other))]
    return []


def effects(hit: Finding) -> list[Effect]:
    """One for each thing that moved the score."""
    mistakes = [Effect(x.mistake.effect or x.description) for x in hit.trial if x.mistake]
    presets = [change for change in hit.trial if change.kind == PRESET]
    try:
        settings = [_effect(setting, hit) for setting in _mattering(hit)]
        if presets and not settings:
            settings = _preset_difference(hit, presets[0])
    except OverBudgetError:
        return [Effect(change.description) for change in hit.trial]
    return [*settings, *mistakes]
