"""The similarities between the tokens of two texts, from the model or from the shipped examples."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...assets import asset
from ...checks import InputError
from ...core.progress import Progress, part
from ...models import encoder, hub
from ...models.steps import one_step

Matrix = NDArray[np.floating]
# This file is written by assets/data/make_similarities.py.
SHIPPED = "data/similarities.json"


class Similarities(NamedTuple):
    """The tokens of two texts, and their cosines as layers × candidate × reference."""

    candidate: Sequence[str]
    reference: Sequence[str]
    layers: Matrix


class Example(NamedTuple):
    """A pair of texts whose similarities are shipped. `name` describes the candidate."""

    name: str
    candidate: str
    reference: str
    similarities: Similarities


def _key(text: str) -> str:
    """Return a text without the letter case and the repeated spaces that the model ignores."""
    return " ".join(filter(None, text.strip().lower().split(" ")))


@cache
def examples() -> dict[tuple[str, str], Example]:
    found = {}
    for pair in json.loads(asset(SHIPPED)):
        ours, theirs = pair["texts"]
        similarities = Similarities(pair["rows"], pair["columns"], np.array(pair["layers"]))
        found[_key(ours), _key(theirs)] = Example(pair["name"], ours, theirs, similarities)
    return found


def examples_for(reference: str) -> list[Example]:
    return [x for (_, theirs), x in examples().items() if theirs == _key(reference)]


def _shipped(candidate: str, references: Sequence[str]) -> list[Similarities]:
    """Return the shipped similarities with every reference, or nothing if one is missing."""
    keys = [(_key(candidate), _key(reference)) for reference in references]
    return [examples()[key].similarities for key in keys] if examples().keys() >= {*keys} else []


def needs_download(candidate: str, references: Sequence[str]) -> bool:
    """Return whether only the model can score these texts, and it is not on this machine."""
    has_text = all(text.strip() for text in [candidate, *references])
    return has_text and not _shipped(candidate, references) and not hub.find(hub.ENCODER)


def from_model(
    folder: Path, texts: Mapping[str, str], progress: Progress | None = None
) -> list[Similarities]:
    """Return the similarities of the first text with each other one. The keys name the texts."""
    model = encoder.load(folder)
    first, *others = (model.ids(text.strip(), name) for name, text in texts.items())
    ours, found = model.vectors(first, part(progress, 0, len(texts))), []
    for place, ids in enumerate(others, 1):
        report = part(progress, place, len(texts))
        theirs = model.vectors(ids, report)
        with one_step():
            # Rounding can take the cosine of two equal vectors just past 1.
            cosines = np.minimum(ours @ theirs.swapaxes(1, 2), 1)
        rows, columns = (model.tokenizer.tokens(list(side)) for side in (first, ids))
        found.append(Similarities(rows, columns, cosines))
        report(1)
    return found


def similarities(
    texts: Mapping[str, str], download: bool, progress: Progress | None
) -> list[Similarities]:
    """Return what `from_model` does, without running the model if the texts are an example."""
    folder = hub.find(hub.ENCODER)
    if download and not folder:
        folder = hub.download_with_notice(hub.ENCODER)
    candidate, *references = texts.values()
    if shipped := _shipped(candidate, references):
        return shipped
    if not folder:
        raise InputError(
            f"BERTScore needs {hub.ENCODER}, which is not on this machine. To download it once "
            f"({hub.PUBLISHED[hub.ENCODER].megabytes} MB), call bertscore with download=True, or "
            "give its command --download."
        )
    return from_model(folder, texts, progress)
