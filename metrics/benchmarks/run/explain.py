"""The explanation of a run's score: every step in words, and the shorter outline for a page."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...core.evidence import Cell, Chart, Picture, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import decimal, plural, short
from ...formulas.estimates import Estimate, scores_chart
from ...formulas.gaffke_stages import CHECK, gaffke_stages
from ...formulas.interval_stages import (
    about_interval,
    wald_stage,
    wilson_stage,
)
from ...formulas.wording import ABOUT_STDERR, WHY_N_MINUS_1, about_squares
from ...reading.runs.rows import Credit, Written
from ..extraction.procedures import PRESETS, PROCEDURES
from ..extraction.rules import RULES
from .formula import NO_ANSWER, PARTLY, RIGHT, WRONG, Average, mean_of_subjects, verdict_of
from .marking import Marks, Scored
from .rules import GREEDY, read_by_procedure
from .sampling import sampling_distribution

Benchmark = Explanation[Scored]
MOST_LISTED = 1_000
_SAMPLING_ERROR = "the score’s typical sampling error"
_ALL_ALIKE = "0 because these items do not vary; see the confidence interval"
_LONGEST_EXAMPLE = 80
LOOKS = {RIGHT: "matched", PARTLY: "chosen", WRONG: "clipped", NO_ANSWER: "tn"}
_HOW = {
    "acc": "the model’s answer is the most probable option",
    "acc_norm": "the model’s answer is the option with the highest log-probability per character",
    "acc_bytes": "the model’s answer is the option with the highest log-probability per byte",
    GREEDY: "an item is right if each token of the target was the model’s most probable one",
}


def rule_name(marks: Marks) -> str:
    if not marks.rule:
        return "the file’s verdicts"
    return PRESETS[marks.rule].title if marks.rule in PRESETS else marks.rule


def _how(rule: str) -> str:
    if rule in RULES:
        return f"the answer is {RULES[rule].looks_for} (the rule “{RULES[rule].title}”)"
    if rule in PROCEDURES:
        return f"the rule “{PROCEDURES[rule].title}” looks for {PROCEDURES[rule].looks_for}"
    return _HOW[rule]


def verdict_cell(credit: Credit) -> Cell:
    verdict = verdict_of(credit)
    return Cell(f"{credit:.4g} right" if verdict == PARTLY else verdict, LOOKS[verdict])


def counts_table(average: Average) -> Table:
    rows: list[TableRow] = [
        [Cell(verdict, look), f"{average.verdicts[verdict]:,}"]
        for verdict, look in LOOKS.items()
        if average.verdicts[verdict] or verdict in (RIGHT, WRONG)
    ]
    return Table(("verdict", "items"), rows)


def _listed(scored: Scored, indexes: Sequence[int], sides: dict[str, Marks]) -> Table:
    rows: list[TableRow] = [
        [scored.name_of(index), *(verdict_cell(marks.credits[index]) for marks in sides.values())]
        for index in indexes[:MOST_LISTED]
    ]
    caption = f"The first {MOST_LISTED:,} of {len(indexes):,}." if indexes[MOST_LISTED:] else ""
    return Table(("item", *sides), rows, caption, kind="words")


def _marking(scored: Scored) -> Stage:
    column, rule = scored.column, scored.column.marks.rule
    picked = scored.run.picked
    if not rule and column.recomputed:
        says = "The file has a verdict (right or wrong) for each item, and the score uses those."
    elif not rule:
        says = "The file has a verdict for each item. We only average those; we did not check them."
    elif scored.has_other_rule or (picked and not picked.because):
        says = f"We marked each output as you chose: {_how(rule)}."
    elif picked:
        says = (
            "Each item (question) has an output, which the model wrote, and a target, which is the "
            f"right answer. We compare the two. Since {picked.because}, {_how(rule)}."
        )
    else:
        says = (
            f"We marked each item again from the model’s raw output: {_how(rule)}. Every verdict "
            "equals the one in the file."
        )
    if rule in PROCEDURES and PROCEDURES[rule].has_judge:
        says += (
            " Where VLMEvalKit would ask a second model (the judge), we use the judge’s answer if "
            "the run includes one. Otherwise, that output earns nothing."
        )
    if scored.run.log.is_circular:
        says += (
            f" The {len(column.attempts.rows):,} rows are {plural(len(column.items), 'question')}, "
            "each asked in several rounds with its options rotated. A question is right only if "
            "all its rounds are (circular accuracy)."
        )
    elif column.has_epochs:
        says += (
            f" The {len(column.attempts.rows):,} rows are {plural(len(column.items), 'item')}: "
            "an item that was asked several times (epochs) gets the mean of its attempts."
        )
    if scored.average.verdicts[NO_ANSWER]:
        says += " An item in which no answer was found scores 0, like a wrong one."
    return Stage("Mark each item", says, evidence=[counts_table(scored.average)], key="marks")


def _disputed(scored: Scored) -> Iterator[Stage]:
    column = scored.column
    if scored.disputed and (ours := column.recomputed):
        says = (
            f"We also marked each item from its raw output: {_how(ours.rule)}. On "
            f"{plural(len(scored.disputed), 'item')} that gives another verdict than the file, and "
            f"the score would be {Average(ours.credits).score.in_full}. The task may have a rule "
            "of its own, so we keep the file’s verdicts."
        )
        table = _listed(scored, scored.disputed, {"logged": column.usual, "ours": ours})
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
        says += f"but this rule changes the verdict on {plural(len(flipped), 'item')}:"
        says += (
            f" it raises the credit of {plural(gained, 'item')}, and lowers that of "
            f"{plural(len(flipped) - gained, 'item')}."
        )
    else:
        says += "and so does every item’s credit."
    sides = {rule_name(marks): marks for marks in (column.usual, column.marks)}
    evidence = [_listed(scored, flipped, sides)] if flipped else []
    yield Stage("What the rule changes", says, evidence=evidence)


def _columns_table(scored: Scored) -> Table:
    has_filters = any(column.filter for column in scored.run.columns)
    rows: list[TableRow] = []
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
    says = "The score is the model’s accuracy: the proportion of the n items that are right."
    if scored.average.is_partial:
        says = "Each item earns a credit from 0 to 1, and the score is the mean over the n items."
    if len(scored.run.columns) > 1:
        says += f" The file scores its items in {len(scored.run.columns)} ways, as the table shows."
        evidence = [_columns_table(scored)]
    return Stage("Compute the score", says, [e["score"]], evidence, "score")


def _stderr(e: Benchmark) -> Stage:
    average = e.detail.average
    squares = about_squares(average.clusters, "credit", "score")
    says = f"{ABOUT_STDERR} {WHY_N_MINUS_1 if average.is_binomial else squares}"
    return Stage("Estimate the standard error", says, [e["stderr"]], key="stderr")


def _estimate(e: Benchmark) -> Estimate:
    return Estimate("This run", e["score"], e["low"], e["high"])


def _interval(e: Benchmark) -> list[Stage]:
    average, title = e.detail.average, "Find the confidence interval"
    if not e["low"].defined:
        says = "A confidence interval needs the items that make up the score."
        return [Stage(title, says, [e["low"], e["high"]])]
    score, stderr, interval = average.score, average.stderr, average.interval
    wald = wald_stage(score, stderr, "score", "95%")
    if average.is_binomial:
        return [wald, wilson_stage(score, stderr, interval)]
    extremes = "that the model gets wrong", "that the model gets right"
    return [wald, *gaffke_stages(average.gaffke, interval, extremes)]


def _subjects(e: Benchmark) -> Iterator[Stage]:
    if not (subjects := e.detail.subjects):
        return
    rows = [
        [name, short(its.earned.value), short(its.n.value), decimal(its.score.value)]
        for name, its in subjects.items()
    ]
    says = (
        "The run sorts its items into subjects (topics). The score of "
        f"{decimal(e.detail.average.score.value)} pools all items, so a large subject has more "
        "weight (a micro average). The mean over subjects scores each subject alone and averages "
        "those scores, which gives each the same weight (a macro average)."
    )
    earned = "credit" if e.detail.average.is_partial else "right"
    table = Table(("subject", earned, "items", "score"), rows)
    yield Stage("Average over subjects instead", says, [e["subject_mean"]], [table], "subjects")


def _summary(e: Benchmark) -> str:
    scored, average = e.detail, e.detail.average
    items, score = plural(len(scored.column.items), "item"), decimal(e["score"].value)
    if e["score"].replaces:
        ours = decimal(average.score.value)
        return f"The file states a score of {score}, but the mean of its {items} is {ours}."
    if average.is_partial:
        says = f"The model earns a mean credit of {score} on {items}"
    else:
        says = (
            f"The model gets {short(average.earned.value)} of {items} right, for a score of {score}"
        )
    if not scored.column.marks.rule:
        says += ", by the file’s own verdicts"
    elif e.settings["preset"]:
        says += f", by the rule “{rule_name(scored.column.marks)}”"
    if len(scored.run.columns) > 1 and not scored.has_other_rule:
        says += f" ({scored.column.variant})"
    return f"{says}. The 95% confidence interval is {_estimate(e).limits}."


def _notes(scored: Scored) -> Iterator[str]:
    column, log = scored.column, scored.run.log
    if scored.disputed:
        differing = plural(len(scored.disputed), "item")
        yield f"Marking the raw outputs again gives another verdict than the file on {differing}."
    if (stated := scored.other_stated) is not None:
        ours = decimal(column.usual_average.score.value)
        yield f"The file reports {decimal(stated)}, but its items average {ours}."
    unanswered = scored.average.verdicts[NO_ANSWER]
    if column.has_written_answers and 2 * unanswered > len(column.items):
        yield (
            f"No answer was found in {plural(unanswered, 'output')}, so this score says more about "
            "their format than about the model. Try another rule."
        )
    if log.is_circular:
        yield "The rows are rounds of a circular evaluation, so each question is one item."
    if scored.ids_repeat and not scored.subjects:
        yield "Some ids stand for several questions, as in joined files. Each is its own item."
    if log.kind:
        yield f"Read as {log.kind}."
    yield from log.notes


def make_story(e: Benchmark) -> Story:
    scored = e.detail
    stages = [
        _marking(scored),
        *_disputed(scored),
        *_flipped(scored),
        _averaging(e),
        _stderr(e),
        *_interval(e),
        *_subjects(e),
    ]
    return Story(_summary(e), stages, list(_notes(scored)))


# A browser draws this many cells at once without a wait. A larger run is shown in parts.
MOST_CELLS = 2_000
_CELL_LOOKS = {RIGHT: "right", PARTLY: "partly", WRONG: "wrong", NO_ANSWER: "none"}
# The grid of cells is about this many times as wide as it is high.
_ASPECT_RATIO = 5


class ItemCell(NamedTuple):
    place: int
    name: str
    verdict: str
    look: str
    is_flipped: bool


class Cells(NamedTuple):
    """The data for the picture of a run: a grid with a cell for each item.

    Each entry of `counts` is a verdict, its CSS class and its number of items.
    """

    cells: list[ItemCell]
    across: int
    items: int
    counts: list[tuple[str, str, int]]
    flipped: int
    can_be_opened: bool


def _picture(e: Benchmark, start: int, can_be_opened: bool) -> Picture:
    scored, average = e.detail, e.detail.average
    flipped, credits = set(scored.flipped), scored.column.marks.credits
    cells = []
    for index, credit in enumerate(credits[start : start + MOST_CELLS], start):
        verdict = verdict_of(credit)
        name = scored.name_of(index)[:60]
        cells.append(ItemCell(index, name, verdict, _CELL_LOOKS[verdict], index in flipped))
    drawn = Cells(
        cells,
        across=max(10, math.ceil(math.sqrt(_ASPECT_RATIO * len(cells)))),
        items=len(credits),
        counts=[
            (x, look, average.verdicts[x]) for x, look in _CELL_LOOKS.items() if average.verdicts[x]
        ],
        flipped=len(flipped),
        can_be_opened=can_be_opened,
    )
    return Picture("run.cells", drawn, counts_table(average))


def _ending(text: str) -> str:
    return text if len(text) <= _LONGEST_EXAMPLE else f"…{text[-_LONGEST_EXAMPLE:]}"


def _answer(rule: str, work: Written) -> str:
    if rule in RULES:
        return RULES[rule].answer_in(work.output) or "none"
    _, reading = read_by_procedure(rule, work)
    return (reading.answer or "none") + (" (from the judge)" if reading.judged else "")


def _examples(scored: Scored) -> list[Table]:
    """Return a table of one early item for each verdict, if we found the answers in the outputs."""
    column, attempts = scored.column, scored.column.attempts
    if (rule := column.marks.rule) not in PRESETS:
        return []
    rows: dict[str, TableRow] = {}
    for work, index, credit in zip(
        column.first_work, attempts.items, attempts.credits, strict=False
    ):
        if isinstance(work, Written) and verdict_of(credit) not in rows:
            texts = work.output, _answer(rule, work), " or ".join(work.targets)
            rows[verdict_of(credit)] = [
                scored.name_of(index)[:20],
                *map(_ending, texts),
                verdict_cell(credit),
            ]
    columns, caption = (
        ("item", "output", "answer", "target", "verdict"),
        "One item of each verdict.",
    )
    return [Table(columns, list(rows.values()), caption, "words")]


def _for_a_page(stage: Stage, e: Benchmark, interval_chart: Chart) -> Stage:
    """Return a stage as an outline shows it, with a picture or an example beside it."""
    scored, average = e.detail, e.detail.average
    match stage.key:
        case "marks":
            return replace(stage, evidence=_examples(scored))
        case "score" if not stage.evidence:
            return replace(stage, evidence=[counts_table(average)])
        case "stderr" if average.is_binomial and e["stderr"].float_or_none:
            right, n = int(average.earned.number), int(average.n.number)
            return replace(stage, evidence=[sampling_distribution(right, n, float(e["stderr"]))])
        case "reported" if average.is_binomial:
            says = f"{about_interval('score')} {stage.says}"
            return replace(stage, says=says, evidence=[interval_chart])
        case "subjects":
            # As a fraction, such as 11/20, the mean would look like a count of the items.
            return replace(stage, steps=[mean_of_subjects(scored.subjects, in_decimals=True)])
    return stage


def outline(
    e: Benchmark, start: int = 0, can_be_opened: bool = False, with_subjects: bool = True
) -> Outline:
    """Return the outline of a run for a page. The grid of items begins at index `start`."""
    scored = e.detail
    is_one_of_several = len(scored.run.columns) > 1 and not scored.has_other_rule
    was = scored.column.usual_average.score if scored.has_other_rule else None
    kind = "mean credit" if scored.average.is_partial else "accuracy"
    kind = f"circular {kind}" if scored.run.log.is_circular else kind
    tiles = [
        Tile(
            e["score"],
            name=f"Score ({scored.column.variant if is_one_of_several else kind})",
            detail=f"was {decimal(was.value)}" if was else "",
        ),
        Tile(e["stderr"], detail=_ALL_ALIKE if e["stderr"] == 0 else _SAMPLING_ERROR),
    ]
    if scored.subjects and with_subjects:
        equally = f"each of the {len(scored.subjects):,} subjects counts equally"
        tiles.append(Tile(e["subject_mean"], detail=equally))
    left_out = {CHECK} if with_subjects else {CHECK, "subjects"}
    # Wilson's interval can be worked out by hand, so it needs no second interval beside it.
    if scored.average.is_binomial:
        left_out.add("wald")
    chart = scores_chart([_estimate(e)], is_from_0_to_1=True)
    stages = [_for_a_page(x, e, chart) for x in e.stages if x.key not in left_out]
    return Outline(tiles, stages, [chart, _picture(e, start, can_be_opened)])
