"""A comparison of several candidates against the same references, under BLEU, ROUGE and chrF."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import product

from .. import checks, limits
from ..checks import InputError
from ..core.evidence import Cell, Chart, Table, TableRow
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.metric import AMOUNT, SCORE, Criterion, Diagnostics, Metric
from ..core.outline import Tile
from ..core.progress import Progress, part, reporting
from ..core.routes import Link
from ..core.source import Source
from ..core.terms import Step, Symbol, step
from ..core.values import decimal, joined, plural
from ..formulas.bars import Bar, bar_row
from ..text.characters import unicode_notes
from ..text.texts import References, checked_text, reference_list
from ..text.tokenizers import Tokenizer
from .bertscore.record import BERTSCORE
from .bleu.formula import BleuCounts
from .chrf.formula import Compared
from .inputs import AS_TEXTS, CANDIDATE, OURS, REFERENCES, THEIRS, read_flags, score_pair
from .records import TEXT_METRICS
from .rouge.settings import SEVERAL
from .routes import numbered_keys

# The groups of metrics that the chart can show, each with its label and its metrics' keys.
GROUPS = {
    "main": ("Main metrics", ["bleu4", "rouge1", "rougeL", "chrf"]),
    "bleu": ("BLEU-n", ["bleu2", "bleu4"]),
    "rouge": ("ROUGE variants", ["rouge2", "rougeLsum", "rougeW", "rougeS4", "rougeSU4"]),
    "meaning": ("BERTScore", ["bleu4", "bertscore"]),
}
_PENALTY = (
    "times the brevity penalty (BP). BP is 1, unless the candidate’s length c is less than the "
    "reference’s length r; then it is exp(1 − r/c)."
)
# What each metric counts, by its key.
_DEFINITIONS = {
    "bleu2": "BLEU-2 uses two precisions: p₁ is the share of the candidate’s single words that "
    "also appear in a reference, and p₂ is the share of its pairs of adjacent words. The score is "
    f"the square root of p₁ × p₂, {_PENALTY}",
    "bleu4": "An n-gram is a sequence of n words. The precisions p₁ to p₄ are the shares of the "
    "candidate’s n-grams that also appear in a reference, for n from 1 to 4. BLEU-4 is their "
    f"geometric mean (the fourth root of their product) {_PENALTY}",
    "rouge1": "ROUGE-1 counts the single words that the candidate and the reference share, in any "
    "order.",
    "rouge2": "ROUGE-2 counts the bigrams (pairs of adjacent words) that the candidate and the "
    "reference share.",
    "rougeL": "ROUGE-L counts only the words of the longest common subsequence: the most words "
    "that both texts have in the same order, with gaps allowed.",
    "rougeLsum": "ROUGE-Lsum counts the most words that the texts have in the same order (their "
    "longest common subsequence), line by line. On texts of one line it equals ROUGE-L.",
    "rougeW": "ROUGE-W (weighted) also counts words in the same order, but words that match "
    "consecutively earn more than scattered ones, so its shares are not plain counts.",
    "rougeS4": "ROUGE-S4 counts shared skip-bigrams: pairs of words in their original order, with "
    "at most 4 words between them.",
    "rougeSU4": "ROUGE-SU4 counts the skip-bigrams of ROUGE-S4 and the single words (unigrams) "
    "too, so a candidate with the right words in the wrong order still gets some credit.",
    "chrf": "chrF (the character n-gram F-score) counts sequences of 1 to 6 characters, ignoring "
    "spaces, so even texts with no word in common score a little. Each length has a precision "
    "and a recall, and P and R are their means. The score is 5PR/(4P + R), which gives recall more "
    "weight.",
    "bertscore": "BERTScore matches tokens by meaning. A model (DistilBERT) gives a similarity to "
    "each pair of tokens. P is the mean of the best similarity of each candidate token, and R is "
    "the same for the reference’s tokens. The score is 2PR/(P + R). Even unrelated texts get about "
    "0.67, so compare it between candidates, and not with BLEU.",
}
_F1 = (
    "Precision P divides that count by the candidate’s total, and recall R divides it by the "
    "reference’s. The score is their F1, which is 2PR/(P + R)."
)
_SUBSCRIPTS = "₁₂₃₄"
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

    @cached_property
    def leaders(self) -> dict[str, tuple[int, ...]]:
        """The numbers (from 1) of each metric's best candidates, or none if no score is above 0."""
        return {key: _best(scores) for key, scores in self.scores.items()}

    @property
    def numbers(self) -> range:
        return range(1, len(self.scores["bleu4"]) + 1)


