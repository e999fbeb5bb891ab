"""BLEU of one candidate: clipped n-gram precisions, their geometric mean, a brevity penalty."""

from dataclasses import replace
from functools import partial

from ... import limits
from ...checks import InputError, Numeric
from ...text.texts import References, checked_texts, pair_inputs
from ...working.explanation import Explanation
from ...working.terms import Step
from ..layouts import score_pair
from .counts import BleuCounts
from .formula import bleu_steps
from .outline import outline
from .settings import USUAL_ORDER, BleuSettings, Weights, bleu_settings
from .story import tell


def bleu(
    candidate: str,
    references: References,
    *,
    preset: str = "textbook",
    max_order: Numeric = 4,
    weights: Weights | None = None,
    tokenizer: str | None = None,
    lowercase: bool | None = None,
    smoothing: str | None = None,
    effective_order: bool | None = None,
    reference_length: str | None = None,
    penalty: str | None = None,
    allow_empty: bool = False,
    references_as: str | None = None,
) -> Explanation[BleuCounts]:
    """Score a candidate on 0–1. A setting that is not None overrides the preset.

    `allow_empty` scores a text without words as a test set does, instead of refusing it.
    `references_as` says whether a list of single words holds "texts" or the "tokens" of one.

    >>> bleu("The cat sat on the mat.", ["The cat is on the mat."], max_order=1)["bleu"].value
    Fraction(5, 6)
    """
    settings = bleu_settings(
        preset,
        max_order,
        weights,
        tokenizer=tokenizer,
        lowercase=lowercase,
        smoothing=smoothing,
        effective_order=effective_order,
        reference_length=reference_length,
        penalty=penalty,
    )
    return score_pair(partial(_score, settings, allow_empty), candidate, references, references_as)


def _score(
    settings: BleuSettings, allow_empty: bool, candidate: str, references: References
) -> Explanation[BleuCounts]:
    lenient = allow_empty or settings.undefined_as is not None
    first, rest = checked_texts(candidate, references, settings.tokenizing, limits.TOKENS, lenient)
    if settings.raises_on_empty and not all([first, *rest]):
        raise InputError(f"{settings.preset} raises ZeroDivisionError on an empty text.")

    counts = BleuCounts(first, rest, settings)
    return Explanation(
        metric="bleu",
        title="BLEU",
        inputs=pair_inputs(first, rest, allow_empty),
        settings=settings.keywords,
        results=counts.steps.results,
        headline=("bleu", "geometric_mean", "brevity_penalty"),
        detail=counts,
        tell=tell,
        sketch=outline,
        out_of_100=settings.out_of_100,
    )


def by_order(counts: BleuCounts) -> list[Step]:
    """BLEU-1 to BLEU-4, with equal weights, from the same counts."""
    return [
        bleu_steps(counts.tally, replace(counts.settings, max_order=n, weights=None)).bleu
        for n in range(1, USUAL_ORDER + 1)
    ]


def fixes(counts: BleuCounts) -> dict[str, dict[str, object]]:
    """Changes of setting that turn a zero or undefined score into a telling one, by label."""
    matches, settings = counts.tally.matches, counts.settings
    score = counts.steps.bleu
    if (score.defined and score.number > 1e-30) or not matches[0]:
        return {}
    longest = sum(map(bool, matches[: settings.max_order]))
    offers: dict[str, dict[str, object]] = {
        f"Stop at BLEU-{longest}": {"max_order": longest, "weights": None}
    }
    if len(counts.candidate) < settings.max_order:
        smoothing = {} if longest == len(counts.candidate) else {"smoothing": "exp"}
        offers["Skip the missing orders"] = {"effective_order": True, **smoothing}
    elif settings.zero_if_unmatched != "any":
        offers["Smooth the zero"] = {"smoothing": "exp"}
    return offers
