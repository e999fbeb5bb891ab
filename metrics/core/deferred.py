"""Lazy lists, for data that is costly and seldom needed."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

Item = TypeVar("Item", covariant=True)


class Deferred(Sequence[Item]):
    """A list that is built when it is first read."""

    def __init__(self, make: Callable[[], Sequence[Item]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> Sequence[Item]:
        return self._make()

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)


class Mapped(Sequence[Item]):
    """A long list of which few items are shown. Each is made from its index when it is read."""

    def __init__(self, make: Callable[[int], Item], length: int) -> None:
        self._make, self._indexes = make, range(length)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._indexes[index]
        return list(map(self._make, chosen)) if isinstance(index, slice) else self._make(chosen)

    def __iter__(self) -> Iterator[Item]:
        return map(self._make, self._indexes)

    def __len__(self) -> int:
        return len(self._indexes)


def chained(parts: Sequence[Sequence[Item]]) -> Sequence[Item]:
    """Return the parts as one list, without reading their items."""
    starts = [0, *accumulate(map(len, parts))]

    def item(index: int) -> Item:
        part = bisect_right(starts, index) - 1
        return parts[part][index - starts[part]]

    return Mapped(item, starts[-1])
