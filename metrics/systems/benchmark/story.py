"""The words that go with a run's score."""

import math
from collections.abc import Iterator, Sequence

from ...leaderboards.extraction.rules import RULES
from ...reading.runs.rows import Credit
from ...working.evidence import Cell, Row, Table
from ...working.explanation import Explanation, Stage, Story
from ...working.values import decimal, percent, plural, short
from .averages import NO_ANSWER, PARTLY, RIGHT, WRONG, Average, verdict_of
from .marking import Marks
from .rules import GREEDY
from .scored import Scored

Benchmark = Explanation[Scored]
MOST_LISTED = 1_000
LOOKS = {RIGHT: "matched", PARTLY: "chosen", WRONG: "clipped", NO_ANSWER: "tn"}
_HOW = {
    "acc": "the likeliest option is the model’s answer",
    "acc_norm": "the likeliest option for its length in characters is the model’s answer",
    "acc_bytes": "the likeliest option for its length in bytes is the model’s answer",
    GREEDY: "an item is right if each token of the target was the model’s likeliest",
}


def rule_name(marks: Marks) -> str:
    if not marks.rule:
        return "the file’s verdicts"
    return RULES[marks.rule].title if marks.rule in RULES else marks.rule


def _how(rule: str) -> str:
    if rule in RULES:
        return f"the answer is {RULES[rule].looks_for} (the rule “{RULES[rule].title}”)"
    return _HOW[rule]


def verdict_cell(credit: Credit) -> Cell:
    verdict = verdict_of(credit)
    return Cell(f"{credit:.4g} right" if verdict == PARTLY else verdict, LOOKS[verdict])


def counts_table(average: Average) -> Table:
    rows: list[Row] = [
        [Cell(verdict, look), f"{average.verdicts[verdict]:,}"]
        for verdict, look in LOOKS.items()
        if average.verdicts[verdict] or verdict in (RIGHT, WRONG)
    ]
    return Table(("verdict", "items"), rows)


def _listed(scored: Scored, indexes: Sequence[int], sides: dict[str, Marks]) -> Table:
    rows: list[Row] = [
        [scored.name_of(index), *(verdict_cell(marks.credits[index]) for marks in sides.values())]
        for index in indexes[:MOST_LISTED]
    ]
    caption = f"The first {MOST_LISTED:,} of {len(indexes):,}." if indexes[MOST_LISTED:] else ""
    return Table(("item", *sides), rows, caption, kind="words")


def _marking(scored: Scored) -> Stage:
    column, rule = scored.column, scored.column.marks.rule
    if not rule:
        says = "The file has a verdict for each item. We only average those; we did not check them."
    elif scored.has_other_rule:
        says = f"We marked each output again, as you chose: {_how(rule)}."
    elif picked := scored.run.picked:
        says = (
            f"The file has no verdicts, so we mark the items. Since {picked.because}, {_how(rule)}."
        )
    else:
        says = f"We marked each item again from the model’s raw output: {_how(rule)}."
        if not scored.disputed:
            says += " Every verdict equals the one in the file."
    if column.has_epochs:
        says += (
            f" The {len(column.attempts.rows):,} rows are {plural(len(column.items), 'item')}: "
            "one that was asked several times (epochs) gets the mean of its tries."
        )
    if scored.average.verdicts[NO_ANSWER]:
        says += " An item in which no answer was found earns nothing, like a wrong one."
    return Stage("Mark each item", says, evidence=[counts_table(scored.average)], key="marks")


def _disputed(scored: Scored) -> Iterator[Stage]:
    column = scored.column
    if scored.disputed and column.logged:
        logged = Average(column.logged.credits).score
        says = (
            f"On {plural(len(scored.disputed), 'item')}, the raw output does not give the verdict "
            f"in the file. The file’s verdicts average {logged.in_full}."
        )
        table = _listed(scored, scored.disputed, {"logged": column.logged, "ours": column.usual})
        yield Stage("Where we differ from the log", says, evidence=[table])


def _flipped(scored: Scored) -> Iterator[Stage]:
    column, flipped = scored.column, scored.flipped
    if not scored.has_other_rule:
        return
    gained = sum((column.marks.credits[i] or 0) > (column.usual.credits[i] or 0) for i in flipped)
    says = (
        f"Under {rule_name(column.usual)} the score is "
        f"{column.usual_average.score.in_full}. The outputs stay the same, "
    )
    if flipped:
        says += f"but the rule flips {plural(len(flipped), 'item')}:"
        says += f" {gained:,} up and {len(flipped) - gained:,} down."
    else:
        says += "and so does every item’s credit."
    sides = {rule_name(marks): marks for marks in (column.usual, column.marks)}
    evidence = [_listed(scored, flipped, sides)] if flipped else []
    yield Stage("What the rule changes", says, evidence=evidence)


