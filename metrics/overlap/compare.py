"""Several candidates against the same references, under BLEU and the ROUGE variants."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .. import checks, limits
from ..checks import InputError
from ..working.evidence import Cell, Row, Table
from ..working.explanation import Explanation, Stage, Story
from ..working.terms import Step, Symbol, step
from ..working.values import decimal, joined
from .bleu.sentence import bleu
from .rouge.score import rouge
from .texts import References, reference_list

# Result key: label, and the order of BLEU or the variant of ROUGE.
MEASURES: dict[str, tuple[str, int | str]] = {
    "bleu2": ("BLEU-2", 2),
    "bleu4": ("BLEU-4", 4),
    **{f"rouge{v}": (f"ROUGE-{v}", v) for v in ("1", "2", "L", "Lsum", "W", "S4", "SU4")},
}


@dataclass(frozen=True)
class Comparison:
    """For each measure, one explanation and one score for each candidate."""

    explanations: dict[str, list[Explanation[Any]]]
    scores: dict[str, list[Step]]

    def leaders(self, measure: str) -> list[int]:
        """The numbers of the best candidates; none if no score is above 0."""
        scores = [float(s) if s.defined else -1 for s in self.scores[measure]]
        best = [n for n, score in enumerate(scores, 1) if max(scores) - score < 1e-12]
        return best if max(scores) > 0 else []


def _explain(
    number: int, candidate: str, references: list[str], which: int | str
) -> Explanation[Any]:
    try:
        if isinstance(which, int):
            return bleu(candidate, references, max_order=which)
        return rouge(candidate, references, variant=which)
    except InputError as error:
        raise InputError(str(error).replace("The candidate", f"Candidate {number}")) from None


def compare(candidates: Sequence[str], references: References) -> Explanation[Comparison]:
    """Textbook scores, F1 for ROUGE, under keys such as `bleu4_1` and `rougeL_2`."""
    texts = checks.listed(candidates, "The list of candidates", limits.CANDIDATES)
    if len(texts) < 2:
        raise InputError("Give at least two candidates to compare.")
    listed = reference_list(references)
    # ROUGE-W has the tightest limit, so it goes first and a refusal is immediate.
    found = {
        key: [_explain(n, text, listed, MEASURES[key][1]) for n, text in enumerate(texts, 1)]
        for key in sorted(MEASURES, key=lambda key: key != "rougeW")
    }
    scores = {
        key: [step(label, e["bleu" if e.metric == "bleu" else "f1"].formula) for e in found[key]]
        for key, (label, _) in MEASURES.items()
    }
    comparison = Comparison(found, scores)
    results = {f"{key}_{n}": s for key in scores for n, s in enumerate(scores[key], 1)}
    for n in range(1, len(texts) + 1):
        led = sum(n in comparison.leaders(key) for key in MEASURES)
        results[f"leads_{n}"] = step(f"Candidate {n}", led, Symbol("Metrics led", str(n)))
    return Explanation(
        metric="compare",
        title="Candidates compared",
        inputs={"candidates": texts, "references": listed},
        settings={},
        results=results,
        headline=[key for key in results if key.startswith("leads")],
        detail=comparison,
        tell=_tell,
    )


def _reading(comparison: Comparison) -> str:
    camps: dict[tuple[int, ...], list[str]] = {}
    for key, (label, _) in MEASURES.items():
        camps.setdefault(tuple(comparison.leaders(key)), []).append(label)
    everyone = tuple(range(1, len(comparison.scores["bleu2"]) + 1))
    level = camps.pop((), []) + camps.pop(everyone, [])
    if not camps:
        return "No metric tells these candidates apart."

    def who(numbers: tuple[int, ...]) -> str:
        return f"candidate{'s' * (len(numbers) > 1)} {joined([str(n) for n in numbers])}"

    undecided = f" There is no winner by {joined(level, 'or', most=9)}." * bool(level)
    if len(camps) == 1:
        return f"Every metric that has a winner prefers {who(*camps)}.{undecided}"
    verdicts = [f"{who(numbers)} by {joined(labels, most=9)}" for numbers, labels in camps.items()]
    return f"The metrics disagree on the winner: {'; '.join(verdicts)}.{undecided}"


def _table(comparison: Comparison) -> Table:
    rows: list[Row] = []
    for key, scores in comparison.scores.items():
        leaders = comparison.leaders(key)
        cells = [Cell(decimal(s.value), "chosen" * (n in leaders)) for n, s in enumerate(scores, 1)]
        rows.append((MEASURES[key][0], *cells))
    columns = [f"Candidate {n}" for n in range(1, len(rows[0]))]
    return Table(("", *columns), rows, "The best of each row is in bold.")


def _tell(e: Explanation[Comparison]) -> Story:
    comparison, stages = e.detail, []
    for i, words in enumerate(comparison.explanations["bleu2"]):
        counts = words.detail
        picture = counts.matchings[0].highlights(counts.candidate, counts.references, "word")
        steps = [comparison.scores[key][i] for key in ("bleu4", "rouge1", "rougeL")]
        says = comparison.explanations["bleu4"][i].reading
        stages.append(
            Stage(f"Score candidate {i + 1}", says, steps, [picture], f"candidate{i + 1}")
        )
    says = (
        "All use the textbook preset; ROUGE is its F1. A tie at the top counts as a lead for each."
    )
    leads = [e[key] for key in e.headline]
    return Story(
        _reading(comparison), [*stages, Stage("Line them up", says, leads, [_table(comparison)])]
    )
