"""Home: a working example, a picture for each page, and the lessons."""

import re
from functools import cache, lru_cache
from urllib.parse import quote, urlencode

from markupsafe import Markup

from metrics.assets import ASSETS
from metrics.classification.thresholds.explain import outline
from metrics.classification.thresholds.formula import rank
from metrics.classification.thresholds.score import at_threshold
from metrics.classification.thresholds.simulation import simulate
from metrics.core.evidence import Chart
from metrics.reading.cases import scored_cases
from metrics.render.charts.base import COLOURS
from metrics.render.html import stops_json
from metrics.render.templating import html

from ..catalog import PageText, catalog
from ..course import course
from ..plans import Entry, core_path, every_lesson, lecture, place_in, read_plan


def _link(entry: Entry, **view: str) -> str:
    return f"{entry.page}?{urlencode(entry.query | view)}"


@cache
def example() -> tuple[Chart, Markup]:
    """Return the chart and the results of Home's example.

    No widget takes its threshold, so dragging causes no rerun.
    """
    imagined = simulate(1.6, 0.4, cases=60)
    actual = ["ill" if is_ill else "healthy" for is_ill in imagined.is_positive]
    drawn = outline(at_threshold(rank(scored_cases(actual, imagined.scores), "ill"), 0.5))
    cases = next(piece for piece in drawn.picture if isinstance(piece, Chart))
    meanings = {
        "recall": "Ill people who are found",
        "precision": "Predictions of “ill” that are correct",
    }
    by_key = {tile.key: tile for tile in drawn.tiles}
    tiles = [by_key[key]._replace(means=meaning) for key, meaning in meanings.items()]
    return cases, html(
        "explanation.answer", (), tiles, drawn.dial, stops_json(drawn.dial), "", "", ()
    )


def welcome(plan: str) -> Markup:
    """Return the top of Home. If the link holds a plan, it is offered in place of our lecture."""
    own = read_plan(plan)[0]
    talk = _link(own[0], present="true", plan=plan) if own else _link(lecture()[0], present="true")
    return html("home.welcome", _link(core_path()[0]), len(core_path()), talk, len(own))


def _thumbnail(page: str) -> str:
    """Return a page's thumbnail as URL-encoded SVG.

    An SVG used as a background cannot read the page's CSS variables, so the colours are filled in.
    """
    path = ASSETS / "thumbnails" / f"{page}.svg"
    svg = path.read_text(encoding="utf-8") if path.exists() else ""
    return quote(re.sub(r"var\(--([\w-]+)\)", lambda name: COLOURS[name[1]], svg))


@cache
def cards() -> Markup:
    """Return the table of which metric to use, and a card for each page, grouped by task."""
    tasks: dict[str, list[tuple[PageText, str]]] = {}
    for name, page in catalog().items():
        tasks.setdefault(page.task, []).append((page, _thumbnail(name)))
    return html("home.guide", catalog().values()) + html("home.cards", tasks)


@lru_cache(maxsize=32)
def lessons(done: frozenset[str], is_open: bool) -> Markup:
    """List every lesson, with a tick beside those whose task is `done`.

    The lessons beyond the core path are hidden until asked for, unless the list `is_open`.
    """
    titles = {lesson.name: lesson.title for lesson in course()}

    def listed(entry: Entry) -> tuple[str, str, bool]:
        return titles[entry.name], _link(entry), entry.name in done

    core = list(map(listed, core_path()))
    topics: dict[str, list[tuple[str, str, bool]]] = {}
    for name, entry in every_lesson().items():
        if place_in(core_path(), name) is None:
            topics.setdefault(catalog()[entry.page].menu, []).append(listed(entry))
    return html("home.lessons", core, topics, is_open)
