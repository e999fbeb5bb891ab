"""The explanation of a ROUGE score: every step in words, and the shorter outline for a page."""

from collections.abc import Iterator

from ...core.evidence import Cell, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import Undefined, decimal, percent, plural, short
from ...text.texts import pair_notes, tokens_stage, typed_texts
from ..pooling import Pooled
from .formula import RougeWorking
from .settings import SEVERAL

_TASKS = {
    "N": "Count what is shared",
    "L": "Find the longest common subsequence",
    "Lsum": "Find the common subsequences, line by line",
    "W": "Weigh the unbroken runs",
    "S": "Count the shared word pairs",
    "SU": "Count the shared word pairs and words",
}


def _summary(w: RougeWorking) -> str:
    recall, precision, _ = w.scores
    for score in recall, precision:
        if isinstance(score.value, Undefined):
            return f"{score.title} is undefined, because {score.value.reason}."
    first = w.overlaps[0]
    if not any(overlap.hits.value for overlap in w.overlaps):
        return f"Every score is 0 because the texts share no {first.unit}."
    if w.settings.family == "W":
        return (
            f"With unbroken runs weighing more, {percent(precision.value)} of the candidate "
            f"matches, and it covers {percent(recall.value)} of the reference."
        )
    in_order = " in the same order" if w.settings.family.startswith("L") else ""
    if len(w.overlaps) > 1:
        return (
            f"Each reference is matched on its own; then we {SEVERAL[w.settings.several]}. That "
            f"gives precision {percent(precision.value)} and recall {percent(recall.value)}."
        )
    hits = short(first.hits.value)
    unit = first.unit if first.in_candidate.value == 1 else f"{first.unit}s"
    return (
        f"The texts share {hits} of the candidate’s {short(first.in_candidate.value)} "
        f"{unit}{in_order} (precision), and {hits} of the reference’s "
        f"{short(first.in_reference.value)} (recall)."
    )


def _several_stage(w: RougeWorking) -> Stage:
    rows: list[TableRow] = [
        (
            Cell(f"{text.label} (kept)", "chosen") if i == w.best else text.label,
            *(short(term.value) for term in (o.hits, o.in_candidate, o.in_reference)),
            *(decimal(score.value) for score in (scores.precision, scores.recall, scores.f1)),
        )
        for i, (text, o, scores) in enumerate(zip(w.references, w.overlaps, w.each, strict=True))
    ]
    table = Table(("", "shared", "in candidate", "in reference", "precision", "recall", "F1"), rows)
    says = f"The “{w.settings.several}” rule: {SEVERAL[w.settings.several]}."
    if w.best is not None:
        says += " The first wins a tie."
    return Stage("Combine the references", says, w.pooling, [table], "several")


def _score_stages(w: RougeWorking) -> Iterator[Stage]:
    recall, precision, f1 = w.scores
    unit = w.overlaps[0].unit
    says = (
        f"Divide what is shared by the candidate’s {unit}s for precision: how little is padding. "
        "Divide it by the reference’s for recall: how much was covered."
    )
    if w.settings.family == "W":
        says += " Each text is weighed as one unbroken run, and the root undoes the weighting."
    yield Stage("Divide both ways", says, [precision, recall], key="recall")
    says = (
        "F1 lies between the two (their harmonic mean), so padding and cutting short both cost. "
        "Papers often mean recall when they say ROUGE; libraries usually mean F1."
    )
    if len(w.overlaps) > 1 and w.settings.several == "mean":
        says = "Each reference has an F1 of its own; the rule averages those."
    yield Stage("Balance the two", says, [f1], key="f1")


def _perl_notes(w: RougeWorking) -> Iterator[str]:
    notes = {
        "L": "The Perl script’s ROUGE-L works line by line, like ROUGE-Lsum.",
        "W": "The Perl script weighs the reference length twice, so identical texts score below "
        "1, and it sees gaps only in the reference: gaps in the candidate cost nothing.",
        "SU": "The Perl script leaves each text’s last word out of the single words.",
    }
    if w.settings.like_perl and w.settings.family in notes:
        yield notes[w.settings.family]


def make_story(e: Explanation[RougeWorking]) -> Story:
    w, several = e.detail, len(e.detail.references) > 1
    stages = [tokens_stage(w.candidate, w.references)]
    for text, overlap in zip(w.references, w.overlaps, strict=True):
        says, evidence = overlap.describe()
        title = _TASKS[w.settings.family]
        if several:
            title += f": {text.name}"
        stages.append(Stage(title, says, overlap.steps, evidence, "overlap"))
    if several:
        stages.append(_several_stage(w))
    stages += _score_stages(w)
    notes = [*pair_notes(w.candidate, w.references), *_perl_notes(w)]
    return Story(_summary(w), stages, notes)


_MEANINGS = {
    "precision": "Candidate matched",
    "recall": "Reference covered",
    "F1": "Both in one",
}


def outline(e: Explanation[RougeWorking]) -> Outline:
    tiles = [Tile(e[name.lower()], means, f"{e.title} {name}") for name, means in _MEANINGS.items()]
    picture = [stage.evidence[0] for stage in e.stages if stage.key == "overlap"]
    stages = [stage for stage in e.stages if stage.key != "tokens"]
    return Outline(
        tiles, stages, picture, [typed_texts([e.detail.candidate, *e.detail.references])]
    )


def corpus_story(e: Explanation[Pooled], notes: list[str]) -> Story:
    segments, mean = plural(len(e.detail.candidates), "segment"), e["rouge"]
    says = (
        "ROUGE does not add up counts over a test set. Each segment gets its own F1 against its "
        "references, and the score is the mean of those."
    )
    summary = (
        f"Over {segments}, the mean F1 of ROUGE-{e.settings['variant']} is {decimal(mean.value)}."
    )
    return Story(summary, [Stage("Average the segments’ F1", says, [mean], key="rouge")], notes)
