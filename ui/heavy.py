"""Running work that may take long. All visitors share one process, and any link can start it.

Work is found to be heavy by timing it as it runs, so no metric has to predict its own cost.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from threading import Lock
from typing import TypeVar

import streamlit as st

from metrics.core.progress import Progress

from . import show
from .runtime import DeltaGenerator, own_time, switching_threads_often
from .state.memory import remember
from .widgets.form import Form

T = TypeVar("T")

# Processor time, so that a busy server does not make light work look heavy.
LIGHT_SECONDS = 0.5
REDRAW_SECONDS = 0.1
_turn = Lock()


@dataclass
class _Job:
    is_asked_for: bool
    is_heavy: bool = False

    def ask(self) -> None:
        self.is_asked_for = True


@contextmanager
def _in_turn(place: DeltaGenerator) -> Iterator[None]:
    while not _turn.acquire(timeout=REDRAW_SECONDS):
        place.progress(0.0, "Waiting for another visitor’s long job")
    try:
        with switching_threads_often():
            yield
    finally:
        _turn.release()


class _Pace:
    """The progress callback of a job, which times it and updates its progress bar.

    Updating the bar also lets Streamlit stop the rerun if the visitor has made an edit or left.
    """

    def __init__(self, job: _Job, task: str, place: DeltaGenerator, stack: ExitStack) -> None:
        self.job, self.task, self.place, self.stack = job, task, place, stack
        self.began: float | None = None
        self.drawn_at: float | None = None

    def report(self, share: float) -> None:
        # The clock starts at the first report: what comes before may be an import, paid only once.
        if self.began is None:
            self.began = own_time()
        if own_time() - self.began > LIGHT_SECONDS:
            self.job.is_heavy = True
        if not self.job.is_heavy:
            return
        if not self.job.is_asked_for:
            raise show.PostponedError
        if self.drawn_at is None:
            self.stack.callback(self.place.empty)
            self.stack.enter_context(_in_turn(self.place))
        elif time.monotonic() - self.drawn_at < REDRAW_SECONDS:
            return
        self.drawn_at = time.monotonic()
        self.place.progress(min(share, 1.0), f"{self.task}: {share:.0%}")


def _needs_no_button(form: Form) -> bool:
    """Return whether heavy work may start without a click, as it may for an upload or a sample.

    No link can upload a file or make a sample more costly. A sample may count as heavy on a slow
    machine, but there everything else is slower by the same factor.
    """
    return form.state.input.has_upload or form.state.shows_a_sample


def heavy(
    form: Form,
    name: str,
    depends_on: object,
    task: str,
    work: Callable[[Progress], T],
    is_asked_for: bool = False,
    is_heavy: bool = False,
) -> T:
    """Run `work` and cache its result as `remember` does, with a progress bar if it is slow.

    `work` must report the fraction done at least every 50 ms or so. Heavy work waits for a click on
    a button, unless the caller knows that it `is_asked_for`. Work that the caller knows `is_heavy`
    waits without being tried first. The button and the bar, which names the `task`, are drawn where
    this is called. While the work waits, this raises PostponedError, which `open_page` and
    `show.problems_in_place` catch to skip what follows.
    """
    new_job = _Job(is_asked_for or _needs_no_button(form), is_heavy)
    job = remember(f"{name} job", depends_on, lambda: new_job)
    place = st.empty()

    def attempt() -> T:
        with ExitStack() as stack:
            pace = _Pace(job, task, place, stack)
            if job.is_heavy:
                pace.report(0)
            return work(pace.report)

    try:
        return remember(name, depends_on, attempt)
    except show.PostponedError:
        with place.container(gap="xsmall"):
            show.paragraph(
                "This input is a long job, so it waits for you. An edit, or leaving, stops it.",
                "postponed",
                "status",
            )
            form.action("Work it out", job.ask, key=f"work-out-{name}", type="primary")
        raise
