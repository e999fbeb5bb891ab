"""The mistakes that people make with BERTScore, and the conventions of other libraries."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ...core.explanation import Explanation
from ...core.mistakes import COMMON, RARE, USUAL, FormulaMistake, Mistakes, WrongAnswer, on_paper
from ...core.terms import Term, mean
from ...formulas.f1 import f1_mistakes, harmonic_mean, wrong_f1_answers
from .formula import NAMES, Matched, Matching, counted, highest

Scored = Explanation[Matched | None]
# Returns a wrong score before any rescaling, or None if the mistake does not apply.
Work = Callable[[Matched, str], Term | None]
OTHER_MODEL = (
    "Check which model gave your number. The bert-score library uses roberta-large by default, "
    "which gives other numbers than DistilBERT, and so does its idf weighting."
)


def _mistake(
    description: str, work: Work, rarity: float = USUAL, to_student: str = ""
) -> FormulaMistake[Matched | None]:
    def on_its_scale(e: Scored, key: str) -> Term | None:
        if not e.detail or (score := work(e.detail, key)) is None:
            return None
        return e.detail.rescaling(key, score) if e.detail.is_rescaled else score

    return FormulaMistake(
        description,
        list(NAMES),
        on_its_scale,
        heavy=True,
        rarity=rarity,
        in_code=not to_student,
        goes_with=["layer", "rescale"],
        to_student=to_student,
    )


def _with_each(change: Callable[[Matching], Matching]) -> Work:
    return lambda matched, key: highest([change(x) for x in matched.matchings], key)


def _swapped(x: Matching) -> Matching:
    return Matching(x.reference, x.candidate, x.matrix.T, x.number)


def _without_markers(x: Matching) -> Matching:
    rows, columns = counted(x.candidate), counted(x.reference)
    ours, theirs = [x.candidate[i] for i in rows], [x.reference[j] for j in columns]
    return Matching(ours, theirs, x.matrix[np.ix_(rows, columns)], x.number)


def _markers_as_words(x: Matching) -> Matching:
    return replace(x, candidate=[""] * len(x.candidate), reference=[""] * len(x.reference))


def _all_cells_alike(x: Matching) -> Matching:
    words = _without_markers(x)
    return replace(words, matrix=np.full_like(words.matrix, words.matrix.mean()))


def _of_several(work: Work) -> Work:
    return lambda matched, key: work(matched, key) if matched.pairs[1:] else None


def _f1_of_maxima(matched: Matched, key: str) -> Term | None:
    return harmonic_mean(matched.raw["precision"], matched.raw["recall"]) if key == "f1" else None


_SWAPPED = _mistake(
    "candidate and reference are swapped",
    _with_each(_swapped),
    to_student="You swapped the two texts. Precision averages over the candidate’s tokens, which "
    "are the rows, and recall over the reference’s.",
)
_EVERY_CELL = _mistake(
    "all similarities are averaged, and not only each token’s best",
    _with_each(_all_cells_alike),
    RARE,
    "You averaged every cell. Only the best match of each token counts.",
)
MISTAKES: Mistakes[Matched | None] = [
    _mistake(
        "the start and end tokens cannot be a best match, as in torchmetrics",
        _with_each(_without_markers),
        COMMON,
    ),
    _mistake("the start and end tokens are averaged over too", _with_each(_markers_as_words)),
    _SWAPPED,
    _EVERY_CELL,
    _mistake(
        "the scores against the references are averaged, in place of taking the highest",
        _of_several(lambda matched, key: mean([x.scores[key] for x in matched.matchings])),
    ),
    _mistake(
        "only the first reference is used",
        _of_several(lambda matched, key: matched.matchings[0].scores[key]),
    ),
    _mistake(
        "F1 is computed from the highest precision and the highest recall, which can come from "
        "different references",
        _of_several(_f1_of_maxima),
    ),
    *f1_mistakes("f1"),
]


def wrong_answers(e: Scored, key: str) -> Iterator[WrongAnswer]:
    assert e.detail
    if key != "f1":
        yield from on_paper(e, key, _SWAPPED)
    yield from on_paper(e, key, _EVERY_CELL)
    raw, baseline = e.detail.raw[key], e.detail.baselines[key]
    if e.detail.is_rescaled:
        yield WrongAnswer("You stopped before rescaling.", raw)
        yield WrongAnswer("You subtracted the baseline, but did not divide.", raw - baseline)
        yield WrongAnswer(
            "You divided by the baseline. Divide by its distance from a perfect score.",
            (raw - baseline) / baseline,
        )
    if key == "f1":
        yield from wrong_f1_answers(e["precision"], e["recall"])