def _best(results: Sequence[Step]) -> tuple[int, ...]:
    scores = [float(result) if result.defined else -1 for result in results]
    top = max(scores)
    return tuple(n for n, score in enumerate(scores, 1) if top > 0 and top - score < 1e-12)


def _summary(comparison: Comparison, keys: Sequence[str]) -> str:
    """Return sentences that say who wins or ties on each of these metrics."""
    camps: dict[tuple[int, ...], list[str]] = {}
    for key in keys:
        camps.setdefault(comparison.leaders[key], []).append(key)
    leading = [set(leaders) for leaders in camps if leaders]
    sentences = ["The metrics disagree."] if leading and not set.intersection(*leading) else []
    for leaders in sorted(camps, key=lambda leaders: len(leaders) or math.inf):
        names = joined([letter(n) for n in leaders])
        which = joined([comparison.columns[key].label for key in camps[leaders]], most=9)
        if len(camps) == 1:
            which = "both metrics" if len(keys) == 2 else f"all {len(keys)} metrics"
        if not leaders:
            sentences.append(f"No candidate scores above 0 on {which}, which is a tie.")
        elif len(leaders) == 1:
            sentences.append(f"Candidate {names} has the highest score on {which}.")
        else:
            sentences.append(f"Candidates {names} tie for the highest score on {which}.")
    return " ".join(sentences)


def score_table(comparison: Comparison, keys: Iterable[str]) -> Table:
    rows: list[TableRow] = [
        (comparison.columns[key].label, *_score_cells(comparison, key)) for key in keys
    ]
    columns = [f"Candidate {letter(n)}" for n in comparison.numbers]
    return Table(("", *columns), rows, "The highest score in each row is in bold.")


def _score_cells(comparison: Comparison, key: str) -> list[Cell]:
    return [
        Cell(decimal(score.value), "chosen" if n in comparison.leaders[key] else "")
        for n, score in enumerate(comparison.scores[key], 1)
    ]


def _matching_stage(comparison: Comparison, number: int) -> Stage:
    counts = comparison.explanations["bleu4"][number - 1].detail
    assert isinstance(counts, BleuCounts)
    words, name = counts.matchings[0], f"candidate {letter(number)}"
    theirs = "The references match" if counts.references[1:] else "The reference matches"
    says = (
        f"Candidate {letter(number)} has {plural(len(counts.candidate), counts.candidate.item)}. "
        f"{theirs} {len(words.matches) or 'none'} of them. {words.clipping_example}"
    )
    picture = words.highlights(counts.candidate, counts.references, "unigram")
    return Stage(f"Match the words of {name}", says.strip(), (), [picture], f"candidate{number}")


def make_story(e: Explanation[Comparison]) -> Story:
    comparison, keys = e.detail, list(e.detail.columns)
    stages = [
        replace(
            _matching_stage(comparison, n),
            steps=[comparison.scores[key][n - 1] for key in ("bleu4", "rouge1", "rougeL")],
        )
        for n in comparison.numbers
    ]
    says = (
        "BLEU and ROUGE follow their textbook definitions, and each ROUGE score is an F1. A "
        f"candidate gets a first place for each of the {len(keys)} metrics on which it has the "
        "highest score, alone or in a tie, if that score is above 0."
    )
    leads = [e[key] for key in e.headline]
    stages.append(Stage("Compare the scores", says, leads, [score_table(comparison, keys)]))
    summary = _summary(comparison, keys)
    if any(leaders[1:] for leaders in comparison.leaders.values()):
        summary += " Tied candidates each get a first place, so a metric can count more than once."
    texts = [[text, *e.inputs["references"]] for text in e.inputs["candidates"]]
    return Story(summary, stages, list(unicode_notes(texts, is_normalized=True)))


_MOST_TILES = 4


