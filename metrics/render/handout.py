"""An explanation as HTML that needs nothing else: a handout, or a notebook's output."""

from html import escape

from ..assets import asset
from ..working.explanation import Explanation
from .html import answer_html, signature_html, stage_html

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"


def to_fragment(e: Explanation[object]) -> str:
    """The rules are nested in our own class, so that they leave the rest of a notebook alone."""
    rules = asset("explanation.css").replace(":root", "&") + asset("handout.css")
    stages = "".join(stage_html(number, stage) for number, stage in enumerate(e.steps, 1))
    return (
        f'<style>.metric-explainer {{ {rules} }}</style><div class="metric-explainer">'
        f"<h1>{escape(e.title)}</h1>{answer_html(e)}{stages}{signature_html(e)}</div>"
    )


def to_html(e: Explanation[object]) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(e.title)}</title><style>@page {{ margin: 18mm; }}</style></head>\n"
        f"<body><main>{to_fragment(e)}</main><script>{asset('links.js')}</script></body></html>\n"
    )
