"""The searchable table of benchmarks, from assets/benchmarks.toml."""

import tomllib
from functools import cache
from html import escape

from metrics.assets import asset

from . import show
from .form import Form


@cache
def _rows() -> list[tuple[str, str]]:
    """The words to search in, and the HTML, of each row."""
    data = tomllib.loads(asset("benchmarks.toml"))
    rows = []
    for entry in data["benchmarks"]:
        name, task, metric = (escape(entry[key]) for key in ("name", "task", "metric"))
        sources = "<br>".join(
            escape(data["suites"][suite] + path) for suite, path in entry["sources"].items()
        )
        linked = f'<a href="{entry["explained"]}">{metric}</a>' if "explained" in entry else metric
        html = (
            f"<tr><th><b>{name}</b></th><td>{task}</td><td>{linked}</td><td "
            f'class="aside">{sources}</td></tr>'
        )
        rows.append(
            (f"{entry['name']} {entry['task']} {entry['metric']} {sources}".casefold(), html)
        )
    return rows


def benchmark_table(form: Form) -> None:
    hint = "Search benchmarks, tasks and metrics: MMLU, translating, F1 …"
    wanted = (
        form.text("search", hint, placeholder=hint, label_visibility="collapsed").casefold().split()
    )
    found = [html for words, html in _rows() if all(word in words for word in wanted)]
    if not found:
        show.aside(f"None of the {len(_rows())} benchmarks listed here fits that search.")
        return
    header = "".join(
        f"<th>{name}</th>"
        for name in (
            "benchmark",
            "task",
            "metric, linked to our nearest page",
            "source, as of August 2026",
        )
    )
    show.markup(
        '<div class="scroll benchmarks" tabindex="0"><table class="as-words"><thead>'
        f"<tr>{header}</tr></thead>"
        f"<tbody>{''.join(found)}</tbody></table></div>"
    )
