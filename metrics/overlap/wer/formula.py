"""The error rates, from six counts. One pair of texts and a whole test set share this."""

from typing import NamedTuple

from ...core.terms import Step, given, step
from ..pooling import Statistics


class Errors(NamedTuple):
    hits: int
    substitutions: int
    deletions: int
    insertions: int
    character_edits: int
    characters: int

    @property
    def words(self) -> int:
        """In the reference."""
        return self.hits + self.substitutions + self.deletions

    @property
    def edits(self) -> int:
        return self.substitutions + self.deletions + self.insertions


def bare_rate(statistics: Statistics) -> float | None:
    """The word error rate without its working, for thousands of segments or resamples."""
    errors = Errors(*statistics)
    return errors.edits / errors.words if errors.words else None


def error_rates(statistics: Statistics) -> dict[str, Step]:
    errors = Errors(*statistics)
    h = given("H", errors.hits, "kept")
    s = given("S", errors.substitutions, "substituted")
    d = given("D", errors.deletions, "deleted")
    i = given("I", errors.insertions, "inserted")
    n = given("N", errors.words)
    edits = given("edits", errors.character_edits)
    characters = given("characters", errors.characters)
    empty, both_empty = "the reference is empty", "both texts are empty"
    return {
        "wer": step("Word error rate", (s + d + i) / n, "WER", undefined=empty),
        "cer": step("Character error rate", edits / characters, "CER", undefined=empty),
        "mer": step("Match error rate", (s + d + i) / (h + s + d + i), "MER", undefined=both_empty),
        "hits": step("Words kept", h),
        "substitutions": step("Substitutions", s),
        "deletions": step("Deletions", d),
        "insertions": step("Insertions", i),
    }
