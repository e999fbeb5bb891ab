"""Which option a model picks, as lm-evaluation-harness decides it."""

import math
from collections.abc import Callable, Sequence
from operator import truediv


def _bytes_in(option: str) -> int:
    return len(option.encode())


# What each accuracy divides a log-probability by. `acc` divides by nothing. The space that stands
# between the question and the option is no part of the option.
LENGTHS: dict[str, Callable[[str], int] | None] = {
    "acc": None,
    "acc_norm": len,
    "acc_bytes": _bytes_in,
}


def pick(metric: str, options: Sequence[str], logprobs: Sequence[float]) -> int:
    """The index of the highest value; the first wins a tie."""
    length = LENGTHS[metric]
    if length and all(options):
        logprobs = list(map(truediv, logprobs, map(length, options)))
    elif length:
        # The harness divides with numpy, for which an empty option comes to minus infinity.
        pairs = zip(options, logprobs, strict=True)
        logprobs = [logprob / length(option) if option else -math.inf for option, logprob in pairs]
    return logprobs.index(max(logprobs))
