"""ROUGE-W: a common subsequence in which an unbroken run of k words is worth k to the power w."""

from functools import partial

from ...text.texts import Text
from ...working.evidence import MOST_ROWS, Table, first_rows
from ...working.progress import Progress
from ...working.terms import Symbol, given, step, total, typed
from ...working.values import as_typed, plural, short
from .alignment import Link, heaviest, line_by_line
from .overlap import Finding, Overlap, subscript
from .settings import RougeSettings
from .subsequence import linked

Runs = list[list[Link]]


def _paper_runs(candidate: Text, reference: Text, weight: float) -> Runs:
    """A run is unbroken in both texts."""
    runs: Runs = []
    for i, j in heaviest(reference.tokens, candidate.tokens, weight):
        if not runs or runs[-1][-1] != (i - 1, j - 1):
            runs.append([])
        runs[-1].append(Link(i, j))
    return runs


def _perl_runs(candidate: Text, reference: Text, weight: float, progress: Progress) -> Runs:
    """A run ends at a kept mark with no mark after it. One still open at the line's end is lost."""
    marks = dict(line_by_line(reference, candidate, partial(heaviest, weight=weight), progress))
    runs = []
    for line in reference.lines:
        run = []
        for i in line:
            if marks.get(i) is not None:
                run.append(Link(i, marks[i]))
                if i + 1 not in marks or i + 1 == line.stop:
                    runs.append(run)
                    run = []
    return runs


def weighted_runs(
    candidate: Text, reference: Text, settings: RougeSettings, progress: Progress
) -> Overlap:
    if settings.like_perl:
        runs = _perl_runs(candidate, reference, float(settings.weight), progress)
    else:
        runs = _paper_runs(candidate, reference, float(settings.weight))
    w, sub = typed("w", settings.weight), subscript(reference)
    worths = [given("k", len(run), "matched") ** w for run in runs]
    steps = [step("Hits", total(worths, "run weights"), Symbol("shared", sub))]
    if settings.like_perl:
        lines = [given("length", len(line)) ** w for line in reference.lines]
        steps.append(step("Weighted lines", total(lines, "line weights"), Symbol("B", sub)))
    base = steps[-1] if settings.like_perl else given("m", len(reference))
    in_reference = step("The whole reference", base**w, Symbol("in reference", sub))
    in_candidate = step("The whole candidate", given("n", len(candidate)) ** w, "in candidate")

    def describe() -> Finding:
        rows = [
            (" ".join(reference.tokens[i] for i, _ in run), str(len(run)), short(worth.value))
            for run, worth in zip(runs[:MOST_ROWS], worths, strict=False)
        ]
        says = (
            f"The common subsequence falls into {plural(len(runs), 'unbroken run')}. "
            f"A run of k words weighs k to the power w = {as_typed(settings.weight)}, so one long "
            "run beats several short ones. The texts’ lengths, m and n, are weighed the same way."
        )
        table = Table(("run", "k", "weight"), rows, first_rows(len(runs), "runs"))
        return Finding(says, [linked(candidate, reference, runs), table])

    return Overlap(
        steps[0], in_reference, in_candidate, "word", describe, [*steps, in_reference, in_candidate]
    )
