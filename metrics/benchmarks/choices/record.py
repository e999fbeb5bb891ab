"""The record of multiple choice, with its code snippets."""

from collections.abc import Iterator

from ...core.explanation import Arguments, Explanation
from ...core.metric import PART, SCORE, Diagnostics, Metric
from ...core.routes import Link, parted
from ...core.snippet import Files, Snippet
from ...core.source import Input, Source
from .formula import LENGTHS, Marked
from .mistakes import MISTAKES
from .score import multiple_choice

_CODE = """import numpy as np

choices = {choices!r}
logprobs = np.array([{logprobs}])
gold = {gold!r}

characters = np.array([len(choice) for choice in choices])
utf8_bytes = np.array([len(choice.encode()) for choice in choices])
for scores in logprobs, logprobs / characters, logprobs / utf8_bytes:
    print(int(np.argmax(scores) in gold))  # acc, acc_norm, acc_bytes
"""


def snippets(e: Explanation[Marked], files: Files | None) -> Iterator[Snippet]:
    # For an empty option, NumPy would warn of a division by 0.
    if all(e.detail.options):
        logprobs = ", ".join(map(repr, e.inputs["logprobs"])).replace("inf", "np.inf")
        yield Snippet("NumPy", _CODE.format(**{**e.inputs, "logprobs": logprobs}), [*LENGTHS])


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


def _link_keys(e: Explanation[object]) -> Arguments:
    lists = {name: parted(e.inputs[name]) for name in ("choices", "logprobs")}
    return {"source": "logprobs", "question": "", **lists, "gold": parted(e.inputs["gold"], ",")}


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
    mistakes=MISTAKES,
    snippets=snippets,
    diagnostics=Diagnostics(
        hint=lambda e, number: (
            "Some tools divide by the number of tokens, which depends on the model. "
            "We cannot try that."
            if number in (0, 1, 100)
            else "One question scores 1 or 0. A number between them is a mean over many questions."
        )
    ),
    link=Link("choices", _link_keys),
)
