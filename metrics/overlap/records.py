"""The list of text metrics, on which the candidate comparison and the paired bootstrap build."""

from ..core.metric import AnyMetric
from .bleu.record import BLEU
from .chrf.record import CHRF
from .rouge.record import ROUGE
from .wer.record import WER

TEXT_METRICS: tuple[AnyMetric, ...] = BLEU, ROUGE, CHRF, WER
# The test-set record of each metric, keyed by the metric's name, which also names its main result.
TEST_SETS = {metric.name: metric.test_set for metric in TEXT_METRICS if metric.test_set}
