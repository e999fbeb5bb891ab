"""The four kinds of input that /difference takes, each with its widgets."""

from fractions import Fraction
from functools import partial
from typing import Any

import streamlit as st

import metrics
from metrics import Explanation, checks
from metrics.benchmarks.run.marking import Column
from metrics.benchmarks.run.record import BENCHMARK
from metrics.core.explanation import Arguments, Outline, spell
from metrics.core.progress import Progress
from metrics.overlap.records import TEST_SETS
from metrics.reading.runs.names import RUN_ROLES
from metrics.significance.gap import about
from metrics.significance.interval import INTERVAL, ScoreInterval, outline
from metrics.significance.paired.explain import outline as paired_outline
from metrics.significance.paired.record import PAIRED
from metrics.significance.paired.score import COUNTS
from metrics.significance.runs.explain import Runs, side_notes
from metrics.significance.texts.bootstrap import Resampled
from metrics.significance.texts.record import CORPUS_DIFFERENCE, METRIC, RESAMPLING, read_texts
from metrics.significance.texts.score import usual_preset

from .. import show
from ..features.code import Slots
from ..features.handover import hand_over
from ..heavy import heavy
from ..page import Page
from ..state import Data, Fields, Tabs
from ..state.origin import OpenedItem
from ..state.uploads import supplied
from ..widgets.answers import answer_boxes, answer_fields, answers
from ..widgets.reference_sets import (
    LINE_ANSWERS,
    REFERENCE_SETS,
    filled_references,
    reference_fields,
    reference_names,
    reference_slots,
)
from ..widgets.settings import control, setting_fields, settings_expander
from ..widgets.slots import paste_or_upload, refuse_half_a_sample, sample_file
from ..widgets.tables import table_fields
from .benchmark import Brought, harness_log, marked_as_chosen, table_run


def _numbers(**samples: int) -> Fields:
    return {name: Data(str(sample), "number") for name, sample in samples.items()}


_READING = {k: field for k, field in table_fields(RUN_ROLES, Data()).items() if k != "table"}
_INPUTS: dict[str, Fields] = {
    "counts": _numbers(both=74, only_a=7, only_b=10, neither=9),
    "one": _numbers(correct=156, n=200),
    "runs": {side: sample_file(f"run_{side}.csv") for side in "ab"},
    "texts": {
        **{f"candidates_{side}": sample_file(f"system_{side}.txt") for side in "ab"},
        **reference_fields("system_references.txt"),
    },
}
_SETTINGS = setting_fields(INTERVAL, PAIRED, *TEST_SETS.values(), CORPUS_DIFFERENCE, BENCHMARK)
_SOURCES = {"one": "One score", "counts": "Four counts", "runs": "Two runs", "texts": "Two texts"}
FIELDS: Fields = {
    "source": Tabs(
        _SOURCES,
        "",
        fills={source: [*fields] for source, fields in _INPUTS.items()},
        apart=dict.fromkeys(["metric", "preset"], ("runs", "texts")),
    ),
    **{name: field for fields in _INPUTS.values() for name, field in fields.items()},
    **_READING,
    **answer_fields(*LINE_ANSWERS),
    **_SETTINGS,
    # Runs and texts both have these two, with different meanings.
    "metric": "",
    "preset": "",
}


def chosen_source(page: Page) -> str:
    page.inherit({"source": page.state.tab})
    return page.segments("source", "What you have", label_visibility="collapsed")


def _rate(page: Page, s: ScoreInterval) -> Fraction:
    """Return the proportion correct, which stays fixed while the test's size is dragged.

    It is remembered between reruns, because recomputing it at a small size would round it.
    """
    memo = page.state.input.memo
    if "rate" not in memo or round(memo["rate"] * s.n) != s.correct:
        memo["rate"] = Fraction(s.correct, s.n)
    rate: Fraction = memo["rate"]
    return rate


def one_score(page: Page) -> tuple[Explanation[ScoreInterval], Outline]:
    state = page.state

    def dragged(size: str) -> None:
        if (rate := state.input.memo.get("rate")) is not None and size.isdecimal():
            state.edit({"n": size, "correct": round(rate * checks.whole(size, "n"))})

    with st.container(horizontal=True, wrap=False):
        correct, n = page.text("correct", "Items right"), page.text("n", "Items in the test (n)")
    page.box("size", "The dragged size", n, dragged)
    confidence = control(page, INTERVAL, "confidence")
    show.aside(
        "The chart’s band is the confidence interval at each size of test. It zigzags at small "
        "sizes, because only a whole number of items can be right. Drag the chart to change n."
    )
    e = metrics.interval(correct=correct, n=n, confidence=confidence)
    return e, outline(e, _rate(page, e.detail))


def four_counts(page: Page) -> tuple[Explanation[object], Outline]:
    show.aside("Models A and B answered the same items (questions). Enter the four counts.")
    typed: dict[str, str] = {}
    for row in ("only_a", "only_b"), ("both", "neither"):
        with st.container(horizontal=True, wrap=False):
            typed |= {name: page.text(name, COUNTS[name]) for name in row}
    tries = control(page, PAIRED, "tries")
    e, lesson = metrics.paired(**typed, tries=tries), page.state.origin.lesson
    # One lesson is about the models' own intervals, so its picture needs them.
    return e, paired_outline(e, with_scores=bool(lesson and lesson.name == "overlap"))


