"""A benchmark of what refusing an oversized input costs, and how cost grows up to a limit.

Each case runs in a process of its own.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.large_inputs import LEGAL, OVERSIZED, labels
from benchmarks.servers import usage
from tests.browser import chromium
from tests.server import ROOT, serve

# A child's ru_maxrss starts at its parent's, so the child reports its own peak.
_COMMAND = """
import sys, metrics.cli
metrics.cli.main(sys.argv[1:])
print(open("/proc/self/status").read(), file=sys.stderr)
"""
_PAGES = {"classes": "classes?source=labels", "aspects": "aspects?source=paste"}
_UPLOADED = "JSON, 8M pairs", "910,000 × 11", "bad last sentiment"


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    said: str


def _peak(status: str) -> float:
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def _command(command: str, data: bytes) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "input").write_bytes(data)
        arguments = [word.format(file) for word in f"{command} {{}}".split()]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run(
            [sys.executable, "-c", _COMMAND, *arguments],
            cwd=ROOT,
            capture_output=True,
            text=True,
            check=True,
        )
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return Cost(seconds, _peak(done.stderr), done.stderr.partition("Name:")[0])


def _upload(browser: Browser, address: str, data: bytes) -> Cost:
    """Upload a file, and return the server's cost. The time runs from upload to refusal."""
    with serve() as server:
        tab = browser.new_page()
        tab.goto(f"{server.url}/{address}")
        tab.locator(".answer").wait_for()
        before = usage(server.pid)[0]
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder) / "input.txt").write_bytes(data)
            tab.locator("input[type=file]").set_input_files(file)
            said = tab.locator(".problem").inner_text(timeout=120_000)
        tab.locator("[data-test-script-state=notRunning]").wait_for(timeout=120_000)
        tab.close()
        status = Path(f"/proc/{server.pid}/status").read_text()
        return Cost(usage(server.pid)[0] - before, _peak(status), said)


def _report(name: str, cost: Cost, baseline: Cost, words: str = "") -> None:
    if words not in cost.said or bool(words) != bool(cost.said):
        raise AssertionError(f"{name}: expected “{words}”, but it said “{cost.said}”")
    ratio = cost.seconds / baseline.seconds
    print(f"{name:<28}{cost.seconds:>6.1f} s{ratio:>6.1f}×{cost.megabytes:>7,.0f} MB", flush=True)


def run() -> None:
    small = min(_command("classes", labels(100)) for _ in range(3))
    print(f"Refusals: CPU, its ratio to scoring 100 rows ({small.seconds:.2f} s), and peak memory.")
    for name, (command, make, words) in OVERSIZED.items():
        _report(name, _command(command, make()), small, words)

    print("\nThe same as uploads, in the server.")
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for name in _UPLOADED:
            command, make, words = OVERSIZED[name]
            _report(name, _upload(browser, _PAGES[command], make()), small, words)

    print("\nThe largest legal inputs, with the ratio to a tenth of the size; 10× is in step.")
    print("The time for 100 rows is taken off both.")
    for name, (command, make_share) in LEGAL.items():
        costs = (_command(command, make_share(share)) for share in (1, 0.1))
        whole, tenth = (cost._replace(seconds=cost.seconds - small.seconds) for cost in costs)
        _report(name, whole, tenth)
