from ...working.exercise import Exercise, StableRandom
from ..exercise import pair_table, references_table, sentence_pair, two_references
from .score import rouge

# By rule for several references: the variants, the result asked for, and the rule in words.
_RULES = {
    "pooled": ("12", "recall", "Add up the matches, and the totals, of both before you divide"),
    "best-f": ("12L", "f1", "Score against each, and keep the higher F1"),
}


def exercise(rng: StableRandom) -> Exercise:
    pair = sentence_pair(rng)
    e = rouge(*pair, variant=rng.choice("12L"))
    key = rng.choice(["recall", "precision", "f1"])
    return Exercise(f"{e.title} {key.replace('f1', 'F1')}", pair_table(*pair), e, key)


def harder(rng: StableRandom) -> Exercise:
    texts, several = two_references(rng), rng.choice(list(_RULES))
    variants, key, rule = _RULES[several]
    e = rouge(*texts, variant=rng.choice(variants), several=several)
    question = f"{e.title} {key.replace('f1', 'F1')} against both references. {rule}"
    return Exercise(question, references_table(*texts), e, key)
