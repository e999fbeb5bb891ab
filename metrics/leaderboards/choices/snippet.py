"""Code that marks the question in NumPy, as lm-evaluation-harness does."""

from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from .picking import LENGTHS
from .race import Marked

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
