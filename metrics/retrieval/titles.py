"""The query and the result titles that make a list of grades look like a search."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple


class Search(NamedTuple):
    """A query, and the titles of its first results in ranked order."""

    query: str
    titles: Sequence[str]
    is_made_up: bool = False

    def after_edit(self, before: Sequence[int], after: Sequence[int]) -> "Search":
        """Return the search once its grades have changed from `before` to `after`.

        If the grades were only reordered, each title moves with its grade. Otherwise a result was
        judged anew, and every title keeps its rank.
        """
        if sorted(before) != sorted(after) or len(before) > len(self.titles):
            return self
        by_grade = defaultdict(list)
        for grade, title in zip(before, self.titles, strict=False):
            by_grade[grade].append(title)
        moved = [by_grade[grade].pop(0) for grade in after]
        return self._replace(titles=[*moved, *self.titles[len(moved) :]])

    def swapped(self, index: int) -> "Search":
        """Return the search with the title at this index and the next one exchanged."""
        titles = list(self.titles)
        titles[index : index + 2] = reversed(titles[index : index + 2])
        return self._replace(titles=titles)


# Any of these titles may or may not answer the query, so they suit whatever grades they are given.
MADE_UP = Search(
    "how to grow tomatoes",
    (
        "A first vegetable garden",
        "Seeds or seedlings?",
        "Watering in summer",
        "Notes from a greenhouse",
        "A tour of a city farm",
        "A planting calendar",
        "Common garden pests",
        "What to plant in May",
        "When to prune",
        "Feeding your plants",
        "A year on an allotment",
        "Sun, shade and shelter",
        "Making compost",
        "Raised beds explained",
        "Saving your own seeds",
        "Canes, cages and string",
        "Why leaves turn yellow",
        "Growing indoors",
        "Beating the first frost",
        "Picking and storing",
    ),
    is_made_up=True,
)
