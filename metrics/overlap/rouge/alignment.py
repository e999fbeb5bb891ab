"""Common subsequences of two token lists. Rows of every table are the reference.

Among equally long subsequences the choice changes ROUGE-Lsum, so all walk back as the libraries
do: diagonally on equal words, else up unless left is higher. That is why no library is used here.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import checks, limits
from ...text.texts import Text
from ...working.progress import Progress, part, reporting

Words = Sequence[str]
Path = list[tuple[int, int]]
Aligner = Callable[[Words, Words], Path]
Rows = Sequence[Sequence[float] | NDArray[np.float64]]
# Up to so many words, plain Python fills a row faster than numpy does.
_SHORT_ROW = 150


class Link(NamedTuple):
    """A reference position and its partner in the candidate; None if the mark was clipped."""

    reference: int
    candidate: int | None


def walk_back(reference: Words, candidate: Words, table: Callable[[int, int], float]) -> Path:
    """The cells visited from the last corner of the table, where (1, 1) pairs the first words."""
    i, j, path = len(reference), len(candidate), []
    while i and j:
        path.append((i, j))
        if reference[i - 1] == candidate[j - 1]:
            i, j = i - 1, j - 1
        elif table(i - 1, j) >= table(i, j - 1):
            i -= 1
        else:
            j -= 1
    return path[::-1]


def pairs_on(path: Path, reference: Words, candidate: Words) -> Path:
    return [(i - 1, j - 1) for i, j in path if reference[i - 1] == candidate[j - 1]]


def lcs_table(reference: Words, candidate: Words) -> Callable[[int, int], int]:
    """The length of the longest common subsequence of any two prefixes.

    A row is one integer, with a 0 bit wherever the length grows: the bit-parallel method.
    """
    places: dict[str, int] = defaultdict(int)
    for j, word in enumerate(candidate):
        places[word] |= 1 << j
    full = (1 << len(candidate)) - 1
    rows = [full]
    for word in reference:
        hits = rows[-1] & places.get(word, 0)
        rows.append(((rows[-1] + hits) | (rows[-1] - hits)) & full)
    return lambda i, j: j - (rows[i] & ((1 << j) - 1)).bit_count()


def longest(reference: Words, candidate: Words) -> Path:
    path = walk_back(reference, candidate, lcs_table(reference, candidate))
    return pairs_on(path, reference, candidate)


def weighted_table(reference: Words, candidate: Words, worth: Sequence[float]) -> Rows:
    """The most that a common subsequence of any two prefixes weighs; a run of k is `worth[k]`."""
    table: list[list[float]] = [[0.0] * (len(candidate) + 1)]
    runs: dict[int, int] = {}
    for word in reference:
        above, row, best, longer = table[-1], [0.0], 0.0, {}
        for j, other in enumerate(candidate):
            if word == other:
                k = runs.get(j - 1, 0)
                best, longer[j] = above[j] + worth[k + 1] - worth[k], k + 1
            elif above[j + 1] > best:
                best = above[j + 1]
            row.append(best)
        table.append(row)
        runs = longer
    return table


def weighted_table_in_bulk(reference: Words, candidate: Words, worth: Sequence[float]) -> Rows:
    """The same table to the last bit, a row at a time.

    A row is a running maximum that starts afresh at each match. numpy orders complex numbers by
    their real part first, so that part counts the matches and the imaginary part holds the weight.
    """
    places = defaultdict(list)
    for j, word in enumerate(candidate, 1):
        places[word].append(j)
    columns = {word: np.array(found) for word, found in places.items()}
    worths, width, nowhere = np.array(worth), len(candidate) + 1, np.zeros(0, int)
    table, runs, row = [np.zeros(width)], np.zeros(width, int), np.zeros(width, complex)
    for word in reference:
        above, at = table[-1], columns.get(word, nowhere)
        k = runs[at - 1]
        runs = np.zeros(width, int)
        runs[at] = k + 1
        row.real, row.imag = np.cumsum(runs > 0), above
        row.imag[at] = above[at - 1] + worths[k + 1] - worths[k]
        table.append(np.maximum.accumulate(row).imag.copy())
    return table


def heaviest(reference: Words, candidate: Words, weight: float) -> Path:
    """The subsequence of ROUGE-W, where a run of k words is worth k ** weight."""
    worth = [k**weight for k in range(min(len(reference), len(candidate)) + 1)]
    fill = weighted_table_in_bulk if len(candidate) > _SHORT_ROW else weighted_table
    table = fill(reference, candidate, worth)
    return pairs_on(walk_back(reference, candidate, lambda i, j: table[i][j]), reference, candidate)


def _unions(
    reference: Text, candidate: Text, align: Aligner, progress: Progress | None
) -> Iterator[tuple[int, int]]:
    """A word keeps its first partner, so only lines that hold an unmarked word are aligned."""
    lines: dict[Words, int] = {}
    for line in candidate.lines:
        lines.setdefault(candidate.tokens[line.start : line.stop], line.start)
    others = list(lines.items())
    for number in reporting(len(reference.lines), progress):
        line, union = reference.lines[number], dict[int, int]()
        words = reference.tokens[line.start : line.stop]
        unmarked = Counter(words)
        for index in reporting(len(others), part(progress, number, len(reference.lines))):
            other, start = others[index]
            if unmarked.keys().isdisjoint(other):
                continue
            for i, j in align(words, other):
                if line.start + i not in union:
                    union[line.start + i] = start + j
                    unmarked[words[i]] -= 1
            if not (unmarked := +unmarked):
                break
        yield from sorted(union.items())


def line_by_line(
    reference: Text, candidate: Text, align: Aligner, progress: Progress | None
) -> list[Link]:
    """Each reference line against every candidate line. A candidate word is spent only once."""
    for text in candidate, reference:
        checks.at_most(len(text.lines), limits.LINES, f"The {text.label.lower()}", "lines")
    budget, marks = Counter(candidate.tokens), []
    for i, j in _unions(reference, candidate, align, progress):
        budget[reference.tokens[i]] -= 1
        marks.append(Link(i, j if budget[reference.tokens[i]] >= 0 else None))

    # Two lines can lean on the same candidate word; the later one is shown with a spare copy.
    owner = {j: i for i, j in reversed(marks) if j is not None}
    spare = defaultdict(list)
    for j, word in enumerate(candidate.tokens):
        if j not in owner:
            spare[word].append(j)
    return [
        Link(i, j if j is None or owner[j] == i else spare[reference.tokens[i]].pop())
        for i, j in marks
    ]
