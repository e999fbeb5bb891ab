"""The explanation of an error rate: every step in words, and the shorter outline for a page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ...checks import quoted
from ...core.evidence import (
    MOST_ROWS,
    Alignment,
    Cell,
    Edit,
    Piece,
    Table,
    TableRow,
    Tokens,
    first_rows,
)
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import decimal, joined, plural
from ...text.characters import spelled_out, unicode_notes
from ...text.edits import MOST_IN_TABLE, align, edit_table, fits_table, path
from ..pooling import Pooled
from ..settings import every_text
from .formula import Errors
from .settings import CleanUp, Transcript, is_punctuation

MOST_CHARACTERS_DRAWN = 120
MOST_SEGMENTS_DRAWN = 3
_EDIT_DISTANCE = (
    "The edit distance (or Levenshtein distance) is the smallest number of word substitutions, "
    "deletions and insertions that turn the reference into the candidate."
)
_RATE = (
    "The word error rate (WER) is the edit distance, S + D + I, divided by N, the number of words "
    "in the reference. Inserted words are not part of N, so WER can be above 1."
)
_LONE_BREAK = re.compile(r"(?<=\S)[^\S ](?=\S)")


class Aligned(NamedTuple):
    candidate: Transcript
    reference: Transcript
    edits: Sequence[Edit]
    errors: Errors


def _kinds(errors: Errors) -> str:
    counts = {
        "substitution": errors.substitutions,
        "deletion": errors.deletions,
        "insertion": errors.insertions,
    }
    return joined([plural(count, kind) for kind, count in counts.items() if count])


def _summary(e: Explanation[object], errors: Errors) -> str:
    words = plural(errors.words, "reference word")
    if not errors.words:
        return (
            "The word error rate is undefined, because it divides by the number of reference "
            "words, and there are none."
        )
    if e.headline[0] == "cer":
        return (
            "This script has no spaces between words, so the character error rate is the usual "
            f"measure. With {plural(errors.character_edits, 'error')} in "
            f"{plural(errors.characters, 'reference character')}, it is {decimal(e['cer'].value)}."
        )
    if not errors.edits:
        return f"The edit distance is 0: there is no error in {words}."
    summary = (
        f"The edit distance is {errors.edits:,} ({_kinds(errors)}). "
        f"Divided by {words}, that gives a word error rate of {decimal(e['wer'].value)}."
    )
    if errors.edits > errors.words:
        summary += " Insertions can take the rate above 1."
    return summary


def _words_stage(e: Explanation[Aligned]) -> Stage:
    ours, theirs, _, _ = e.detail
    where = "spaces, tabs and line breaks" if e.settings["any_whitespace"] else "plain spaces"
    says = f"The texts are split at {where}."
    says += f" The reference has N = {plural(len(theirs.words), 'word')}."
    says += " The texts are lowercased." if e.settings["lowercase"] else " Letter case matters."
    if e.settings["strip_punctuation"]:
        says += " Punctuation is removed."
    else:
        says += " Punctuation is part of its word."
    sides = {"Candidate": ours.words, "Reference": theirs.words}
    shown = Tokens(
        [(label, [Piece(_visible(word), True) for word in side]) for label, side in sides.items()]
    )
    return Stage("Split the texts into words", says, evidence=[shown], key="tokens")


def _table_stage(aligned: Aligned) -> Stage:
    ours, theirs = aligned.candidate.words, aligned.reference.words
    title = "Find the edit distance"
    says = f"{_EDIT_DISTANCE} Here it is {aligned.errors.edits:,}."
    if not fits_table(theirs, ours):
        says += f" The table that finds it is drawn for texts of up to {MOST_IN_TABLE} words."
        return Stage(title, says, key="table")
    kinds, table = path(aligned.edits), edit_table(theirs, ours)
    says += (
        " The table finds it by working through both texts a word at a time. A move down deletes a "
        "word, a move right inserts one, and a diagonal move keeps or substitutes one. Each cell "
        "holds the fewest edits that reach it."
    )
    if ours and theirs:
        differ = 0 if ours[-1] == theirs[-1] else 1
        says += (
            f" The last cell is the minimum of {table[-2][-1]} + 1 from above, "
            f"{table[-1][-2]} + 1 from the left and {table[-2][-2]} + {differ} diagonally."
        )

    def cell(i: int, j: int) -> Cell:
        kind = kinds.get((i, j), "faded" if i or j else "kept")
        short = "" if kind in ("faded", "kept") else kind[:3]
        return Cell(f"{table[i][j]} {short}".strip(), kind)

    rows: list[TableRow] = [
        (_visible(word), *(cell(i, j) for j in range(len(ours) + 1)))
        for i, word in enumerate(["(start)", *theirs])
    ]
    caption = (
        "The rows are the reference’s words, and the columns are the candidate’s. The path with "
        "the fewest edits is highlighted."
    )
    grid = Table(("", "(start)", *map(_visible, ours)), rows, caption, "grid")
    return Stage(title, says, evidence=[grid], key="table")


def _marks_stage(aligned: Aligned) -> Stage:
    errors = aligned.errors
    says = (
        "The path with the fewest edits aligns the two texts. It labels the words as correct "
        f"(C = {errors.correct:,}), substituted (S = {errors.substitutions:,}), deleted "
        f"(D = {errors.deletions:,}) or inserted (I = {errors.insertions:,}). If two paths tie, "
        "tools can differ in these counts, but not in the edit distance."
    )
    return Stage("Align the words", says, evidence=[Alignment("word", aligned.edits)], key="marks")


def _rate_stage(e: Explanation[object]) -> Stage:
    says = (
        f"{_RATE} The match error rate (MER) divides by the correct words (C) and the errors "
        "together, so it is at most 1."
    )
    return Stage("Divide by the length of the reference", says, [e["wer"], e["mer"]], key="wer")


def _characters_stage(e: Explanation[object], drawn: Sequence[Alignment] = ()) -> Stage:
    says = (
        "The character error rate (CER) is the edit distance between the texts’ characters, "
        "including spaces, divided by the number of characters in the reference. A word with one "
        "wrong letter then counts as one wrong character, not as a whole wrong word."
    )
    return Stage("Compute the character error rate", says, [e["cer"]], drawn, "cer")


def _bare(word: str) -> str:
    """Return the word in lower case and without punctuation."""
    return "".join(c for c in word.lower() if not is_punctuation(c))


def _visible(word: str) -> str:
    return re.sub(r"\s", "␣", spelled_out(word).replace("\n", "⏎").replace("\t", "⇥"))


def _glued_word(texts: Iterable[str]) -> str:
    """Return the first word with a tab, line break or no-break space inside it, or "" if none."""
    for text in texts:
        if inside := _LONE_BREAK.search(text):
            before, after = text[: inside.start()], text[inside.end() :]
            return before.rpartition(" ")[2] + inside[0] + after.partition(" ")[0]
    return ""


def _notes(
    e: Explanation[object], segments: Sequence[Sequence[str]], edits: Sequence[Edit]
) -> Iterator[str]:
    """Yield a note on each kind of difference that counts as an error but may not look like one."""
    if not e.settings["any_whitespace"] and (glued := _glued_word(chain.from_iterable(segments))):
        yield (
            f"{quoted(_visible(glued))} counts as one word. With “Split at any whitespace” off, "
            "only plain spaces separate words, as in the jiwer library."
        )
    yield from unicode_notes(segments, e.settings["normalize_unicode"])
    for kind, theirs, ours in edits:
        if kind == "substituted" and _bare(theirs) == _bare(ours):
            yield (
                f"{quoted(theirs)} and {quoted(ours)} differ only in capitals or punctuation, and "
                "that counts as an error. The settings can ignore both."
            )
            break


def make_story(e: Explanation[Aligned]) -> Story:
    ours, theirs, edits, errors = e.detail
    drawn = []
    if max(len(ours.characters), len(theirs.characters)) <= MOST_CHARACTERS_DRAWN:
        drawn = [Alignment("character", align(theirs.characters, ours.characters))]
    stages = [_words_stage(e), _table_stage(e.detail), _marks_stage(e.detail), _rate_stage(e)]
    notes = list(_notes(e, [every_text(e)], edits))
    return Story(_summary(e, errors), [*stages, _characters_stage(e, drawn)], notes)


def _first_segments(e: Explanation[Pooled]) -> Iterator[Alignment]:
    cleaning, count = CleanUp(**e.settings), len(e.detail.candidates)
    pairs = zip(e.detail.references[:MOST_SEGMENTS_DRAWN], e.detail.candidates, strict=False)
    for number, ([reference], candidate) in enumerate(pairs, 1):
        theirs, ours = (cleaning.transcript(text, "A text") for text in (reference, candidate))
        yield Alignment("word", align(theirs.words, ours.words), f"Segment {number} of {count:,}")


def _segments_table(pooled: Pooled) -> Table:
    def row(name: str | Cell, statistics: Sequence[int]) -> TableRow:
        errors, rate = Errors(*statistics), pooled.formula(statistics)["wer"]
        counts = errors.substitutions, errors.deletions, errors.insertions, errors.words
        return [name, *(f"{count:,}" for count in counts), decimal(rate.value)]

    rows = [row(str(n), counts) for n, counts in enumerate(pooled.statistics[:MOST_ROWS], 1)]
    rows.append(row(Cell("all", "total"), pooled.total))
    caption = first_rows(len(pooled.statistics), "segments")
    return Table(("segment", "S", "D", "I", "N", "WER"), rows, caption)


def corpus_story(e: Explanation[Pooled]) -> Story:
    pooled, drawn = e.detail, list(_first_segments(e))
    marks = "Each segment is aligned with its own reference, using the fewest possible edits."
    if len(pooled.statistics) > len(drawn):
        marks += f" Only the first {len(drawn)} are drawn."
    adding = (
        f"{_EDIT_DISTANCE} The substitutions (S), deletions (D), insertions (I) and reference "
        "words (N) of all segments are added up before anything is divided."
    )
    mean = (
        "Averaging the segments’ own rates gives another number, because a short segment then "
        "weighs as much as a long one. Papers report the pooled rate."
    )
    stages = [
        Stage("Align each segment", marks, evidence=drawn, key="marks"),
        Stage("Pool the counts", adding, evidence=[_segments_table(pooled)], key="pool"),
        _rate_stage(e),
        Stage("Compare with the mean of the segments", mean, [e["mean_wer"]], key="mean_wer"),
        _characters_stage(e),
    ]
    edits = [edit for alignment in drawn for edit in alignment.edits]
    notes = list(_notes(e, list(pooled.segments), edits))
    if empty := sum(not Errors(*row).words for row in pooled.statistics):
        notes.append(
            f"The test set has {plural(empty, 'empty reference')}. The candidate’s words count as "
            "insertions there, and the mean leaves such a segment out."
        )
    return Story(_summary(e, Errors(*pooled.total)), stages, notes)


def _tiles(e: Explanation[object]) -> list[Tile]:
    tiles = {
        "wer": ("Errors per reference word", "lower is better"),
        "mean_wer": ("If segments weighed equally", ""),
        "cer": ("Errors per character", ""),
    }
    return [Tile(e[key], tiles[key][0], detail=tiles[key][1]) for key in e.headline]


def _rate(e: Explanation[object]) -> Stage:
    return Stage("Divide by the length of the reference", _RATE, [e["wer"]], key="wer")


def outline(e: Explanation[Aligned]) -> Outline:
    errors = e.detail.errors
    says = (
        f"{_EDIT_DISTANCE} Here it is {errors.edits:,}: the candidate has "
        f"{plural(errors.substitutions, 'substitution')} (S, a word replaced by another), "
        f"{plural(errors.deletions, 'deletion')} (D, a word left out) and "
        f"{plural(errors.insertions, 'insertion')} (I, a word added)."
    )
    count = Stage("Find the edit distance", says, evidence=e.stage("marks").evidence, key="marks")
    return Outline(_tiles(e), [e.stage("tokens"), count, _rate(e), e.stage("cer")], count.evidence)


def outline_corpus(e: Explanation[Pooled]) -> Outline:
    stages = [e.stage("pool"), _rate(e), e.stage("mean_wer")]
    return Outline(_tiles(e), stages, e.stage("marks").evidence)
