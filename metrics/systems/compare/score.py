"""Several candidates against the same references, under every column that a metric offers."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from ... import checks, limits
from ...checks import InputError
from ...overlap.layouts import AS_TEXTS, score_pair
from ...registry import METRICS
from ...text.texts import References, checked_text, reference_list
from ...text.tokenizers import Tokenizer
from ...working.explanation import Explanation
from ...working.progress import Progress, part, reporting
from ...working.terms import Step, Symbol, step
from .outline import outline
from .story import Comparison, tell


def compare(
    candidates: Sequence[str],
    references: References,
    *,
    references_as: str | None = None,
    progress: Progress | None = None,
) -> Explanation[Comparison]:
    """Textbook scores, F1 for ROUGE, under keys such as `bleu4_1` and `rougeL_2`."""
    texts = checks.listed(candidates, "The list of candidates", limits.CANDIDATES)
    if len(texts) < 2:
        raise InputError("Give at least two candidates to compare.")
    return score_pair(partial(_compare, progress), texts, references, references_as)


def _compare(
    progress: Progress | None, texts: list[str], references: References
) -> Explanation[Comparison]:
    listed = reference_list(references)
    # The tightest limit of any column is checked first, so that a refusal is immediate.
    for label, side in ("Candidate", texts), ("Reference", listed):
        for n, text in enumerate(side, 1):
            checked_text(f"{label} {n}", text, Tokenizer("words", True), limits.TOKENS_PAIRWISE)

    offered = [(metric, column) for metric in METRICS for column in metric.columns]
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
        tell=tell,
        sketch=outline,
    )
