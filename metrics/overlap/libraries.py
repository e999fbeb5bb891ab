"""One input under every preset, with the settings that account for each gap."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..checks import InputError
from ..working.explanation import Explanation, spell
from ..working.values import decimal, joined, short
from .bleu import settings as bleu_settings
from .bleu.sentence import bleu
from .rouge import settings as rouge_settings
from .rouge.score import rouge

_FAMILIES: dict[str, tuple[Any, Mapping[str, Any], Mapping[str, Any], str]] = {
    "bleu": (bleu, bleu_settings.PRESETS, bleu_settings.SWITCHES, "bleu"),
    "rouge": (rouge, rouge_settings.PRESETS, rouge_settings.SWITCHES, "f1"),
}

_TOO_SHORT = {
    False: "it gives a number where the text is too short to hold a run of that length",
    True: "it leaves the score undefined where the text is too short",
}


class Elsewhere(NamedTuple):
    """`explanation` is None where the library would refuse; `causes` then says so."""

    preset: str
    explanation: Explanation[Any] | None
    causes: list[str]


def _differ(a: Explanation[Any], b: Explanation[Any]) -> bool:
    return any(
        a[key].defined != b[key].defined
        or (a[key].defined and not math.isclose(float(a[key]), float(b[key]), rel_tol=1e-9))
        for key in (a.headline if a.metric == "rouge" else ["bleu"])
    )


def _causes(start: Explanation[Any], end: Explanation[Any]) -> Iterator[str]:
    """Change one switch after another, and name those that move the score."""
    score, _, switches, key = _FAMILIES[start.metric]
    now, settings, changed = start, dict(start.settings), []
    for name in switches:
        if settings[name] != end.settings[name]:
            settings[name] = end.settings[name]
            changed.append(f"{name} = {spell(settings[name])}")
            try:
                then = score(**start.inputs, **settings)
            except InputError:
                continue  # Halfway between two presets, a tokenizer may leave nothing to score.
            if _differ(now, then):
                yield f"{', '.join(changed)} (→ {decimal(then[key].value)})"
            now, changed = then, []
    if _differ(now, end):
        perl = "perl" in (start.settings["preset"], end.settings["preset"])
        own = perl and start.settings["variant"][0] in "LWS" and not changed
        yield ", ".join(changed) or (
            "the Perl script’s own rule for this variant"
            if own
            else _TOO_SHORT[end.settings["preset"] == "textbook"]
        )


def _under_each_preset(e: Explanation[Any]) -> Iterator[Elsewhere]:
    """The scores alone: tracing a gap to its causes takes many more recomputations."""
    score, presets, switches, _ = _FAMILIES[e.metric]
    kept = {name: value for name, value in e.settings.items() if name not in switches}
    for preset in presets:
        try:
            yield Elsewhere(preset, score(**e.inputs, **{**kept, "preset": preset}), [])
        except InputError as error:
            yield Elsewhere(preset, None, [str(error)])


def in_other_libraries(e: Explanation[Any]) -> list[Elsewhere]:
    return [
        Elsewhere(
            preset, there, list(_causes(e, there)) if there and _differ(e, there) else refusal
        )
        for preset, there, refusal in _under_each_preset(e)
    ]


def in_a_sentence(e: Explanation[Any]) -> str:
    """What each library would print for this BLEU, on its own scale."""
    printed: dict[str, list[str]] = {}
    for preset, there, _ in _under_each_preset(e):
        if there and preset != "textbook":
            score = there["bleu"].number * (100 if there.out_of_100 else 1)
            printed.setdefault(short(score), []).append(preset)
    return "; ".join(f"{score} from {joined(presets)}" for score, presets in printed.items())
