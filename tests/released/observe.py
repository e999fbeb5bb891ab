"""What a user of the product can see. The same code made the record and checks today's product."""

import contextlib
import inspect
import io
import json
import re
import shlex
from html import unescape
from pathlib import Path
from unittest import mock
from urllib.parse import parse_qsl, urlencode

from streamlit.testing.v1 import AppTest

import metrics
from metrics import practice
from metrics.cli import main
from ui.page import Page

ROOT = Path(metrics.__file__).parents[1]


def parameters(function):
    """The name, kind and default of each parameter."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def values(e):
    return {key: float(result) if result.defined else None for key, result in e.results.items()}


def evaluated(expression):
    with contextlib.chdir(ROOT):
        public = {name: getattr(metrics, name) for name in metrics.__all__}
        return eval(expression, {**public, "practice": practice})


def printed(command):
    with (
        contextlib.chdir(ROOT),
        contextlib.redirect_stdout(io.StringIO()) as output,
        contextlib.suppress(SystemExit),
    ):
        assert main(shlex.split(command)) == 0, command
    return output.getvalue()


def flags(command):
    """Every flag in a command's help, and every choice as `--flag=choice`."""
    text = printed(f"{command} --help")
    found = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))
    for flag, choices in re.findall(r"(--[a-z-]+)\s+\{(.*?)\}", text):
        found |= {f"{flag}={choice}" for choice in choices.split(",")}
    return sorted(found)


def command_output(command):
    document = json.loads(printed(f"{command} --format json"))
    results = document.get("results", {})
    return {
        "keys": sorted({*document, *(key for result in results.values() for key in result)}),
        "results": {key: result["value"] for key, result in results.items()},
        "why": document.get("why", {}).get("kind"),
    }


def visit(link):
    """The results that a link shows, and the query of the link that the page offers to copy."""
    page, _, query = link.partition("?")
    app = AppTest.from_file(str(ROOT / "tests/entry.py"), default_timeout=120)
    app.run().switch_page(f"../pages/{page}.py")
    app.query_params.update(parse_qsl(query, keep_blank_values=True))
    with mock.patch.object(Page, "result", autospec=True, side_effect=Page.result) as result:
        app.run()
        # On a slow machine, the dearest links wait for this button.
        if waiting := [button for button in app.button if button.label == "Work it out"]:
            waiting[0].click().run()
    assert not app.exception, app.exception
    html = "".join(element.proto.body for element in app.get("html"))
    copied = unescape(re.search(r'data-query="([^"]*)"', html)[1])
    shown = values(result.call_args.args[1]) if result.called else {}
    return shown, dict(parse_qsl(copied, keep_blank_values=True))


def lesson_link(lesson):
    return f"{lesson.page}?{urlencode(lesson.inputs)}"


def exercise(topic, number, level):
    task = practice.exercise(topic, number, level=level)
    given = dict(task.explanation.inputs)
    inputs = json.loads(json.dumps(given, default=lambda array: array.tolist()))
    return {"inputs": inputs, "result": task.result, "answer": float(task.explanation[task.result])}