def score_chart(comparison: Comparison, keys: Sequence[str]) -> Chart:
    """Return a group of bars for each of these metrics, with one bar for each candidate."""
    rows = []
    for place, key in enumerate(keys):
        scores, leaders = comparison.scores[key], comparison.leaders[key]
        for n, score in enumerate(scores, 1):
            wins, text = leaders == (n,), f"{letter(n)}: {decimal(score.value)}"
            if n in leaders:
                text += " (best)" if wins else " (tie)"
            label = comparison.columns[key].label
            bar = Bar(label, score.float_or_none, text, _COLOURS[n - 1], wins, letter(n))
            rows.append(bar_row(bar, place))
    return Chart(
        "score_bars.grouped_bars",
        {"bars": rows},
        "Each candidate’s score under each metric",
        score_table(comparison, keys),
        ("Score (higher is better)", 21 if len(rows) <= 10 else 18),
    )


def _tiles(comparison: Comparison, keys: Sequence[str]) -> list[Tile]:
    """Return tiles that share out these metrics among the winners and the ties, largest first.

    If not all candidates fit, every one that wins no metric is dropped, so that none of them seems
    to have been forgotten.
    """
    detail = f"of the {len(keys)} metrics"
    wins = {n: sum(comparison.leaders[key] == (n,) for key in keys) for n in comparison.numbers}
    tiles = [
        Tile(
            step(f"the number of metrics won by {letter(n)}", won),
            "Metrics won",
            f"Candidate {letter(n)}",
            detail=detail,
        )
        for n, won in wins.items()
    ]
    if ties := len(keys) - sum(wins.values()):
        tiles.append(Tile(step("Ties", ties), "No single winner", detail=detail))
    if len(tiles) > _MOST_TILES:
        tiles = [tile for tile in tiles if tile.result.value]
    return sorted(tiles, key=lambda tile: -tile.result.number)[:_MOST_TILES]


def _share(result: Step) -> str:
    return "/".join(f"{count:,}" for count in result.counts or ()) or decimal(result.value)


def _parts(e: Explanation[object]) -> dict[str, str]:
    """Return the numbers from which one score is computed, by their headings."""
    if isinstance(e.detail, BleuCounts):
        steps = e.detail.steps
        shares = {f"p{_SUBSCRIPTS[n - 1]}": _share(steps.precisions[n - 1]) for n in steps.orders}
        return {**shares, "BP": decimal(steps.penalty.value)}
    return {"precision P": _share(e["precision"]), "recall R": _share(e["recall"])}


def _character_counts(each: Sequence[Explanation[object]]) -> Table:
    """Return chrF's matches at each n-gram length, out of each side's n-grams, by candidate."""
    tallies = [e.detail.tally for e in each if isinstance(e.detail, Compared)]
    columns = [f"{side} of {letter(n)}" for n in range(1, len(tallies) + 1) for side in "PR"]
    rows = [
        [
            str(length),
            *(
                f"{x.matches:,}/{size:,}" if x.candidate and x.reference else "–"
                for x in counts
                for size in (x.candidate, x.reference)
            ),
        ]
        for length, counts in enumerate(zip(*(tally.rows for tally in tallies), strict=True), 1)
    ]
    caption = "The matches, out of the candidate’s sequences (P) and the reference’s (R)."
    return Table(("length", *columns), rows, caption)


def _metric_stage(comparison: Comparison, key: str, says: str) -> Stage:
    label, parts = comparison.columns[key].label, list(map(_parts, comparison.explanations[key]))
    rows: list[TableRow] = [
        (letter(n), *parts[n - 1].values(), score)
        for n, score in enumerate(_score_cells(comparison, key), 1)
    ]
    counts = [_character_counts(comparison.explanations[key])] if key == "chrf" else []
    evidence = [*counts, Table(("", *parts[0], label), rows)]
    return Stage(f"Compute {label}", says, evidence=evidence, key=key)


