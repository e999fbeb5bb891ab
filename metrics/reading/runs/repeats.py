"""Rows that ask the same question again, and so are not independent items."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from string import ascii_uppercase

from ...checks import InputError


def ids_of_tries(
    ids: Sequence[str], questions: Sequence[Hashable], targets: Sequence[str]
) -> Sequence[str]:
    """Return the ids, giving each later attempt at a question the id of its first attempt.

    Rows are repeated attempts only if the whole set of questions was asked several times over. A
    question that merely occurs twice in a data set stays two items, as it does in a harness.
    """
    asked = Counter(questions)
    tries = math.gcd(*asked.values())
    # A question with several targets is only a shared instruction, such as "Name the animal."
    if tries < 2 or len(asked) < 2 or len(set(zip(questions, targets, strict=True))) > len(asked):
        return ids
    seen: Counter[Hashable] = Counter()
    firsts: dict[tuple[Hashable, int], str] = {}
    merged = []
    for id, question in zip(ids, questions, strict=True):
        copy = seen[question] % (asked[question] // tries)
        seen[question] += 1
        merged.append(firsts.setdefault((question, copy), id))
    return merged


def refuse_rounds(columns: Mapping[str, Sequence[str]], questions: Sequence[str]) -> None:
    """Refuse a table in which most questions come again with their options in another order."""
    options = [columns[letter] for letter in ascii_uppercase if letter in columns]
    if len(options) < 2:
        return
    orders = defaultdict(list)
    for question, *shown in zip(questions, *options, strict=True):
        orders[question, *sorted(shown)].append(tuple(shown))
    rounds = sum(len(its) for its in orders.values() if len(set(its)) > 1)
    if 2 * rounds > len(questions):
        raise InputError(
            f"{rounds:,} of the {len(questions):,} rows ask one question with its options in "
            "different orders. They are rounds of a circular evaluation, in which a question is "
            "right only if all its rounds are. Bring a table with one row and one verdict for "
            "each question, such as the result file of the evaluation."
        )
