"""The speed of the `benchmark` command on 100,000 rows, against only parsing each line."""

import hashlib
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tests.server import ROOT

ROWS, REPEATS = 100_000, 5
_BARE = """
import json, sys
with open(sys.argv[1], encoding="utf-8") as file:
    for line in file:
        json.loads(line)
"""
_COMMAND = """
import sys
from metrics.cli import main
assert main() == 0
"""
# The peak that wait4 reports would include this process's memory, from before the child started.
_PEAK = """
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr)
"""
_WORDS = ["the", "man", "lifts", "a", "crate", "of", "pears", "and", "then", "sells", "each", "day"]
Sample = dict[str, object]


def _text(rng: random.Random, words: int) -> str:
    return " ".join(rng.choices(_WORDS, k=words))


def _sample(number: int, **fields: object) -> Sample:
    digest = hashlib.sha256(str(number).encode()).hexdigest()
    return {
        "doc_id": number,
        **fields,
        **dict.fromkeys(["doc_hash", "prompt_hash", "target_hash"], digest),
    }


def _multiple_choice(rng: random.Random) -> Iterator[Sample]:
    """Yield multiple-choice samples of about the shape and size of HellaSwag's rows."""
    for number in range(ROWS):
        question, options = _text(rng, 35), [_text(rng, rng.randint(8, 30)) for _ in range(4)]
        logprobs, gold = [-rng.uniform(10, 90) for _ in options], rng.randrange(4)
        by_length = [lp / len(option) for lp, option in zip(logprobs, options, strict=True)]
        responses = [[str(logprob), "False"] for logprob in logprobs]
        yield _sample(
            number,
            doc={"ctx": question, "endings": options, "query": question, "choices": options},
            target=str(gold),
            arguments={
                f"gen_args_{n}": {"arg_0": question, "arg_1": f" {option}"}
                for n, option in enumerate(options)
            },
            resps=[[response] for response in responses],
            filtered_resps=responses,
            filter="none",
            metrics=["acc", "acc_norm"],
            acc=float(logprobs[gold] == max(logprobs)),
            acc_norm=float(by_length[gold] == max(by_length)),
        )


def _worked(rng: random.Random, answer: int) -> str:
    sums = [(rng.randint(2, 99), rng.randint(2, 99)) for _ in range(3)]
    lines = [f"{_text(rng, 12)} {a} + {b} = <<{a}+{b}={a + b}>>{a + b}." for a, b in sums]
    return "\n".join([*lines, f"#### {answer}"])


def _written(rng: random.Random) -> Iterator[Sample]:
    """Yield samples like five-shot GSM8K's rows in shape and size, each item under two filters."""
    shots = "\n\n".join(f"{_text(rng, 50)}\n{_worked(rng, 1)}" for _ in range(5))
    for filter in "strict-match", "flexible-extract":
        rng.seed(1)
        for number in range(ROWS // 2):
            question, gold, answer = _text(rng, 50), rng.randint(1, 3), rng.randint(1, 3)
            solution = _worked(rng, gold)
            yield _sample(
                number,
                doc={"question": question, "answer": solution},
                target=solution,
                arguments={"gen_args_0": {"arg_0": shots + question, "arg_1": {"until": ["Q:"]}}},
                resps=[[_worked(rng, answer)]],
                filtered_resps=[str(answer)],
                filter=filter,
                metrics=["exact_match"],
                exact_match=float(answer == gold),
            )


class Finished(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def _run(folder: str, code: str, *arguments: str) -> Finished:
    """Run Python code in a new process, and return its time, peak memory and output.

    Bytecode is cached in `folder`, since an installed package is not compiled at every start.
    """
    environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    command = [sys.executable, "-c", code + _PEAK, *arguments]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True)
    return Finished(time.perf_counter() - start, int(done.stderr) / 1024, done.stdout)


def _compare(name: str, samples: Callable[[random.Random], Iterator[Sample]], metric: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, right = Path(folder) / "samples.jsonl", 0
        with path.open("w", encoding="utf-8") as file:
            for sample in samples(random.Random(0)):
                print(json.dumps(sample), file=file)
                right += sample[metric] == 1
        command = _COMMAND, "benchmark", str(path), "--format=json"
        rounds = [(_run(folder, *command), _run(folder, _BARE, str(path))) for _ in range(REPEATS)]
        size = path.stat().st_size / 2**20
    ours, bare = (min(runs) for runs in zip(*rounds, strict=True))
    printed = json.loads(ours.output)
    is_recomputed = "raw output" in printed["steps"][0]["says"]
    if not is_recomputed or not math.isclose(printed["results"]["score"]["value"], right / ROWS):
        raise AssertionError(f"{name}: the command did not work out the logged score")
    print(
        f"{name:<18}{size:>9.0f}{ours.seconds:>9.2f}{bare.seconds:>14.2f}"
        f"{ours.seconds / bare.seconds:>7.2f}×{ours.megabytes:>9.0f}"
    )


def run() -> None:
    print(f"{ROWS:,} rows; the fastest of {REPEATS} whole processes, taken in turns.")
    print(f"{'':<18}{'file MB':>9}{'ours s':>9}{'json.loads s':>14}{'ratio':>8}{'peak MB':>9}")
    _compare("multiple choice", _multiple_choice, "acc")
    _compare("written answers", _written, "exact_match")
