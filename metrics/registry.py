"""Every metric, in the order in which commands and topics are listed."""

from dataclasses import replace

from .classification.aspects.record import ASPECTS
from .classification.classes.record import CLASSES
from .classification.counts.record import COUNTS as FOUR_COUNTS
from .classification.entities.record import ENTITIES
from .classification.thresholds.exercise import counts_from_scores
from .classification.thresholds.record import THRESHOLDS
from .language.given.record import PERPLEXITY
from .language.neural.record import MODEL_PERPLEXITY
from .language.ngram.record import NGRAM_PERPLEXITY
from .leaderboards.average.record import LEADERBOARD_AVERAGE
from .leaderboards.choices.record import MULTIPLE_CHOICE
from .leaderboards.circular.record import CIRCULAR_CHOICE
from .leaderboards.exact_match.record import EXACT_MATCH
from .leaderboards.extraction.record import EXTRACT_ANSWER
from .leaderboards.pass_at_k.record import PASS_AT_K
from .overlap.bleu.record import BLEU
from .overlap.chrf.record import CHRF
from .overlap.rouge.record import ROUGE
from .overlap.wer.record import WER
from .retrieval.ranking.record import MEAN_RANKING, RANKING
from .working.metric import AnyMetric

# Thresholds are built on counts, so the record of counts cannot import this exercise itself.
COUNTS = replace(FOUR_COUNTS, harder=counts_from_scores)

METRICS: tuple[AnyMetric, ...] = (
    COUNTS,
    CLASSES,
    THRESHOLDS,
    ASPECTS,
    ENTITIES,
    BLEU,
    ROUGE,
    CHRF,
    WER,
    PERPLEXITY,
    NGRAM_PERPLEXITY,
    MODEL_PERPLEXITY,
    MEAN_RANKING,
    RANKING,
    MULTIPLE_CHOICE,
    CIRCULAR_CHOICE,
    EXTRACT_ANSWER,
    EXACT_MATCH,
    PASS_AT_K,
    LEADERBOARD_AVERAGE,
)
# The metrics whose counts add up over a test set, each under the name of its result.
TEST_SETS = {metric.name: metric.test_set for metric in METRICS if metric.test_set}
