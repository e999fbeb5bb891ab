"""Two texts, or one text under two models, as one explanation that can be exported."""

from dataclasses import replace

from ...working.evidence import Table
from ...working.explanation import Explanation, Outline, Stage, Story
from ...working.outline import Tile
from ...working.values import decimal
from ..shading import shaded
from ..surprise import Surprises

Scored = Explanation[Surprises]


def _of_side(side: str, stages: list[Stage]) -> list[Stage]:
    return [replace(stage, title=f"{side} text: {stage.title.lower()}") for stage in stages]


def side_by_side(first: Scored, second: Scored) -> Explanation[None]:
    """Join two explanations. The second one's results, input and model have keys that end in 2."""
    sides = {"First": first, "Second": second}
    results = {
        key + suffix: replace(result, title=f"{result.title}, {side.lower()} text")
        for (side, e), suffix in zip(sides.items(), ("", "_2"), strict=True)
        for key, result in e.results.items()
    }
    rows = [(side, e.inputs["text"], e.settings["model"]) for side, e in sides.items()]
    texts = Table(("Which", "Text", "Model"), rows, kind="words")
    headline = [key + suffix for key in ("perplexity", "bits_per_byte") for suffix in ("", "_2")]

    def tell(_: Explanation[None]) -> Story:
        one, other = (decimal(e["perplexity"].value) for e in sides.values())
        summary = f"The first text has a perplexity of {one}, and the second has {other}."
        stages = [Stage("The two texts", "Each is scored on its own.", evidence=[texts])]
        for side, e in sides.items():
            stages += _of_side(side, list(e.stages))
        return Story(summary, stages, list(dict.fromkeys([*first.notes, *second.notes])))

    def outline(_: Explanation[None]) -> Outline:
        stages = [x for side, e in sides.items() for x in _of_side(side, list(e.outline.stages))]
        tiles = [Tile(results[key]) for key in headline]
        return Outline(tiles, stages, [shaded(e.detail) for e in sides.values()])

    return Explanation(
        metric=first.metric,
        title="Two perplexities, side by side",
        inputs={**first.inputs, "text2": second.inputs["text"]},
        settings={**first.settings, "model2": second.settings["model"]},
        results=results,
        headline=headline,
        detail=None,
        tell=tell,
        sketch=outline,
    )
