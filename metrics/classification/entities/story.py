"""The words that go with entity F1."""

from collections import Counter
from collections.abc import Iterator

from ...checks import quoted
from ...working.evidence import MOST_ROWS, Cell, Row, Table, first_rows
from ...working.explanation import Explanation, Stage, Story
from ...working.values import decimal, joined, percent, plural
from .formula import f1_read, scores
from .picture import picture
from .spans import FOUND, INVENTED, MISSED, WRONG_BOUNDARY, WRONG_TYPE, Tagging

_LETTERS = {
    "BIO": "B- begins an entity, I- continues it",
    "BIOES": "B- begins an entity, I- continues it, E- ends it, S- is one of a single token",
    "BILOU": "B- begins an entity, I- continues it, L- is its last token, U- is one of one token",
    "IOE": "I- is inside an entity, E- ends it",
}
_BROKEN = {
    "BIO": "starts with I- and not B-",
    "BIOES": "lacks its B- or its E-",
    "BILOU": "lacks its B- or its L-",
    "IOE": "lacks its E-",
}


def _summary(e: Explanation[Tagging]) -> str:
    tp, fp, fn = e.detail.counts
    tags = f"{percent(e['token_accuracy'].value)} of the tags are right"
    if not e["f1"].defined:
        return f"{tags}, but F1 is undefined: neither side has an entity."
    gold = plural(tp + fn, "entity", "entities")
    wrong = plural(fp, "wrong prediction") if fp else "no wrong prediction"
    return f"{tags}. The model finds {tp:,} of {gold} whole, and makes {wrong}."


def _spans_stage(e: Explanation[Tagging]) -> Stage:
    says = (
        "An entity is a run of words (a span) with a type, such as a person (PER) or a place "
        f"(LOC). Each word (token) has a tag: {_LETTERS[e.detail.scheme]}, and O is outside any. "
        "The right answers are called gold."
    )
    return Stage("Join the tags into entities", says, evidence=[picture(e)], key="spans")


def _marks_stage(tagging: Tagging) -> Stage:
    gold, predicted = Counter(tagging.gold.marks), Counter(tagging.predicted.marks)
    tp, fp, fn = tagging.counts
    says = (
        "An entity is found (a true positive, TP) only if its start, end and type all match. Any "
        "other gold entity is a miss (FN), and any other prediction a false alarm (FP). So a wrong "
        "type or boundary costs twice, once on each side."
    )
    rows: list[Row] = [(FOUND, Cell(f"TP = {tp:,}", "tp"), Cell(f"TP = {tp:,}", "tp"))]
    rows += [(x, f"{gold[x]:,}", f"{predicted[x]:,}") for x in (WRONG_TYPE, WRONG_BOUNDARY)]
    rows += [
        (MISSED, f"{gold[MISSED]:,}", ""),
        (INVENTED, "", f"{predicted[INVENTED]:,}"),
        ("all errors", Cell(f"FN = {fn:,}", "fn"), Cell(f"FP = {fp:,}", "fp")),
    ]
    table = Table(("mark", "gold", "predicted"), rows)
    return Stage("Count the marks", says, evidence=[table], key="marks")


def _scores_stage(e: Explanation[Tagging]) -> Stage:
    says = (
        "Precision is the share of predictions that are right, and recall the share of gold "
        "entities that are found. F1 is high only if both are."
    )
    return Stage("Divide", says, [e["precision"], e["recall"], e["f1"]], key="f1")


def _tokens_stage(e: Explanation[Tagging]) -> Stage:
    says = (
        "Token accuracy counts matching tags, O included. Where most words are outside any "
        "entity, it is high even for a model that finds nothing."
    )
    return Stage("Compare with counting tags", says, [e["token_accuracy"]], key="token_accuracy")


def _types_stage(e: Explanation[Tagging]) -> Stage:
    types = e.detail.by_type()
    rows = [
        (kind, *(f"{n:,}" for n in counts), *(decimal(x.value) for x in scores(counts).values()))
        for kind, counts in list(types.items())[:MOST_ROWS]
    ]
    says = (
        "The F1 above pools all types (the micro average). The plain mean of each type’s own F1 "
        "(the macro average) gives a rare type as much weight as a common one."
    )
    columns = "type", "TP", "FP", "FN", "precision", "recall", "F1"
    tables = [Table(columns, rows, first_rows(len(types), "types"))] if rows else []
    return Stage("Score each type", says, [e["macro_f1"]], tables, "types")


def _modes_stage(e: Explanation[Tagging]) -> Stage:
    gold, predicted = (len(x.side.ill_formed) for x in (e.detail.gold, e.detail.predicted))
    says = (
        f"A lenient reading keeps a span that {_BROKEN[e.detail.scheme]}. A strict one drops it, "
        "so it is not even a false alarm. "
    )
    if gold or predicted:
        says += f"Such spans here: {gold:,} gold and {predicted:,} predicted."
    else:
        says += "There is no such span here, so the two agree."
    both = [f1_read(e.detail, mode) for mode in ("lenient", "strict")]
    return Stage("Lenient beside strict", says, both, key="modes")


def _notes(e: Explanation[Tagging]) -> Iterator[str]:
    gold, predicted, _, scheme, older_scheme = e.detail
    if undefined := [key for key in ("precision", "recall", "f1") if not e[key].defined]:
        titles = joined([e[key].title for key in undefined])
        yield f"{titles}: 0/0 is undefined. seqeval, the usual library, would print 0."
    if older_scheme or scheme != "BIO":
        yield f"The tags were read in the {older_scheme or scheme} scheme."
    if scheme == "BILOU" and not e.settings["strict"]:
        yield "seqeval’s default mode does not know L- and U-, and can give another number."
    if scheme in ("BIOES", "BILOU"):
        for name, side in ("gold", gold.side), ("predicted", predicted.side):
            if side.spans and all(tag[0] in "BIO" for tag in set(side.tags)):
                yield (
                    f"The {name} tags look like plain BIO, unlike the other side’s. Only the "
                    "lenient scores compare two schemes fairly; token accuracy does not."
                )
    true, guessed = ({span[2] for span in x.spans} for x in (gold, predicted))
    if min(len(true), len(guessed)) > 1 and true.isdisjoint(guessed):
        yield (
            f"No predicted type, such as {quoted(min(guessed))}, is among the gold ones, such as "
            f"{quoted(min(true))}. Check that these are the right columns, spelled alike."
        )


def tell(e: Explanation[Tagging]) -> Story:
    stages = [
        _spans_stage(e),
        _marks_stage(e.detail),
        _scores_stage(e),
        _tokens_stage(e),
        _types_stage(e),
        _modes_stage(e),
    ]
    return Story(_summary(e), stages, list(_notes(e)))
