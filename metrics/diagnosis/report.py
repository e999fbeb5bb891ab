"""A diagnosis told as an explanation, so that every format can print it."""

import json
import math
from dataclasses import replace

from ..render import FORMATS
from ..working.explanation import Stage, Story
from ..working.terms import Symbol
from ..working.values import joined
from .family import Scored
from .why import Cause, Diagnosis

MOST_WAYS = 3


def headline(cause: Cause, e: Scored) -> str:
    first = cause.ways[0]
    about = e.results.get(cause.result)
    return f"{about.title}: {first}" if about else first[0].upper() + first[1:]


def same_working(cause: Cause) -> str:
    """The other ways to the same steps, which the number cannot tell apart."""
    others = cause.ways[1:]
    more = f"; and {len(others) - MOST_WAYS} more" * (len(others) > MOST_WAYS)
    return f"The same steps come from: {'; '.join(others[:MOST_WAYS])}{more}." * bool(others)


def what_was_tried(diagnosis: Diagnosis) -> list[str]:
    return [f"Tried: {joined(diagnosis.tried, most=9)}."] * bool(diagnosis.tried)


def _stage(cause: Cause, e: Scored) -> Stage:
    sides = [
        replace(step, symbol=Symbol(f"{whose} {step.symbol.base}", step.symbol.sub))
        for whose, step in (("Our", cause.ours), ("Your", cause.theirs))
    ]
    return Stage(
        headline(cause, e), f"The workings part at {cause.ours.title}. {same_working(cause)}", sides
    )


def as_explanation(diagnosis: Diagnosis, e: Scored) -> Scored:
    """The causes, followed by the input's own steps."""
    stages = [*(_stage(cause, e) for cause in diagnosis.causes), *e.steps]
    story = Story(
        f"{e.reading} {diagnosis.verdict}", stages, [*diagnosis.notes, *what_was_tried(diagnosis)]
    )
    return replace(e, title=f"{e.title}: why your number differs", tell=lambda _: story)


def report(diagnosis: Diagnosis, e: Scored, format: str) -> str:
    if format == "json":
        causes = [
            {
                "description": c.description,
                "result": c.result,
                "value": c.value if math.isfinite(c.value) else None,
            }
            for c in diagnosis.causes
        ]
        document = json.loads(FORMATS[format].render(e)) | {
            "why": {**vars(diagnosis), "causes": causes}
        }
        return json.dumps(document, ensure_ascii=False, indent=2)
    return FORMATS[format].render(as_explanation(diagnosis, e))
