"""The overlap of ROUGE-L, -Lsum and -W: the words that both texts hold in the same order.

Two texts can have several longest common subsequences (LCS), and the choice changes ROUGE-Lsum. So
every variant backtracks as the ROUGE libraries do: diagonally on equal words, and otherwise up,
unless the cell to the left is higher. That is why no general LCS library is used here.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import checks, limits
from ...core.evidence import MOST_ROWS, Cell, Highlights, Mark, Table, TableRow, first_rows
from ...core.progress import Progress, part, reporting
from ...core.terms import Symbol, given, step, total, typed
from ...core.values import as_typed, plural, short
from ...text.texts import Text
from .formula import Finding, Overlap, counted, subscript
from .settings import RougeSettings

Words = Sequence[str]
Path = list[tuple[int, int]]
Aligner = Callable[[Words, Words], Path]
Rows = Sequence[Sequence[float] | NDArray[np.float64]]
# For a candidate of up to this many words, plain Python fills a row faster than numpy does.
_SHORT_ROW = 150


class Link(NamedTuple):
    """A position in the reference, and the candidate position that it matches (None if clipped)."""

    reference: int
    candidate: int | None


def walk_back(reference: Words, candidate: Words, table: Callable[[int, int], float]) -> Path:
    """Backtrack from the last cell of the table, and return the visited cells from first to last.

    Cell (1, 1) compares the first words of the two texts.
    """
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
    """Return the positions, counted from 0, of the equal words on a path through the table."""
    return [(i - 1, j - 1) for i, j in path if reference[i - 1] == candidate[j - 1]]


def lcs_table(reference: Words, candidate: Words) -> Callable[[int, int], int]:
    """Return a function that gives the LCS length of the first i and j words of the two texts.

    This is the bit-parallel method: a row is one integer, with a 0 bit wherever the length grows.
    """
    places: dict[str, int] = defaultdict(int)
    for j, word in enumerate(candidate):
        places[word] |= 1 << j
    full = (1 << len(candidate)) - 1
    rows = [full]
    for word in reference:
        matches = rows[-1] & places.get(word, 0)
        rows.append(((rows[-1] + matches) | (rows[-1] - matches)) & full)
    return lambda i, j: j - (rows[i] & ((1 << j) - 1)).bit_count()


def longest(reference: Words, candidate: Words) -> Path:
    """Return a longest common subsequence, as pairs of reference and candidate positions."""
    path = walk_back(reference, candidate, lcs_table(reference, candidate))
    return pairs_on(path, reference, candidate)


def weighted_table(reference: Words, candidate: Words, worth: Sequence[float]) -> Rows:
    """Return ROUGE-W's table, which holds the weighted LCS score of every two prefixes.

    A stretch of k consecutive matches weighs `worth[k]`.
    """
    table: list[list[float]] = [[0.0] * (len(candidate) + 1)]
    stretches: dict[int, int] = {}
    for word in reference:
        above, row, best, longer = table[-1], [0.0], 0.0, {}
        for j, other in enumerate(candidate):
            if word == other:
                k = stretches.get(j - 1, 0)
                best, longer[j] = above[j] + worth[k + 1] - worth[k], k + 1
            elif above[j + 1] > best:
                best = above[j + 1]
            row.append(best)
        table.append(row)
        stretches = longer
    return table


def weighted_table_in_bulk(reference: Words, candidate: Words, worth: Sequence[float]) -> Rows:
    """Return exactly the table of `weighted_table`, but fill it a row at a time with numpy.

    A row is a running maximum that starts afresh at each match. numpy orders complex numbers by
    their real part first, so that part counts the matches and the imaginary part holds the weight.
    """
    places = defaultdict(list)
    for j, word in enumerate(candidate, 1):
        places[word].append(j)
    columns = {word: np.array(found) for word, found in places.items()}
    worths, width, nowhere = np.array(worth), len(candidate) + 1, np.zeros(0, int)
    table, stretches, row = [np.zeros(width)], np.zeros(width, int), np.zeros(width, complex)
    for word in reference:
        above, at = table[-1], columns.get(word, nowhere)
        k = stretches[at - 1]
        stretches = np.zeros(width, int)
        stretches[at] = k + 1
        row.real, row.imag = np.cumsum(stretches > 0), above
        row.imag[at] = above[at - 1] + worths[k + 1] - worths[k]
        table.append(np.maximum.accumulate(row).imag.copy())
    return table


def heaviest(reference: Words, candidate: Words, weight: float) -> Path:
    """Return ROUGE-W's common subsequence, in which k consecutive matches weigh k ** weight."""
    worth = [k**weight for k in range(min(len(reference), len(candidate)) + 1)]
    fill = weighted_table_in_bulk if len(candidate) > _SHORT_ROW else weighted_table
    table = fill(reference, candidate, worth)
    return pairs_on(walk_back(reference, candidate, lambda i, j: table[i][j]), reference, candidate)


