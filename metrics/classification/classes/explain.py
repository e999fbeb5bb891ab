"""The explanation of multiclass scores: every step in words, and the shorter outline for a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...checks import quoted
from ...core.evidence import MOST_ROWS, Picture, Table, TableRow, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import decimal, joined, percent, plural
from ..averages import SCORES
from ..confusion import ROW_COLUMNS
from ..zero_f1 import why_f1_is_zero
from .formula import AVERAGES, ClassCounts
from .pictures import f1_chart, matrix_table


def _classes_with_undefined(counts: ClassCounts, key: str) -> list[str]:
    return [quoted(c.of) for c in counts.averaged if not getattr(c, key).defined]


def _per_class(e: Explanation[ClassCounts]) -> Stage:
    counts, fill = e.detail, e.settings["zero_division"]
    rows: list[TableRow] = []
    for i, (c, size) in enumerate(zip(counts.each, counts.sizes, strict=True)):
        if i < MOST_ROWS or not (c.precision.defined and c.recall.defined):
            rows.append((c.of, f"{size:,}", *c.row(fill)))
    caption = ""
    if len(rows) < len(counts.labels):
        caption = first_rows(len(counts.labels), "classes, and all undefined ones")
    table = Table(("class", "support", *ROW_COLUMNS), rows, caption)
    says = (
        "Treat each class in turn as the positive class (one-versus-rest). In the confusion "
        "matrix, its cell on the diagonal holds its true positives (TP), the rest of its row its "
        "false negatives (FN), and the rest of its column its false positives (FP). Its support "
        "is its number of actual cases. Accuracy is the share of all cases that lie on the "
        "diagonal."
    )
    return Stage("Score each class against the rest", says, [e["accuracy"]], [table], "accuracy")


def _averages(e: Explanation[ClassCounts]) -> Iterator[Stage]:
    counts = e.detail
    size, largest = max(zip(counts.averaged_sizes, (c.of for c in counts.averaged), strict=True))
    pooling = "The micro average adds up the TP, FP and FN of "
    if counts.averages_all:
        pooling += (
            "all classes, and scores those totals. Every mistake is a false positive for one "
            "class and a false negative for another, so both totals are "
            f"{counts.pooled.counts['fp']:,}. Micro precision, recall and F1 therefore all equal "
            "accuracy, the share of all cases that are predicted correctly."
        )
    else:
        pooling += "the chosen classes, and scores those totals."
    words = {
        "macro": (
            "Macro average",
            "The macro average is the unweighted mean over "
            f"{plural(len(counts.averaged), 'class', 'classes')}, so a rare class matters as much "
            "as a common one. The sign Σ means the sum over the classes.",
        ),
        "weighted": (
            "Weighted average",
            "The weighted average weights each class by its support. The largest class, "
            f"{quoted(largest)}, has {percent(size / (sum(counts.averaged_sizes) or 1))} of the "
            "weight.",
        ),
        "micro": ("Micro average", pooling),
    }
    for average, (title, says) in words.items():
        yield Stage(title, says, [e[f"{average}_{key}"] for key in SCORES], key=average)


def averages_table(e: Explanation[ClassCounts]) -> Table:
    rows = [(a, *(decimal(e[f"{a}_{key}"].value) for key in SCORES)) for a in AVERAGES]
    return Table(("average", "precision", "recall", "F1"), rows)


def _notes(e: Explanation[ClassCounts]) -> Iterator[str]:
    counts, fill = e.detail, e.settings["zero_division"]
    causes = {
        "precision": "never predicted",
        "recall": "no actual cases",
        "f1": "no actual or predicted cases",
    }
    for key, cause in causes.items():
        if names := _classes_with_undefined(counts, key):
            effect = f"It counts as {fill} in the averages (zero_division)."
            if fill is None:
                effect = (
                    f"{e[f'macro_{key}'].title} is therefore undefined too, unless the setting "
                    "zero_division counts it as 0 or 1."
                )
            yield f"{SCORES[key]} is undefined for {joined(names)} ({cause}). {effect}"
    if not counts.averages_all:
        chosen = joined([quoted(c.of) for c in counts.averaged])
        yield f"The averages include only {chosen}. Accuracy and kappa count every case."


def make_story(e: Explanation[ClassCounts]) -> Story:
    counts = e.detail
    weakest = counts.each[counts.weakest]
    summary = f"The model is correct on {counts.correct:,} of {plural(counts.cases, 'case')}"
    if weakest.f1.value != 1:
        level = [quoted(c.of) for c in counts.each if c.f1.value == weakest.f1.value]
        summary += f". Its lowest F1 is for {joined(level, most=3)}, at {decimal(weakest.f1.value)}"
    other = Stage(
        "Another definition of macro F1",
        "Some papers define macro F1 as the harmonic mean of macro precision and macro recall. "
        "scikit-learn averages the "
        f"classes’ F1 instead, which here gives {decimal(e['macro_f1'].value)}.",
        [e["f1_of_macro"]],
        [averages_table(e)],
        "f1_of_macro",
    )
    stages = [_per_class(e), *_averages(e), other, counts.agreement.stage()]
    return Story(summary + ".", stages, list(_notes(e)))


def _one_class(counts: ClassCounts, chosen: int) -> list[Stage]:
    c = counts.each[chosen]
    tp, fn, fp, _ = c.counts.values()
    says = (
        "In the confusion matrix, each row is an actual class and each column is a predicted "
        f"class. Treat {quoted(c.of)} as the positive class and all others as negative "
        f"(one-versus-rest). Its cell on the diagonal holds {plural(tp, 'true positive')} (TP). "
        f"The rest of its row holds {plural(fn, 'false negative')} (FN), and the rest of its "
        f"column holds {plural(fp, 'false positive')} (FP)."
    )
    scoring = (
        f"Precision is the share of the cases predicted {quoted(c.of)} that are correct. Recall is "
        f"the share of the actual {quoted(c.of)} cases that are found. F1 is their harmonic mean, "
        "an average that stays close to the lower of the two."
        f"{why_f1_is_zero(c.precision, c.recall)}"
    )
    table = matrix_table(counts, chosen)
    return [
        Stage(f"Count {quoted(c.of)} against the rest", says, evidence=[table]),
        Stage(f"Score {quoted(c.of)}", scoring, [c.precision, c.recall, *c.f1_forms]),
    ]


def _weights(counts: ClassCounts, sizes: Sequence[int]) -> Table:
    """Return each averaged class's F1 and weight, for weights that are proportional to `sizes`."""
    whole = sum(sizes) or 1
    rows = [
        (c.of, decimal(c.f1.value), f"{size:,}/{whole:,}")
        for c, size in zip(counts.averaged[:MOST_ROWS], sizes, strict=False)
    ]
    return Table(("class", "F1", "weight"), rows, first_rows(len(sizes), "classes"))


