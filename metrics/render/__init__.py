"""Views of an Explanation. Nothing here computes a score."""

from collections.abc import Callable
from typing import NamedTuple

from ..core.exercise import Worksheet
from ..core.explanation import Explanation
from . import html
from .json import to_json
from .latex import to_latex
from .markdown import to_markdown
from .sheet import sheet_fragment, sheet_html
from .text import to_text


def to_fragment(e: Explanation[object]) -> str:
    return sheet_fragment(e) if isinstance(e.detail, Worksheet) else html.to_fragment(e)


def to_html(e: Explanation[object]) -> str:
    return sheet_html(e) if isinstance(e.detail, Worksheet) else html.to_html(e)


class Format(NamedTuple):
    label: str
    render: Callable[[Explanation[object]], str]
    suffix: str
    mime: str


FORMATS = {
    "html": Format("HTML handout", to_html, "html", "text/html"),
    "markdown": Format("Markdown", to_markdown, "md", "text/markdown"),
    "latex": Format("LaTeX", to_latex, "tex", "application/x-tex"),
    "json": Format("JSON", to_json, "json", "application/json"),
    "text": Format("Plain text", to_text, "txt", "text/plain"),
}

__all__ = ["FORMATS", "to_fragment", "to_html", "to_json", "to_latex", "to_markdown", "to_text"]
