"""Evaluation metrics that show their working. Each function returns an Explanation."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from .checks import InputError
from .core.explanation import Explanation
from .core.values import Undefined
from .questions import Question
from .registry import RECORDS

if TYPE_CHECKING:
    from .benchmarks.arena.score import arena
    from .benchmarks.choices.score import multiple_choice
    from .benchmarks.circular import circular_choice
    from .benchmarks.edit_similarity import edit_similarity
    from .benchmarks.exact_match import exact_match
    from .benchmarks.extraction.score import extract_answer
    from .benchmarks.grouped.score import grouped_accuracy
    from .benchmarks.leaderboard.score import leaderboard_average
    from .benchmarks.pass_at_k import pass_at_k
    from .benchmarks.run.score import benchmark
    from .benchmarks.soft_accuracy import soft_accuracy
    from .choosing import explain
    from .classification.agreement.score import agreement
    from .classification.aspects.score import aspects
    from .classification.both_orders import both_orders
    from .classification.calibration.score import calibration
    from .classification.classes.score import classes
    from .classification.counts.score import counts
    from .classification.entities.score import entities
    from .classification.multilabel.score import multilabel
    from .classification.thresholds.score import thresholds
    from .diagnosis.why import why
    from .language_models.neural import model_perplexity
    from .language_models.ngram import ngram_perplexity
    from .language_models.perplexity import perplexity
    from .overlap.bertscore.score import bertscore
    from .overlap.bleu.score import bleu, corpus_bleu
    from .overlap.chrf.score import chrf, corpus_chrf
    from .overlap.compare import compare
    from .overlap.corpus import corpus
    from .overlap.rouge.score import corpus_rouge, rouge
    from .overlap.wer.score import corpus_wer, wer
    from .retrieval.score import mean_ranking, ranking
    from .significance.interval import interval
    from .significance.paired.score import paired
    from .significance.runs.score import difference
    from .significance.texts.score import corpus_difference
else:
    _TOOLS = {"explain": "choosing:explain", "why": "diagnosis.why:why"}

    def __getattr__(name: str) -> object:
        """Import a function when it is first used, so that a program loads only its own metrics."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        is_tool = name in _TOOLS
        function = resolve_name(f"{__name__}.{_TOOLS[name]}") if is_tool else RECORDS[name].score
        globals()[name] = function
        return function

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Explanation",
    "InputError",
    "Question",
    "Undefined",
    "agreement",
    "arena",
    "aspects",
    "benchmark",
    "bertscore",
    "bleu",
    "both_orders",
    "calibration",
    "chrf",
    "circular_choice",
    "classes",
    "compare",
    "corpus",
    "corpus_bleu",
    "corpus_chrf",
    "corpus_difference",
    "corpus_rouge",
    "corpus_wer",
    "counts",
    "difference",
    "edit_similarity",
    "entities",
    "exact_match",
    "explain",
    "extract_answer",
    "grouped_accuracy",
    "interval",
    "leaderboard_average",
    "mean_ranking",
    "model_perplexity",
    "multilabel",
    "multiple_choice",
    "ngram_perplexity",
    "paired",
    "pass_at_k",
    "perplexity",
    "ranking",
    "rouge",
    "soft_accuracy",
    "thresholds",
    "wer",
    "why",
]
