from ...working.evidence import Table
from ...working.exercise import Exercise, StableRandom
from .score import perplexity


def exercise(rng: StableRandom) -> Exercise:
    tokens = rng.choice(["we like tea", "the bus was late", "it may rain today"]).split()
    chances = [f"1/{rng.choice([2, 4, 5, 8, 10, 16])}" for _ in tokens]
    e = perplexity(probabilities=chances, tokens=tokens)
    table = Table(("token", "probability"), list(zip(tokens, chances, strict=True)))
    return Exercise("Perplexity of these tokens", table, e, "perplexity")
