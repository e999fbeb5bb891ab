from ...working.metric import PART, SCORE, Metric
from ...working.source import Input, Source
from ..choices.record import CHOICES, GOLD
from .score import circular_choice
from .slips import SLIPS

_PICKS = Input(
    "picks",
    "the letter that the model answered in a round, or ? for none; repeat it for each round",
    required=True,
    repeated=True,
    flags=["-p", "--pick", "--picks"],
)
_OPTIONS = ["shark", "whale", "trout"]

CIRCULAR_CHOICE = Metric(
    score=circular_choice,
    title="circular accuracy",
    summary="MMBench's circular rule for one question, with its options rotated",
    source=Source(
        [CHOICES, _PICKS, GOLD],
        example={"choices": _OPTIONS, "picks": [1, 1, 1], "gold": 1},
        perfect={"choices": _OPTIONS, "picks": [1, 0, 2], "gold": 1},
    ),
    results={"circular|first_round|rounds_right": SCORE, "chance": PART},
    slips=SLIPS,
)
