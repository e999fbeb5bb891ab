"""One written answer for a newcomer: the marked output, and what it is compared with."""

from dataclasses import replace

from ...working.evidence import Picture, Table
from ...working.explanation import Explanation, Outline
from ..verdict_tile import VerdictTile
from .excerpt import GLANCE, as_picture, excerpt
from .marking import ROLES, Marking, visible


def _comparison(marking: Marking) -> Picture:
    rule, answer = marking.rule, marking.answer
    ours = None if answer is None else visible(rule.cleaned(answer))
    theirs = visible(rule.cleaned(marking.target))
    table = Table(("Answer", "Target", "Verdict"), [(ours or "–", theirs, marking.outcome)])
    data = ours, theirs, marking.outcome, ROLES[marking.outcome]
    return Picture("extraction.comparison", data, table)


def outline(e: Explanation[Marking]) -> Outline:
    marking, search = e.detail, e.stage("search")
    glance = excerpt(marking, GLANCE)
    output = as_picture(glance, "extraction.glance")
    if not (glance.before or glance.after):
        search = replace(search, evidence=[output])
    found = "no" if marking.answer is None else "yes"
    tiles = [
        VerdictTile(e["correct"], "The same as the target?", detail=marking.outcome),
        VerdictTile(e["found"], "Was there an answer?", detail=found),
    ]
    stages = [search, *map(e.stage, ["clean", "compare", "rules"])]
    return Outline(tiles, stages, [output, _comparison(marking)])
