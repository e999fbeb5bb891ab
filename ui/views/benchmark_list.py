"""The benchmarks of assets/benchmarks.toml, and a forgiving search among them."""

import re
import tomllib
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple
from urllib.parse import urlencode

from metrics.assets import asset

# Without its ending, a word stands for its family: summary, summaries, summarising.
_ENDING = re.compile(r"(?<=\w{3})(is(ation|ing|e)|at(ion|ing|e)|ing|ie|e|y)?s?$")
_FILLERS = {"a", "an", "and", "the", "of", "for", "in", "on", "benchmark", "score", "metric"}


class ListedBenchmark(NamedTuple):
    name: str
    task: str
    metric: str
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
    """The names of the benchmarks that each word describes."""
    index: dict[str, set[str]] = {}
    for row in benchmarks():
        for word in _words(" ".join([row.name, row.task, row.metric, row.topics, *row.sources])):
            index.setdefault(word, set()).add(row.name)
    return index


def _named(letters: str) -> set[str]:
    """A name is found however it is spaced or hyphenated."""
    return {row.name for row in benchmarks() if letters in "".join(_words(row.name))}


def _fitting(word: str) -> set[str]:
    stem = _stem(word)
    return _named(word).union(
        *(names for known, names in _index().items() if known.startswith(stem))
    )


def _fitting_or_nearly(word: str) -> set[str]:
    """Only a word that fits nothing is taken for a typo."""
    if names := _fitting(word):
        return names
    return set().union(*map(_fitting, get_close_matches(word, _index(), n=1, cutoff=0.72)))


def find(search: str) -> list[ListedBenchmark]:
    """Those that the whole search names, and those that fit every word of it."""
    words = _words(search)
    names = {row.name for row in benchmarks()}
    for word in set(words):
        if names and word.removesuffix("s") not in _FILLERS and word not in _FILLERS:
            names &= _fitting_or_nearly(word)
    names |= _named("".join(words))
    return [row for row in benchmarks() if row.name in names]
