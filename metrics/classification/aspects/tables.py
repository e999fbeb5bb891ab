"""The tables that let someone follow, or recount, every verdict."""

from itertools import islice

from ...core.evidence import MOST_ROWS, Cell, Table, TableRow, first_rows
from ...core.terms import Step, Term
from ...core.values import plural, short
from ..confusion import ROW_COLUMNS, confusion
from .formula import LEVELS, RULES, Judged, Verdict, cells_of

_ORDER = ("positive", "neutral", "negative")
_WORDS = "row", "review", "actual", "predicted", "verdict"
_FN_COLUMNS = {
    "FN if a wrong label is only an FP": ("fn", "fp"),
    "FN if a wrong label is an FP and an FN": ("fn", "fp+fn"),
}
_RECOUNTED = {"TP": ("tp", "fp"), "FP": ("fp", "fp"), **_FN_COLUMNS, "TN": ("tn", "fp")}
_LEVEL_NAMES = {"aspect": "aspect", "pair": "aspect and sentiment"}
# Each verdict's name on the page, and the actual and the predicted label that lead to it.
_VERDICTS = {
    "right": ("correct", "an aspect", "the same"),
    "wrong label": ("wrong aspect", "an aspect", "another"),
    "spurious": ("spurious", "no aspect left to pair", "an aspect"),
    "missed": ("missed", "an aspect", "no aspect left to pair"),
    "rightly None": ("correct None", "None", "None"),
}


def verdict_in_words(v: Verdict) -> str:
    """Return a verdict's name as the page and the CSV file give it."""
    if v.name == "wrong label" and v.gold and v.predicted and v.gold.aspect == v.predicted.aspect:
        return "wrong sentiment"
    return _VERDICTS[v.name][0]


def _in_words(judged: Judged, v: Verdict, text: str) -> list[str]:
    return [str(judged.rows[v.text]), text, str(v.gold), str(v.predicted), verdict_in_words(v)]


def totals_table(judged: Judged, rule: str) -> Table:
    """Return how often each verdict on an aspect occurs, and which count it adds to."""
    rows: list[TableRow] = []
    for name, words in _VERDICTS.items():
        cells, count = cells_of(name, rule), judged.totals["aspect"].by_name[name]
        rows.append((*words, Cell(f"{count:,} {' + '.join(cells).upper()}", cells[0])))
    return Table(("verdict", "actual", "predicted", "counts as"), rows)


def precision_table(judged: Judged) -> Table:
    """Return the predicted aspects by verdict. Together they are the denominator of precision."""
    n = judged.totals["aspect"].by_name
    rows: list[TableRow] = [
        ("correct", Cell(f"{n['right']:,} TP", "tp")),
        ("wrong aspect", Cell(f"{n['wrong label']:,} FP", "fp")),
        ("spurious", Cell(f"{n['spurious']:,} FP", "fp")),
    ]
    total = n["right"] + n["wrong label"] + n["spurious"]
    sums = Cell("TP + FP", "total"), f"{total:,}"
    return Table((f"the {plural(total, 'predicted aspect')}", "counts as"), [*rows, sums])


def recall_table(judged: Judged, rule: str) -> Table:
    """Return the actual aspects by verdict, and which of them the denominator of recall holds.

    If the rule in use departs from the textbook's, the table has a column for each.
    """
    n = judged.totals["aspect"].by_name
    wrong, total = n["wrong label"], n["right"] + n["missed"] + n["wrong label"]
    names = "correct", "missed", "wrong aspect", Cell("TP + FN", "total")
    shared = Cell(f"{n['right']:,} TP", "tp"), Cell(f"{n['missed']:,} FN", "fn")
    textbook: TableRow = [*shared, Cell(f"{wrong:,} FN", "fn"), f"{total:,}"]
    columns = {"counts as": textbook}
    if rule == "fp" and wrong:
        in_use: TableRow = [*shared, f"{wrong:,} left out", f"{total - wrong:,}"]
        columns = {"textbook": textbook, "rule in use": in_use}
    rows = list(zip(names, *columns.values(), strict=True))
    return Table((f"the {plural(total, 'actual aspect')}", *columns), rows)


