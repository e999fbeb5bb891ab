"""Two inputs of one metric, A and B: which results prefer each, and A's arguments as text."""

import json
from collections.abc import Sequence, Sized
from typing import Any, Literal, NamedTuple

import numpy as np
from jiter import from_json

from ..checks import InputError, quoted
from ..core.explanation import Explanation, spell
from ..core.outline import Tile
from ..core.snippet import as_plain
from ..core.values import Number, joined
from ..registry import RECORDS, record_of
from .changes import has_moved

Verdict = Literal["A", "B", "tie", "undefined", "unranked"]
# Longer inputs are not compared item by item, which would be done again at every edit.
_MOST_COMPARED = 2_000


class Pair(NamedTuple):
    """One result under A and under B, with the side that it prefers."""

    name: str
    a: Tile
    b: Tile
    verdict: Verdict


def _pair(a: Explanation[object], b: Explanation[object], key: str) -> Pair:
    first, second, better = a[key], b[key], record_of(b).result(key).better
    name_in_a, name = (record_of(b).exploration.name_of(e, key) for e in (a, b))
    verdict: Verdict
    if name_in_a != name:
        # BLEU-2 and BLEU-4, say, are different metrics, so neither score beats the other.
        name, verdict = f"{name_in_a} (A), {name} (B)", "unranked"
    elif not better:
        verdict = "unranked"
    elif not (first.defined and second.defined):
        verdict = "undefined"
    elif not has_moved(first.value, second.value):
        verdict = "tie"
    else:
        verdict = "A" if (first.number > second.number) == (better == "higher") else "B"
    return Pair(name, Tile(first), Tile(second), verdict)


def compared_results(e: Explanation[object]) -> list[str]:
    """Return the keys of the results on which two inputs are compared, the leading one first."""
    return e.keys_like(record_of(e).exploration.compared)


def pairs(a: Explanation[object], b: Explanation[object]) -> list[Pair]:
    """Return the results on which the record compares two inputs, where both inputs have them."""
    return [_pair(a, b, key) for key in compared_results(b) if key in a.results]


def preferences(compared: list[Pair]) -> str:
    """Say in one sentence which results prefer A, and which prefer B."""
    if not any(has_moved(pair.a.result.value, pair.b.result.value) for pair in compared):
        return "A and B have the same scores. Edit the input to make B different."
    endings = {
        "A": ("prefers A", "prefer A"),
        "B": ("prefers B", "prefer B"),
        "tie": ("is the same for both", "are the same for both"),
        "undefined": ("is undefined for one or both", "are undefined for one or both"),
    }
    clauses = []
    for verdict, (one, several) in endings.items():
        if names := [pair.name for pair in compared if pair.verdict == verdict]:
            clauses.append(f"{joined(names, most=8)} {several if names[1:] else one}")
    return f"{'; '.join(clauses)}." if clauses else "No score here ranks one above the other."


def paired_counts(a: Explanation[object], b: Explanation[object]) -> dict[str, int] | None:
    """Count the cases that both inputs, only one or neither predict correctly.

    Return None unless their actual classes agree row by row, and their verdicts differ somewhere.
    """
    ours, theirs = map(record_of(b).exploration.verdicts, (a, b))
    if not (ours and theirs and len(ours.actual) == len(theirs.actual)):
        return None
    places = {name: place for place, name in enumerate(theirs.classes)}
    renumbered = np.array([places.get(name, -1) for name in ours.classes])[ours.actual]
    if not np.array_equal(renumbered, theirs.actual):
        return None
    kinds = 2 * ours.is_correct.astype(int) + theirs.is_correct
    neither, only_b, only_a, both = np.bincount(kinds, minlength=4).tolist()
    counts = {"both": both, "only_a": only_a, "only_b": only_b, "neither": neither}
    return counts if only_a or only_b else None


def _described(name: str, value: object) -> str:
    """Return an argument as a short phrase, such as "fp = 5". A table is too long for that."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str):
        name, value = name.removesuffix("s"), value[0]
    if isinstance(value, str):
        return f"the {name} {quoted(value, 120)}"
    if value is None or isinstance(value, Number):
        return f"{name} = {spell(value) or 'none'}"
    return "other data"


def _is_known_to_differ(a: object, b: object) -> bool:
    """Say whether two arguments differ. Long lists are compared only by their lengths."""
    sizes = [len(x) for x in (a, b) if isinstance(x, Sized) and not isinstance(x, str)]
    if max(sizes, default=0) > _MOST_COMPARED:
        return sizes != sizes[:1] * 2
    return as_plain(a) != as_plain(b)


def what_a_has(a: Explanation[object], b: Explanation[object], files: Sequence[str]) -> str:
    """Return the arguments in which A differs from B, as the end of a sentence about A.

    If A was read from `files`, their names stand for its data.
    """
    ours, theirs = {**b.inputs, **b.settings}, a.settings if files else {**a.inputs, **a.settings}
    # A long label explains its setting, and does not fit into a sentence.
    names = {x.name: x.label.lower() for x in record_of(a).settings if len(x.label) < 16}
    differing = [
        _described(names.get(key, key), value)
        for key, value in theirs.items()
        if _is_known_to_differ(value, ours.get(key))
    ]
    parts = [*(f"the file {quoted(name)}" for name in files), *dict.fromkeys(differing)]
    return f", which has {joined(parts)}." if parts else "."


def as_text(e: Explanation[object]) -> str:
    """Return the call that gave an explanation, as JSON: {"counts": {"tp": 40, …}}.

    Return "" if JSON cannot hold it, as when a token is part of a character.
    """
    arguments = {k: as_plain(v) for k, v in {**e.inputs, **e.settings}.items() if v is not None}
    look: dict[str, Any] = {"ensure_ascii": False, "separators": (",", ":")}
    try:
        return json.dumps({e.metric: arguments}, default=bytes.decode, **look)
    except UnicodeDecodeError:
        return ""


def read_call(text: str) -> tuple[str, dict[str, object]]:
    """Return the metric's name and the arguments in a text that `as_text` wrote."""
    try:
        call = from_json(text.encode(errors="replace"))
    except ValueError:
        raise InputError("Its part of the link is cut off or damaged.") from None
    if isinstance(call, dict) and len(call) == 1:
        [(name, arguments)] = call.items()
        if name in RECORDS and isinstance(arguments, dict):
            return name, arguments
    raise InputError("It does not name a metric and its arguments.")
