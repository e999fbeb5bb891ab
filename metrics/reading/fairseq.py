"""The log of fairseq-generate, whole or grepped, whose segments are numbered and out of order."""

import re

from .. import checks, limits
from ..checks import InputError
from .delimited import Rows

# T is a reference. H is a hypothesis and D the same detokenized, each after its score.
_LINE = re.compile(r"^([THD])-(\d{1,9})\t(?:-?(?:\d[\d.e+-]*|inf)\t)?(.*)$", re.MULTILINE)
NOTE = "It is a fairseq log: the segments were put in the order of their numbers, without prefixes."

Numbered = dict[int, str]


def logged(text: str) -> tuple[Numbered, Numbered]:
    """Return a fairseq log's candidates and references, each sorted by segment number.

    Both are empty for any other text.
    """
    kinds: dict[str, Numbered] = {"T": {}, "H": {}, "D": {}}
    if _LINE.search(text[:100_000]):
        # Only references are counted, since a segment may have several hypotheses.
        references = text.count("\nT-") + text.startswith("T-")
        checks.at_most(references, limits.SEGMENTS, "The fairseq log", "segments")
        for kind, number, segment in _LINE.findall(text):
            # With --nbest, the best hypothesis comes first.
            kinds[kind].setdefault(int(number), segment)
    candidates = kinds["D"] or kinds["H"]
    return dict(sorted(candidates.items())), dict(sorted(kinds["T"].items()))


def check_paired(candidates: Numbered, references: Numbered) -> None:
    if unpaired := candidates.keys() ^ references.keys():
        number = min(unpaired)
        lacks = f"reference (T-{number})" if number in candidates else f"candidate (H-{number})"
        raise InputError(
            f"Segment {number} of this fairseq log has no {lacks}. Give the whole log, or the "
            "candidates and the references as two files."
        )


def log_rows(text: str, notes: list[str]) -> Rows | None:
    """Return a fairseq log as a table of candidates and references, or None for any other text."""
    candidates, references = logged(text)
    if not candidates and not references:
        return None
    check_paired(candidates, references)
    notes.append(NOTE)
    return [["candidate", "reference"], *([candidates[n], references[n]] for n in candidates)]
