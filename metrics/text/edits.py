"""Edit (Levenshtein) distance: the fewest edits that turn a reference into a candidate.

RapidFuzz finds the alignment, as it does in jiwer. For short texts, a page also shows the table of
distances, with that alignment as a path through it.
"""

from collections.abc import Sequence
from itertools import zip_longest

from ..core.evidence import Edit

Tokens = Sequence[str]
Cell = tuple[int, int]
KINDS = ("kept", "substituted", "deleted", "inserted")
MOST_IN_TABLE = 20
_KIND_OF_TAG = dict(zip(("equal", "replace", "delete", "insert"), KINDS, strict=True))


def edit_table(reference: Tokens, candidate: Tokens) -> list[list[int]]:
    """Return the table of edit distances between the prefixes of the two texts.

    Cell [i][j] is for the first i tokens of the reference and the first j of the candidate.
    """
    table = [list(range(len(candidate) + 1))]
    for i, ours in enumerate(reference, 1):
        above, row = table[-1], [i]
        for j, theirs in enumerate(candidate, 1):
            diagonal = above[j - 1] if ours == theirs else above[j - 1] + 1
            row.append(min(diagonal, above[j] + 1, row[j - 1] + 1))
        table.append(row)
    return table


def fits_table(reference: Tokens, candidate: Tokens) -> bool:
    return max(len(reference), len(candidate)) <= MOST_IN_TABLE


def align(reference: Tokens, candidate: Tokens) -> list[Edit]:
    from rapidfuzz.distance import Levenshtein

    return [
        Edit(_KIND_OF_TAG[tag], *pair)
        for tag, i, i_end, j, j_end in Levenshtein.opcodes(reference, candidate).as_list()
        for pair in zip_longest(reference[i:i_end], candidate[j:j_end], fillvalue="")
    ]


def path(edits: Sequence[Edit]) -> dict[Cell, str]:
    """Return the table cells that an alignment passes through, each with its kind of edit."""
    i, j, cells = 0, 0, {}
    for kind, _, _ in edits:
        if kind != "inserted":
            i += 1
        if kind != "deleted":
            j += 1
        cells[i, j] = kind
    return cells


def count_edits(reference: Tokens, candidate: Tokens) -> list[int]:
    """Return the number of edits of each kind, in the order of KINDS, without an alignment."""
    from rapidfuzz.distance import Levenshtein

    tags = [edit[0] for edit in Levenshtein.editops(reference, candidate).as_list()]
    substituted, deleted, inserted = map(tags.count, ("replace", "delete", "insert"))
    return [len(reference) - substituted - deleted, substituted, deleted, inserted]


def distance(reference: Tokens, candidate: Tokens) -> int:
    from rapidfuzz.distance import Levenshtein

    return Levenshtein.distance(reference, candidate)
