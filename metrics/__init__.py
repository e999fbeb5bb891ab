"""Evaluation metrics that show their working. Each function returns an Explanation."""

from .checks import InputError
from .classification.classes import classes
from .classification.counts import counts
from .classification.thresholds import thresholds
from .overlap.bleu.sentence import bleu
from .overlap.rouge.score import rouge
from .working.explanation import Explanation
from .working.values import Undefined

__all__ = [
    "Explanation",
    "InputError",
    "Undefined",
    "bleu",
    "classes",
    "counts",
    "rouge",
    "thresholds",
]
