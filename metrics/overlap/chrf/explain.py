"""The explanation of chrF: every step in words, and the shorter outline for a page."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...core.deferred import Deferred
from ...core.evidence import Cell, Evidence, Highlights, Mark, Passage, Picture, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import as_typed, out_of_100, percent, plural
from ...text.characters import normalized, unicode_notes
from ...text.matching import Matching, ngram_definition, ngrams, unit_name
from ...text.texts import Text
from ...text.tokenizers import Tokenizer
from ..pooling import Pooled
from .formula import Compared, OrderCounts, Tally, bare_score, best_of_each
from .settings import ChrfSettings, Order

_MOST_LETTERS = 400


class Letter(NamedTuple):
    """One character in the picture of matching character n-grams.

    `gram` is the n-gram that starts at this character, or "" if none does. `is_covered` is true if
    the character is part of a matching n-gram.
    """

    character: str
    gram: str
    starts_a_match: bool
    is_covered: bool


class Line(NamedTuple):
    label: str
    words: list[list[Letter]]
    is_cut: bool


def _line(label: str, text: str, settings: ChrfSettings, n: int, starts: Collection[int]) -> Line:
    characters, cleaned = settings.characters(text), settings.cleaned(text)
    words: list[list[Letter]] = [[]]
    place = 0
    for character in cleaned:
        if place == _MOST_LETTERS:
            break
        if settings.whitespace or not character.isspace():
            gram = characters[place : place + n] if place + n <= len(characters) else ""
            is_covered = any(start in starts for start in range(place - n + 1, place + 1))
            shown = "␣" if character.isspace() else character
            words[-1].append(Letter(shown, gram, place in starts, is_covered))
            place += 1
        if character.isspace():
            words.append([])
    return Line(label, [word for word in words if word], place < len(characters))


def _as_passage(line: Line) -> Passage:
    """Return a line's n-grams as the tokens of a passage."""
    letters = [letter for word in line.words for letter in word if letter.gram]
    marks = [
        Mark((i,), "matched" if x.starts_a_match else "unmatched") for i, x in enumerate(letters)
    ]
    return Passage(line.label, [letter.gram.replace(" ", "␣") for letter in letters], marks)


def _labels(pair: Compared) -> Sequence[str]:
    return "Candidate", f"Reference {pair.best + 1}" if pair.references[1:] else "Reference"


def marked(pair: Compared, order: Order) -> Evidence:
    """Return the candidate and its best reference, with the matches of one order highlighted."""
    settings, texts = pair.tally.settings, (pair.candidate, pair.references[pair.best])
    if order.unit == "word":
        tokenizer = Tokenizer("whitespace", lowercase=False)
        ours, theirs = (
            Text(label, " ".join(settings.words(text)), tokenizer)
            for label, text in zip(_labels(pair), texts, strict=True)
        )
        matching = Matching(ngrams(ours.tokens, order.n), [ngrams(theirs.tokens, order.n)])
        return matching.highlights(ours, [theirs], unit_name(order.n))
    in_ours, in_theirs = (ngrams(settings.characters(text), order.n) for text in texts)
    matching = Matching(in_ours, [in_theirs])
    starts = {x.unit for x in matching.matches}, {x.partner for x in matching.matches}
    lines = [
        _line(label, text, settings, order.n, its)
        for label, text, its in zip(_labels(pair), texts, starts, strict=True)
    ]
    grams = Highlights(f"character {unit_name(order.n)}", list(map(_as_passage, lines)))
    return Picture("letters.ngrams", lines, matching.table("n-gram", separator=""), grams)


def order_stage(pair: Compared, row: OrderCounts) -> Stage:
    says = ngram_definition(row.order.n, row.order.unit)
    if row.order.unit == "character" and not pair.tally.settings.whitespace:
        says += " Spaces are removed first, so an n-gram can reach across two words."
    if row in pair.tally.counted:
        says += (
            f" The candidate has {plural(row.candidate, unit_name(row.order.n))}, the reference "
            f"has {row.reference:,}, and they share {row.matches:,}. A repeated n-gram counts only "
            "as often as both texts have it. Precision (P) is the share of the candidate’s n-grams "
            "that match, and recall (R) is the share of the reference’s n-grams that match."
        )
    else:
        says += f" One of the texts is too short to have {row.order.name}, so they are left out."
    steps = [row.precision, row.recall] if row in pair.tally.counted else []
    picture = Deferred(lambda: [marked(pair, row.order)])
    return Stage(f"Match the {row.order.name}", says, steps, picture, row.order.key)


