"""The columns of a run's table that put its answers into groups."""

import re
from collections.abc import Mapping, Sequence

from ..columns import plain

_KINDS = {
    **dict.fromkeys(["figure", "figureid"], "figure"),
    **dict.fromkeys(["image", "imageid", "imagepath"], "image"),
    "promptid": "prompt",
}
_GROUP = re.compile(r"(?i)group(?:[ _-]+(?:id|(.+)))?")
_HALLUSION_INDEX = re.compile(r"(?:[^_]*_){3}(\d+)_(\d+)_(\d+)")


def _hallusion_groups(columns: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """Return HallusionBench's groups, if the index ends in a set, a figure and a question."""
    if "l2-category" not in columns or "index" not in columns:
        return {}
    figures, questions = [], []
    for topic, index in zip(columns["l2-category"], columns["index"], strict=True):
        if not (parts := _HALLUSION_INDEX.fullmatch(index)):
            return {}
        figures.append(f"{topic} {parts[1]}.{parts[2]}")
        questions.append(f"{topic} {parts[1]}.{parts[3]}")
    return {"figure": figures, "question": questions}


def groups_in(columns: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """Return each row's group for each kind of group. Columns named "group…" overrule others."""
    named = {
        (found[1] or "group").lower(): cells
        for name, cells in columns.items()
        if (found := _GROUP.fullmatch(name.strip()))
    }
    return (
        named
        or _hallusion_groups(columns)
        or {
            _KINDS[plain(name)]: cells
            for name, cells in columns.items()
            if plain(name) in _KINDS and len(set(cells)) < len(cells)
        }
    )
