"""The mistakes that people make with ranking metrics. In a run, each is made in every query."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..core.budget import FORMULA
from ..core.explanation import Explanation
from ..core.mistakes import COMMON, RARE, USUAL, FormulaMistake, Mistakes, WrongAnswer, on_paper
from ..core.terms import Operand, Term, apply, as_term, because, given, total
from .formula import (
    NOTHING_RELEVANT,
    Hits,
    Ranked,
    RankingWorking,
    Scores,
    discounted_gains,
    every_step,
    found_in,
    precision_sum,
    ranked,
    scores_as_floats,
)
from .queries import Queries, Query, single_precision
from .score import ranking
from .settings import Rules

_ALL_RESULTS, _AP, _NDCG = Scores._fields, ["average_precision"], ["ndcg", "ndcg_at_k"]
_BINARY = [key for key in _ALL_RESULTS if key not in _NDCG]


class _ListMistake(NamedTuple):
    """A mistake in scoring one ranked list, which can also be applied to every query of a run."""

    description: str
    results: Sequence[str]
    work: Callable[[Ranked, Rules, str], Operand]
    rarity: float = USUAL
    to_student: str = ""


def _on_changed_list(
    change: Callable[[Ranked, Rules], Ranked],
) -> Callable[[Ranked, Rules, str], Term]:
    """Return a function that applies the right formula to a list that `change` has altered."""
    return lambda listed, rules, key: every_step(change(listed, rules), rules)[key].formula


def _cut(listed: Ranked, rules: Rules) -> Ranked:
    return listed._replace(hits=listed.hits.within(rules.k))


def _top_alone(listed: Ranked, rules: Rules) -> Ranked:
    top = _cut(listed, rules)
    return top._replace(ideal=sorted(top.hits.grades, reverse=True))


def _from_grade_2(listed: Ranked, _: Rules) -> Ranked:
    kept = [hit for hit in listed.hits if hit.grade > 1]
    hits = Hits([hit.rank for hit in kept], [hit.grade for hit in kept])
    return Ranked(listed.length, hits, [grade for grade in listed.ideal if grade > 1])


def _binary_grades(listed: Ranked, _: Rules) -> Ranked:
    hits = Hits(listed.hits.ranks, [1] * len(listed.hits))
    return Ranked(listed.length, hits, [1] * len(listed.ideal))


def _reversed(listed: Ranked, _: Rules) -> Ranked:
    ranks = [listed.length + 1 - rank for rank in reversed(listed.hits.ranks)]
    return listed._replace(hits=Hits(ranks, listed.hits.grades[::-1]))


def _ranks_from_2(listed: Ranked, rules: Rules, key: str) -> Term:
    k = rules.k if key == "ndcg_at_k" else listed.length + len(listed.ideal)
    sides = listed.hits.within(k), listed.ideal_hits.within(k)
    dcg, best = (
        discounted_gains(Hits([rank + 1 for rank in hits.ranks], hits.grades), rules)
        for hits in sides
    )
    return dcg / best


def _at_most_k(listed: Ranked, rules: Rules, key: str) -> Term:
    hits = listed.hits.within(rules.k)
    top = precision_sum(hits) if key == "average_precision" else found_in(hits, rules.k)
    return top / apply("min", given("k", rules.k), given("all relevant", len(listed.ideal)))


def _over_the_length(listed: Ranked, rules: Rules, _: str) -> Term:
    return found_in(listed.hits, rules.k) / given("results", min(listed.length, rules.k))


def _uncut_ideal(listed: Ranked, rules: Rules, _: str) -> Term:
    steps = every_step(listed, rules)
    return steps["dcg_at_k"] / steps["ideal"]


def _dcg(listed: Ranked, rules: Rules, key: str) -> Term:
    return every_step(listed, rules)[key.removeprefix("n")].formula


_TOP_ALONE = _ListMistake(
    "only the top k are passed in, so nothing below them counts as relevant",
    [*_AP, "ndcg_at_k"],
    _on_changed_list(_top_alone),
    to_student="Your ideal list only sorts the top results. Build it from all relevant items.",
)
_BINARY_GAIN = _ListMistake(
    "every relevant item has grade 1",
    _NDCG,
    _on_changed_list(_binary_grades),
    to_student="You gave every relevant result the same gain. Use its grade.",
)
_UNCUT_IDEAL = _ListMistake(
    "the ideal list is not cut at k",
    ["ndcg_at_k"],
    _uncut_ideal,
    to_student="You did not stop the ideal list at the cut-off.",
)
_UNDIVIDED = _ListMistake(
    "DCG is not divided by the ideal",
    _NDCG,
    _dcg,
    to_student="You stopped at the DCG. Divide it by that of the ideal list.",
)
_RANKS_FROM_2 = _ListMistake(
    "the discount is out by one rank: log₂(rank + 2)",
    _NDCG,
    _ranks_from_2,
    RARE,
    "Your discounts are one rank too far down. The top result keeps its whole gain.",
)
_LIST_MISTAKES = [
    _ListMistake(
        "the list is cut at k first (MAP@k, MRR@k)",
        [*_AP, "reciprocal_rank"],
        _on_changed_list(_cut),
        COMMON,
    ),
    _TOP_ALONE,
    _ListMistake("the top k are divided by min(k, relevant)", [*_AP, "recall_at_k"], _at_most_k),
    _ListMistake(
        "a short list is divided by its length, not k", ["precision_at_k"], _over_the_length
    ),
    _ListMistake(
        "only grades of 2 or more are relevant (trec_eval -l 2)",
        _BINARY,
        _on_changed_list(_from_grade_2),
    ),
    _BINARY_GAIN,
    _UNCUT_IDEAL,
    _UNDIVIDED,
    _RANKS_FROM_2,
    _ListMistake(
        "the order is reversed, as if ranks or distances were scores",
        _ALL_RESULTS,
        _on_changed_list(_reversed),
    ),
    _ListMistake(
        "the score is the hit rate, which is 1 if anything relevant is in the top k",
        ["recall_at_k"],
        lambda listed, rules, _: apply("min", found_in(listed.hits, rules.k), 1),
    ),
]


def _in_the_list(wrong: _ListMistake) -> FormulaMistake[RankingWorking]:
    def work(e: Explanation[RankingWorking], key: str) -> Operand:
        return wrong.work(e.detail.listed, e.detail.rules, key)

    return FormulaMistake(
        wrong.description,
        wrong.results,
        work,
        heavy=True,
        rarity=wrong.rarity,
        to_student=wrong.to_student,
    )


def _as_zero(e: Explanation[RankingWorking], key: str) -> Term | None:
    return None if e[key].defined else because(0, NOTHING_RELEVANT)


def _mean(values: Iterable[float]) -> Term:
    each = list(values)
    return given("Σ scores", math.fsum(each)) / given("queries", len(each))


def _in_every_query(e: Explanation[Queries]) -> Iterator[FormulaMistake[Queries]]:
    cost = sum(FORMULA + len(query.listed.ideal) for query in e.detail.scored)

    def mistake(wrong: _ListMistake) -> FormulaMistake[Queries]:
        def work(e: Explanation[Queries], key: str) -> Term:
            each = (wrong.work(query.listed, e.detail.rules, key) for query in e.detail.scored)
            return _mean(as_term(score).float_or_none or 0 for score in each)

        return FormulaMistake(
            wrong.description, wrong.results, work, cost=cost, rarity=wrong.rarity
        )

    return map(mistake, _LIST_MISTAKES)


def _without_empty(e: Explanation[Queries], key: str) -> Term:
    return _mean(getattr(query.scores, key) for query in e.detail.scored if query.listed.ideal)


def _with_unjudged(e: Explanation[Queries], key: str) -> Term:
    scores = [getattr(query.scores, key) for query in e.detail.scored]
    return _mean(scores + [0] * len(e.detail.unjudged))


def _geometric(e: Explanation[Queries], _: str) -> Term:
    # trec_eval raises a score of 0 to this, so that one query cannot make the mean 0.
    logs = (math.log(max(query.scores.average_precision, 1e-5)) for query in e.detail.scored)
    return apply("exp", _mean(logs))


def _reordered(
    description: str, order: Callable[[dict[str, float], Iterable[str]], list[str]]
) -> FormulaMistake[Queries]:
    """Return a mistake in which each query's documents are ranked by `order`.

    `order` takes a query's scores, in the order of the file, and its judged documents.
    """

    def work(e: Explanation[Queries], key: str) -> Term:
        def score(name: str) -> Scores:
            scores, grades = e.inputs["run"].get(name, {}), e.inputs["qrels"][name]
            in_order = [grades.get(document, 0) for document in order(scores, grades)]
            return scores_as_floats(
                ranked(in_order, grades.values(), e.detail.rules), e.detail.rules
            )

        return _mean(getattr(score(query.name), key) for query in e.detail.scored)

    return FormulaMistake(description, _ALL_RESULTS, work, heavy=True)


def _in_32_bits(scores: dict[str, float], _: Iterable[str]) -> list[str]:
    rows = zip(single_precision("", scores), scores, strict=True)
    return [document for _, document in sorted(rows, reverse=True)]


def _ties_averaged(e: Explanation[Queries], key: str) -> Term:
    """Return the mean nDCG if documents with tied scores each get the mean of their gains."""
    rules = e.detail.rules
    k = rules.k if key == "ndcg_at_k" else None

    def dcg(gains: Sequence[float]) -> float:
        return math.fsum(gain / rules.discount_at(rank) for rank, gain in enumerate(gains[:k], 1))

    def ndcg(query: Query) -> float:
        scores, grades = e.inputs["run"].get(query.name, {}), e.inputs["qrels"][query.name]
        gains: list[float] = []
        for _, tied in groupby(sorted(scores, key=scores.get, reverse=True), scores.get):
            own = [rules.gain_of(max(grades.get(document, 0), 0)) for document in tied]
            gains += [sum(own) / len(own)] * len(own)
        best = dcg(list(map(rules.gain_of, query.listed.ideal)))
        return dcg(gains) / best if best else 0

    return _mean(map(ndcg, e.detail.scored))


MISTAKES: Mistakes[RankingWorking] = [
    *map(_in_the_list, _LIST_MISTAKES),
    FormulaMistake("0/0 is counted as 0, as in trec_eval and scikit-learn", _ALL_RESULTS, _as_zero),
]
RUN_MISTAKES: Mistakes[Queries] = [
    _in_every_query,
    FormulaMistake(
        "queries with nothing relevant are left out", _ALL_RESULTS, _without_empty, heavy=True
    ),
    FormulaMistake(
        "queries that were never judged count as 0", _ALL_RESULTS, _with_unjudged, heavy=True
    ),
    FormulaMistake(
        "the queries are averaged with the geometric mean (gm_map)", _AP, _geometric, heavy=True
    ),
    FormulaMistake(
        "scikit-learn’s ndcg_score averages over tied scores",
        _NDCG,
        _ties_averaged,
        heavy=True,
        effect="documents with the same score share their gains, where we order them by id",
        in_code=True,
        goes_with=["relevant", "gain", "complete", "k"],
    ),
    _reordered("scores are compared in 32 bits, as in pytrec_eval, so close ones tie", _in_32_bits),
    _reordered(
        "tied scores stay in the order of the file",
        lambda scores, _: sorted(scores, key=lambda document: -scores[document]),
    ),
    _reordered(
        "tied documents are sorted by id in ascending order",
        lambda scores, _: sorted(scores, key=lambda document: (-scores[document], document)),
    ),
    _reordered("the lines are taken in order, whatever their scores", lambda scores, _: [*scores]),
    _reordered(
        "documents that were never judged are removed (trec_eval -J)",
        lambda scores, judged: sorted(
            scores.keys() & judged, key=lambda document: (scores[document], document), reverse=True
        ),
    ),
]


_UNRETRIEVED_LEFT_OUT = "You left out the relevant items that were never retrieved."


def wrong_answers(e: Explanation[RankingWorking], key: str) -> Iterator[WrongAnswer]:
    (length, hits, ideal), k = e.detail.listed, e.detail.rules.k

    def under(**changes: object) -> Term:
        return ranking(**{**e.inputs, **e.settings, **changes})[key]

    if key == "precision_at_k":
        says = "You divided by all relevant items. That gives the recall, not the precision."
        yield WrongAnswer(says, e["recall_at_k"])
        yield WrongAnswer("You read the whole list. Stop at the cut-off.", under(k=length))
        yield WrongAnswer(
            "You divided by the length of the whole list.", found_in(hits, k) / length
        )
    elif key == "recall_at_k":
        yield WrongAnswer(_UNRETRIEVED_LEFT_OUT, under(relevant="retrieved"))
        says = "You divided by the results read. That gives the precision, not the recall."
        yield WrongAnswer(says, e["precision_at_k"])
        yield WrongAnswer("You read the whole list. Stop at the cut-off.", under(k=length))
    elif key == "reciprocal_rank":
        each = total([1 / as_term(hit.rank) for hit in hits], "1/rank")
        yield WrongAnswer("You added up every relevant result. Only the first counts.", each)
        yield WrongAnswer(
            "You averaged the relevant results. Only the first counts.", each / len(hits)
        )
        yield WrongAnswer("That is the rank itself. Take its reciprocal.", 1 / e[key])
    elif key == "average_precision":
        yield WrongAnswer(_UNRETRIEVED_LEFT_OUT, under(relevant="retrieved"))
        says = "You divided by the length of the list, not by the relevant items."
        yield WrongAnswer(says, precision_sum(hits) / length)
        every = total([found_in(hits, n) / n for n in range(1, length + 1)], "precision")
        says = "You averaged the precision at every rank. Stop only at relevant results."
        yield WrongAnswer(says, every / length)
        yield WrongAnswer(
            "You added up the precisions, but did not divide by the number of relevant items.",
            precision_sum(hits),
        )
    else:
        yield WrongAnswer(_UNRETRIEVED_LEFT_OUT, under(relevant="retrieved"))
        shared = _TOP_ALONE, _UNCUT_IDEAL, _UNDIVIDED, _BINARY_GAIN, _RANKS_FROM_2
        yield from on_paper(e, key, *map(_in_the_list, shared))
        says = "You used the exponential gain. Here the gain is the grade itself."
        yield WrongAnswer(says, under(gain="exponential"))
        says = "You did not discount the second rank. Add one to the rank before the logarithm."
        yield WrongAnswer(says, under(discount="textbook"))
        yield WrongAnswer("You read the whole list. Stop at the cut-off.", e["ndcg"])
        gained = as_term(sum(grade for rank, grade in hits if rank <= k))
        yield WrongAnswer("You left out the discounts.", gained / sum(ideal[:k]))
