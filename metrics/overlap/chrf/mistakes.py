"""The mistakes that people make with chrF."""

from collections.abc import Callable, Iterator
from typing import Any

from ...core.budget import FORMULA
from ...core.explanation import Explanation
from ...core.mistakes import (
    COMMON,
    RARE,
    FormulaMistake,
    InputMistake,
    Mistakes,
    WrongAnswer,
    on_paper,
)
from ...core.terms import Term, as_term, count_undefined_as, given, step, total, typed
from ..mistakes import (
    first_references_only,
    one_reference,
    special_tokens,
    subword_marks,
    swapped_sets,
    wrong_texts,
)
from ..pooling import Pooled, segment_mean
from .formula import Compared, Tally, f_beta
from .score import chrf
from .settings import ChrfSettings, chrf_settings

_EACH_ORDER = "each n-gram order gets an F-score of its own, and those are averaged (eps smoothing)"
_NLTK = chrf_settings(0, 6, 3, lowercase=False, whitespace=False, normalize_unicode=False)._asdict()


def _tally(e: Explanation[Any]) -> Tally:
    if isinstance(e.detail, Compared):
        return e.detail.tally
    return Tally(e.detail.total, ChrfSettings(**e.settings))


def _mean_of_f_scores(tally: Tally, beta: Term) -> Term:
    """Return the mean of the F-scores of the n-gram orders.

    chrF++.py, nltk and torchmetrics compute chrF this way. They give an order without a match a
    score of about 0.
    """
    each = [step("F", f_beta(row.precision, row.recall, beta)) for row in tally.counted]
    scores = [count_undefined_as(score, 0, "smoothing") for score in each]
    return total(scores or [0], "F") / given("orders", len(tally.rows))


def _pooled_orders(tally: Tally, beta: Term) -> Term:
    matches = given("matches", sum(row.matches for row in tally.rows))
    precision = matches / given("in the candidate", sum(row.candidate for row in tally.rows))
    recall = matches / given("in the reference", sum(row.reference for row in tally.rows))
    return f_beta(precision, recall, beta)


def _from_counts(formula: Callable[[Tally, Term], Term]) -> Callable[[Explanation[Any], str], Term]:
    return lambda e, _: formula(_tally(e), typed("β", e.settings["beta"]))


def _mean_of_segments(e: Explanation[Any], _: str) -> Term:
    """Return the mean of the F-scores of every n-gram order in every segment."""
    settings, beta = ChrfSettings(**e.settings), typed("β", e.settings["beta"])
    scores = (_mean_of_f_scores(Tally(row, settings), beta) for row in e.detail.statistics)
    return segment_mean("chrF", list(map(float, scores))).formula


def _as_nltk(
    function: str, work: Callable[[Explanation[Any], str], Term], cost: int = 0
) -> FormulaMistake[Any]:
    return FormulaMistake(
        f"the defaults of nltk’s {function}",
        ["chrf"],
        work,
        cost=cost,
        under=_NLTK,
        effect="it uses β = 3, and averages the F-scores of every order in every segment",
        rarity=COMMON,
        in_code=True,
    )


def _f_score_means(e: Explanation[Pooled]) -> Iterator[FormulaMistake[Any]]:
    cost = 2 * FORMULA * len(e.detail.statistics)
    yield _as_nltk("corpus_chrf", _mean_of_segments, cost)
    yield FormulaMistake(
        f"the mean of the segments’ own scores, where {_EACH_ORDER}",
        ["chrf"],
        _mean_of_segments,
        cost=cost,
        in_code=True,
        goes_with=["word_order", "beta", "whitespace"],
    )


_FORMULAS: list[FormulaMistake[Any]] = [
    FormulaMistake(
        _EACH_ORDER,
        ["chrf"],
        _from_counts(_mean_of_f_scores),
        effect=(
            "chrF++.py, nltk and torchmetrics do so, and keep the orders that a text is too "
            "short for"
        ),
        rarity=COMMON,
        goes_with=["word_order", "beta"],
        to_student=(
            "You computed an F-score for each order. Average the precisions and recalls first."
        ),
    ),
    FormulaMistake(
        "the matches of all n-gram orders are added up before dividing",
        ["chrf"],
        _from_counts(_pooled_orders),
        rarity=RARE,
        to_student=(
            "You added up the counts of both orders. Divide within each order, then average."
        ),
    ),
    FormulaMistake(
        "the arithmetic mean of precision and recall is used",
        ["chrf"],
        lambda e, _: (e["precision"] + e["recall"]) / 2,
        rarity=RARE,
        to_student="You took the arithmetic mean of precision and recall.",
    ),
]
MISTAKES: Mistakes[Compared] = [
    *wrong_texts(),
    subword_marks,
    special_tokens,
    *_FORMULAS,
    _as_nltk("sentence_chrf", _from_counts(_mean_of_f_scores)),
]
CORPUS_MISTAKES: Mistakes[Pooled] = [
    InputMistake("candidate and reference are swapped", swapped_sets),
    InputMistake("only the first reference is used", first_references_only),
    subword_marks,
    special_tokens,
    FormulaMistake(
        "the mean of the segments’ own scores",
        ["chrf"],
        lambda e, key: segment_mean("chrF", e.detail.each(key)).formula,
        heavy=True,
        rarity=COMMON,
        goes_with=["word_order"],
    ),
    _f_score_means,
    *_FORMULAS,
]


def wrong_answers(e: Explanation[Compared], key: str) -> Iterator[WrongAnswer]:
    precision, recall, beta = e["precision"], e["recall"], as_term(e.settings["beta"])
    yield WrongAnswer(
        "You weighed precision and recall alike.", f_beta(precision, recall, as_term(1))
    )
    yield WrongAnswer("You gave the extra weight to precision.", f_beta(recall, precision, beta))
    yield WrongAnswer("You stopped at the precision.", precision)
    yield WrongAnswer("You stopped at the recall.", recall)
    yield from on_paper(e, key, *_FORMULAS)
    yield from one_reference(chrf, e, key)
    if " " in e.detail.candidate:
        with_spaces = chrf(**e.inputs, **{**e.settings, "whitespace": True})
        yield WrongAnswer("You counted the space as a character.", with_spaces[key])
