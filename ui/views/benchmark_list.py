"""The benchmarks of assets/benchmarks.toml, and a search among them that tolerates typos."""

import re
import tomllib
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple
from urllib.parse import urlencode

from metrics.assets import asset

# Removing these endings gives related words one stem: summary, summaries, summarising.
_ENDING = re.compile(r"(?<=\w{3})(is(ation|ing|e)|at(ion|ing|e)|ing|ie|e|y)?s?$")
_FILLERS = {"a", "an", "and", "the", "of", "for", "in", "on", "benchmark", "score", "metric"}


class ListedBenchmark(NamedTuple):
    name: str
    task: str
    metric: str
    details: str
    is_featured: bool
    topics: str
    sources: list[str]
    link: str
    part: str
    also: dict[str, str]


@cache
def benchmarks() -> list[ListedBenchmark]:
    data = tomllib.loads(asset("benchmarks.toml"))
    return [
        ListedBenchmark(
            name=row["name"],
            task=row["task"],
            metric=row["metric"],
            details=row.get("details", ""),
            is_featured=row.get("featured", False),
            topics=row["topics"],
            sources=[data["suites"][suite] + path for suite, path in row["sources"].items()],
            link=f"{row['page']}?{urlencode(row['example'])}" if "page" in row else "",
            part=row.get("part", ""),
            also=row.get("also", {}),
        )
        for row in data["benchmarks"]
    ]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _stem(word: str) -> str:
    return _ENDING.sub("", word.replace("iz", "is"), count=1)


@cache
def _index() -> dict[str, set[str]]:
    """Return a map from each word to the names of the benchmarks that it describes."""
    index: dict[str, set[str]] = {}
    for row in benchmarks():
        texts = [row.name, row.task, row.metric, row.details, row.topics, *row.sources]
        for word in _words(" ".join(texts)):
            index.setdefault(word, set()).add(row.name)
    return index


def _named(letters: str) -> set[str]:
    """Return the benchmark names that contain these letters, ignoring spaces and punctuation."""
    return {row.name for row in benchmarks() if letters in "".join(_words(row.name))}


def _fitting(word: str) -> set[str]:
    stem = _stem(word)
    return _named(word).union(
        *(names for known, names in _index().items() if known.startswith(stem))
    )


def _fitting_or_nearly(word: str) -> set[str]:
    """Return the names that a word matches. If there are none, try the closest known word."""
    if names := _fitting(word):
        return names
    return set().union(*map(_fitting, get_close_matches(word, _index(), n=1, cutoff=0.72)))


def find(search: str) -> list[ListedBenchmark]:
    """Return the benchmarks whose name contains the search, or that match every word of it."""
    words = _words(search)
    names = {row.name for row in benchmarks()}
    for word in set(words):
        if names and word.removesuffix("s") not in _FILLERS and word not in _FILLERS:
            names &= _fitting_or_nearly(word)
    names |= _named("".join(words))
    return [row for row in benchmarks() if row.name in names]
