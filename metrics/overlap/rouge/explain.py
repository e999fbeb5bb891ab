"""The explanation of a ROUGE score: every step in words, and the shorter outline for a page."""

from collections.abc import Iterator
from dataclasses import replace

from ...core.evidence import Cell, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import step
from ...core.values import Undefined, decimal, plural, short
from ...formulas.f1 import harmonic_mean
from ...text.matching import name_with_meaning
from ...text.texts import pair_notes, token_gloss, tokens_stage, typed_texts
from ..pooling import Pooled
from .formula import RougeWorking
from .settings import SEVERAL, RougeSettings

_TASKS = {
    "N": "Count the matching n-grams",
    "L": "Find the longest common subsequence",
    "Lsum": "Find the longest common subsequences, line by line",
    "W": "Find the weighted longest common subsequence",
    "S": "Count the matching skip-bigrams",
    "SU": "Count the matching skip-bigrams and unigrams",
}


def _summary(w: RougeWorking) -> str:
    recall, precision, _ = w.scores
    for score in recall, precision:
        if isinstance(score.value, Undefined):
            return f"{score.title} is undefined, because {score.value.reason}."
    first = w.overlaps[0]
    if not any(overlap.matches.value for overlap in w.overlaps):
        return f"Every score is 0 because the texts share no {first.unit}."
    if w.settings.family == "W":
        return (
            f"With extra weight for consecutive matches, precision is {decimal(precision.value)} "
            f"and recall is {decimal(recall.value)}."
        )
    if len(w.overlaps) > 1:
        return (
            f"Each reference is matched on its own, and then we {SEVERAL[w.settings.several]}. "
            f"That gives precision {decimal(precision.value)} and recall {decimal(recall.value)}."
        )
    shared, ours, theirs = (
        short(term.value) for term in (first.matches, first.in_candidate, first.in_reference)
    )
    in_order = " in the same order" if w.settings.family.startswith("L") else ""
    units = f"{first.unit}s"
    if w.settings.family == "N":
        units = name_with_meaning(int(w.settings.variant), w.candidate.item, "s")
    return (
        f"Of the candidate’s {units}, {shared} of {ours} match{in_order} (precision). "
        f"Of the reference’s, {shared} of {theirs} are covered (recall)."
    )


def _several_stage(w: RougeWorking) -> Stage:
    rows: list[TableRow] = [
        (
            Cell(f"{text.label} (kept)", "chosen") if i == w.best else text.label,
            *(short(term.value) for term in (o.matches, o.in_candidate, o.in_reference)),
            *(decimal(score.value) for score in (scores.precision, scores.recall, scores.f1)),
        )
        for i, (text, o, scores) in enumerate(zip(w.references, w.overlaps, w.each, strict=True))
    ]
    table = Table(
        ("", "matches", "in candidate", "in reference", "precision", "recall", "F1"), rows
    )
    says = f"Under the “{w.settings.several}” rule, we {SEVERAL[w.settings.several]}."
    if w.best is not None:
        says += " If two references tie, the first is kept."
    return Stage("Combine the references", says, w.pooling, [table], "several")


def _score_stages(w: RougeWorking) -> Iterator[Stage]:
    recall, precision, f1 = w.scores
    unit = w.overlaps[0].unit
    says = (
        f"Precision is the share of the candidate’s {unit}s that match, so padding the candidate "
        f"lowers it. Recall is the share of the reference’s {unit}s that match, so cutting the "
        "candidate short lowers it."
    )
    if w.settings.family == "W":
        says += (
            " Each text’s length is weighted as if all its words were consecutive matches, and the "
            "root undoes the weighting."
        )
    yield Stage("Compute precision and recall", says, [precision, recall], key="recall")
    says = (
        "F1 is the harmonic mean of precision and recall, an average that lies nearer the lower "
        "of the two. Early papers report ROUGE’s recall, and libraries now usually report its F1."
    )
    steps = [f1]
    if len(w.overlaps) > 1 and w.settings.several == "mean":
        says = "Each reference has an F1 of its own, and this rule takes the mean of those."
    elif w.settings.family != "W" and w.best is None and f1.float_or_none:
        steps.insert(0, step("F1", harmonic_mean(precision, recall)))
        says += " The second formula gives the same value directly from the counts."
    yield Stage("Combine them into F1", says, steps, key="f1")


def _perl_notes(w: RougeWorking) -> Iterator[str]:
    notes = {
        "L": "The Perl script’s ROUGE-L works line by line, like ROUGE-Lsum.",
        "W": "The Perl script weighs the reference length twice, so identical texts score below "
        "1, and it counts gaps only in the reference, so gaps in the candidate cost nothing.",
        "SU": "The Perl script leaves each text’s last word out of the unigrams.",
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
    "F1": "How much the texts overlap",
    "precision": "Share of the candidate",
    "recall": "Share of the reference",
}


def outline(e: Explanation[RougeWorking], trade_off: Stage | None) -> Outline:
    tiles = [Tile(e[name.lower()], means, f"{e.title} {name}") for name, means in _MEANINGS.items()]
    picture = [stage.evidence[0] for stage in e.stages if stage.key == "overlap"]
    stages = [stage for stage in e.stages if stage.key != "tokens"]
    stages[0] = replace(stages[0], says=f"{token_gloss(e.detail.candidate)} {stages[0].says}")
    given = [typed_texts([e.detail.candidate, *e.detail.references])]
    if trade_off:
        stages.append(trade_off)
    return Outline(tiles, stages, picture, given)


def _counted(settings: RougeSettings) -> str:
    """Return what a variant counts in a candidate and its reference, in plain words."""
    if settings.family == "N":
        return f"the shared {name_with_meaning(int(settings.variant), 'word', 's')}"
    in_order = "the longest common subsequence (the most shared words in the same order)"
    pairs = "the shared skip-bigrams (pairs of words in order, with gaps allowed)"
    return {
        "L": in_order,
        "Lsum": f"{in_order}, line by line",
        "W": f"{in_order}, with extra weight for consecutive words",
        "S": pairs,
        "SU": f"{pairs} and single words",
    }[settings.family]


def corpus_story(e: Explanation[Pooled], settings: RougeSettings, notes: list[str]) -> Story:
    segments, mean = plural(len(e.detail.candidates), "segment"), e["rouge"]
    says = (
        f"ROUGE-{settings.variant} counts {_counted(settings)}. Precision P divides that count by "
        "the candidate’s total, recall R divides it by the reference’s, and F1 is 2PR/(P + R). "
        "ROUGE does not add up counts over a test set: each segment gets its own F1, and the score "
        "is the mean of those."
    )
    summary = (
        f"Over {segments}, the mean F1 of ROUGE-{e.settings['variant']} is {decimal(mean.value)}."
    )
    return Story(summary, [Stage("Average the segments’ F1", says, [mean], key="rouge")], notes)
