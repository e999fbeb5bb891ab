"""The benchmarks of assets/benchmarks.toml, and a search among them that tolerates typos."""

import re
import tomllib
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from rapidfuzz.distance import OSA

from metrics.assets import asset
from metrics.benchmarks.leaderboard.inputs import BENCHMARKS

# Removing these endings gives related words one stem: summary, summaries, summarising.
_ENDING = re.compile(r"(?<=\w{3})(is(ation|ing|e)|at(ion|ing|e)|ing|ie|e|y)?s?$")
_FILLERS = {"a", "an", "and", "the", "of", "for", "in", "on", "benchmark", "score", "metric"}
# A word may have one typo for each this many letters, so a short word is never corrected.
_LETTERS_PER_TYPO = 5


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
    is_dated: bool
    # The links to a small run and to the leaderboard's average, if the benchmark has them, and the
    # factor by which the leaderboard multiplies the run's score.
    run: str
    average: str
    scale: int
    # What a visitor needs to know to read the one item, and the small run.
    item: str
    about: str


def _link(page: str, query: dict[str, str], row: dict[str, Any]) -> str:
    keys = {**query, "benchmark": row["name"]} if "run" in row else query
    return f"{page}?{urlencode(keys)}" if keys else page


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
            link=_link(row["page"], row.get("example", {}), row),
            part=row.get("part", ""),
            also=row.get("also", {}),
            is_dated=row.get("dated", True),
            run=_link("benchmark", row["run"], row) if "run" in row else "",
            average=_link("leaderboards", data["average"], row)
            if row["name"] in BENCHMARKS
            else "",
            scale=row.get("scale", 100),
            item=row.get("item", ""),
            about=row.get("about", ""),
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


def _corrected(word: str) -> str:
    """Return the known word that this one misspells, or else the word itself."""
    if _fitting(word):
        return word
    known = _words(" ".join(f"{x.name} {x.task} {x.metric} {x.topics}" for x in benchmarks()))
    most = min(len(word) // _LETTERS_PER_TYPO, 2)
    typos, closest = min((OSA.distance(word, x, score_cutoff=most), x) for x in known)
    return closest if typos <= most else word


class Found(NamedTuple):
    """The benchmarks that a search finds. `corrections` are the words that replaced its typos."""

    rows: list[ListedBenchmark]
    corrections: list[str]


def find(search: str) -> Found:
    """Return the benchmarks whose name contains the search, or that match every word of it."""
    words, corrections = _words(search), []
    names, named = {row.name for row in benchmarks()}, _named("".join(words))
    for word in dict.fromkeys(words):
        if names and word.removesuffix("s") not in _FILLERS and word not in _FILLERS:
            meant = word if named else _corrected(word)
            corrections += [meant] if meant != word else []
            names &= _fitting(meant)
    return Found([row for row in benchmarks() if row.name in names | named], corrections)
