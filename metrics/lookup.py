"""The record behind each public function. Those in systems/ are built on the registry's own."""

from .registry import METRICS, TEST_SETS
from .systems.benchmark.record import BENCHMARK
from .systems.compare.record import COMPARE
from .systems.corpus.record import CORPUS
from .systems.difference.interval.record import INTERVAL
from .systems.difference.paired.record import PAIRED
from .systems.difference.runs.record import DIFFERENCE
from .systems.difference.texts.record import CORPUS_DIFFERENCE
from .working.explanation import Explanation
from .working.metric import SCORE, AnyMetric, Metric
from .working.source import Source

_SYSTEMS: tuple[AnyMetric, ...] = (
    COMPARE,
    CORPUS,
    BENCHMARK,
    INTERVAL,
    PAIRED,
    DIFFERENCE,
    CORPUS_DIFFERENCE,
)
RECORDS: dict[str, AnyMetric] = {
    metric.name: metric for metric in (*METRICS, *_SYSTEMS, *TEST_SETS.values())
}


def record_of(e: Explanation[object]) -> AnyMetric:
    """A function with no record is taken to give scores from 0 to 1, and to have no settings."""
    return RECORDS.get(e.metric) or Metric(
        score=lambda **_: e,
        title=e.title,
        summary=e.title,
        source=Source([], example=e.inputs, perfect={}),
        results={".*": SCORE},
        usual=[".*"],
    )
