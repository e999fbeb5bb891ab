"""The threshold that goes without saying, where the scale of the scores has one."""

import numpy as np

from ...questions import Option, Question
from ...working.values import as_typed
from .curve import Floats

# Fewer probabilities than this may well all lie above one half by chance.
_ENOUGH_CASES = 12


def _middle(scores: Floats) -> float:
    return float(np.quantile(scores, 0.5, method="higher"))


def _options(thresholds: dict[float, str]) -> list[Option]:
    return [Option(f"{as_typed(at)}, {says}", {"at": at}) for at, says in thresholds.items()]


def usual_threshold(scores: Floats) -> float | Question:
    """Return 0.5 for probabilities and 0 for logits or margins; for other scores, a question."""
    low, high = float(scores.min()), float(scores.max())
    if low < 0 <= high:
        return 0
    span = f"The scores run from {as_typed(low)} to {as_typed(high)}"
    if low < 0 or high > 1:
        half = {50.0: "half of 100"} if low >= 0 and 10 < high <= 100 else {}
        return Question(
            f"{span}, so they are not probabilities, and 0.5 is no threshold for them. At which "
            "score is a case predicted positive? Any number will do, and ROC AUC and average "
            "precision do not depend on it.",
            _options({_middle(scores): "the median score", **half})[::-1],
        )
    if low >= 0.5 and len(scores) >= _ENOUGH_CASES:
        return Question(
            f"{span}, so a threshold of 0.5 would predict every case positive. If they are the "
            "confidence of the predicted class, give the probability of the positive class "
            "instead. If they already are that, which threshold do you want?",
            _options({0.5: "the usual one", _middle(scores): "the median score"}),
        )
    return 0.5
