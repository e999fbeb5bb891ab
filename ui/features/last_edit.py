"""Remembering a page's numbers from before the visitor's last edit."""

import time
from dataclasses import dataclass, field

from metrics.core.explanation import Explanation, Outline
from metrics.exploring.changes import Earlier, Snapshot, earlier_values, places_in, snapshot

from ..state import State
from ..state.memory import remember

# Changes to the same field that are closer together than this count as one edit.
BURST_SECONDS = 2.0


@dataclass
class _Edits:
    before: Snapshot = field(default_factory=dict)
    latest: Snapshot = field(default_factory=dict)
    signature: str = ""
    # The fields that were changed last, with the number of that change, and when it was scored.
    last: tuple[frozenset[str], int] = frozenset(), 0
    scored_at: float = 0.0


def before_last_edit(state: State, e: Explanation[object], outline: Outline) -> Earlier:
    """Return the values that the outline's terms had before the last edit that could be scored.

    There are none until the input has been edited. A lesson, a link or Back starts afresh, and so
    does a variant with another title, whose score would not be comparable.
    """
    edits = remember("edits", (state.opened, state.tab, e.title), _Edits)
    terms = places_in(outline)
    numbers, last, now = snapshot(terms), state.last_edit, time.monotonic()
    fields, when = last
    # A field that only changes the view, such as a tab, leaves the comparison as it is.
    is_real = numbers != edits.latest or e.signature != edits.signature
    if when != edits.last[1] and (is_real or fields & state.layout.all_data.keys()):
        goes_on = fields == edits.last[0] and now - edits.scored_at < BURST_SECONDS
        if not (goes_on and edits.before):
            edits.before = edits.latest
        edits.scored_at = now
    edits.last, edits.latest, edits.signature = last, numbers, e.signature
    return earlier_values(terms, edits.before)
