"""The threshold that goes without saying, where the scale of the scores has one."""

import numpy as np

from ...questions import Option, Question
from ...working.values import as_typed
from .curve import Floats

# Fewer probabilities than this may well all lie above one half by chance.
_ENOUGH_CASES = 12
# Scores may be probabilities if this share of them lies between 0 and 1.
_MOSTLY = 0.75
# Scores are symmetric about 0 if they reach this share as far below it as above it.
_NEARLY_AS_FAR = 0.75


def _middle(scores: Floats) -> float:
    return float(np.quantile(scores, 0.5, method="higher"))


def _options(thresholds: dict[float, str]) -> list[Option]:
    return [Option(f"{as_typed(at)}, {says}", {"at": at}) for at, says in thresholds.items()]


def _are_centred_on_0(scores: Floats, low: float, high: float) -> bool:
    """Say whether scores on both sides of 0 can be cut at 0 without a question.

    A regression on 0s and 1s, or a placeholder such as −1, also gives some negative scores.
    """
    if not np.any((scores >= 0) & (scores < 0.5)):
        return True
    share_within = float(np.mean((scores >= 0) & (scores <= 1)))
    is_wide, is_symmetric = low < -1 or high >= 2, -1 < low <= -_NEARLY_AS_FAR * high
    return (is_wide or is_symmetric) and share_within < _MOSTLY


def usual_threshold(scores: Floats) -> float | Question:
    """Return 0.5 for probabilities and 0 for logits or margins; for other scores, a question."""
    low, high = float(scores.min()), float(scores.max())
    span = f"The scores run from {low:,.6g} to {high:,.6g}"
    if low < 0 <= high:
        if _are_centred_on_0(scores, low, high):
            return 0
        return Question(
            f"{span}. They may be logits or margins, which are cut at 0, or estimates of a "
            "probability, which are cut at 0.5. At which score is a case predicted positive?",
            _options({0: "as for logits", 0.5: "as for probabilities"}),
        )
    if low < 0 or high > 1:
        half = {50.0: "half of 100"} if low >= 0 and 10 < high <= 100 else {}
        return Question(
            f"{span}, so they are not probabilities, and 0.5 is no threshold for them. At which "
            "score is a case predicted positive? Choose one of these, or give any other number as "
            "the threshold. ROC AUC and average precision do not depend on it.",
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