def _unions(
    reference: Text, candidate: Text, align: Aligner, progress: Progress | None
) -> Iterator[tuple[int, int]]:
    """Yield the union LCS of each reference line, as pairs of reference and candidate positions.

    A reference word keeps its first match, so a candidate line is aligned only if it contains a
    word that is still unmatched.
    """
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
    """Align each reference line with every candidate line, and return the links.

    A word matches at most as often as it occurs in the candidate. Further matches are clipped.
    """
    for text in candidate, reference:
        checks.at_most(len(text.lines), limits.LINES, f"The {text.label.lower()}", "lines")
    budget, marks = Counter(candidate.tokens), []
    for i, j in _unions(reference, candidate, align, progress):
        budget[reference.tokens[i]] -= 1
        marks.append(Link(i, j if budget[reference.tokens[i]] >= 0 else None))

    # Two lines can match the same candidate word. The later is linked to an unused copy of it.
    owner = {j: i for i, j in reversed(marks) if j is not None}
    spare = defaultdict(list)
    for j, word in enumerate(candidate.tokens):
        if j not in owner:
            spare[word].append(j)
    return [
        Link(i, j if j is None or owner[j] == i else spare[reference.tokens[i]].pop())
        for i, j in marks
    ]


MOST_IN_GRID = 16


def linked(candidate: Text, reference: Text, groups: Sequence[Sequence[Link]]) -> Highlights:
    """Return both texts with their matches marked. A group's links are highlighted together."""
    ours, theirs = [], []
    for number, group in enumerate(groups):
        for i, j in group:
            if j is None:
                theirs.append(Mark((i,), "clipped"))
            else:
                theirs.append(Mark((i,), "matched", f"m{number}"))
                ours.append(Mark((j,), "matched", f"m{number}"))
    passages = []
    for text, marks in (candidate, ours), (reference, theirs):
        at = {mark.positions[0]: mark for mark in marks}
        every_word = [at.get(i) or Mark((i,), "unmatched") for i in range(len(text))]
        passages.append(text.passage(every_word))
    return Highlights("word", passages)


def _grid(candidate: Text, reference: Text) -> Table:
    table = lcs_table(reference.tokens, candidate.tokens)
    path = set(walk_back(reference.tokens, candidate.tokens, table))

    def cell(i: int, j: int) -> Cell:
        if (i, j) not in path:
            return Cell(str(table(i, j)), "faded")
        equal = reference.tokens[i - 1] == candidate.tokens[j - 1]
        return Cell(str(table(i, j)), "matched" if equal else "chosen")

    rows: list[TableRow] = [
        (word, *(cell(i, j) for j in range(1, len(candidate) + 1)))
        for i, word in enumerate(reference.tokens, 1)
    ]
    caption = (
        "Each cell holds the length of the LCS of the reference down to its row and the candidate "
        "up to its column. The shaded path leads back from the last cell, and its underlined "
        "cells are the matches."
    )
    return Table(("", *candidate.tokens), rows, caption, "grid")


def common_subsequence(
    candidate: Text, reference: Text, settings: RougeSettings, progress: Progress
) -> Overlap:
    if settings.like_perl:
        return summary_subsequence(candidate, reference, settings, progress)
    words = reference.tokens, candidate.tokens
    table = lcs_table(*words)

    def describe() -> Finding:
        links = [Link(*pair) for pair in pairs_on(walk_back(*words, table), *words)]
        says = (
            "A subsequence keeps the words in order, but may skip some. The longest common "
            f"subsequence (LCS) of the two texts has {plural(len(links), 'word')}."
        )
        picture = linked(candidate, reference, [[link] for link in links])
        if max(len(candidate), len(reference)) > MOST_IN_GRID:
            says += " The texts are too long to draw the table that finds it."
            return Finding(says, [picture])
        return Finding(says, [picture, _grid(candidate, reference)])

    m, n = map(len, words)
    return counted(reference, table(m, n), m, n, "word", describe)


