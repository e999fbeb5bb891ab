from ...working.metric import PART, SCORE, Column, Metric
from ..cost import about_tokens, every_text
from ..slips import when_too_short
from ..sources import TEST_SET, TEXT_PAIR
from .corpus import corpus_bleu
from .exercise import exercise, harder
from .mistakes import mistakes
from .printout import clues
from .rescoring import rescorer
from .score import bleu
from .settings import SETTINGS
from .slips import SLIPS, corpus_slips, hint
from .snippet import corpus_snippets, snippets

_RESULTS = {"bleu": SCORE, r"p\d|geometric_mean|brevity_penalty": PART}
CORPUS_BLEU = Metric(
    score=corpus_bleu,
    title="BLEU",
    summary="BLEU of a test set",
    command="corpus --metric bleu",
    source=TEST_SET,
    settings=SETTINGS,
    results=_RESULTS,
    usual=["bleu"],
    slips=corpus_slips(),
    rescorer=rescorer,
    clues=clues,
    size=lambda e: about_tokens(every_text(e)),
    hint=hint,
    snippets=corpus_snippets,
)
BLEU = Metric(
    score=bleu,
    title="BLEU",
    summary="BLEU of a candidate against its references",
    source=TEXT_PAIR,
    settings=SETTINGS,
    results=_RESULTS,
    usual=["bleu"],
    slips=SLIPS,
    rescorer=rescorer,
    clues=clues,
    size=lambda e: 2 * about_tokens(every_text(e)),
    hint=hint,
    habit=when_too_short,
    exercise=exercise,
    harder=harder,
    mistakes=mistakes,
    snippets=snippets,
    columns=[Column(f"bleu{n}", f"BLEU-{n}", "bleu", {"max_order": n}) for n in (2, 4)],
    test_set=CORPUS_BLEU,
)
