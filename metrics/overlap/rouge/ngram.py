"""ROUGE-N: the n-grams that both texts hold."""

from ...text.matching import match, ngrams, unit_name
from ...text.texts import Text
from ...working.progress import Progress
from ...working.values import plural
from .overlap import Finding, Overlap, counted
from .settings import RougeSettings


def shared_ngrams(
    candidate: Text, reference: Text, settings: RougeSettings, progress: Progress
) -> Overlap:
    order = int(settings.variant)
    ours, theirs = ngrams(candidate.tokens, order), ngrams(reference.tokens, order)
    matching, unit = match(ours, [theirs]), unit_name(order)
    hits = len(matching.matches)

    def describe() -> Finding:
        says = f"The texts share {plural(hits, unit)}"
        says += "." if order == 1 else f", each a run of {order} words."
        if matching.clipped:
            says += (
                f" A repeat earns nothing once the reference’s copies of that {unit} are used up."
            )
        picture = matching.highlights(candidate, [reference], unit)
        return Finding(says, [picture, matching.table(unit)])

    return counted(reference, hits, len(theirs.grams), len(ours.grams), unit, describe)
