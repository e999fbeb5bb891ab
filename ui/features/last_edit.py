"""Remembering a page's numbers from before the visitor's last edit."""

import time
from dataclasses import dataclass, field

from metrics.core.explanation import Outline
from metrics.exploring.changes import Earlier, Snapshot, earlier_values, snapshot

from ..state import State
from ..state.memory import remember

# Changes to the same field that are closer together than this count as one edit.
BURST_SECONDS = 2.0


@dataclass
class _Edits:
    before: Snapshot = field(default_factory=dict)
    latest: Snapshot = field(default_factory=dict)
    # The fields that were changed last, with the number of that change, and when it was scored.
    last: tuple[frozenset[str], int] = frozenset(), 0
    scored_at: float = 0.0


def before_last_edit(state: State, title: str, outline: Outline) -> Earlier:
    """Return the values that the outline's terms had before the last edit that could be scored.

    There are none until the input has been edited. A lesson, a link or Back starts afresh, and so
    does a variant with another `title`, whose score would not be comparable.
    """
    edits = remember("edits", (state.opened, state.tab, title), _Edits)
    last, now = state.last_edit, time.monotonic()
    if last != edits.last:
        goes_on = last[0] == edits.last[0] and now - edits.scored_at < BURST_SECONDS
        if not (goes_on and edits.before):
            edits.before = edits.latest
        edits.last, edits.scored_at = last, now
    edits.latest = snapshot(outline)
    return earlier_values(outline, edits.before)
