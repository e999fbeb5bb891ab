"""Edit (Levenshtein) distance: the fewest edits that turn a reference into a candidate.

Short texts are aligned by backtracking through the table that a page shows. Long texts and test
sets go to RapidFuzz, and the backtracking breaks ties as it does, so both give the same alignment.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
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


def _walk_back(reference: Tokens, candidate: Tokens) -> Iterator[Edit]:
    """Yield the edits of an optimal alignment in reverse, backtracking from the table's last cell.

    A common prefix and suffix are kept. Between them, a deletion wins a tie.
    """
    table, i, j = edit_table(reference, candidate), len(reference), len(candidate)
    start = 0
    while start < min(i, j) and reference[start] == candidate[start]:
        start += 1
    while min(i, j) > start and reference[i - 1] == candidate[j - 1]:
        i, j = i - 1, j - 1
        yield Edit("kept", reference[i], candidate[j])
    while i or j:
        if i > start and table[i][j] == table[i - 1][j] + 1:
            i -= 1
            yield Edit("deleted", reference[i], "")
        elif j > start and (i == start or table[i][j - 1] < table[i - 1][j - 1]):
            j -= 1
            yield Edit("inserted", "", candidate[j])
        else:
            i, j = i - 1, j - 1
            kind = "kept" if reference[i] == candidate[j] else "substituted"
            yield Edit(kind, reference[i], candidate[j])


def fits_table(reference: Tokens, candidate: Tokens) -> bool:
    return max(len(reference), len(candidate)) <= MOST_IN_TABLE


def align(reference: Tokens, candidate: Tokens) -> list[Edit]:
    if fits_table(reference, candidate):
        return list(_walk_back(reference, candidate))[::-1]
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


def count_marks(edits: Sequence[Edit]) -> list[int]:
    """Return the number of edits of each kind, in the order of KINDS."""
    counts = Counter(edit.kind for edit in edits)
    return [counts[kind] for kind in KINDS]


def count_edits(reference: Tokens, candidate: Tokens) -> list[int]:
    """Return the number of edits of each kind, in the order of KINDS, without an alignment."""
    from rapidfuzz.distance import Levenshtein

    tags = [edit[0] for edit in Levenshtein.editops(reference, candidate).as_list()]
    substituted, deleted, inserted = map(tags.count, ("replace", "delete", "insert"))
    return [len(reference) - substituted - deleted, substituted, deleted, inserted]


def distance(reference: Tokens, candidate: Tokens) -> int:
    from rapidfuzz.distance import Levenshtein

    return Levenshtein.distance(reference, candidate)
