"""The three accuracies of lm-evaluation-harness, for one multiple-choice question."""

from collections.abc import Iterable, Sequence

from ... import checks, limits
from ...core.explanation import Explanation
from ...core.terms import given, step
from .explain import make_story, outline
from .formula import (
    LENGTHS,
    LETTERS,
    Marked,
    Place,
    race,
    read_gold,
    read_logprob,
    read_options,
    verdict,
)


def multiple_choice(
    choices: Sequence[str], logprobs: Sequence[checks.Numeric], *, gold: Place | Iterable[Place]
) -> Explanation[Marked]:
    """Return acc, acc_norm and acc_bytes for one multiple-choice question.

    `gold` is the right option's index from 0, or its letter, or a list of all the right options.

    >>> e = multiple_choice(["no", "certainly"], [-2, -3], gold=1)
    >>> e["acc"].value, e["acc_norm"].value
    (0, 1)
    """
    options = read_options(choices)
    listed = checks.listed(logprobs, "The list of log-probabilities", limits.CHOICES)
    checks.same_length(len(options), "options", len(listed), "log-probabilities")
    numbers = list(map(read_logprob, listed, LETTERS))
    right = read_gold(gold, len(options))
    races = {metric: race(metric, options, numbers) for metric in LENGTHS}
    results = {metric: step(metric, verdict(races[metric].picked, right)) for metric in races}
    chance = given("right options", len(right), "matched") / given("options", len(options))
    return Explanation(
        metric="multiple_choice",
        title="One multiple-choice question",
        inputs={"choices": options, "logprobs": numbers, "gold": right},
        settings={},
        results={**results, "chance": step("Random baseline", chance, "Baseline")},
        headline=tuple(races),
        detail=Marked(options, right, races),
        make_story=make_story,
        make_outline=outline,
    )
