"""vLLM's log-probabilities: for each position, {token id: …} for its token and for alternatives."""

from typing import Any

from ..checks import InputError
from .pasted import Entry, server_entry

Position = dict[str, dict[str, Any]]
# With this many positions, the ids cannot all be in sorted order by chance.
_ENOUGH_POSITIONS = 10


def _ranks(position: Position) -> list[int]:
    ranks = [str(token.get("rank")) for token in position.values()]
    return list(map(int, ranks)) if all(map(str.isdecimal, ranks)) else []


def _outside_the_top(position: Position, top: int) -> str | None:
    """Return the id of the token that ranks below the `top` likeliest, or None.

    The alternatives are the `top` likeliest tokens, so any other must be the actual token.
    """
    ranks = _ranks(position)
    return list(position)[ranks.index(max(ranks))] if ranks and max(ranks) > top else None


def _were_sorted(positions: list[Position], top: int) -> bool:
    """Return whether the token ids at each position seem to have been sorted when saved.

    vLLM lists the actual token first, then the others by rank. Sorting the keys loses that order.
    """
    several = [position for position in positions if len(position) > 1]
    if not any(all(list(x) == sorted(x, key=order) for x in several) for order in (int, str)):
        return False
    return len(several) >= _ENOUGH_POSITIONS or any(
        _ranks(x)[1:] != sorted(_ranks(x)[1:])
        or _outside_the_top(x, top) not in (None, next(iter(x)))
        or next(iter(next(iter(x.values())))) == "decoded_token"
        for x in several
    )


def by_token_id(items: list[Any], ids: object = None) -> list[Entry] | None:
    """Return an Entry for the actual token at each position, or None if this is not vLLM's form.

    `ids` are those tokens' ids, if the response lists them.
    """
    positions = list(filter(None, items))
    if not positions or not all(isinstance(position, dict) for position in positions):
        return None
    if not all(
        key.isdecimal() and isinstance(token, dict) and "logprob" in token
        for position in positions
        for key, token in position.items()
    ):
        return None
    top = min(map(len, positions))
    were_sorted = _were_sorted(positions, top)
    came = ids if isinstance(ids, list | tuple) and len(ids) == len(items) else [None] * len(items)
    entries = []
    for position, id in zip(items, came, strict=True):
        if not position:
            entries.append(Entry(b"", None))
            continue
        own = str(id) if str(id) in position else _outside_the_top(position, top)
        if own is None and were_sorted and len(position) > 1:
            raise InputError(
                "The keys of these log-probabilities were sorted, so neither their order nor their "
                "ranks show which token came. Save the reply without sorting its keys, or with its "
                "token ids."
            )
        token = position[own or next(iter(position))]
        entries.append(server_entry(token.get("decoded_token") or "", None, token["logprob"]))
    return entries
