"""A diagnosis converted to an explanation, so that every format can print it."""

import json
import math
from dataclasses import replace

from ..core.explanation import Explanation, Stage, Story, spell, whole_story
from ..core.terms import Symbol
from ..render import FORMATS
from .causes import as_clause
from .why import Cause, Diagnosis

MOST_WAYS = 3


def headline(cause: Cause, e: Explanation[object]) -> str:
    first = cause.ways[0]
    about = e.results.get(cause.result)
    return f"{about.title}: {first}" if about else first[0].upper() + first[1:]


def mechanism(cause: Cause) -> str:
    return cause.mechanism and f"{cause.mechanism[0].upper()}{cause.mechanism[1:]}."


def same_working(cause: Cause) -> str:
    """Return a sentence on the other changes that give the same steps, and so the same number."""
    others = list(map(as_clause, cause.ways[1:]))
    if len(others) > MOST_WAYS:
        others = [*others[:MOST_WAYS], f"and {len(others) - MOST_WAYS} more"]
    return f"These changes give the same steps: {'; '.join(others)}." if others else ""


def _stage(cause: Cause, e: Explanation[object], is_likeliest: bool) -> Stage:
    sides = [
        replace(step, symbol=Symbol(f"{whose} {step.symbol.base}", step.symbol.sub))
        for whose, step in (("Our", cause.ours), ("Your", cause.theirs))
    ]
    says = [
        mechanism(cause),
        f"The two calculations first differ at {cause.ours.title}.",
        same_working(cause),
    ]
    title = headline(cause, e) if is_likeliest else f"Less likely. {headline(cause, e)}"
    return Stage(title, " ".join(filter(None, says)), sides)


def as_explanation(diagnosis: Diagnosis, e: Explanation[object]) -> Explanation[object]:
    """Return an explanation with a stage for each cause, followed by the stages of `e`."""
    stages = [*(_stage(cause, e, not n) for n, cause in enumerate(diagnosis.causes)), *e.stages]
    notes = [*diagnosis.notes, *diagnosis.what_was_tried]
    story = Story(f"{e.summary} {diagnosis.verdict}", stages, notes)
    title = f"{e.title}: why your number differs"
    return replace(e, title=title, make_story=lambda _: story, make_outline=whole_story)


def _as_json(cause: Cause) -> dict[str, object]:
    value = cause.value if math.isfinite(cause.value) else None
    return {
        "description": cause.description,
        "mechanism": cause.mechanism,
        "result": cause.result,
        "value": value,
        "settings": {name: spell(chosen) for name, chosen in cause.settings.items()},
    }


def report(diagnosis: Diagnosis, e: Explanation[object], format: str) -> str:
    if format != "json":
        return FORMATS[format].render(as_explanation(diagnosis, e))
    document = json.loads(FORMATS[format].render(e))
    document["why"] = {**vars(diagnosis), "causes": list(map(_as_json, diagnosis.causes))}
    return json.dumps(document, ensure_ascii=False, indent=2)
