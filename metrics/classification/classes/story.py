"""The words that go with scores over several classes."""

from collections.abc import Iterator

from ...checks import quoted
from ...working.evidence import MOST_ROWS, Row, Table, first_rows
from ...working.explanation import Explanation, Stage, Story
from ...working.values import decimal, joined, percent, plural
from ..confusion import ROW_COLUMNS
from .counts import SCORES, ClassCounts

AVERAGES = ("macro", "weighted", "micro")


def _undefined(counts: ClassCounts, key: str) -> list[str]:
    return [quoted(c.of) for c in counts.averaged if not getattr(c, key).defined]


def _per_class(e: Explanation[ClassCounts]) -> Stage:
    counts, fill = e.detail, e.settings["zero_division"]
    rows: list[Row] = []
    for i, (c, size) in enumerate(zip(counts.each, counts.sizes, strict=True)):
        if i < MOST_ROWS or not (c.precision.defined and c.recall.defined):
            rows.append((c.of, f"{size:,}", *c.row(fill)))
    caption = ""
    if len(rows) < len(counts.labels):
        caption = first_rows(len(counts.labels), "classes, and all undefined ones")
    table = Table(("class", "size", *ROW_COLUMNS), rows, caption)
    says = (
        "Take one class at a time as the positive one. Its cell on the diagonal is TP, the rest of "
        "its row is FN, and the rest of its column is FP. The whole diagonal is the correct cases."
    )
    return Stage("Score each class against the rest", says, [e["accuracy"]], [table], "accuracy")


def _averages(e: Explanation[ClassCounts]) -> Iterator[Stage]:
    counts = e.detail
    size, largest = max(zip(counts.averaged_sizes, (c.of for c in counts.averaged), strict=True))
    pooling = (
        "A mistake is an FP for one class and an FN for another. With "
        f"{plural(counts.pooled.counts['fp'], 'mistake')}, FP = FN, so micro precision, recall and "
        "F1 all equal accuracy."
    )
    if not counts.averages_all:
        pooling = "The TP, FP and FN of the chosen classes are added up, and scored as one class."
    words = {
        "macro": (
            "Macro: every class counts the same",
            f"The plain mean over {plural(len(counts.averaged), 'class', 'classes')}, "
            "so a rare class matters as much as a common one.",
        ),
        "weighted": (
            "Weighted: big classes count more",
            f"Each class weighs as much as its size, so {quoted(largest)} decides "
            f"{percent(size / (sum(counts.averaged_sizes) or 1))} of it.",
        ),
        "micro": ("Micro: pool the counts first", pooling),
    }
    for average, (title, says) in words.items():
        yield Stage(title, says, [e[f"{average}_{key}"] for key in SCORES], key=average)


def averages_table(e: Explanation[ClassCounts]) -> Table:
    rows = [(a, *(decimal(e[f"{a}_{key}"].value) for key in SCORES)) for a in AVERAGES]
    return Table(("average", "precision", "recall", "F1"), rows)


def _notes(e: Explanation[ClassCounts]) -> Iterator[str]:
    counts, fill = e.detail, e.settings["zero_division"]
    effect = "That leaves its macro average undefined; Settings can count it as 0 or 1."
    if fill is not None:
        effect = f"It counts as {fill} in the averages (zero_division)."
    causes = {"precision": "never predicted", "recall": "no actual cases", "f1": "neither"}
    for key, cause in causes.items():
        if names := _undefined(counts, key):
            yield f"{SCORES[key]} is undefined for {joined(names)} ({cause}). {effect}"
    if not counts.averages_all:
        chosen = joined([quoted(c.of) for c in counts.averaged])
        yield f"The averages take in only {chosen}. Accuracy and kappa count every case."


def tell(e: Explanation[ClassCounts]) -> Story:
    counts = e.detail
    weakest = counts.each[counts.weakest]
    summary = f"The model is right on {counts.correct:,} of {plural(counts.cases, 'case')}"
    if weakest.f1.value != 1:
        level = [quoted(c.of) for c in counts.each if c.f1.value == weakest.f1.value]
        summary += (
            f"; it is weakest on {joined(level, most=3)}, with F1 {decimal(weakest.f1.value)}"
        )
    other = Stage(
        "The other “macro F1”",
        "Some papers take the F1 of macro precision and macro recall. scikit-learn averages the "
        f"classes’ F1 instead, which here gives {decimal(e['macro_f1'].value)}.",
        [e["f1_of_macro"]],
        [averages_table(e)],
        "f1_of_macro",
    )
    stages = [_per_class(e), *_averages(e), other, counts.agreement.stage()]
    return Story(summary + ".", stages, list(_notes(e)))
