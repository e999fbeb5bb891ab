"""Finding which of a trial's changes mattered on this input, and what each of them did."""

from typing import NamedTuple

from ..core.budget import OverBudgetError
from ..core.explanation import spell
from ..core.settings import Choice, Setting
from .search import Finding, same
from .trials import PRESET, SETTING, Change, arguments_of, setting_change


class Effect(NamedTuple):
    """A description of what one change did to the score.

    `setting` names the setting responsible, where the trial names only the preset that holds it.
    """

    says: str
    setting: str = ""

    def __str__(self) -> str:
        return f"{self.says} ({self.setting})" if self.setting else self.says


def _settings_that_matter(finding: Finding) -> list[Setting]:
    """Return the changed settings that the finding's value depends on.

    Each setting is put back to our value in turn, and it matters if the result then changes.
    """
    scorer, trial = finding.scorer, finding.trial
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
            value = scorer.value(without, finding.found)
            if value is not None and same(value, finding.theirs.value):
                trial = without
                continue
        if spell(ours) != spell(changed[name]):
            mattering.append(setting)
    return mattering


def _effect(setting: Setting, finding: Finding) -> Effect:
    value = arguments_of(finding.trial)[setting.name]
    own = (x.description for x in finding.trial if x.kind == SETTING and x.name == setting.name)
    named = next(own, None)
    if setting.effect and (says := setting.effect(finding.scorer.e, finding.other)):
        return Effect(says, "" if named else setting_change(setting, value).description)
    meaning = setting.options.get(spell(value), "") if isinstance(setting, Choice) else ""
    return Effect(named or setting_change(setting, value, meaning).description)


def _preset_difference(finding: Finding, preset: Change) -> list[Effect]:
    """Return the effect of a preset that changes the score although none of its settings does."""
    scorer = finding.scorer
    without = scorer.value(tuple(x for x in finding.trial if x is not preset), finding.found)
    if (
        scorer.metric.diagnostics.preset_difference
        and without is not None
        and not same(without, finding.theirs.value)
    ):
        return [Effect(scorer.metric.diagnostics.preset_difference(scorer.e, finding.other))]
    return []


def effects(finding: Finding) -> list[Effect]:
    """Return an effect for each setting or mistake in the finding that moved the score."""
    mistakes = [Effect(x.mistake.effect or x.description) for x in finding.trial if x.mistake]
    presets = [change for change in finding.trial if change.kind == PRESET]
    try:
        settings = [_effect(setting, finding) for setting in _settings_that_matter(finding)]
        if presets and not settings:
            settings = _preset_difference(finding, presets[0])
    except OverBudgetError:
        return [Effect(change.description) for change in finding.trial]
    return [*settings, *mistakes]
