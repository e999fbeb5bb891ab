"""Rows that ask the same question again, and so are not independent items."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from string import ascii_uppercase

from ...checks import InputError

# MMBench adds this to a question's index in each new round. Its questions can differ only in their
# images, so the index is needed to tell them apart.
_MMBENCH_ROUND = 1_000_000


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


def _are_rotations(orders: Sequence[tuple[str, ...]]) -> bool:
    first = orders[0]
    rotations = Counter(first[turns:] + first[:turns] for turns in range(len(first)))
    return Counter(orders) <= rotations


def ids_of_rounds(
    columns: Mapping[str, Sequence[str]], questions: Sequence[str], ids: Sequence[str]
) -> list[str]:
    """Return each row's question id if most rows are rounds of a circular evaluation, or else [].

    A round asks a question again with its options rotated. Options in any other order are refused.
    """
    options = [columns[letter] for letter in ascii_uppercase if letter in columns]
    if len(options) < 2:
        return []
    ids = ids or [str(number) for number in range(1, len(questions) + 1)]
    numbers = [int(id) for id in ids if id.isdecimal() and len(id) < 10]
    is_mmbench = len(numbers) == len(ids) and min(numbers) < _MMBENCH_ROUND <= max(numbers)
    rows, orders = defaultdict(list), []
    for row, (question, *cells) in enumerate(zip(questions, *options, strict=True)):
        orders.append(tuple(filter(None, cells)))
        rows[question, is_mmbench and numbers[row] % _MMBENCH_ROUND, *sorted(cells)].append(row)
    shown = [[orders[row] for row in its] for its in rows.values()]
    rounds = sum(len(its) for its in shown if len(set(its)) > 1)
    if 2 * rounds <= len(questions):
        return []
    if not all(_are_rotations(its) for its in shown if its[1:]):
        raise InputError(
            f"{rounds:,} of the {len(questions):,} rows ask one question with its options in "
            "different orders, but not once in each rotation, as a circular evaluation does. If "
            "a question is right only when all its rows are, name it in a column “circular_id”."
        )
    has_own_ids = len({ids[its[0]] for its in rows.values()}) == len(rows)
    first = {row: its[0] for its in rows.values() for row in its}
    return [ids[first[row]] if has_own_ids else str(first[row] + 1) for row in range(len(ids))]
