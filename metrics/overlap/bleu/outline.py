"""BLEU for a newcomer: one length of run in full, and the others in a line each."""

from dataclasses import replace

from ...text.matching import unit_name
from ...text.texts import typed_texts
from ...working.explanation import Explanation, Outline, Stage
from ...working.outline import Tile
from ...working.values import plural
from .counts import BleuCounts


def _in_full(e: Explanation[BleuCounts], n: int) -> Stage:
    stage, matching = e.stage(f"p{n}"), e.detail.matchings[n - 1]
    if not (size := len(matching.candidate.grams)):
        return stage
    runs = (
        plural(size, "word") if n == 1 else f"{plural(size, 'run')} of {n} words ({unit_name(n)}s)"
    )
    says = (
        f"The candidate has {runs}, and a reference backs {len(matching.matches):,} of them. "
        "That share is a precision."
    )
    if matching.clipped:
        says += " A repeat counts only as often as one reference has it; the rest are clipped."
    return replace(stage, says=says)


def outline(e: Explanation[BleuCounts], order: int = 1) -> Outline:
    counts = e.detail
    orders = range(1, counts.settings.max_order + 1)
    shown = min(order, orders[-1])
    given = [typed_texts([counts.candidate, *counts.references])]
    stages = [_in_full(e, shown)]
    if others := [e[f"p{n}"] for n in orders if n != shown]:
        says = (
            "Runs of several words (n-grams) check the order of the words too. "
            "The small number beside p is the length of the run."
        )
        stages.append(Stage("Do the same for the other lengths", says, others, given))
    stages += [e.stage("brevity_penalty"), e.stage("bleu")]
    matched = "Words that match" if shown == 1 else f"Runs of {shown} that match"
    tiles = [
        Tile(
            e["bleu"], "Words alone" if len(orders) == 1 else f"Runs of 1 to {orders[-1]} together"
        ),
        Tile(e[f"p{shown}"], matched),
        Tile(e["brevity_penalty"], "Long enough?", detail="1 means no penalty"),
    ]
    texts = counts.candidate, counts.references
    picture = counts.matchings[order - 1].highlights(*texts, unit_name(order))
    return Outline(tiles, stages, [picture], given)
