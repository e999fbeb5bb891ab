"""A pair of sentences to work out on paper."""

from ..working.evidence import Table
from ..working.exercise import StableRandom

_SLOTS = (
    "the, old small quiet, dog fox horse, ran walked slept, near behind under, "
    "the, red tall wet, barn wall tree"
)


def sentence_pair(rng: StableRandom) -> tuple[str, str]:
    """A candidate with one word changed and up to two left out, and its reference."""
    reference = [rng.choice(slot.split()) for slot in _SLOTS.split(",")]
    candidate = list(reference)
    wrong_word = rng.choice(["the", "one", "then"])
    candidate[rng.choice([2, 3, 4])] = wrong_word
    for place in rng.choice([[6], [6, 1], [1], []]):
        del candidate[place]
    return " ".join(candidate), " ".join(reference)


def pair_table(candidate: str, reference: str) -> Table:
    rows = [("Candidate", candidate), ("Reference", reference)]
    return Table(("text", "words"), rows, kind="words")
