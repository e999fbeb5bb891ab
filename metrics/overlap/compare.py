"""A comparison of several candidates against the same references, under BLEU, ROUGE and chrF."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError
from ..core.evidence import Cell, Picture, Table, TableRow
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.metric import AMOUNT, SCORE, Criterion, Diagnostics, Metric
from ..core.outline import Tile
from ..core.progress import Progress, part, reporting
from ..core.source import Source
from ..core.terms import Step, Symbol, step
from ..core.values import decimal, joined
from ..text.characters import unicode_notes
from ..text.texts import References, checked_text, reference_list
from ..text.tokenizers import Tokenizer
from .bleu.formula import BleuCounts
from .inputs import AS_TEXTS, CANDIDATE, OURS, REFERENCES, THEIRS, read_flags, score_pair
from .records import TEXT_METRICS


@dataclass(frozen=True)
class Comparison:
    """The scores of several candidates under several metrics.

    Each dictionary is keyed by metric, such as "bleu4". Each list has one entry per candidate.
    """

    columns: dict[str, Criterion]
    explanations: dict[str, list[Explanation[object]]]
    scores: dict[str, list[Step]]

    def leaders(self, key: str) -> list[int]:
        """Return the numbers (from 1) of the best candidates, or none if no score is above 0."""
        scores = [float(s) if s.defined else -1 for s in self.scores[key]]
        best = [n for n, score in enumerate(scores, 1) if max(scores) - score < 1e-12]
        return best if max(scores) > 0 else []


def _summary(comparison: Comparison) -> str:
    camps: dict[tuple[int, ...], list[str]] = {}
    for key, column in comparison.columns.items():
        camps.setdefault(tuple(comparison.leaders(key)), []).append(column.label)
    everyone = tuple(range(1, len(comparison.scores["bleu2"]) + 1))
    level = camps.pop((), []) + camps.pop(everyone, [])
    if not camps:
        return "No metric tells these candidates apart."

    def who(numbers: tuple[int, ...]) -> str:
        noun = "candidate" if len(numbers) == 1 else "candidates"
        return f"{noun} {joined([str(n) for n in numbers])}"

    undecided = f" There is no winner by {joined(level, 'or', most=9)}." if level else ""
    if len(camps) == 1:
        return f"Every metric that has a winner prefers {who(*camps)}.{undecided}"
    if unbeaten := tuple(n for n in everyone if all(n in leaders for leaders in camps)):
        verdict = f"Every metric that has a winner puts {who(unbeaten)} first or joint first."
        return verdict + undecided
    verdicts = [f"{who(numbers)} by {joined(labels, most=9)}" for numbers, labels in camps.items()]
    return f"The metrics disagree on the winner: {'; '.join(verdicts)}.{undecided}"


def score_table(comparison: Comparison) -> Table:
    rows: list[TableRow] = []
    for key, scores in comparison.scores.items():
        leaders = comparison.leaders(key)
        roles = ["chosen" if n in leaders else "" for n in range(1, len(scores) + 1)]
        cells = [Cell(decimal(s.value), role) for s, role in zip(scores, roles, strict=True)]
        rows.append((comparison.columns[key].label, *cells))
    columns = [f"Candidate {n}" for n in range(1, len(rows[0]))]
    return Table(("", *columns), rows, "The best of each row is in bold.")


def make_story(e: Explanation[Comparison]) -> Story:
    comparison, stages = e.detail, []
    for i, words in enumerate(comparison.explanations["bleu2"]):
        counts = words.detail
        assert isinstance(counts, BleuCounts)
        picture = counts.matchings[0].highlights(counts.candidate, counts.references, "word")
        steps = [comparison.scores[key][i] for key in ("bleu4", "rouge1", "rougeL")]
        says = comparison.explanations["bleu4"][i].summary
        stages.append(
            Stage(f"Score candidate {i + 1}", says, steps, [picture], f"candidate{i + 1}")
        )
    says = (
        "BLEU and ROUGE use the textbook preset, and ROUGE is its F1. "
        "A tie for first place counts for each of the tied candidates."
    )
    leads = [e[key] for key in e.headline]
    stages.append(Stage("Line them up", says, leads, [score_table(comparison)]))
    texts = [[text, *e.inputs["references"]] for text in e.inputs["candidates"]]
    return Story(_summary(comparison), stages, list(unicode_notes(texts, is_normalized=True)))


_MOST_TILES = 4


class Place(NamedTuple):
    """A mark on one metric's scale. Candidates with equal scores share a mark."""

    score: float
    candidates: list[int]
    wins: bool


def places(comparison: Comparison, key: str) -> list[Place]:
    by_score: dict[float, list[int]] = {}
    for number, score in enumerate(comparison.scores[key], 1):
        if score.defined:
            by_score.setdefault(round(float(score), 12), []).append(number)
    leaders = comparison.leaders(key)
    is_tie = len(leaders) == len(comparison.scores[key])
    return [
        Place(at, numbers, wins=numbers[0] in leaders and not is_tie)
        for at, numbers in sorted(by_score.items())
    ]


def _first_places(e: Explanation[Comparison], number: int) -> Tile:
    """Return a tile that says how many metrics rank this candidate first."""
    comparison = e.detail
    leaders = map(comparison.leaders, comparison.columns)
    led = [numbers for numbers in leaders if number in numbers]
    won = led.count([number])
    detail = f"of {len(comparison.columns)}"
    if won < len(led):
        detail += f": {won} won, {len(led) - won} tied"
    return Tile(
        e[f"leads_{number}"], "Metrics that rank it first", f"Candidate {number}’s leads", detail
    )


