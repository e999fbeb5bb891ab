"""The mistakes that people make with aspect scores, and how to read other libraries' output."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ...core.explanation import Arguments, Explanation
from ...core.mistakes import FormulaMistake, InputMistake, Mistakes
from ...core.printout import Clues, Printout
from ...core.terms import Operand
from ...formulas.batches import batch_mistakes
from ...formulas.f1 import f1_mistakes
from ..report import read_report
from .explain import Aspects, AspectWorking
from .formula import LEVELS, Verdict, tally
from .labels import Labels

_FEW_ROWS = 100


def _swapped(e: Aspects) -> Arguments:
    return {"actual": e.inputs["predicted"], "predicted": e.inputs["actual"]}


def _rows_dropped(
    where: str, keep: Callable[[tuple[Labels, Labels]], bool]
) -> InputMistake[AspectWorking]:
    def changes(e: Aspects) -> Arguments:
        answers = e.detail.judged.answers
        rows = zip(answers.gold, answers.predicted, strict=True)
        kept = [i for i, sides in enumerate(rows) if keep(sides)]
        return {name: [column[i] for i in kept] for name, column in e.inputs.items()}

    return InputMistake(f"rows with None on {where} are dropped", changes)


def _batch_scores(e: Aspects, key: str, batch_size: int) -> Iterator[float | None]:
    level, _, score = key.partition("_")
    batches: dict[int, list[Verdict]] = defaultdict(list)
    for verdict in e.detail.judged.verdicts[level]:
        batches[verdict.text // batch_size].append(verdict)
    for verdicts in batches.values():
        yield getattr(tally(verdicts, e.settings["wrong_label"]), score).float_or_none


def _unless_the_rule_explains(
    mistake: FormulaMistake[AspectWorking], e: Aspects, key: str
) -> Operand | None:
    """Return a mean over batches, or None if it equals scikit-learn's score by coincidence."""
    mean = mistake.work(e, key)
    # The coincidence needs few rows, and this check passes over all of them.
    if mean is None or len(e.inputs["actual"]) > _FEW_ROWS:
        return mean
    theirs = tally(e.detail.judged.verdicts[key.partition("_")[0]], "fp+fn").f1
    return None if theirs.defined and math.isclose(float(mean), float(theirs)) else mean


def _batches(e: Aspects) -> Iterator[FormulaMistake[AspectWorking]]:
    rows, results = len(e.inputs["actual"]), [f"{level}_f1" for level in LEVELS]
    passing_over_labels = size(e) // 20
    for mistake in batch_mistakes(rows, results, _batch_scores, 10):
        work = partial(_unless_the_rule_explains, mistake)
        yield replace(mistake, work=work, cost=mistake.cost + passing_over_labels)


MISTAKES: Mistakes[AspectWorking] = [
    InputMistake("the actual and the predicted arguments are swapped", _swapped),
    _rows_dropped("either side", keep=all),
    _rows_dropped("both sides", keep=any),
    *f1_mistakes("aspect_f1", "pair_f1"),
    _batches,
]


def size(e: Aspects) -> int:
    answers = e.detail.judged.answers
    return 8 * len(answers.gold) + 5 * sum(map(len, [*answers.gold, *answers.predicted]))


def clues(e: Explanation[object], printout: Printout) -> Clues | None:
    if not (report := read_report(printout)) or "micro" not in report.averages:
        return None
    return Clues(report.averages["micro"].scores("aspect_"), is_a_report=True)
