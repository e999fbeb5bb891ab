"""The words that go with a comparison."""

from dataclasses import dataclass

from ...overlap.bleu.counts import BleuCounts
from ...text.characters import unicode_notes
from ...working.evidence import Cell, Row, Table
from ...working.explanation import Explanation, Stage, Story
from ...working.metric import Column
from ...working.terms import Step
from ...working.values import decimal, joined


@dataclass(frozen=True)
class Comparison:
    """By the key of each column: one explanation and one score for each candidate."""

    columns: dict[str, Column]
    explanations: dict[str, list[Explanation[object]]]
    scores: dict[str, list[Step]]

    def leaders(self, key: str) -> list[int]:
        """The numbers of the best candidates; none if no score is above 0."""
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
    rows: list[Row] = []
    for key, scores in comparison.scores.items():
        leaders = comparison.leaders(key)
        roles = ["chosen" if n in leaders else "" for n in range(1, len(scores) + 1)]
        cells = [Cell(decimal(s.value), role) for s, role in zip(scores, roles, strict=True)]
        rows.append((comparison.columns[key].label, *cells))
    columns = [f"Candidate {n}" for n in range(1, len(rows[0]))]
    return Table(("", *columns), rows, "The best of each row is in bold.")


def tell(e: Explanation[Comparison]) -> Story:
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
