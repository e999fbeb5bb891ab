from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.mistakes import Mistake, reworded
from ...working.slips import Detail, Slips
from ..pooling import Pooled
from .slips import CORPUS_SLIPS, SLIPS
from .story import Aligned

_WORDS = {
    "the insertions were left out": "You did not count the extra words as errors.",
    "a substitution was counted twice, as a deletion and an insertion": (
        "You counted a changed word twice, as one word missing and one extra."
    ),
    "word accuracy, which is 1 − WER": "That is the word accuracy, not the error rate.",
}
_BY_POSITION = {
    "words are compared by position, with no alignment": (
        "You compared the words place by place. Line the texts up first, so that one missing or "
        "extra word does not shift the rest."
    )
}


def _with_counts(slips: Slips[Detail], e: Explanation[Detail], key: str) -> Iterator[Mistake]:
    h, s, d, i = (e[count] for count in ("hits", "substitutions", "deletions", "insertions"))
    yield Mistake("You divided by the number of the candidate’s words.", (s + d + i) / (h + s + i))
    yield from reworded(slips, e, key, _WORDS)
    yield Mistake("You did not count the missing words as errors.", (s + i) / (h + s + d))
    yield Mistake("You counted the errors, but did not divide.", s + d + i)


def mistakes(e: Explanation[Aligned], key: str) -> Iterator[Mistake]:
    yield from _with_counts(SLIPS, e, key)
    yield from reworded(SLIPS, e, key, _BY_POSITION)


def corpus_mistakes(e: Explanation[Pooled], key: str) -> Iterator[Mistake]:
    yield Mistake(
        "You averaged the sentences’ own rates, which gives the short one too much weight.",
        e["mean_wer"],
    )
    yield from _with_counts(CORPUS_SLIPS, e, key)
