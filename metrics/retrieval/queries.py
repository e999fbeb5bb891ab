"""The scoring of a search run: each query's documents are sorted by score, graded and scored."""

import math
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import repeat
from operator import gt, itemgetter
from typing import Any, NamedTuple

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.progress import Progress, reporting
from ..core.terms import Step, Symbol, given, step
from .formula import Ranked, Scores, checked_grade, ranked, scores_as_floats
from .settings import Rules

# A run maps each query to its documents' scores, and qrels map it to their relevance grades.
Run = Mapping[str, Mapping[str, float]]
Qrels = Mapping[str, Mapping[str, int]]
_ONLY_TEXT = frozenset([str])


class Query(NamedTuple):
    name: str
    listed: Ranked
    scores: Scores
    has_ties: bool = False


class Queries(NamedTuple):
    """The scored queries of a run.

    `unjudged` names the queries that are only in the run, and `absent` those only in the judgments.
    """

    scored: list[Query]
    unjudged: list[str]
    absent: list[str]
    rules: Rules


def _with_string_keys(mapping: object, name: str) -> Mapping[str, Any]:
    """Return the mapping with its keys as strings, so that the id 7 matches the id "7"."""
    if not isinstance(mapping, (dict, Mapping)):
        raise InputError(f"{name} must be a dictionary, not {type(mapping).__name__}.")
    if _ONLY_TEXT.issuperset(map(type, mapping)):
        return mapping
    return {str(key): value for key, value in mapping.items()}


def _nested(queries: object, name: str) -> dict[str, Mapping[str, Any]]:
    """Validate and return a mapping from queries to their documents.

    A query with no documents is left out, as it would be from a file.
    """
    each = _with_string_keys(queries, name).items()
    nested = {
        query: _with_string_keys(documents, f"{name}, for each query,") for query, documents in each
    }
    checks.at_most(sum(map(len, nested.values())), limits.RANKED, name, "lines")
    return {query: documents for query, documents in nested.items() if documents}


def checked_run(run: object) -> Run:
    return _nested(run, "The run")


def checked_qrels(qrels: object) -> Qrels:
    nested = _nested(qrels, "The qrels")
    every = [grade for grades in nested.values() for grade in grades.values()]
    # Grades that come from a file are already valid, and copying them would be slow.
    if set(map(type, every)) == {int} and max(map(abs, every)) <= limits.GRADE:
        return nested
    return {
        query: {document: checked_grade(grade, "A grade") for document, grade in grades.items()}
        for query, grades in nested.items()
    }


def _checked_scores(query: str, scores: Mapping[str, float]) -> "array[float]":
    try:
        values = array("d", scores.values())
    except (TypeError, OverflowError):
        values = array("d", [math.nan])
    if any(map(math.isnan, values)):
        raise InputError(f"Query {quoted(query)} has a score that is not a number.")
    return values


def single_precision(query: str, scores: Mapping[str, float]) -> Sequence[float]:
    """Return the scores as 32-bit floats, as pytrec_eval stores them.

    Two scores that agree to about seven digits are then tied.
    """
    return array("f", _checked_scores(query, scores).tolist())


def in_ranked_order(scores: Iterable[float], documents: Iterable[str]) -> list[tuple[float, str]]:
    """Return the scores with their documents, the highest first. Ties go by descending id."""
    return sorted(zip(scores, documents, strict=True), reverse=True)


Graded = Callable[[tuple[int, ...], tuple[int, ...]], tuple[Ranked, Scores]]


def _graded(rules: Rules, grades: Sequence[int], judged: Sequence[int]) -> tuple[Ranked, Scores]:
    listed = ranked(grades, judged, rules)
    return listed, scores_as_floats(listed, rules)


def _query(
    name: str, scores: Mapping[str, float], grades: Mapping[str, int], graded: Graded
) -> Query:
    values = _checked_scores(name, scores)
    # Most runs list their documents best first already.
    is_in_order = all(map(gt, values, values[1:]))
    documents = scores if is_in_order else map(itemgetter(1), in_ranked_order(values, scores))
    listed, its_scores = graded(tuple(map(grades.get, documents, repeat(0))), (*grades.values(),))
    return Query(name, listed, its_scores, not is_in_order and len(set(values)) < len(values))


def score_queries(
    run: Run, qrels: Qrels, rules: Rules, complete: bool, progress: Progress | None = None
) -> Queries:
    unjudged = [name for name in run if name not in qrels]
    absent = [name for name in qrels if name not in run]
    if not run or not qrels:
        raise InputError("The qrels hold no judgments." if run else "The run holds no results.")
    if len(unjudged) == len(run):
        raise InputError(
            f"No query is on both sides: the run starts with {quoted(unjudged[0])}, and the qrels "
            f"with {quoted(absent[0])}."
        )
    names = [name for name in run if name in qrels] + (absent if complete else [])
    # Short lists often have the same grades at the same ranks.
    graded = lru_cache(maxsize=2_000)(partial(_graded, rules))
    each = (names[i] for i in reporting(len(names), progress))
    scored = [_query(name, run.get(name, {}), qrels[name], graded) for name in each]
    return Queries(scored, unjudged, absent, rules)


def means(queries: Queries) -> dict[str, Step]:
    at, count = f"{queries.rules.k:,}", given("queries", len(queries.scored))
    # The title, the symbol, and the symbol of the sum.
    names = [
        (f"Mean precision at {at}", Symbol("Mean precision", at), Symbol("Σ precision", at)),
        (f"Mean recall at {at}", Symbol("Mean recall", at), Symbol("Σ recall", at)),
        ("MRR", Symbol("MRR"), Symbol("Σ RR")),
        ("MAP", Symbol("MAP"), Symbol("Σ AP")),
        ("Mean nDCG", Symbol("Mean nDCG"), Symbol("Σ nDCG")),
        (f"Mean nDCG at {at}", Symbol("Mean nDCG", at), Symbol("Σ nDCG", at)),
    ]
    columns = zip(*(query.scores for query in queries.scored), strict=True)
    return {
        key: step(title, given(each, math.fsum(column)) / count, symbol)
        for key, (title, symbol, each), column in zip(Scores._fields, names, columns, strict=True)
    }