def verdict_table(
    judged: Judged, level: str, rule: str, lit: str = "", most: int = MOST_ROWS
) -> Table:
    """Return a table of the first `most` verdicts.

    `lit` names a cell to highlight, such as "fp". The other rows are then faded or, if the table is
    too long to scan, left out.
    """
    counts = judged.totals[level].by_name
    names = list(counts)
    if lit and counts.total() > MOST_ROWS:
        names = [name for name in names if lit in cells_of(name, rule)]
    count = sum(counts[name] for name in names)
    verdicts = judged.verdicts_on(judged.texts_with(names, level), level)
    rows: list[TableRow] = []
    last = None
    for verdict in islice((x for x in verdicts if x.name in names), most):
        cells = verdict.cells(rule)
        role = (lit if lit in cells else "faded") if lit else ""
        text = judged.texts[verdict.text][:300] if lit or verdict.text != last else ""
        words = _in_words(judged, verdict, text)
        counted = Cell(" + ".join(cells).upper(), role or cells[0])
        rows.append([*(Cell(word, role) for word in words), counted])
        last = verdict.text
    caption = f"The first {most:,} of {count:,} verdicts." if count > most else ""
    return Table((*_WORDS, "counts as"), rows, caption, "words")


def recount_table(judged: Judged) -> Table:
    """Return every verdict at both levels, with a column of 0s and 1s for each count.

    A reader can check a count by filtering on one level and adding up that column.
    """
    rows = []
    for level in LEVELS:
        for verdict in judged.verdicts_on(range(len(judged.texts)), level):
            counts = [str(verdict.cells(rule).count(cell)) for cell, rule in _RECOUNTED.values()]
            words = _in_words(judged, verdict, judged.texts[verdict.text])
            rows.append((_LEVEL_NAMES[level], *words, *counts))
    return Table(("scored on", *_WORDS, *_RECOUNTED), rows)


def aspect_table(judged: Judged, level: str, rule: str) -> Table:
    each = judged.by_aspect(level, rule)
    rows = [
        (name, *confusion(n["tp"], n["fp"], n["fn"], 0).row())
        for name, n in islice(each.items(), MOST_ROWS)
    ]
    return Table(("aspect", *ROW_COLUMNS), rows, first_rows(len(each), "aspects"))


def _count_or_score(term: Term) -> str:
    return term.in_full if isinstance(term, Step) else short(term.value)


def rules_table(judged: Judged, levels: tuple[str, ...]) -> Table:
    rows = []
    for level in levels:
        both = [judged.confusions[level, rule] for rule in RULES]
        for name in "FN", "recall", "F1", "accuracy":
            rows.append(
                (f"{level} {name}", *(_count_or_score(getattr(c, name.lower())) for c in both))
            )
    return Table(("", "false positive only (fp)", "false negative too (fp+fn)"), rows)


def sentiment_table(judged: Judged) -> Table:
    table = judged.sentiments
    named = {name for cell in table for name in cell} - {"None"}
    kinds = [*(name for name in _ORDER if name in named), *sorted(named - set(_ORDER)), "None"]

    def cell(gold: str, predicted: str) -> Cell:
        count = table[gold, predicted]
        if gold == predicted:
            role = "tn" if gold == "None" else "matched" if judged.answers.has_sentiments else "tp"
        else:
            role = "fn" if predicted == "None" else "fp" if gold == "None" else "clipped"
        return Cell(f"{count:,}", role if count else "faded")

    def side(kind: str) -> str:
        return kind if judged.answers.has_sentiments or kind == "None" else "a label"

    rows: list[TableRow] = [[f"actually {side(g)}", *(cell(g, p) for p in kinds)] for g in kinds]
    return Table(("", *(f"predicted {side(kind)}" for kind in kinds)), rows, kind="matrix")
