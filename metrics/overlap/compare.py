"""A comparison of several candidates against the same references, under BLEU, ROUGE and chrF."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from .. import checks, limits
from ..checks import InputError
from ..core.evidence import Cell, Chart, Table, TableRow
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.metric import AMOUNT, SCORE, Criterion, Diagnostics, Metric
from ..core.outline import Tile
from ..core.progress import Progress, part, reporting
from ..core.source import Source
from ..core.terms import Step, Symbol, step
from ..core.values import decimal, joined
from ..formulas.bars import Bar, bar_row
from ..text.characters import unicode_notes
from ..text.texts import References, checked_text, reference_list
from ..text.tokenizers import Tokenizer
from .bleu.formula import BleuCounts
from .inputs import AS_TEXTS, CANDIDATE, OURS, REFERENCES, THEIRS, read_flags, score_pair
from .records import TEXT_METRICS

# The groups of metrics that the chart can show, each with its label and its metrics' keys.
GROUPS = {
    "main": ("Main metrics", ["bleu4", "rouge1", "rougeL", "chrf"]),
    "bleu": ("BLEU-n", ["bleu2", "bleu4"]),
    "rouge": ("ROUGE variants", ["rouge2", "rougeLsum", "rougeW", "rougeS4", "rougeSU4"]),
}
# What each metric counts, in one line.
_COUNTS = {
    "bleu2": "the candidate’s unigrams and bigrams that match",
    "bleu4": "the candidate’s n-grams of 1 to 4 words that match",
    "rouge1": "shared unigrams (single words)",
    "rouge2": "shared bigrams (pairs of adjacent words)",
    "rougeL": "the longest common subsequence (LCS): shared words in the same order",
    "rougeLsum": "the LCS, line by line",
    "rougeW": "the LCS, with extra weight for consecutive words",
    "rougeS4": "shared pairs of words with up to 4 words between them",
    "rougeSU4": "those pairs, and unigrams too",
    "chrf": "shared sequences of 1 to 6 characters",
}
_COLOURS = "side-a", "side-b", "own", "tn", "clipped"


def letter(number: int) -> str:
    """Return the name of a candidate: A for the first, B for the second, and so on."""
    return chr(ord("A") + number - 1)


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
        return f"{noun} {joined([letter(n) for n in numbers])}"

    undecided = f" There is no winner by {joined(level, 'or', most=9)}." if level else ""
    if len(camps) == 1:
        return f"Every metric that has a winner prefers {who(*camps)}.{undecided}"
    if unbeaten := tuple(n for n in everyone if all(n in leaders for leaders in camps)):
        verdict = f"Every metric that has a winner puts {who(unbeaten)} first or joint first."
        return verdict + undecided
    verdicts = [
        f"{who(numbers)} {'is' if len(numbers) == 1 else 'are'} best by {joined(labels, most=9)}"
        for numbers, labels in camps.items()
    ]
    return f"The metrics disagree on the winner: {'; '.join(verdicts)}.{undecided}"


def score_table(comparison: Comparison) -> Table:
    rows: list[TableRow] = []
    for key, scores in comparison.scores.items():
        leaders = comparison.leaders(key)
        roles = ["chosen" if n in leaders else "" for n in range(1, len(scores) + 1)]
        cells = [Cell(decimal(s.value), role) for s, role in zip(scores, roles, strict=True)]
        rows.append((comparison.columns[key].label, *cells))
    columns = [f"Candidate {letter(n)}" for n in range(1, len(rows[0]))]
    return Table(("", *columns), rows, "The highest score in each row is in bold.")


def _glossed_table(comparison: Comparison) -> Table:
    """Return the table of scores, with what each metric counts and the page that works it out."""
    scores = score_table(comparison)
    rows = [
        (*row, _COUNTS[key], column.label.partition("-")[0])
        for row, (key, column) in zip(scores.rows, comparison.columns.items(), strict=True)
    ]
    letters = [name.removeprefix("Candidate ") for name in scores.columns]
    return Table((*letters, "what it counts", "worked out on the page"), rows, kind="words")


def _main_scores(comparison: Comparison, index: int) -> str:
    scores = [
        f"{comparison.columns[key].label} is {decimal(comparison.scores[key][index].value)}"
        for key in GROUPS["main"][1]
    ]
    return f"Its {joined(scores)}."


def _tie_sentence(comparison: Comparison) -> str:
    ties = sum(len(comparison.leaders(key)) > 1 for key in comparison.columns)
    return " Tied candidates each get a first place." if ties else ""


def make_story(e: Explanation[Comparison]) -> Story:
    comparison, stages = e.detail, []
    for i, words in enumerate(comparison.explanations["bleu2"]):
        counts = words.detail
        assert isinstance(counts, BleuCounts)
        picture = counts.matchings[0].highlights(counts.candidate, counts.references, "unigram")
        steps = [comparison.scores[key][i] for key in ("bleu4", "rouge1", "rougeL")]
        says = f"{comparison.explanations['bleu4'][i].summary} {_main_scores(comparison, i)}"
        stages.append(
            Stage(f"Score candidate {letter(i + 1)}", says, steps, [picture], f"candidate{i + 1}")
        )
    says = (
        "BLEU and ROUGE follow their textbook definitions, and each ROUGE score is an F1. For each "
        "candidate, count the metrics that rank it first. A tie counts for every tied candidate."
    )
    leads = [e[key] for key in e.headline]
    stages.append(Stage("Compare the scores", says, leads, [score_table(comparison)]))
    texts = [[text, *e.inputs["references"]] for text in e.inputs["candidates"]]
    notes = list(unicode_notes(texts, is_normalized=True))
    return Story(_summary(comparison) + _tie_sentence(comparison), stages, notes)


_MOST_TILES = 4


def score_chart(comparison: Comparison, keys: Sequence[str]) -> Chart:
    """Return a group of bars for each of these metrics, with one bar for each candidate."""
    rows = []
    for place, key in enumerate(keys):
        scores, leaders = comparison.scores[key], comparison.leaders(key)
        for n, score in enumerate(scores, 1):
            wins = n in leaders and len(leaders) < len(scores)
            text = f"{letter(n)}: {decimal(score.value)}" + (" (best)" if wins else "")
            label = comparison.columns[key].label
            bar = Bar(label, score.float_or_none, text, _COLOURS[n - 1], wins, letter(n))
            rows.append(bar_row(bar, place))
    axis = f"Score on {len(keys)} of the {len(comparison.columns)} metrics (higher is better)"
    return Chart(
        "score_bars.grouped_bars",
        {"bars": rows},
        "Each candidate’s score under each metric",
        score_table(comparison),
        (axis, 21 if len(rows) <= 10 else 18),
    )


def _first_places(e: Explanation[Comparison], number: int) -> Tile:
    """Return a tile that says how many metrics rank this candidate first."""
    comparison = e.detail
    leaders = map(comparison.leaders, comparison.columns)
    led = [numbers for numbers in leaders if number in numbers]
    won = led.count([number])
    metrics = len(comparison.columns)
    detail = f"of the {metrics} metrics in step {len(e.stages)}"
    if won < len(led):
        detail = f"of {metrics} metrics: {won} won, {len(led) - won} tied"
    return Tile(e[f"leads_{number}"], "Metrics that rank it first", detail=detail)


def _with_a_tile(e: Explanation[Comparison]) -> list[int]:
    """Return the numbers of the candidates that get a tile, with the most first places first.

    If not all candidates fit, every one that leads on no metric is dropped, so that none of them
    seems to have been forgotten.
    """
    leads = {n: e[f"leads_{n}"].number for n in range(1, len(e.inputs["candidates"]) + 1)}
    ranked = sorted(leads, key=lambda n: -leads[n])
    if len(ranked) > _MOST_TILES and any(leads.values()):
        ranked = [n for n in ranked if leads[n]]
    return ranked[:_MOST_TILES]


def _labelled(candidates: Sequence[str], references: Sequence[str]) -> list[tuple[str, str]]:
    return [
        *((f"Candidate {letter(n)}", text) for n, text in enumerate(candidates, 1)),
        *((f"Reference {n}", text) for n, text in enumerate(references, 1)),
    ]


def outline(e: Explanation[Comparison], group: str = "main") -> Outline:
    """Return the outline, whose chart shows this one of the `GROUPS` of metrics."""
    comparison = e.detail
    tiles = [_first_places(e, number) for number in _with_a_tile(e)]
    stages = [replace(stage, steps=()) for stage in e.stages[:-1]]
    says = (
        "The best score in each row is in bold, and earns its candidate a first place. An n-gram "
        "is a sequence of n words, and each ROUGE score is an F1."
    )
    stages.append(Stage("Compare the scores", says, evidence=[_glossed_table(comparison)]))
    texts = _labelled(e.inputs["candidates"], e.inputs["references"])
    given = Table(("", "text"), [(label, text[:2_000]) for label, text in texts], kind="words")
    return Outline(tiles, stages, [score_chart(comparison, GROUPS[group][1])], [given])


def compare(
    candidates: Sequence[str],
    references: References,
    *,
    references_as: str | None = None,
    progress: Progress | None = None,
) -> Explanation[Comparison]:
    """Score each candidate under the textbook definitions of BLEU, ROUGE (its F1) and chrF.

    A result's key names the metric and the candidate's number, as in `bleu4_1` and `rougeL_2`.
    The explanation calls the candidates A, B and so on.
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
    for label, text in _labelled(texts, listed):
        checked_text(label, text, Tokenizer("words", True), limits.TOKENS_PAIRWISE)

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
        scores[key].append(step(f"{label}, candidate {letter(n)}", e[result].formula, label))
    comparison = Comparison(columns, explanations, scores)
    results = {f"{key}_{n}": s for key in scores for n, s in enumerate(scores[key], 1)}
    for n in range(1, len(texts) + 1):
        led = sum(n in comparison.leaders(key) for key in columns)
        results[f"leads_{n}"] = step(
            f"Candidate {letter(n)}", led, Symbol("First places", letter(n))
        )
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