def _counts_table(tally: Tally) -> Table:
    rows: list[TableRow] = [
        (
            row.order.name,
            Cell(f"{row.matches:,}", "matched"),
            f"{row.candidate:,}",
            f"{row.reference:,}",
        )
        for row in tally.counted
    ]
    return Table(("", "matches", "in the candidate", "in the reference"), rows)


def averaging(tally: Tally) -> list[Stage]:
    results, beta = tally.results, tally.settings.beta
    says = (
        "Each n-gram length n (also called the order) has its own precision and recall. P is the "
        "mean of those precisions, and R is the mean of those recalls: their sum (Σ), divided by "
        "the number of lengths, N."
    )
    if left_out := len(tally.rows) - len(tally.counted):
        says += f" The means leave out {plural(left_out, 'length')} that a text is too short for."
    weight = (
        "An F-score combines precision and recall into one number. It is their weighted harmonic "
        "mean, an average that is high only if both are. The setting β (beta) says how much more "
        f"recall matters than precision. Here β = {as_typed(beta)}, so recall has β² = "
        f"{as_typed(beta**2)} times the weight of precision."
    )
    means = [results["precision"], results["recall"]]
    return [
        Stage("Average over the n-gram lengths", says, means, [_counts_table(tally)], "means"),
        Stage("Combine them into an F-score", weight, [results["chrf"]], key="chrf"),
    ]


def _summary(tally: Tally) -> str:
    if not tally.counted:
        return "A text is empty, so nothing can match, and the score is taken to be 0."
    precision, recall = (percent(tally.results[key].value) for key in ("precision", "recall"))
    return (
        f"Averaged over {plural(len(tally.counted), 'n-gram length')}, {precision} of the "
        f"candidate’s n-grams match (precision), and {recall} of the reference’s (recall)."
    )


def make_story(e: Explanation[Compared]) -> Story:
    pair = e.detail
    texts = [pair.candidate, *pair.references]
    notes = list(unicode_notes([texts], pair.tally.settings.normalize_unicode))
    if pair.references[1:]:
        notes.append(f"Reference {pair.best + 1} gives the best score, and only that one counts.")
    stages = [*(order_stage(pair, row) for row in pair.tally.rows), *averaging(pair.tally)]
    return Story(_summary(pair.tally), stages, notes)


def _beside_sacrebleu(pooled: Pooled, tally: Tally) -> Iterator[str]:
    """Yield a sentence with sacreBLEU's score, if Unicode normalization changed our counts.

    Only the segments that normalization changes are counted again.
    """
    if not tally.settings.normalize_unicode:
        return
    as_stored, rows = tally.settings._replace(normalize_unicode=False), list(pooled.statistics)
    for i, texts in enumerate(pooled.segments):
        if any(normalized(text) != text for text in texts):
            [(_, rows[i])] = best_of_each([(texts[0], texts[1:])], as_stored)
    if rows != pooled.statistics:
        score = bare_score([sum(column) for column in zip(*rows, strict=True)], as_stored.beta)
        yield f"sacreBLEU does not normalize Unicode, and gives {out_of_100(score)}."


def corpus_story(pooled: Pooled, tally: Tally) -> Story:
    says = (
        "A character n-gram is a sequence of n characters. Each candidate’s n-grams are matched "
        "against its best reference, and the counts are added up over the "
        f"{plural(len(pooled.candidates), 'segment')}. If a reference has fewer than n characters, "
        "its candidate’s n-grams of that length are not counted."
    )
    stages = [Stage("Pool the n-gram counts", says), *averaging(tally)]
    notes = list(unicode_notes(pooled.segments, tally.settings.normalize_unicode))
    return Story(" ".join([_summary(tally), *_beside_sacrebleu(pooled, tally)]), stages, notes)


# Trigrams are shown first, because they are the shortest n-grams that look like pieces of words.
USUAL_ORDER = "3"


def tiles(e: Explanation[object]) -> list[Tile]:
    return [
        Tile(e["chrf"], "Combines precision and recall"),
        Tile(e["precision"], "Share of the candidate that matches"),
        Tile(e["recall"], "Share of the reference that matches"),
    ]


def outline(e: Explanation[Compared], order: str = USUAL_ORDER) -> Outline:
    """Return the outline, which shows the matches of the n-gram order whose key is `order`."""
    keys = [row.order.key for row in e.detail.tally.rows]
    shown = e.stage(order if order in keys else keys[0])
    return Outline(tiles(e), [shown, e.stage("means"), e.stage("chrf")], shown.evidence)