def _with_a_tile(e: Explanation[Comparison]) -> list[int]:
    """Return the numbers of the candidates that get a tile.

    If not all candidates fit, every one that leads on no metric is dropped, so that none of them
    seems to have been forgotten.
    """
    leads = {n: e[f"leads_{n}"].number for n in range(1, len(e.inputs["candidates"]) + 1)}
    ranked = sorted(leads, key=lambda n: -leads[n])
    if len(ranked) > _MOST_TILES and any(leads.values()):
        ranked = [n for n in ranked if leads[n]]
    return sorted(ranked[:_MOST_TILES])


def outline(e: Explanation[Comparison]) -> Outline:
    comparison, texts = e.detail, e.inputs["candidates"]
    lines = [(column.label, places(comparison, key)) for key, column in comparison.columns.items()]
    tiles = [_first_places(e, number) for number in _with_a_tile(e)]
    stages = [replace(stage, steps=()) for stage in e.stages[:-1]]
    says = (
        "BLEU-n checks runs of up to n words. ROUGE-1 counts shared words, ROUGE-2 shared pairs, "
        "and L the most words in the same order (Lsum line by line, W with a bonus for unbroken "
        "runs). S4 counts pairs up to four words apart, and SU4 single words as well. All follow "
        "their textbook definitions, and ROUGE is its F1. chrF counts shared sequences of "
        "characters."
    )
    stages.append(Stage("Line them up", says, evidence=[score_table(comparison)]))
    given = [(f"Reference {n}", text[:2_000]) for n, text in enumerate(e.inputs["references"], 1)]
    given += [(f"Candidate {n}", text[:2_000]) for n, text in enumerate(texts, 1)]
    picture = Picture("texts.standings", lines, score_table(comparison))
    return Outline(tiles, stages, [picture], [Table(("", "text"), given, kind="words")])


def compare(
    candidates: Sequence[str],
    references: References,
    *,
    references_as: str | None = None,
    progress: Progress | None = None,
) -> Explanation[Comparison]:
    """Score each candidate under the textbook definitions of BLEU, ROUGE (its F1) and chrF.

    A result's key names the metric and the candidate's number, as in `bleu4_1` and `rougeL_2`.
    """
    texts = checks.listed(candidates, "The list of candidates", limits.CANDIDATES)
    if len(texts) < 2:
        raise InputError("Give at least two candidates to compare.")
    return score_pair(partial(_compare, progress), texts, references, references_as)


def _compare(
    progress: Progress | None, texts: list[str], references: References
) -> Explanation[Comparison]:
    listed = reference_list(references)
    # Check the strictest token limit of any metric first, so that a long text is refused at once.
    for label, side in ("Candidate", texts), ("Reference", listed):
        for n, text in enumerate(side, 1):
            checked_text(f"{label} {n}", text, Tokenizer("words", True), limits.TOKENS_PAIRWISE)

    offered = [(metric, column) for metric in TEXT_METRICS for column in metric.criteria]
    columns = {column.key: column for _, column in offered}
    explanations: dict[str, list[Explanation[object]]] = {key: [] for key in columns}
    scores: dict[str, list[Step]] = {key: [] for key in columns}
    cells = list(product(offered, enumerate(texts, 1)))
    for i in reporting(len(cells), progress):
        (metric, (key, label, result, settings)), (n, text) = cells[i]
        e = metric.score_reporting(
            part(progress, i, len(cells)), text, listed, **AS_TEXTS, **settings
        )
        explanations[key].append(e)
        scores[key].append(step(f"{label}, candidate {n}", e[result].formula, label))
    comparison = Comparison(columns, explanations, scores)
    results = {f"{key}_{n}": s for key in scores for n, s in enumerate(scores[key], 1)}
    for n in range(1, len(texts) + 1):
        led = sum(n in comparison.leaders(key) for key in columns)
        results[f"leads_{n}"] = step(f"Candidate {n}", led, Symbol("Metrics led", str(n)))
    return Explanation(
        metric="compare",
        title="Candidates compared",
        inputs={"candidates": texts, "references": listed},
        settings={},
        results=results,
        headline=[key for key in results if key.startswith("leads")],
        detail=comparison,
        make_story=make_story,
        make_outline=outline,
    )


def _origin(e: Explanation[Comparison], result: str) -> tuple[Explanation[object], str]:
    """Return the explanation that a result was taken from, and the result's key in it."""
    key, _, candidate = result.partition("_")
    if key not in e.detail.columns:
        return e, result
    return e.detail.explanations[key][int(candidate) - 1], e.detail.columns[key].result


_CANDIDATES = CANDIDATE._replace(name="candidates", help="repeat it for each one", repeated=True)
COMPARE = Metric(
    score=compare,
    title="a comparison",
    summary="several candidates under BLEU, the ROUGE variants and chrF",
    source=Source(
        [_CANDIDATES, REFERENCES],
        example={"candidates": [OURS, "a dog lay on a mat"], "references": [THEIRS]},
        perfect={"candidates": [THEIRS, THEIRS], "references": [THEIRS]},
        read=read_flags,
    ),
    results={r"leads_\d": AMOUNT._replace(checkable=False), ".*": SCORE},
    usual=["(?!leads).*"],
    diagnostics=Diagnostics(origin=_origin),
)
