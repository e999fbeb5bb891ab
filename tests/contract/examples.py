"""Inputs for every metric, made from its record alone."""

import inspect
import random
import re
import string
from contextlib import suppress

import pytest

from metrics import InputError
from metrics.core.settings import Choice, Switch
from metrics.models import hub
from metrics.registry import RECORDS
from tests.support import real_weights

HOSTILE = r"<img src=//x.invalid/a> ![a](//x.invalid/b) $$\input{x}$$ %#&_^~ `|*"


def needs_model(metric):
    return "download" in inspect.signature(metric.score).parameters


WITHOUT_MODEL = [metric for metric in RECORDS.values() if not needs_model(metric)]
every_metric = pytest.mark.parametrize(
    "metric",
    [
        pytest.param(metric, id=name, marks=[pytest.mark.model] if needs_model(metric) else [])
        for name, metric in RECORDS.items()
    ],
)


def each_of(metrics):
    return pytest.mark.parametrize("metric", list(metrics), ids=lambda metric: metric.name)


def example(metric, /, **settings):
    if needs_model(metric):
        has_choice = any(setting.name == "model" for setting in metric.settings)
        real_weights(settings.get("model", hub.DEFAULT_MODEL) if has_choice else hub.ENCODER)
    return metric.score(**metric.source.example, **settings)


def each_option(metric):
    """Every option of every setting that has options, one at a time."""
    for setting in metric.settings:
        if isinstance(setting, Choice):
            yield from ({**setting.along, setting.name: option} for option in setting.options)
        elif isinstance(setting, Switch):
            yield from ({**setting.along, setting.name: value} for value in (True, False))


def changed(value, change):
    """The arguments, with `change` applied to each text and number inside them."""
    if isinstance(value, dict):
        return {key: changed(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [changed(item, change) for item in value]
    return change(value)


def _at_random(value, rng):
    if isinstance(value, int):
        return rng.randint(0, value) if value >= 0 else value
    if not isinstance(value, str) or not re.fullmatch(r"[A-Za-z]+(\s[A-Za-z]+){2,}", value):
        return value
    kept = [word for word in value.split(" ") if rng.random() < 0.9]
    return " ".join(word if rng.random() < 0.8 else rng.choice(kept) for word in kept)


def variations(metric, count=20):
    """Arguments of the example's shape that can be scored, each with its explanation."""
    rng, source, found = random.Random(3), metric.source, []
    for _ in range(3 * count):
        size = rng.randint(3, 12)
        rows = {name: rng.choices(source.example[name], k=size) for name in source.rows}
        arguments = changed({**source.example, **rows}, lambda value: _at_random(value, rng))
        with suppress(InputError):
            found.append((arguments, metric.score(**arguments)))
        if len(found) == count:
            return found
    raise AssertionError(f"too few variations of {metric.name} can be scored")


def reworded(metric, arguments, change):
    """The arguments, with `change` applied to each text, past any notation at its start."""

    def past_syntax(value):
        if not isinstance(value, str):
            return value
        syntax = re.match(f"{metric.source.syntax}|", value)[0]
        return value if syntax and syntax == value else syntax + change(value[len(syntax) :])

    return changed(dict(arguments), past_syntax)


def renamed(metric, arguments):
    """Each letter becomes the next, which keeps the words' lengths and their order."""
    shift = str.maketrans(string.ascii_lowercase[:-1], string.ascii_lowercase[1:])
    return reworded(metric, arguments, lambda text: text.lower().translate(shift))


def with_hostile_text(metric):
    return metric.score(**reworded(metric, metric.source.example, lambda x: f"{x} {HOSTILE}"))
