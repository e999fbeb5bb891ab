"""Views of an Explanation. Nothing here computes a score."""

from collections.abc import Callable
from typing import NamedTuple

from ..core.explanation import Explanation
from .documents import exercise_fragment, to_fragment, to_html
from .figures import IMAGE_FORMATS, figure_of, to_altair
from .json import to_frame, to_json
from .latex import to_latex
from .markdown import to_markdown
from .text import exercise_text, to_text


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

__all__ = [
    "FORMATS",
    "IMAGE_FORMATS",
    "exercise_fragment",
    "exercise_text",
    "figure_of",
    "to_altair",
    "to_fragment",
    "to_frame",
    "to_html",
    "to_json",
    "to_latex",
    "to_markdown",
    "to_text",
]
