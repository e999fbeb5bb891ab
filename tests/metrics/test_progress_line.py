"""A slow command shows its progress on a terminal, and nowhere else."""

import io
import sys
import time

import pytest

from metrics.cli import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def quick_redraws(monkeypatch):
    monkeypatch.setattr(progress, "REDRAW_SECONDS", 0.001)


def wait_for(text):
    deadline = time.monotonic() + 30
    while text not in sys.stderr.getvalue():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_the_line_shows_before_any_report_and_is_erased(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    with progress.progress_line("Reading") as report:
        wait_for("Reading: ")
        report(0.42)
        wait_for("Reading: 42%, ")
    assert sys.stderr.getvalue().split("\r")[-2].isspace()


def test_a_pipe_gets_no_progress(capsys):
    with progress.progress_line("Reading") as report:
        report(0.42)
        time.sleep(0.02)
    assert capsys.readouterr().err == ""
