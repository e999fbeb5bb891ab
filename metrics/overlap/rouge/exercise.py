from ...working.exercise import Exercise, StableRandom
from ..exercise import pair_table, sentence_pair
from .score import rouge


def exercise(rng: StableRandom) -> Exercise:
    pair = sentence_pair(rng)
    e = rouge(*pair, variant=rng.choice("12L"))
    key = rng.choice(["recall", "precision", "f1"])
    return Exercise(f"{e.title} {key.replace('f1', 'F1')}", pair_table(*pair), e, key)
