from ...working.metric import PART, SCORE, Metric
from ...working.source import Input, Source
from .score import multiple_choice
from .slips import SLIPS
from .snippet import snippets

CHOICES = Input(
    "choices",
    "an option; repeat it for each",
    required=True,
    repeated=True,
    flags=["-c", "--choice", "--choices"],
)
GOLD = Input("gold", "the right option: its letter, or its index from 0", required=True)
_LOGPROBS = Input(
    "logprobs",
    "an option's log-probability; repeat it for each, and write -l=-inf or -l=-1e-5 with =",
    required=True,
    repeated=True,
    flags=["-l", "--logprob", "--logprobs"],
)
_OPTIONS = ["cold", "hollow", "less dense than water"]

MULTIPLE_CHOICE = Metric(
    score=multiple_choice,
    title="multiple-choice accuracy",
    summary="acc, acc_norm and acc_bytes of one multiple-choice question",
    source=Source(
        [CHOICES, _LOGPROBS, GOLD._replace(help=f"{GOLD.help}; several with commas")],
        example={"choices": _OPTIONS, "logprobs": [-4.0, -7.5, -8.5], "gold": 2},
        perfect={"choices": _OPTIONS, "logprobs": [-4.0, -7.5, -1.5], "gold": 2},
    ),
    results={"acc|acc_norm|acc_bytes": SCORE, "chance": PART},
    slips=SLIPS,
    snippets=snippets,
    hint=lambda e, number: (
        "Some tools divide by the number of tokens, which depends on the model. We cannot try that."
        if number in (0, 1, 100)
        else "One question scores 1 or 0. A number between them is a mean over many questions."
    ),
)
