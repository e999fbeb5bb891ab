from ...working.exercise import Exercise, StableRandom
from ..exercise import pair_table, sentence_pair
from .score import wer


def exercise(rng: StableRandom) -> Exercise:
    candidate, reference = sentence_pair(rng)
    before, after = rng.choice(["", "um", "so", "well um"]), rng.choice(["", "", "today", "again"])
    candidate = f"{before} {candidate} {after}".strip()
    table = pair_table(candidate, reference)
    return Exercise("Word error rate", table, wer(candidate, reference), "wer")
