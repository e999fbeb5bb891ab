"""The record of calibration, with its exercises, its sweeps and its code snippet."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...core.evidence import Table
from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Arguments, Explanation, Story
from ...core.exploration import Exploration, Sweep, decades, setting_of
from ...core.metric import Diagnostics, Metric, Practice, Result
from ...core.mistakes import COMMON
from ...core.routes import Intake, Link
from ...core.settings import Typed, values
from ...core.snippet import Files, Snippet
from ...core.source import Input, Read, Source
from ...reading.columns import table_inputs
from ...reading.predictions import CASE_INPUTS, cases_sheet
from ...reading.probabilities import PROBABILITY_ROLES, read_probabilities
from ...reading.recognition import SCORED, holds_class_scores, holds_probabilities
from ...reading.table_code import columns_as_code
from ...reading.writing import as_csv
from ..counts.record import CLASS_NAMES
from .explain import Binned
from .mistakes import FLOAT64_EPSILON, MISTAKES, wrong_answers
from .score import calibration

TEMPERATURE = (
    "A temperature above 1 makes every probability less confident, and one below 1 makes it more "
    "confident. Each case keeps its likeliest class, so accuracy does not change."
)


def _exercise(rng: StableRandom, cases: list[tuple[bool, int]], key: str, rule: str) -> Exercise:
    """Return an exercise on these cases: whether each is positive, and its percentage."""
    thing, other = rng.choice(CLASS_NAMES)
    rows = [(thing if y else other, f"{p / 100:g}") for y, p in rng.shuffled(cases)]
    e = calibration(*zip(*rows, strict=True), bins=2, positive=thing)
    stages = [e.stage("bins"), e.stage(key)] if key == "ece" else [e.stage(key)]
    question = f"{e[key].title}, with “{thing}” as the positive class{rule}"
    e = replace(e, headline=(key,), make_story=lambda _: Story(f"{question}.", stages))
    return Exercise(question, Table(("actual", f"probability of “{thing}”"), rows), e, key)


def _of_four_cases(rng: StableRandom) -> Exercise:
    high, low = rng.shuffled([60, 70, 80, 90]), rng.shuffled([10, 20, 30, 40])
    is_positive = rng.choice([True, False])
    mistaken = is_positive, low[1] if is_positive else high[1]
    cases = [(True, high[0]), (False, low[0]), mistaken, (True, high[2])]
    key = rng.choice(["log_loss", "brier"])
    return _exercise(rng, cases, key, ". Use natural logarithms" if key == "log_loss" else "")


def _of_two_bins(rng: StableRandom) -> Exercise:
    """Return an exercise on two bins of unequal size, with a case on the edge between them."""
    low, high = rng.shuffled([10, 20, 30, 40]), rng.shuffled([70, 80, 90])
    cases = [(True, 50), (True, low[0]), (False, low[1]), (True, high[0]), (False, high[1])]
    cases += [(rng.choice([True, False]), low[2])]
    rule = ". Use two bins of equal width, and put a value on their edge in the lower one"
    return _exercise(rng, cases, "ece", rule)


def sweeps(e: Explanation[Binned]) -> Iterator[Sweep]:
    yield Sweep(
        key="temperature",
        label="More or less confidence (temperature)",
        axis="Temperature",
        says=TEMPERATURE,
        present=e.settings["temperature"],
        values=[x for x in decades(-1, 1) if x >= Fraction(3, 10)],
        arguments=setting_of("temperature"),
        results=["log_loss", "brier", "ece"],
        scale="log",
    )


_IMPORTS = """\
import numpy as np
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, log_loss
"""


def snippets(e: Explanation[Binned], files: Files | None) -> Iterator[Snippet]:
    (actual, probabilities, _), forecasts, _, positive, classes = e.detail.prepared
    is_clipped = forecasts.of_actual.min() < FLOAT64_EPSILON or e["log_loss"] == 0
    if is_clipped or (classes and not set(actual.names) <= set(classes)):
        return
    start = f"{_IMPORTS}\nactual = {actual.tolist()}\nprobabilities = {probabilities.tolist()}\n"
    if positive is None:
        forecast = f"""\
