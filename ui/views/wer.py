"""Typed lines as a test set."""

from metrics import InputError
from metrics.working.values import plural


def paired_lines(candidate: str, reference: str) -> tuple[list[str], list[str]]:
    """An empty last line is a segment if the other text has words there, and otherwise nothing."""
    ours, theirs = candidate.split("\n"), reference.split("\n")
    count = max(text.rstrip().count("\n") + 1 for text in (candidate, reference))
    if min(len(ours), len(theirs)) < count:
        raise InputError(
            f"The reference has {plural(len(theirs), 'line')} and the candidate {len(ours):,}. "
            "They pair up line by line, so leave a line empty where nothing was said or written."
        )
    return ours[:count], theirs[:count]
