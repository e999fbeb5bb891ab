"""The searchable table of benchmarks, from assets/benchmarks.toml."""

import tomllib
from functools import cache
from typing import NamedTuple

from metrics.assets import asset
from metrics.render.templating import html

from .. import show
from ..widgets.form import Form


class Benchmark(NamedTuple):
    name: str
    task: str
    metric: str
    link: str
    sources: list[str]

    def mentions(self, word: str) -> bool:
        return word in " ".join([self.name, self.task, self.metric, *self.sources]).casefold()


@cache
def _benchmarks() -> list[Benchmark]:
    data, rows = tomllib.loads(asset("benchmarks.toml")), []
    for row in data["benchmarks"]:
        sources = [data["suites"][suite] + path for suite, path in row["sources"].items()]
        link = row.get("explained", "")
        rows.append(Benchmark(row["name"], row["task"], row["metric"], link, sources))
    return rows


def benchmark_table(form: Form) -> None:
    hint = "Search benchmarks, tasks and metrics: MMLU, translating, F1 …"
    search = form.text("search", hint, placeholder=hint, label_visibility="collapsed")
    words = search.casefold().split()
    if found := [row for row in _benchmarks() if all(map(row.mentions, words))]:
        show.markup(html("views.benchmarks", found))
    else:
        show.aside(f"None of the {len(_benchmarks())} benchmarks listed here fits that search.")
