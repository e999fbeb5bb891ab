"""Two forms of one word, short enough to list their runs on paper."""

from collections.abc import Iterator

from ...working.exercise import Exercise, StableRandom
from ...working.explanation import Explanation
from ...working.mistakes import Mistake, reworded
from ...working.terms import as_term
from ..exercise import pair_table, references_table
from ..layouts import AS_TEXTS
from ..mistakes import one_reference
from .counting import Compared
from .formula import f_beta
from .score import chrf
from .slips import EACH_ORDER, PLAIN_MEAN, POOLED_ORDERS, SLIPS

_STEMS = "walk play cook paint jump talk lift mend fold pack kick hunt melt rent sail print"
_RUNS = "runs of one and of two characters, and β = 2"
_WORDS = {
    EACH_ORDER: "You made an F-score for each length. Average the precisions and recalls first.",
    POOLED_ORDERS: "You added up the counts of both lengths. Divide within each, then average.",
    PLAIN_MEAN: "You took the ordinary mean of precision and recall.",
}


def _forms(rng: StableRandom) -> list[str]:
    """Each has a length of its own, so that precision and recall differ."""
    stem = rng.choice(_STEMS.split())
    endings = ["s", rng.choice(["ed", "er"]), rng.choice(["ing", "ers"]), "able"]
    return [stem + ending for ending in rng.shuffled(endings)]


def exercise(rng: StableRandom) -> Exercise:
    candidate, reference, *_ = _forms(rng)
    e = chrf(candidate, reference, char_order=2)
    return Exercise(f"chrF with {_RUNS}", pair_table(candidate, reference), e, "chrf")


def harder(rng: StableRandom) -> Exercise:
    """A space to remove, and two references to choose from."""
    first, *references = _forms(rng)[:3]
    candidate = f"{rng.choice(['we', 'to', 'no'])} {first}"
    e = chrf(candidate, references, char_order=2, **AS_TEXTS)
    return Exercise(f"chrF with {_RUNS}", references_table(candidate, references), e, "chrf")


def mistakes(e: Explanation[Compared], key: str) -> Iterator[Mistake]:
    precision, recall, beta = e["precision"], e["recall"], as_term(e.settings["beta"])
    yield Mistake("You weighed precision and recall alike.", f_beta(precision, recall, as_term(1)))
    yield Mistake("You gave the extra weight to precision.", f_beta(recall, precision, beta))
    yield Mistake("You stopped at the precision.", precision)
    yield Mistake("You stopped at the recall.", recall)
    yield from reworded(SLIPS, e, key, _WORDS)
    yield from one_reference(chrf, e, key)
    if " " in e.detail.candidate:
        with_spaces = chrf(**e.inputs, **{**e.settings, "whitespace": True})
        yield Mistake("You counted the space as a character.", with_spaces[key])
