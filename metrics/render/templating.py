"""Calling the HTML macros in assets/templates/, which escape all that they are given."""

import re
from functools import cache

from markupsafe import Markup

from ..assets import asset


def _source(name: str) -> str:
    # Line breaks and indents are removed, since between inline elements they would show as spaces.
    return re.sub(r"\n\s*", "", asset(f"templates/{name}.html"))


@cache
def _macros(template: str) -> dict[str, object]:
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    environment = Environment(
        loader=FunctionLoader(_source), autoescape=True, undefined=StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["commas"] = "{:,}".format
    return vars(environment.get_template(template).module)


def html(name: str, *arguments: object) -> Markup:
    """Call a macro, named as template.macro."""
    template, _, macro = name.partition(".")
    draw = _macros(template)[macro]
    assert callable(draw)
    return Markup(draw(*arguments))