def _metric_stages(e: Explanation[Comparison], keys: Sequence[str]) -> list[Stage]:
    """Return a stage for each of these metrics. The first ROUGE among them defines F1."""
    says = {key: _DEFINITIONS[key] for key in keys}
    if rouges := [key for key in keys if key.startswith("rouge")]:
        says[rouges[0]] += f" {_F1}"
        if e.inputs["references"][1:]:
            rule = e.detail.explanations[rouges[0]][0].settings["several"]
            says[rouges[0]] += f" With several references, we {SEVERAL[rule]}."
    return [_metric_stage(e.detail, key, says[key]) for key in keys]


def _labelled(candidates: Sequence[str], references: Sequence[str]) -> list[tuple[str, str]]:
    return [
        *((f"Candidate {letter(n)}", text) for n, text in enumerate(candidates, 1)),
        *((f"Reference {n}", text) for n, text in enumerate(references, 1)),
    ]


def outline(e: Explanation[Comparison], group: str = "main") -> Outline:
    """Return the outline, which shows only this one of the `GROUPS` of metrics."""
    comparison, keys = e.detail, GROUPS[group][1]
    stages = [replace(stage, steps=()) for stage in e.stages[:-1]] + _metric_stages(e, keys)
    texts = _labelled(e.inputs["candidates"], e.inputs["references"])
    given = Table(("", "text"), [(label, text[:2_000]) for label, text in texts], kind="words")
    chart, summary = score_chart(comparison, keys), _summary(comparison, keys)
    return Outline(_tiles(comparison, keys), stages, [chart], [given], summary=summary)


def compare(
    candidates: Sequence[str],
    references: References,
    *,
    with_bertscore: bool = False,
    references_as: str | None = None,
    progress: Progress | None = None,
) -> Explanation[Comparison]:
    """Score each candidate under the textbook definitions of BLEU, ROUGE (its F1) and chrF.

    A result's key names the metric and the candidate's number, as in `bleu4_1` and `rougeL_2`.
    The explanation calls the candidates A, B and so on. `with_bertscore` adds BERTScore's F1, which
    needs its model to be on this machine already.
    """
    texts = checks.listed(candidates, "The list of candidates", limits.CANDIDATES)
    if len(texts) < 2:
        raise InputError("Give at least two candidates to compare.")
    return score_pair(
        partial(_compare, checks.flag(with_bertscore, "with_bertscore"), progress),
        texts,
        references,
        references_as,
    )


def _compare(
    with_bertscore: bool, progress: Progress | None, texts: list[str], references: References
) -> Explanation[Comparison]:
    listed = reference_list(references)
    # Check the strictest token limit of any metric first, so that a long text is refused at once.
    for label, text in _labelled(texts, listed):
        checked_text(label, text, Tokenizer("words", True), limits.TOKENS_PAIRWISE)

    records = [*TEXT_METRICS, BERTSCORE] if with_bertscore else TEXT_METRICS
    offered = [(metric, column) for metric in records for column in metric.criteria]
    columns = {column.key: column for _, column in offered}
    explanations: dict[str, list[Explanation[object]]] = {key: [] for key in columns}
    scores: dict[str, list[Step]] = {key: [] for key in columns}
    cells = list(product(offered, enumerate(texts, 1)))
    for i in reporting(len(cells), progress):
        (metric, (key, label, result, settings)), (n, text) = cells[i]
        report = part(progress, i, len(cells)) if progress else None
        e = metric.score_reporting(report, text, listed, **AS_TEXTS, **settings)
        explanations[key].append(e)
        scores[key].append(step(f"{label}, candidate {letter(n)}", e[result].formula, label))
    comparison = Comparison(columns, explanations, scores)
    results = {f"{key}_{n}": s for key in scores for n, s in enumerate(scores[key], 1)}
    for n in range(1, len(texts) + 1):
        led = sum(n in comparison.leaders[key] for key in columns)
        results[f"leads_{n}"] = step(
            f"Candidate {letter(n)}", led, Symbol("First places", letter(n))
        )
    asked = {"with_bertscore": True} if with_bertscore else {}
    return Explanation(
        metric="compare",
        title="Candidates compared",
        inputs={"candidates": texts, "references": listed, **asked},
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
    link=Link(
        "compare",
        lambda e: (
            numbered_keys("candidate", e.inputs["candidates"])
            | numbered_keys("reference", e.inputs["references"])
            | ({"show": "meaning"} if "with_bertscore" in e.inputs else {})
        ),
    ),
)