def outline(e: Explanation[ClassCounts], chosen: int | None = None) -> Outline:
    counts = e.detail
    chosen = counts.weakest if chosen is None else chosen
    c = counts.each[chosen]
    same_as_accuracy = "equals accuracy" if counts.averages_all else ""
    tiles = [
        Tile(e["macro_f1"], "Classes count equally"),
        Tile(e["weighted_f1"], "Large classes count more"),
        Tile(e["micro_f1"], "Cases count equally", detail=same_as_accuracy),
    ]
    others = (x for x in counts.each[:MOST_ROWS] if x is not c)
    reasons = (why_f1_is_zero(x.precision, x.recall, quoted(x.of)) for x in others)
    every_class = Stage(
        "Do the same for every class",
        "Each class in turn is treated as the positive class, which gives one F1 for each. A "
        "class’s support is its number of actual cases. The next steps average these scores in "
        f"three ways.{next(filter(None, reasons), '')}",
        evidence=e.stage("accuracy").evidence,
    )
    equal, by_support = [1] * len(counts.averaged), counts.averaged_sizes
    averages = [
        replace(e.stage("macro"), steps=[e["macro_f1"]], evidence=[_weights(counts, equal)]),
        replace(
            e.stage("weighted"), steps=[e["weighted_f1"]], evidence=[_weights(counts, by_support)]
        ),
        e.stage("micro"),
    ]
    scores = Tile(c.precision), Tile(c.recall)
    picture = f1_chart(e, chosen), Picture("classification.one_class", (c, scores), c.table())
    stages = [*_one_class(counts, chosen), every_class, *averages]
    return Outline(tiles, stages, picture, [matrix_table(counts, chosen)])
