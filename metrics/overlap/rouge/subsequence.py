"""ROUGE-L and ROUGE-Lsum: the words that both texts hold in the same order."""

from collections.abc import Sequence

from ...text.texts import Text
from ...working.evidence import MOST_ROWS, Cell, Highlights, Mark, Row, Table, first_rows
from ...working.progress import Progress
from ...working.values import plural
from .alignment import Link, lcs_table, line_by_line, longest, walk_back
from .overlap import Finding, Overlap, counted
from .settings import RougeSettings

MOST_IN_GRID = 16


def linked(candidate: Text, reference: Text, groups: Sequence[Sequence[Link]]) -> Highlights:
    """The links of one group light up together."""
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

    rows: list[Row] = [
        (word, *(cell(i, j) for j in range(1, len(candidate) + 1)))
        for i, word in enumerate(reference.tokens, 1)
    ]
    caption = (
        "A cell is the longest subsequence of the reference down to its row and the candidate up "
        "to its column. The shaded path leads back from the last cell; "
        "underlined cells are matches."
    )
    return Table(("", *candidate.tokens), rows, caption, "grid")


def common_subsequence(
    candidate: Text, reference: Text, settings: RougeSettings, progress: Progress
) -> Overlap:
    if settings.like_perl:
        return summary_subsequence(candidate, reference, settings, progress)
    links = [Link(*pair) for pair in longest(reference.tokens, candidate.tokens)]

    def describe() -> Finding:
        says = (
            "A subsequence keeps the order of words, but may skip some. The longest that both "
            f"texts hold has {plural(len(links), 'word')}."
        )
        picture = linked(candidate, reference, [[link] for link in links])
        if max(len(candidate), len(reference)) > MOST_IN_GRID:
            says += " The texts are too long to draw the grid that finds it."
            return Finding(says, [picture])
        return Finding(says, [picture, _grid(candidate, reference)])

    return counted(reference, len(links), len(reference), len(candidate), "word", describe)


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
            "Each line is a sentence. Every reference line is aligned with every candidate line, "
            f"and keeps the union of what they mark: {plural(len(kept), 'word')} in all."
        )
        if len(links) > len(kept):
            says += " A word is clipped once the candidate’s copies of it are spent."
        if len(reference.lines) == len(candidate.lines) == 1:
            says += " With one line on each side, this is ROUGE-L."
        picture = linked(candidate, reference, [[link] for link in links])
        table = Table(("reference line", "union", "words"), rows, caption, "words")
        return Finding(says, [picture, table])

    return counted(reference, len(kept), len(reference), len(candidate), "word", describe)
