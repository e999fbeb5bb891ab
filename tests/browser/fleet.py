"""Two replicas behind nginx, started by the `serve` command on loopback."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests import programs
from tests.programs import skip_unless_ci
from tests.server import ROOT, free_port

COMMAND = (sys.executable, "-m", "metrics.cli")


class Fleet(NamedTuple):
    url: str
    port: int
    process: subprocess.Popen[str]
    # The process of each replica, by its port.
    pids: dict[str, int]
    log: Path


@contextmanager
def running(
    folder: Path,
    command: Sequence[str] = COMMAND,
    cwd: Path = ROOT,
    environment: dict[str, str] | None = None,
) -> Iterator[Fleet]:
    if not (nginx := programs.nginx()):
        skip_unless_ci("the tests of `serve` need nginx (sudo apt install nginx)")
    port, log = free_port(), folder / "log"
    path = os.pathsep.join([str(Path(nginx).parent), os.environ["PATH"]])
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [*command, "serve", f"--port={port}", "--replicas=2"],
            cwd=cwd,
            env=os.environ | {"PATH": path, "TMPDIR": str(folder)} | (environment or {}),
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        try:
            assert process.stdout
            said = "".join(process.stdout.readline() for _ in range(3))
            assert f"Serving on http://127.0.0.1:{port}" in said, log.read_text()
            pids = {at: int(pid) for at, pid in re.findall(r"port (\d+) is process (\d+)", said)}
            yield Fleet(f"http://127.0.0.1:{port}", port, process, pids, log)
        finally:
            process.terminate()
