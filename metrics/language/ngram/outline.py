"""An n-gram model for a newcomer: where its chances come from, and then as for any model."""

from dataclasses import replace

from ...working.evidence import Table
from ...working.explanation import Explanation, Outline
from ..outline import outline as of_any_model
from .model import NgramSurprises


def outline(e: Explanation[NgramSurprises]) -> Outline:
    usual, counts = of_any_model(e), e.stage("counts")
    says = counts.says
    if "</s>" not in says:
        says += " <s> and </s> mark the start and the end of a sentence."
    if e.settings["k"]:
        says += f" V is the number of words to choose from, {len(e.detail.model.vocabulary):,}."
    counts = replace(counts, title="Get each chance by counting", says=says, steps=counts.steps[:1])
    texts = {"Training text": e.detail.model.train, "Scored text": e.detail.sentences}
    rows = [(name, " / ".join(map(" ".join, lines))[:2_000]) for name, lines in texts.items()]
    return replace(
        usual, stages=[counts, *usual.stages], given=[Table(("", "text"), rows, kind="words")]
    )
