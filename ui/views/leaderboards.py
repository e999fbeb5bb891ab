"""The searchable table of benchmarks, from assets/benchmarks.toml."""

import tomllib
from functools import cache

from metrics.assets import asset
from metrics.render.templating import html

from .. import show
from ..widgets.form import Form


@cache
def _benchmarks() -> dict[str, object]:
    """Each row of the file, under the words by which it can be found."""
    data, rows = tomllib.loads(asset("benchmarks.toml")), {}
    for row in data["benchmarks"]:
        row["sources"] = [data["suites"][suite] + path for suite, path in row["sources"].items()]
        rows[" ".join([row["name"], row["task"], row["metric"], *row["sources"]]).casefold()] = row
    return rows


def benchmark_table(form: Form) -> None:
    hint = "Search benchmarks, tasks and metrics: MMLU, translating, F1 …"
    search = form.text("search", hint, placeholder=hint, label_visibility="collapsed")
    words = search.casefold().split()
    if found := [row for text, row in _benchmarks().items() if all(x in text for x in words)]:
        show.markup(html("views.benchmarks", found))
    else:
        show.aside(f"None of the {len(_benchmarks())} benchmarks listed here fits that search.")
