"""The words that go with chrF."""

from collections.abc import Iterator

from ...text.characters import normalized, unicode_notes
from ...working.deferred import Deferred
from ...working.evidence import Cell, Row, Table
from ...working.explanation import Explanation, Stage, Story
from ...working.values import as_typed, out_of_100, percent, plural
from ..pooling import Pooled
from .counting import Compared, best_of_each
from .formula import OrderCounts, Tally, bare_score
from .pictures import marked


def order_stage(pair: Compared, row: OrderCounts) -> Stage:
    says = (
        f"The candidate has {row.candidate:,} of these (n-grams) and the reference "
        f"{row.reference:,}. They share {row.matches:,}; a repeat counts only as often as both "
        "have it."
    )
    if row.order.unit == "character" and not pair.tally.settings.whitespace:
        says = f"Spaces are removed first, so a run can reach across two words. {says}"
    if row not in pair.tally.counted:
        says = "One of the texts is too short to hold any, so this length is left out."
    steps = [row.precision, row.recall] if row in pair.tally.counted else []
    picture = Deferred(lambda: [marked(pair, row.order)])
    return Stage(f"Match {row.order.name}", says, steps, picture, row.order.key)


def _counts_table(tally: Tally) -> Table:
    rows: list[Row] = [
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
        "For each length, the share of the candidate’s runs that match is a precision, and the "
        "share of the reference’s is a recall. Take the plain mean of each."
    )
    if left_out := len(tally.rows) - len(tally.counted):
        says += f" A text is too short for {plural(left_out, 'length')}, which the mean leaves out."
    weight = (
        f"With β = {as_typed(beta)}, something missing from the candidate costs "
        f"{as_typed(beta**2)} times as much as something extra in it."
    )
    means = [results["precision"], results["recall"]]
    return [
        Stage("Average over the lengths", says, means, [_counts_table(tally)], "means"),
        Stage("Combine precision and recall", weight, [results["chrf"]], key="chrf"),
    ]


def _summary(tally: Tally) -> str:
    if not tally.counted:
        return "A text is empty, so nothing can match, and the score is taken to be 0."
    precision, recall = (percent(tally.results[key].value) for key in ("precision", "recall"))
    return (
        f"Averaged over {plural(len(tally.counted), 'length')}, {precision} of the candidate’s "
        f"runs match, and {recall} of the reference’s."
    )


def tell(e: Explanation[Compared]) -> Story:
    pair = e.detail
    texts = [pair.candidate, *pair.references]
    notes = list(unicode_notes([texts], pair.tally.settings.normalize_unicode))
    if pair.references[1:]:
        notes.append(f"Reference {pair.best + 1} gives the best score, and only that one counts.")
    stages = [*(order_stage(pair, row) for row in pair.tally.rows), *averaging(pair.tally)]
    return Story(_summary(pair.tally), stages, notes)


def _beside_sacrebleu(pooled: Pooled, tally: Tally) -> Iterator[str]:
    """Yield sacreBLEU's figure if normalizing moved ours, by recounting the changed segments."""
    if not tally.settings.normalize_unicode:
        return
    as_stored, rows = tally.settings._replace(normalize_unicode=False), list(pooled.statistics)
    for i, texts in enumerate(pooled.segments):
        if any(normalized(text) != text for text in texts):
            [(_, rows[i])] = best_of_each([(texts[0], texts[1:])], as_stored)
    if rows != pooled.statistics:
        score = bare_score([sum(column) for column in zip(*rows, strict=True)], as_stored.beta)
        yield f"sacreBLEU does not normalize Unicode, and gives {out_of_100(score)}."


def tell_corpus(pooled: Pooled, tally: Tally) -> Story:
    says = (
        f"Count the runs of characters in each of the {plural(len(pooled.candidates), 'segment')} "
        "against its best reference, and add the counts up. Runs that a segment’s reference is "
        "too short to hold are not counted in its candidate."
    )
    stages = [Stage("Pool the counts", says), *averaging(tally)]
    notes = list(unicode_notes(pooled.segments, tally.settings.normalize_unicode))
    return Story(" ".join([_summary(tally), *_beside_sacrebleu(pooled, tally)]), stages, notes)
