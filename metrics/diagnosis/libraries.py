"""The scores of one input under every preset, with the settings that cause each difference."""

from collections.abc import Iterator
from typing import NamedTuple

from ..checks import InputError
from ..core.explanation import Explanation, spell
from ..core.progress import Progress
from ..core.values import decimal, joined, short
from ..registry import record_of
from .search import same


class Elsewhere(NamedTuple):
    """The score under one preset, and the causes of its difference from ours.

    `explanation` is None if the library would refuse the input. `causes` then holds the reason.
    """

    preset: str
    explanation: Explanation[object] | None
    causes: list[str]


def _causes(
    start: Explanation[object], end: Explanation[object], progress: Progress
) -> Iterator[str]:
    """Change one setting at a time from `start` to `end`, and yield those that move the score."""
    metric = record_of(start)
    keys = metric.usual_results(start)

    def differ(a: Explanation[object], b: Explanation[object]) -> bool:
        return not all(same(a[key].value, b[key].value) for key in keys)

    if not differ(start, end):
        return
    now, settings, changed = start, dict(start.settings), []
    for name, value in end.settings.items():
        if name != "preset" and value != settings[name]:
            settings[name] = value
            changed.append(f"{name} = {spell(value)}")
            progress(0)
            try:
                then = metric.score_reporting(progress, **start.inputs, **settings)
            except InputError:
                continue  # Halfway between two presets, a tokenizer may leave nothing to score.
            if differ(now, then):
                yield f"{', '.join(changed)} (→ {decimal(then[keys[-1]].value)})"
            now, changed = then, []
    if differ(now, end) and metric.diagnostics.preset_difference:
        yield ", ".join(changed) or metric.diagnostics.preset_difference(start, end)


def _under_each_preset(
    e: Explanation[object], progress: Progress | None = None
) -> Iterator[Elsewhere]:
    """Yield the score under each preset, without the causes, which take much more recomputing."""
    metric = record_of(e)
    assert metric.presets
    for preset, switches in metric.presets.bundles.items():
        settings = {**e.settings, **switches, "preset": preset}
        try:
            yield Elsewhere(preset, metric.score_reporting(progress, **e.inputs, **settings), [])
        except InputError as error:
            yield Elsewhere(preset, None, [str(error)])


def in_other_libraries(e: Explanation[object], progress: Progress | None = None) -> list[Elsewhere]:
    presets, found = record_of(e).presets, list[Elsewhere]()
    assert presets

    def report_progress(share_of_a_scoring: float) -> None:
        if progress:
            progress(len(found) / len(presets.bundles))

    for preset, there, refusal in _under_each_preset(e, report_progress):
        found.append(
            Elsewhere(preset, there, list(_causes(e, there, report_progress)) if there else refusal)
        )
        report_progress(1)
    return found


def in_a_sentence(e: Explanation[object]) -> str:
    """Return a phrase that lists what each library prints for the first result, on its scale."""
    printed: dict[str, list[str]] = {}
    for preset, there, _ in _under_each_preset(e):
        if there and preset != "textbook":
            score = there[e.headline[0]].number * (100 if there.out_of_100 else 1)
            scale = " out of 100" if there.out_of_100 and score else ""
            printed.setdefault(short(score) + scale, []).append(preset)
    return "; ".join(f"{score} from {joined(presets)}" for score, presets in printed.items())
