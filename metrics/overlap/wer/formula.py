"""The word, character and match error rates, from the six counts of one pair or of a test set."""

from typing import NamedTuple

from ...core.terms import Step, apply, given, step
from ..pooling import Statistics


class Errors(NamedTuple):
    """The counts of a word alignment, then the character edit distance and reference length."""

    correct: int
    substitutions: int
    deletions: int
    insertions: int
    character_edits: int
    characters: int

    @property
    def words(self) -> int:
        """The number of words in the reference."""
        return self.correct + self.substitutions + self.deletions

    @property
    def edits(self) -> int:
        return self.substitutions + self.deletions + self.insertions


def bare_rate(statistics: Statistics) -> float | None:
    """Return the word error rate without the steps, for thousands of segments or resamples."""
    errors = Errors(*statistics)
    return errors.edits / errors.words if errors.words else None


def error_rates(statistics: Statistics) -> dict[str, Step]:
    errors = Errors(*statistics)
    h = given("C", errors.correct, "kept")
    s = given("S", errors.substitutions, "substituted")
    d = given("D", errors.deletions, "deleted")
    i = given("I", errors.insertions, "inserted")
    n = given("N", errors.words)
    edits = given("character edits", errors.character_edits)
    characters = given("reference characters", errors.characters)
    empty, both_empty = "the reference is empty", "both texts are empty"
    wrong = apply("add", s, d, i)
    return {
        "wer": step("Word error rate", wrong / n, "WER", undefined=empty),
        "cer": step("Character error rate", edits / characters, "CER", undefined=empty),
        "mer": step(
            "Match error rate", wrong / apply("add", h, s, d, i), "MER", undefined=both_empty
        ),
        "hits": step("Correct words", h),
        "substitutions": step("Substitutions", s),
        "deletions": step("Deletions", d),
        "insertions": step("Insertions", i),
    }
