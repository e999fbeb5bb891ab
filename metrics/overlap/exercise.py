"""Random sentences for the exercises on text metrics, short enough to score by hand."""

from ..core.evidence import Table
from ..core.exercise import StableRandom

_SLOTS = (
    "the, old small quiet, dog fox horse, ran walked slept, near behind under, "
    "the, red tall wet, barn wall tree"
)


def _sentence(rng: StableRandom) -> list[str]:
    return [rng.choice(slot.split()) for slot in _SLOTS.split(",")]


def sentence_pair(rng: StableRandom) -> tuple[str, str]:
    """Return a candidate with one word changed and up to two left out, and its reference."""
    reference = _sentence(rng)
    candidate = list(reference)
    wrong_word = rng.choice(["the", "one", "then"])
    candidate[rng.choice([2, 3, 4])] = wrong_word
    for place in rng.choice([[6], [6, 1], [1], []]):
        del candidate[place]
    return " ".join(candidate), " ".join(reference)


def pair_table(candidate: str, reference: str) -> Table:
    rows = [("Candidate", candidate), ("Reference", reference)]
    return Table(("text", "words"), rows, kind="words")


def two_references(rng: StableRandom) -> tuple[str, list[str]]:
    """Return a candidate and two references that it borrows words from.

    The candidate is shorter than the reference that is closest to it in length.
    """
    first = _sentence(rng)
    _, size, animal, _, where, _, look, place = first
    verb = rng.choice(["sat", "stood", "waited"])
    ending = rng.choice(["outside", f"right by the {look} {place}"])
    second = f"a {rng.choice(['young', 'brown'])} {animal} {verb} {ending}"
    # The references have "the" twice at most, so a third is clipped.
    middle = rng.choice([f"{where} the", "the the", "by the", f"{where} one"])
    candidate = f"the {size} {animal} {verb} {middle} {rng.choice([place, 'gate'])}"
    return candidate, rng.shuffled([" ".join(first), second])


def references_table(candidate: str, references: list[str]) -> Table:
    rows = [(f"Reference {number}", text) for number, text in enumerate(references, 1)]
    return Table(("text", "words"), [("Candidate", candidate), *rows], kind="words")
