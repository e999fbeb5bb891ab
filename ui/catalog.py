"""The list of pages and their fixed text, read from assets/pages.toml."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from metrics.assets import asset

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class PageText:
    name: str
    group: str
    # The heading over the page's card on Home.
    task: str
    menu: str
    title: str
    lede: str
    question: str
    lesson: str = ""
    # What the menu adds in brackets, where a name alone would tell a newcomer little.
    hint: str = ""
    # The page's row in Home's guide: a task, the metric to start with, and what to watch for.
    guide: list[str] = field(default_factory=list)
    misleads: list[str] = field(default_factory=list)
    # The title and lede of each tab that has a subject of its own.
    tabs: dict[str, dict[str, str]] = field(default_factory=dict)

    def on_tab(self, tab: str) -> "PageText":
        own = self.tabs.get(tab)
        return replace(self, title=own["title"], lede=own["lede"]) if own else self

    @property
    def script(self) -> Path:
        return ROOT / "pages" / f"{self.name}.py"


@cache
def catalog() -> dict[str, PageText]:
    pages = tomllib.loads(asset("pages.toml"))
    return {name: PageText(name, **text) for name, text in pages.items()}
