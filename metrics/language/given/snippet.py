from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from ..surprise import Surprises


def snippets(e: Explanation[Surprises], files: Files | None) -> Iterator[Snippet]:
    # A file's numbers may be chances, logarithms to any base, or missing. Our function takes all.
    if files:
        return
    logs = ", ".join(repr(-token.nats).replace("inf", "np.inf") for token in e.detail.scored)
    code = f"""\
import numpy as np

logprobs = [{logs}]  # natural logarithms
print(np.exp(-np.mean(logprobs)))
"""
    yield Snippet("NumPy", code, ["perplexity"], ["base"])
