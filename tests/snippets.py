"""What the tests that run our code snippets share."""

import random

import pytest

from metrics import checks
from tests.support import WORDS

# The libraries that the usual environment lacks.
PEERS = {"bert-score", "evaluate", "torchmetrics", "transformers", "ROUGE-1.5.5"}
_WORDS = [*WORDS, "Paris", "mat.", "don't", "3.50", "well-known,", "café", "кот", "(on)"]


def numbers_in(output):
    """None stands for an undefined result."""
    words = output.split()
    return [None if x == "None" else float(x) for x in words if x == "None" or _is_number(x)]


def _is_number(word):
    return word == "inf" or checks.parse_number(word) is not None


def promised(found, e, rel=1e-9):
    """The explanation's numbers that this code says it prints."""
    values = [e[key].float_or_none for key in found.prints]
    return [None if x is None else pytest.approx(found.scale * x, rel, 1e-70) for x in values]


def translations(count=400, words=_WORDS):
    """Candidates, and two sets of references that share most of their words."""
    rng = random.Random(5)
    candidates = [rng.choices(words, k=rng.randint(2, 20)) for _ in range(count)]

    def edited(line):
        kept = [word if rng.random() < 0.8 else rng.choice(words) for word in line]
        return " ".join(kept + rng.choices(words, k=rng.randint(0, 2)))

    first, second = ([edited(line) for line in candidates] for _ in range(2))
    return [" ".join(line) for line in candidates], first, second


def as_file(lines, encoding="utf-8", end="\n"):
    return "".join(line + end for line in lines).encode(encoding)
