"""The folded settings of BLEU and ROUGE: a preset, and the switches that it sets."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from metrics import limits
from metrics.overlap.bleu import settings as bleu
from metrics.overlap.rouge import settings as rouge
from metrics.working.values import joined

from . import show
from .form import Form
from .state import Fields, Options, switch

Switches = Mapping[str, Mapping[str, str] | None]

_LABELS = {
    "tokenizer": "Tokenizer",
    "lowercase": "Lower the case",
    "smoothing": "Smoothing",
    "effective_order": "Effective order: skip orders the candidate is too short for",
    "reference_length": "Reference length",
    "penalty": "Brevity penalty",
    "stem": "Stem words (Porter)",
    "several": "Several references",
}


def _fields(presets: Collection[str], switches: Switches) -> Fields:
    """A switch that is blank follows the preset."""
    fields = {"preset": Options({preset: preset for preset in presets})}
    for name, options in switches.items():
        labels = {key: f"{key}: {meaning}" for key, meaning in (options or {}).items()}
        fields[name] = Options(labels, "") if options else switch("")
    return fields


def _chosen(form: Form, presets: Mapping[str, Any], switches: Switches) -> dict[str, Any]:
    preset = presets[form["preset"]]
    form.inherit({name: getattr(preset, name) for name in switches})
    return {name: form[name] for name in ("preset", *switches)}


def _controls(form: Form, switches: Switches) -> None:
    form.select("preset", "Preset: sets all the switches below", resets=switches)
    for name, options in switches.items():
        (form.select if options else form.toggle)(name, _LABELS[name])


BLEU_FIELDS: Fields = {
    "max_order": Options({str(n): f"BLEU-{n}" for n in range(1, limits.ORDER + 1)}, "4"),
    "weights": "",
    **_fields(bleu.PRESETS, bleu.SWITCHES),
}
ROUGE_FIELDS = _fields(rouge.PRESETS, rouge.SWITCHES)


def _fold(form: Form, switches: Switches, order: str = "") -> DeltaGenerator | None:
    """A closed fold hides no convention: a line under it names what is in force."""
    section = show.fold("Settings", "settings")
    if not section:
        changed = [
            f"{name} = {form[name]}" for name in switches if form[name] != form.inherited[name]
        ]
        in_force = [*filter(None, [order]), f"the {form['preset']} preset", *changed]
        show.aside(f"In use: {joined(in_force, most=9)}.")
    return section


def bleu_settings(form: Form, more: Callable[[], object] | None = None) -> dict[str, Any]:
    settings = _chosen(form, bleu.PRESETS, bleu.SWITCHES)
    order = "your own weights" if form["weights"].strip() else f"BLEU-{form['max_order']}"
    if section := _fold(form, bleu.SWITCHES, order):
        with section:
            form.select("max_order", "Longest run of words (the n-gram order)", resets=["weights"])
            form.text("weights", "Weights, one for each order", placeholder="equal, or 0.5 0.5 0 0")
            _controls(form, bleu.SWITCHES)
            if more:
                more()
    return {**settings, "max_order": form["max_order"], "weights": form["weights"]}


def rouge_settings(form: Form) -> dict[str, Any]:
    settings = _chosen(form, rouge.PRESETS, rouge.SWITCHES)
    if section := _fold(form, rouge.SWITCHES):
        with section:
            _controls(form, rouge.SWITCHES)
    return settings
