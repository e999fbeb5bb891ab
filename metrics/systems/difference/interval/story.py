from ....working.explanation import Explanation, Stage, Story
from ....working.values import as_typed, percent, plural, short
from .formula import POWER, Sureness


def level(s: Sureness) -> str:
    return f"{as_typed(100 * s.confidence)}%"


def tell(e: Explanation[Sureness]) -> Story:
    s, needed = e.detail, short(e["items_needed"].value)
    summary = (
        f"{s.correct:,} right of {s.n:,} is {percent(s.score.value)}. The {level(s)} confidence "
        f"interval is {percent(e['low'].value)} to {percent(e['high'].value)}. To tell this model "
        f"from one that is a point better takes about {needed} items."
    )
    notes = []
    if s.stderr.value == 0:
        notes.append("With every item alike the standard error is 0, but the score is not certain.")
    stages = [
        Stage(
            "Take the score", f"The model got {s.correct:,} of {plural(s.n, 'item')}.", [s.score]
        ),
        Stage(
            "Estimate the standard error",
            "Another test of the same size would give another score. The usual size of that "
            "difference (the standard error) halves with four times as many items.",
            [s.stderr],
        ),
        Stage(
            "Find the confidence interval",
            f"An interval made this way (Wilson’s interval) holds the model’s true score about "
            f"{level(s)} of the time. It reaches roughly z standard errors each way, from a centre "
            "that leans towards one half, and so never passes 0 or 1.",
            s.interval.steps,
        ),
        Stage(
            "How many items would show a gap of one point?",
            "Say two models near this score truly differ by one point. With this many items each, "
            f"a test sees that {percent(POWER)} of the time, which is what z′ stands for. "
            "Comparing them item by item usually takes fewer.",
            [e["items_needed"]],
        ),
    ]
    return Story(summary, stages, notes)
