from ...working.exercise import Exercise, StableRandom
from ..exercise import pair_table, sentence_pair
from .score import bleu


def exercise(rng: StableRandom) -> Exercise:
    pair = sentence_pair(rng)
    question = "BLEU-2, with equal weights and the brevity penalty"
    return Exercise(question, pair_table(*pair), bleu(*pair, max_order=2), "bleu")