def summary_subsequence(
    candidate: Text, reference: Text, settings: RougeSettings, progress: Progress
) -> Overlap:
    links = line_by_line(reference, candidate, longest, progress)
    kept = [link.reference for link in links if link.candidate is not None]

    def describe() -> Finding:
        rows = []
        for number, line in enumerate(reference.lines[:MOST_ROWS], 1):
            union = [reference.tokens[i] for i in kept if i in line]
            rows.append((str(number), " ".join(union), f"{len(union)} of {len(line)}"))
        caption = first_rows(len(reference.lines), "lines")
        says = (
            "ROUGE-Lsum treats each line as a sentence. It finds the longest common subsequence "
            "(LCS) of each reference line with every candidate line. A reference word matches if "
            f"it is in any of them, which gives {plural(len(kept), 'word')} in all."
        )
        if len(links) > len(kept):
            says += " A word is clipped if it would match more often than the candidate has it."
        if len(reference.lines) == len(candidate.lines) == 1:
            says += " With one line on each side, this is ROUGE-L."
        picture = linked(candidate, reference, [[link] for link in links])
        table = Table(("reference line", "matched words", "count"), rows, caption, "words")
        return Finding(says, [picture, table])

    return counted(reference, len(kept), len(reference), len(candidate), "word", describe)


Stretches = list[list[Link]]


def _paper_stretches(candidate: Text, reference: Text, weight: float) -> Stretches:
    """Return ROUGE-W's stretches of matches as in the paper: consecutive in both texts."""
    stretches: Stretches = []
    for i, j in heaviest(reference.tokens, candidate.tokens, weight):
        if not stretches or stretches[-1][-1] != (i - 1, j - 1):
            stretches.append([])
        stretches[-1].append(Link(i, j))
    return stretches


def _perl_stretches(
    candidate: Text, reference: Text, weight: float, progress: Progress
) -> Stretches:
    """Return ROUGE-W's stretches of consecutive matches as ROUGE-1.5.5 finds them.

    A stretch ends at an unclipped match that ends its line or is followed by an unmatched word. A
    stretch that is still open at the end of a line, because of clipping, is lost.
    """
    marks = dict(line_by_line(reference, candidate, partial(heaviest, weight=weight), progress))
    stretches = []
    for line in reference.lines:
        stretch = []
        for i in line:
            if marks.get(i) is not None:
                stretch.append(Link(i, marks[i]))
                if i + 1 not in marks or i + 1 == line.stop:
                    stretches.append(stretch)
                    stretch = []
    return stretches


def weighted_subsequence(
    candidate: Text, reference: Text, settings: RougeSettings, progress: Progress
) -> Overlap:
    if settings.like_perl:
        stretches = _perl_stretches(candidate, reference, float(settings.weight), progress)
    else:
        stretches = _paper_stretches(candidate, reference, float(settings.weight))
    w, sub = typed("w", settings.weight), subscript(reference)
    worths = [given("k", len(stretch), "matched") ** w for stretch in stretches]
    steps = [step("Matches", total(worths, "stretch weights"), Symbol("matches", sub))]
    if settings.like_perl:
        lines = [given("length", len(line)) ** w for line in reference.lines]
        steps.append(step("Weighted lines", total(lines, "line weights"), Symbol("B", sub)))
    base = steps[-1] if settings.like_perl else given("m", len(reference))
    in_reference = step("The whole reference", base**w, Symbol("in reference", sub))
    in_candidate = step("The whole candidate", given("n", len(candidate)) ** w, "in candidate")

    def describe() -> Finding:
        rows = [
            (
                " ".join(reference.tokens[i] for i, _ in stretch),
                str(len(stretch)),
                short(worth.value),
            )
            for stretch, worth in zip(stretches[:MOST_ROWS], worths, strict=False)
        ]
        says = (
            f"The common subsequence consists of {plural(len(stretches), 'stretch', 'stretches')} "
            "of consecutive matches. A stretch of k words has the weight k to the power w = "
            f"{as_typed(settings.weight)}, so one long stretch is worth more than several short "
            "ones. The lengths of the texts, m and n, are weighted in the same way."
        )
        table = Table(
            ("consecutive matches", "k", "weight"), rows, first_rows(len(stretches), "stretches")
        )
        return Finding(says, [linked(candidate, reference, stretches), table])

    return Overlap(
        steps[0], in_reference, in_candidate, "word", describe, [*steps, in_reference, in_candidate]
    )
