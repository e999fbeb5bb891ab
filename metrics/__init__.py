"""Evaluation metrics that show their working. Each function returns an Explanation."""

from .checks import InputError
from .classification.aspects.score import aspects
from .classification.classes import classes
from .classification.counts import counts
from .classification.thresholds import thresholds
from .diagnosis.why import why
from .language.given import perplexity
from .language.neural.score import model_perplexity
from .language.ngram import ngram_perplexity
from .leaderboards.average import leaderboard_average
from .leaderboards.pass_at_k import pass_at_k
from .leaderboards.squad import exact_match
from .overlap.bleu.corpus import corpus_bleu
from .overlap.bleu.sentence import bleu
from .overlap.compare import compare
from .overlap.corpus import corpus
from .overlap.rouge.score import rouge
from .working.explanation import Explanation
from .working.values import Undefined

__all__ = [
    "Explanation",
    "InputError",
    "Undefined",
    "aspects",
    "bleu",
    "classes",
    "compare",
    "corpus",
    "corpus_bleu",
    "counts",
    "exact_match",
    "leaderboard_average",
    "model_perplexity",
    "ngram_perplexity",
    "pass_at_k",
    "perplexity",
    "rouge",
    "thresholds",
    "why",
]