def _columns_table(scored: Scored) -> Table:
    has_filters = any(column.filter for column in scored.run.columns)
    rows: list[Row] = []
    for column in scored.run.columns:
        is_in_use = column is scored.column
        marks = column.marks if is_in_use else column.usual
        average = scored.average if is_in_use else column.usual_average
        name = f"{column.variant} (in use)" if is_in_use else column.variant
        figures = decimal(average.score.value), decimal(average.stderr.value)
        how = "recomputed" if marks.rule else "as logged"
        rows.append([Cell(name, "chosen" if is_in_use else ""), *figures, how])
    heading = "metric, filter" if has_filters else "metric"
    return Table((heading, "score", "standard error", "verdicts"), rows)


def _averaging(e: Benchmark) -> Stage:
    scored, evidence = e.detail, []
    says = "Every item counts the same, so the score is the share that is right (accuracy)."
    if scored.average.is_partial:
        says = "Add up the credit of the items, from 0 to 1 each, and divide by their number."
    if len(scored.run.columns) > 1:
        says += f" The file scores its items in {len(scored.run.columns)} ways, each kept apart."
        evidence = [_columns_table(scored)]
    return Stage("Average the marks", says, [e["score"]], evidence)


def _luck(e: Benchmark) -> Stage:
    says = (
        "Other questions of the same kind would give another score. The usual size of that "
        "difference (the standard error) halves with four times as many items."
    )
    if e.detail.average.is_partial:
        says += " “squares” adds up each item’s squared distance from the score."
    return Stage("Allow for luck", says, [e["stderr"]], key="stderr")


def _interval(e: Benchmark) -> Stage:
    says = (
        "A range made this way (Wilson’s interval) holds the model’s true rate about 95 times in "
        "100. It leans towards one half, and so never passes 0 or 1."
    )
    if e.detail.average.is_partial:
        says = (
            "With partial credit, the 95% interval is the score give or take 1.96 standard "
            "errors. "
            "On a few items that is too narrow."
        )
    return Stage("Find the plausible range", says, e.detail.average.interval.steps, key="interval")


def _subjects(e: Benchmark) -> Iterator[Stage]:
    if not (subjects := e.detail.subjects):
        return
    rows = [
        [name, short(its.earned.value), short(its.n.value), decimal(its.score.value)]
        for name, its in subjects.items()
    ]
    says = (
        f"The score of {decimal(e['score'].value)} pools all items, so a large subject weighs "
        "more. Some leaderboards give each subject the same weight."
    )
    earned = "credit" if e.detail.average.is_partial else "right"
    table = Table(("subject", earned, "items", "score"), rows)
    yield Stage("Or average the subjects", says, [e["subject_mean"]], [table])


def _summary(e: Benchmark) -> str:
    scored, average = e.detail, e.detail.average
    items, score = plural(len(scored.column.items), "item"), percent(e["score"].value)
    if average.is_partial:
        says = f"The model earns {score} of the credit on {items}"
    else:
        says = f"The model gets {short(average.earned.value)} of {items} right, or {score}"
    if not scored.column.marks.rule:
        says += ", by the file’s own verdicts"
    elif e.settings["preset"]:
        says += f", by the rule “{rule_name(scored.column.marks)}”"
    if len(scored.run.columns) > 1 and not scored.has_other_rule:
        says += f" ({scored.column.variant})"
    if not e["low"].defined:
        return f"{says}."
    return (
        f"{says}. On many more items like these, it could score from {percent(e['low'].value)} "
        f"to {percent(e['high'].value)}."
    )


def _notes(scored: Scored) -> Iterator[str]:
    column, log = scored.column, scored.run.log
    if scored.disputed:
        yield f"We differ from the logged verdict on {plural(len(scored.disputed), 'item')}."
    stated = log.stated.get((column.metric, column.filter))
    if stated is not None and math.isfinite(stated):
        ours = float(column.usual_average.score)
        # OpenCompass may round to two decimals of a percentage.
        if not math.isclose(stated, ours, abs_tol=5.1e-5):
            yield f"The file reports {decimal(stated)}, but its items average {decimal(ours)}."
    unanswered = scored.average.verdicts[NO_ANSWER]
    if column.has_written_answers and 2 * unanswered > len(column.items):
        yield (
            f"No answer was found in {plural(unanswered, 'output')}, so this score says more about "
            "their format than about the model. Try another rule."
        )
    if scored.run.picked and not scored.has_other_rule:
        yield from scored.run.picked.doubts
    if scored.ids_repeat and not scored.subjects:
        yield "Some ids stand for several questions, as in joined files. Each counts by itself."
    if log.kind:
        yield f"Read as {log.kind}."
    yield from log.notes


def tell(e: Benchmark) -> Story:
    scored = e.detail
    stages = [
        _marking(scored),
        *_disputed(scored),
        *_flipped(scored),
        _averaging(e),
        _luck(e),
        _interval(e),
        *_subjects(e),
    ]
    return Story(_summary(e), stages, list(_notes(scored)))
