from ...working.evidence import Table
from ...working.exercise import Exercise, StableRandom
from .score import perplexity


def exercise(rng: StableRandom) -> Exercise:
    tokens = rng.choice(["we like tea", "the bus was late", "it may rain today"]).split()
    chances = [f"1/{rng.choice([2, 4, 5, 8, 10, 16])}" for _ in tokens]
    e = perplexity(probabilities=chances, tokens=tokens)
    table = Table(("token", "probability"), list(zip(tokens, chances, strict=True)))
    return Exercise("Perplexity of these tokens", table, e, "perplexity")


def harder(rng: StableRandom) -> Exercise:
    """Two sentences of unequal length, given as logarithms. The short one is more surprising."""
    long = rng.choice(["the bus was late", "it may rain today", "we like green tea"]).split()
    short = rng.choice(["owls hoot", "snow fell", "prices rose"]).split()
    logs = [[-rng.choice([1, 2, 3]) for _ in long], [-rng.choice([4, 5, 6]) for _ in short]]
    e = perplexity(logprobs=logs, tokens=[long, short], base=2)
    rows = [
        (token, str(number), f"−{-log}")
        for number, text in enumerate(zip([long, short], logs, strict=True), 1)
        for token, log in zip(*text, strict=True)
    ]
    table = Table(("token", "sentence", "base-2 log of its probability"), rows)
    question = "Perplexity of both sentences together. Every token weighs the same"
    return Exercise(question, table, e, "perplexity")
