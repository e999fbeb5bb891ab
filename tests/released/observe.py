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
from urllib.parse import parse_qsl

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


def call(expression):
    e = eval(expression, vars(metrics).copy())
    return {"metric": e.metric, "settings": sorted(e.settings), "results": values(e)}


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


def key_paths(node, path=""):
    if isinstance(node, list):
        return {found for item in node for found in key_paths(item, f"{path}[]")}
    if isinstance(node, dict):
        return {found for key, item in node.items() for found in key_paths(item, f"{path}.{key}")}
    return {path}


def command_output(command):
    document = json.loads(printed(f"{command} --format json"))
    results = document.pop("results")
    return {
        "keys": sorted(key_paths({**document, "results": list(results.values())})),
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
    assert not app.exception, app.exception
    html = "".join(element.proto.body for element in app.get("html"))
    copied = unescape(re.search(r'data-query="([^"]*)"', html)[1])
    shown = values(result.call_args.args[1]) if result.called else {}
    return shown, dict(parse_qsl(copied, keep_blank_values=True))


def exercise(topic, number):
    task = practice.exercise(topic, number)
    inputs = json.loads(json.dumps(dict(task.explanation.inputs)))
    return {"inputs": inputs, "result": task.result, "answer": float(task.explanation[task.result])}