y, p = np.array([{classes}.index(label) for label in actual]), np.array(probabilities)
stated, came_true = p.max(axis=1), p.argmax(axis=1) == y"""
    else:
        column = f"[:, {classes.index(positive)}]" if classes else ""
        forecast = f"""\
y = came_true = np.array([int(label == {positive!r}) for label in actual])
p = stated = np.array(probabilities){column}"""
    code = f"""\
{columns_as_code(e.metric, files, _IMPORTS) if files else start}{forecast}
labels, bins = np.arange({forecasts.classes}), {e.detail.bin_count}

print("log loss", log_loss(y, p, labels=labels))
print("Brier score", brier_score_loss(y, p, labels=labels))
# scikit-learn gives the reliability diagram, but not the sizes of its bins.
share, mean = calibration_curve(came_true, stated, pos_label=1, n_bins=bins)
sizes = np.bincount(np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], stated))
print("ECE", np.average(abs(share - mean), weights=sizes[sizes > 0]))
"""
    yield Snippet("scikit-learn", code, ["log_loss", "brier", "ece"], ["bins", "positive"])


def _read(
    file: bytes,
    predictions: bytes | None = None,
    header: bool | None = None,
    labels: str | None = None,
    **answers: Any,
) -> Read:
    sheet = cases_sheet(file, header, predictions, PROBABILITY_ROLES)
    (actual, probabilities, notes), positive, named = read_probabilities(sheet, **answers)
    classes = {"positive": positive, "labels": labels or named}
    return {"actual": actual, "probabilities": probabilities, **classes}, notes


def _link_keys(e: Explanation[Binned]) -> Arguments:
    (actual, probabilities, _), _, _, _, classes = e.detail.prepared
    headings = [f"p_{name}" for name in classes] if classes else ["probability"]
    cases = zip(actual, probabilities.reshape(len(actual), -1).tolist(), strict=True)
    table = as_csv([("actual", *headings), *((label, *row) for label, row in cases)])
    return {"source": "own", "table": table, **(actual.answers or {})}


_FIELDS, _TAB = ["table", "predictions"], {"source": "own"}
CALIBRATION = Metric(
    score=calibration,
    title="calibration",
    summary="log loss, the Brier score and the expected calibration error",
    source=Source(
        [
            *table_inputs(PROBABILITY_ROLES),
            *CASE_INPUTS,
            Input("labels", "the classes of a row’s probabilities, with commas; default: sorted"),
        ],
        example={"actual": [1, 0, 1, 1, 0, 0], "probabilities": [0.9, 0.8, 0.65, 0.4, 0.35, 0.1]},
        perfect={"actual": [1, 0], "probabilities": [1.0, 0.0]},
        read=_read,
        rows=["actual", "probabilities"],
    ),
    settings=[
        Typed(
            "bins", "Number of bins", default=10, tries=values(10, 15, 5, 20, 100), rarity=COMMON
        ),
        Typed("temperature", "Temperature: above 1, less confident", default=1, tries=values(1)),
        Typed("positive", "Positive class", "needed unless one label is 1, true or yes"),
    ],
    results={
        "log_loss": Result(high=float("inf"), better="lower", percent=False),
        "perplexity": Result(1, float("inf"), "lower", percent=False),
        "brier": Result(high=2, better="lower", percent=False),
        "ece": Result(better="lower"),
    },
    diagnostics=Diagnostics(
        also_called={
            "log_loss": ["loss", "logloss", "nll", "cross_entropy"],
            "brier": ["brier_score_loss"],
            "ece": ["calibration_error"],
        },
        size=lambda e: e.inputs["probabilities"].size // 20 + 1,
    ),
    mistakes=MISTAKES,
    practice=Practice([_of_four_cases, _of_two_bins], wrong_answers),
    snippets=snippets,
    exploration=Exploration(sweeps=sweeps, compared=["log_loss", "brier"]),
    link=Link("calibration", _link_keys, {"file": "table"}),
    intakes=[
        Intake(SCORED, holds_probabilities, _FIELDS, _TAB),
        Intake("actual labels and a probability for each class", holds_class_scores, _FIELDS, _TAB),
    ],
)
