"""The text metrics. A comparison of candidates and the paired bootstrap are built on this list."""

from ..core.metric import AnyMetric
from .bleu.record import BLEU
from .chrf.record import CHRF
from .rouge.record import ROUGE
from .wer.record import WER

TEXT_METRICS: tuple[AnyMetric, ...] = BLEU, ROUGE, CHRF, WER
# The metrics whose counts add up over a test set, each under the name of its result.
TEST_SETS = {metric.name: metric.test_set for metric in TEXT_METRICS if metric.test_set}
