"""The record of every metric, in the order in which commands and topics are listed.

A record is imported when it is first used. Importing them all would take a command longer than its
work does.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name

from .core.explanation import Explanation
from .core.metric import AnyMetric

# Each metric's name, with the module and the variable that hold its record.
_PLACES = {
    "counts": "classification.thresholds.record:COUNTS",
    "classes": "classification.classes.record:CLASSES",
    "multilabel": "classification.multilabel.record:MULTILABEL",
    "thresholds": "classification.thresholds.record:THRESHOLDS",
    "calibration": "classification.calibration.record:CALIBRATION",
    "aspects": "classification.aspects.record:ASPECTS",
    "entities": "classification.entities.record:ENTITIES",
    "agreement": "classification.agreement.record:AGREEMENT",
    "both_orders": "classification.both_orders:BOTH_ORDERS",
    "bleu": "overlap.bleu.record:BLEU",
    "rouge": "overlap.rouge.record:ROUGE",
    "chrf": "overlap.chrf.record:CHRF",
    "wer": "overlap.wer.record:WER",
    "bertscore": "overlap.bertscore.record:BERTSCORE",
    "perplexity": "language_models.perplexity:PERPLEXITY",
    "ngram_perplexity": "language_models.ngram:NGRAM_PERPLEXITY",
    "model_perplexity": "language_models.neural:MODEL_PERPLEXITY",
    "mean_ranking": "retrieval.record:MEAN_RANKING",
    "ranking": "retrieval.record:RANKING",
    "multiple_choice": "benchmarks.choices.record:MULTIPLE_CHOICE",
    "circular_choice": "benchmarks.circular:CIRCULAR_CHOICE",
    "extract_answer": "benchmarks.extraction.record:EXTRACT_ANSWER",
    "exact_match": "benchmarks.exact_match:EXACT_MATCH",
    "soft_accuracy": "benchmarks.soft_accuracy:SOFT_ACCURACY",
    "edit_similarity": "benchmarks.edit_similarity:EDIT_SIMILARITY",
    "pass_at_k": "benchmarks.pass_at_k:PASS_AT_K",
    "leaderboard_average": "benchmarks.leaderboard.record:LEADERBOARD_AVERAGE",
    "compare": "overlap.compare:COMPARE",
    "corpus": "overlap.corpus:CORPUS",
    "benchmark": "benchmarks.run.record:BENCHMARK",
    "grouped_accuracy": "benchmarks.grouped.record:GROUPED_ACCURACY",
    "interval": "significance.interval:INTERVAL",
    "paired": "significance.paired.record:PAIRED",
    "difference": "significance.runs.record:DIFFERENCE",
    "corpus_difference": "significance.texts.record:CORPUS_DIFFERENCE",
    "arena": "benchmarks.arena.record:ARENA",
    "corpus_bleu": "overlap.bleu.record:BLEU.test_set",
    "corpus_rouge": "overlap.rouge.record:ROUGE.test_set",
    "corpus_chrf": "overlap.chrf.record:CHRF.test_set",
    "corpus_wer": "overlap.wer.record:WER.test_set",
}


@cache
def _imported(name: str) -> AnyMetric:
    record: AnyMetric = resolve_name(f"{__package__}.{_PLACES[name]}")
    return record


class _Records(Mapping[str, AnyMetric]):
    def __getitem__(self, name: str) -> AnyMetric:
        return _imported(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_PLACES)

    def __len__(self) -> int:
        return len(_PLACES)


RECORDS: Mapping[str, AnyMetric] = _Records()


def record_of(e: Explanation[object]) -> AnyMetric:
    """Return the record of the metric that gave this explanation."""
    return RECORDS[e.metric]
