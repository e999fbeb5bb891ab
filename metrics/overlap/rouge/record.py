from ...working.metric import SCORE, Column, Metric
from ..sources import TEXT_PAIR
from .exercise import exercise, harder
from .mistakes import mistakes
from .printout import clues
from .rescoring import rescorer
from .score import rouge
from .settings import SETTINGS
from .slips import SLIPS, habit, size, slack
from .snippet import snippets

_COMPARED = "1", "2", "L", "Lsum", "W", "S4", "SU4"
ROUGE = Metric(
    score=rouge,
    title="ROUGE",
    summary="ROUGE of a candidate against its references",
    source=TEXT_PAIR,
    settings=SETTINGS,
    results={"recall|precision|f1": SCORE},
    slips=SLIPS,
    clues=clues,
    size=size,
    rescorer=rescorer,
    slack=slack,
    habit=habit,
    exercise=exercise,
    harder=harder,
    mistakes=mistakes,
    snippets=snippets,
    columns=[Column(f"rouge{v}", f"ROUGE-{v}", "f1", {"variant": v}) for v in _COMPARED],
)
