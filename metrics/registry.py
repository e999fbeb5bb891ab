"""The record of every metric, in the order in which commands and topics are listed."""

from dataclasses import replace

from .benchmarks.arena.record import ARENA
from .benchmarks.choices.record import MULTIPLE_CHOICE
from .benchmarks.circular import CIRCULAR_CHOICE
from .benchmarks.edit_similarity import EDIT_SIMILARITY
from .benchmarks.exact_match import EXACT_MATCH
from .benchmarks.extraction.record import EXTRACT_ANSWER
from .benchmarks.grouped.record import GROUPED_ACCURACY
from .benchmarks.leaderboard.record import LEADERBOARD_AVERAGE
from .benchmarks.pass_at_k import PASS_AT_K
from .benchmarks.run.record import BENCHMARK
from .benchmarks.soft_accuracy import SOFT_ACCURACY
from .classification.agreement.record import AGREEMENT
from .classification.aspects.record import ASPECTS
from .classification.both_orders import BOTH_ORDERS
from .classification.calibration.record import CALIBRATION
from .classification.classes.record import CLASSES
from .classification.counts.record import COUNTS as FOUR_COUNTS
from .classification.entities.record import ENTITIES
from .classification.multilabel.record import MULTILABEL
from .classification.thresholds.record import THRESHOLDS, counts_from_scores
from .core.explanation import Explanation
from .core.metric import AnyMetric
from .language_models.neural import MODEL_PERPLEXITY
from .language_models.ngram import NGRAM_PERPLEXITY
from .language_models.perplexity import PERPLEXITY
from .overlap.bertscore.record import BERTSCORE
from .overlap.compare import COMPARE
from .overlap.corpus import CORPUS
from .overlap.records import TEST_SETS, TEXT_METRICS
from .retrieval.record import MEAN_RANKING, RANKING
from .significance.interval import INTERVAL
from .significance.paired.record import PAIRED
from .significance.runs.record import DIFFERENCE
from .significance.texts.record import CORPUS_DIFFERENCE

# Thresholds are built on counts, so the record of counts cannot import this exercise itself.
_COUNTS_LEVELS = [*FOUR_COUNTS.practice.levels, counts_from_scores]
COUNTS = replace(FOUR_COUNTS, practice=replace(FOUR_COUNTS.practice, levels=_COUNTS_LEVELS))

_METRICS: tuple[AnyMetric, ...] = (
    COUNTS,
    CLASSES,
    MULTILABEL,
    THRESHOLDS,
    CALIBRATION,
    ASPECTS,
    ENTITIES,
    AGREEMENT,
    BOTH_ORDERS,
    *TEXT_METRICS,
    BERTSCORE,
    PERPLEXITY,
    NGRAM_PERPLEXITY,
    MODEL_PERPLEXITY,
    MEAN_RANKING,
    RANKING,
    MULTIPLE_CHOICE,
    CIRCULAR_CHOICE,
    EXTRACT_ANSWER,
    EXACT_MATCH,
    SOFT_ACCURACY,
    EDIT_SIMILARITY,
    PASS_AT_K,
    LEADERBOARD_AVERAGE,
    COMPARE,
    CORPUS,
    BENCHMARK,
    GROUPED_ACCURACY,
    INTERVAL,
    PAIRED,
    DIFFERENCE,
    CORPUS_DIFFERENCE,
    ARENA,
    *TEST_SETS.values(),
)
RECORDS = {metric.name: metric for metric in _METRICS}


def record_of(e: Explanation[object]) -> AnyMetric:
    """Return the record of the metric that gave this explanation."""
    return RECORDS[e.metric]
