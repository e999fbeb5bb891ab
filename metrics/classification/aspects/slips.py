from collections.abc import Callable

from ...working.explanation import Arguments
from ...working.f1 import f1_slips
from ...working.slips import InputSlip, Slips
from .labels import Labels
from .story import Aspects, AspectWorking


def _swapped(e: Aspects) -> Arguments:
    return {"actual": e.inputs["predicted"], "predicted": e.inputs["actual"]}


def _rows_dropped(
    where: str, keep: Callable[[tuple[Labels, Labels]], bool]
) -> InputSlip[AspectWorking]:
    def changes(e: Aspects) -> Arguments:
        answers = e.detail.judged.answers
        rows = zip(answers.gold, answers.predicted, strict=True)
        kept = [i for i, sides in enumerate(rows) if keep(sides)]
        return {name: [column[i] for i in kept] for name, column in e.inputs.items()}

    return InputSlip(f"rows with None on {where} are dropped", changes)


SLIPS: Slips[AspectWorking] = [
    InputSlip("the arguments are swapped", _swapped),
    _rows_dropped("either side", keep=all),
    _rows_dropped("both sides", keep=any),
    *f1_slips("aspect_f1", "pair_f1"),
]