def _require(page: Page, fields: dict[str, str]) -> None:
    for name, what in fields.items():
        if not page[name].strip() and name not in page.state.input.files:
            raise show.IncompleteError(f"Paste or upload {what}.")


def _brought(page: Page) -> list[Brought]:
    """Read runs A and B. Two tables are read the same way, so only the first gets controls."""
    runs: list[Brought] = []
    has_controls = False
    for side in "ab":
        with about(f"Run {side.upper()}"):
            if not (run := harness_log(page, side)):
                run, has_controls = table_run(page, side, controls=not has_controls), True
        runs.append(run)
    return runs


def _richer_columns(e: Runs) -> list[Column]:
    """Return the columns of the run that has more of them, with the one in use first."""
    richer = max(e.detail.a.detail, e.detail.b.detail, key=lambda run: len(run.run.columns))
    return sorted(richer.run.columns, key=lambda column: column is not richer.column)


def two_runs(page: Page) -> tuple[Runs, Slots]:
    sides = {side: f"run {side.upper()}" for side in "ab"}
    for side in sides:
        paste_or_upload(page, side, f"Run {side.upper()}", f"run_{side}.csv")
    choices = st.container()
    show.aside(
        "A run is one model’s results on one benchmark: a table with each item’s id and its "
        "verdict (right or wrong), or the log of a testing program (lm-evaluation-harness, "
        "Inspect or OpenCompass)."
    )
    _require(page, sides)
    refuse_half_a_sample(page, sides)
    a, b = _brought(page)
    notes = side_notes(a.notes, b.notes)

    def score(**settings: Any) -> Runs:
        return metrics.difference(a.source, b.source, **settings).read_as(notes)

    with choices:
        identity = a.identity, b.identity
        e = marked_as_chosen(
            page, score, _richer_columns, identity, "Marking the runs", page.answer
        )
    return e, Slots({"a": "a", "b": "b"})


def _bootstrap_settings(page: Page, metric: str) -> Arguments:
    record, state = TEST_SETS[metric], page.state
    if record.presets and state.values["preset"] not in record.presets.bundles:
        state.viewed["preset"] = usual_preset(record, page["test"]) or ""
    if section := show.expander("Bootstrap settings", "resampling"):
        with section:
            for setting in RESAMPLING:
                control(page, CORPUS_DIFFERENCE, setting.name)
    chosen = {setting.name: page[setting.name] for setting in RESAMPLING}
    return {"metric": metric, **chosen, **settings_expander(page, record)}


def _offer_workings(page: Page, metric: str, resampled: Resampled) -> None:
    """Draw a button for each system that opens its texts on the page that derives its score."""

    def go(side: str, settings: Arguments) -> None:
        held = page.state.input.held_in
        fields = {name: held(name) for name in [*REFERENCE_SETS, "reference_sets", *LINE_ANSWERS]}
        fields |= {name: spell(value) for name, value in settings.items()}
        fields |= {"metric": metric, "source": "lines", "candidates": held(f"candidates_{side}")}
        item = OpenedItem(f"These are the texts of system {side.upper()} from the comparison.")
        hand_over(page.state, "corpus", fields, item)

    if page.presenting:
        return
    with st.container(horizontal=True):
        for side, scored in zip("ab", resampled.scored, strict=True):
            label = f"Work out {side.upper()}’s {resampled.metric.title} →"
            act = partial(go, side, scored.settings)
            page.action(label, act, key=f"to-corpus-{side}", type="tertiary")


def two_texts(page: Page) -> tuple[Explanation[object], Slots]:
    metric = page.select("metric", METRIC.label, METRIC.options, label_visibility="collapsed")
    sides = {f"candidates_{side}": f"the texts of system {side.upper()}" for side in "ab"}
    for side in "ab":
        label = f"System {side.upper()}, one segment (text) on each line"
        paste_or_upload(
            page, f"candidates_{side}", label, f"system_{side}.txt", resets=LINE_ANSWERS
        )
    reference_slots(page, "system_references.txt")
    answer_boxes(page, LINE_ANSWERS, only_given=True)
    settings, given = _bootstrap_settings(page, metric), answers(page, LINE_ANSWERS)
    _require(page, sides)
    refuse_half_a_sample(page, sides | reference_names(page))
    references = filled_references(page) or ["references"]
    a, b, *theirs = (supplied(page.state, name) for name in [*sides, *references])
    identity = [side.identity for side in (a, b, *theirs)]

    def score(progress: Progress) -> Explanation[Resampled]:
        texts, notes = read_texts(a.read(), b.read(), [side.read() for side in theirs], **given)
        return metrics.corpus_difference(**texts, **settings, progress=progress).read_as(notes)

    with page.answer:
        e = heavy(page, "texts", (identity, given, settings), "Scoring and resampling", score)
    _offer_workings(page, metric, e.detail)
    return e, Slots({"a": "candidates_a", "b": "candidates_b", "reference_files": references})
