from ...working.exercise import Exercise, StableRandom
from ..exercise import pair_table, references_table, sentence_pair, two_references
from .score import bleu


def exercise(rng: StableRandom) -> Exercise:
    pair = sentence_pair(rng)
    question = "BLEU-2, with equal weights and the brevity penalty"
    return Exercise(question, pair_table(*pair), bleu(*pair, max_order=2), "bleu")


def harder(rng: StableRandom) -> Exercise:
    texts = two_references(rng)
    question = (
        "BLEU-2 against both references. Use equal weights, and for the brevity penalty "
        "the reference that is closest in length"
    )
    return Exercise(question, references_table(*texts), bleu(*texts, max_order=2), "bleu")
