"""A metric's settings as fields, widgets and an expander, all built from the metric's record."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from metrics.core.explanation import Arguments, spell
from metrics.core.metric import AnyMetric
from metrics.core.settings import Choice, Presets, Setting, Several, Switch, Typed
from metrics.core.values import joined

from .. import show
from ..state import Fields, Options, switch
from .form import Form


def _labels(setting: Choice) -> dict[str, str]:
    """Return the label "value: meaning" for each option.

    The meaning stands alone if it ends with the value, to avoid labels such as "4: BLEU-4".
    """
    labels = {
        key: f"{key}: {meaning}" if meaning else key for key, meaning in setting.options.items()
    }
    return labels | {key: says for key, says in setting.options.items() if says.endswith(key)}


def setting_fields(*metrics: AnyMetric) -> Fields:
    """Return a field for each setting of these metrics.

    Settings of the same name share a field, which has the first one's default.
    """
    fields: dict[str, str | Options] = {}
    for setting in (setting for metric in metrics for setting in metric.settings):
        default = spell(setting.default)
        field = switch(default) if isinstance(setting, Switch) else default
        if isinstance(setting, Choice):
            first = fields.get(setting.name, Options({}, default))
            assert isinstance(first, Options)
            fields[setting.name] = Options({**first.labels, **_labels(setting)}, first.default)
        else:
            fields.setdefault(setting.name, field)
    return fields


def control(form: Form, metric: AnyMetric, name: str, **options: Any) -> str:
    """Draw one setting, wherever the page wants it. Returns its value."""
    match next(setting for setting in metric.settings if setting.name == name):
        case Choice() as setting:
            form.select(name, setting.label, _labels(setting), setting.resets, **options)
        case Several(label=label, options=choices):
            form.several(name, label, choices)
        case Switch(label=label):
            form.toggle(name, label, **options)
        case Typed(label=label, hint=hint):
            form.text(name, label, placeholder=hint, **options)
    return form[name]


def _in_force(form: Form, settings: Sequence[Setting]) -> list[str]:
    """Return phrases for the first choice, the preset, and each setting that is not its default."""
    usual = {s.name: form.state.inherited.get(s.name, spell(s.default)) for s in settings}
    changed = {name for name in usual if form[name] != usual[name]}
    words = []
    for setting in settings:
        name, value = setting.name, form[setting.name]
        if isinstance(setting, Presets):
            words.append(f"the {value} conventions")
        elif changed.intersection(setting.resets):
            continue  # A setting that this one would reset has been set, and overrules it.
        elif isinstance(setting, Choice) and setting is settings[0]:
            words.append(setting.options[value])
        elif isinstance(setting, Switch) and setting.when_off and value == "false":
            words.append(setting.when_off)
        elif name in changed:
            said = {"true": "on", "false": "off"}.get(value, f"set to {value}")
            words.append(f"“{setting.label.partition(':')[0]}” {said}")
    return words


def settings_expander(
    form: Form,
    metric: AnyMetric,
    elsewhere: Collection[str] = (),
    more: Callable[[], object] | None = None,
) -> Arguments:
    """Draw the Settings expander, and return the value of every setting.

    The settings named in `elsewhere` are left for the page to draw. `more` draws the page's own
    controls under the metric's.
    """
    # A switch that a page shares with another metric may be blank, and then has its own default.
    form.inherit({s.name: s.default for s in metric.settings if isinstance(s, Switch)})
    if presets := metric.presets:
        # Metrics that share a page share this key, so it may hold another metric's preset.
        if form[presets.name] not in presets.bundles:
            form.state.viewed[presets.name] = spell(presets.default)
        form.inherit(presets.bundles[form[presets.name]])
    inside = [setting for setting in metric.settings if setting.name not in elsewhere]
    if section := show.expander("Settings", "settings"):
        with section:
            for setting in inside:
                control(form, metric, setting.name)
            if more:
                more()
    else:
        # Summarise the settings, so that a closed expander hides no convention.
        show.aside(f"In use: {joined(_in_force(form, inside), most=9)}.")
    return {setting.name: form[setting.name] for setting in metric.settings}
