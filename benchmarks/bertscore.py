"""One BERTScore pair from a cold start, against the bert-score of `make test-peers`."""

import math
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from metrics.models import hub

ROOT = Path(__file__).resolve().parents[1]
PEER_PYTHON = ROOT / ".venv-peers/bin/python"
REPEATS = 3
# This pair is not among the shipped examples, so the model has to run.
_TEXTS = "The ferry was delayed by fog this morning.", "Mist held up the early boat."
_OURS = f"import metrics; print(float(metrics.bertscore(*{_TEXTS!r})['f1']))"
_THEIRS = (
    f"from bert_score import score; ours, theirs = {_TEXTS!r}\n"
    f"print(score([ours], [theirs], model_type={hub.ENCODER!r}, num_layers=5)[2].item())"
)

# A process inherits its parent's peak memory, so each is started from a small one.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class _Run(NamedTuple):
    seconds: float
    megabytes: float
    f1: float


def _run(python: str | Path, code: str) -> _Run:
    """Return the CPU time and peak memory of a new process, and the score that it prints."""
    command = [sys.executable, "-c", _LAUNCHER, python, "-c", code]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    f1, seconds, peak = map(float, done.stdout.split())
    return _Run(seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6, f1)


def run() -> None:
    if not (PEER_PYTHON.exists() and hub.find(hub.ENCODER)):
        print("BERTScore is left out: `make test-peers` installs its model and bert-score.")
        return
    runs = [(_run(sys.executable, _OURS), _run(PEER_PYTHON, _THEIRS)) for _ in range(REPEATS)]
    ours, theirs = (min(side) for side in zip(*runs, strict=True))
    if not math.isclose(ours.f1, theirs.f1, abs_tol=1e-5):
        raise AssertionError("the two disagree, so their times do not compare")
    print(f"BERTScore of one pair in a new process, with DistilBERT. Fastest of {REPEATS}.")
    for name, own, peer in (
        ("CPU time, s", ours.seconds, theirs.seconds),
        ("peak memory, MB", ours.megabytes, theirs.megabytes),
    ):
        print(f"{name:<16}{own:>7.1f}, bert-score {peer:>7.1f}: {own / peer:.2f}×")
