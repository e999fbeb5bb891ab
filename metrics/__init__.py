"""Evaluation metrics that show their working. Each function returns an Explanation."""

from .checks import InputError
from .classification.aspects.score import aspects
from .classification.classes.score import classes
from .classification.counts.score import counts
from .classification.entities.score import entities
from .classification.thresholds.score import thresholds
from .diagnosis.why import why
from .language.given.score import perplexity
from .language.neural.score import model_perplexity
from .language.ngram.score import ngram_perplexity
from .leaderboards.average.score import leaderboard_average
from .leaderboards.choices.score import multiple_choice
from .leaderboards.circular.score import circular_choice
from .leaderboards.exact_match.score import exact_match
from .leaderboards.extraction.score import extract_answer
from .leaderboards.pass_at_k.score import pass_at_k
from .overlap.bleu.corpus import corpus_bleu
from .overlap.bleu.score import bleu
from .overlap.chrf.score import chrf, corpus_chrf
from .overlap.rouge.score import rouge
from .overlap.wer.score import corpus_wer, wer
from .questions import Question
from .render import to_fragment, to_text
from .retrieval.ranking.score import mean_ranking, ranking
from .systems.benchmark.score import benchmark
from .systems.compare.score import compare
from .systems.corpus.score import corpus
from .systems.difference.interval.score import interval
from .systems.difference.paired.score import paired
from .systems.difference.runs.score import difference
from .systems.difference.texts.score import corpus_difference
from .working.explanation import Explanation
from .working.values import Undefined

Explanation.to_text = to_text
Explanation.to_fragment = to_fragment

__all__ = [
    "Explanation",
    "InputError",
    "Question",
    "Undefined",
    "aspects",
    "benchmark",
    "bleu",
    "chrf",
    "circular_choice",
    "classes",
    "compare",
    "corpus",
    "corpus_bleu",
    "corpus_chrf",
    "corpus_difference",
    "corpus_wer",
    "counts",
    "difference",
    "entities",
    "exact_match",
    "extract_answer",
    "interval",
    "leaderboard_average",
    "mean_ranking",
    "model_perplexity",
    "multiple_choice",
    "ngram_perplexity",
    "paired",
    "pass_at_k",
    "perplexity",
    "ranking",
    "rouge",
    "thresholds",
    "wer",
    "why",
]
