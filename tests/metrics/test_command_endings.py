"""The command as a process: how it opens the dashboard, and how it ends when something fails."""

import os
import re
import select
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from metrics.cli import main, serving
from tests.server import ROOT, free_port, wait_until_healthy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full and named pipes")
COMMAND = sys.executable, "-m", "metrics.cli"
PRINTING = ["pass-at-k --n 4 --c 1 --k 2", "practice bleu --key --format html", "--help"]


def run(arguments, stdout):
    command = [*COMMAND, *arguments.split()]
    done = subprocess.run(command, cwd=ROOT, stdout=stdout, stderr=subprocess.PIPE, text=True)
    return done.returncode, done.stderr


@pytest.mark.parametrize("arguments", PRINTING)
def test_a_full_disk(arguments):
    with Path("/dev/full").open("w") as full:
        ending = run(arguments, full)
    assert ending[0] == 1
    assert re.fullmatch(r"metric-explainer: .*output.*No space left on device.*\n", ending[1])


def test_a_closed_pipe_is_no_failure_as_in_the_release():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        ending = run(PRINTING[0], pipe)
    assert ending == (0, "")


def test_ctrl_c_while_it_reads(tmp_path):
    os.mkfifo(pipe := tmp_path / "labels")
    process = subprocess.Popen([*COMMAND, "classes", pipe], cwd=ROOT, stderr=subprocess.PIPE)
    # Opening a named pipe waits for its reader.
    with pipe.open("w"):
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b"metric-explainer: Stopped.\n"
    assert process.returncode == 130


def test_ctrl_c_while_it_loads(installed, tmp_path):
    (tmp_path / "numpy.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    done = subprocess.run(
        [sys.executable, "-m", "metric_explainer", "--help"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(installed)},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (130, b"metric-explainer: Stopped.\n")


@pytest.mark.parametrize("display", [":0", ""], ids=["desktop", "headless"])
def test_the_dashboard_opens_a_browser_unless_headless_and_ends_on_ctrl_c(display, tmp_path):
    browser, port = tmp_path / "browser", free_port()
    browser.write_text('#!/bin/sh\necho "$1"\n')
    browser.chmod(0o755)
    screen = {"DISPLAY": display, "WAYLAND_DISPLAY": ""}
    with subprocess.Popen(
        [*COMMAND, f"--server.port={port}", "--logger.hideWelcomeMessage=true"],
        cwd=ROOT,
        env=os.environ | screen | {"BROWSER": str(browser), "HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            wait_until_healthy(port, process)
            # The browser opens a moment after the server starts to answer.
            if display:
                select.select([process.stdout], [], [], 60)
        finally:
            process.send_signal(signal.SIGINT)
        opened, said = process.communicate(timeout=60)
    assert opened == (f"http://127.0.0.1:{port}/\n" if display else "")
    assert process.returncode == 130
    assert "Traceback" not in said
    assert said.endswith("metric-explainer: Stopped.\n")


def test_serve_without_nginx_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setattr(serving, "find_nginx", lambda: None)
    assert main(["serve"]) == 2
    assert "apt install nginx" in capsys.readouterr().err


def test_serve_on_a_port_that_is_taken(monkeypatch, capsys):
    monkeypatch.setattr(serving, "find_nginx", lambda: "nginx")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", f"--port={port}"]) == 2
    assert re.search(rf"port {port}\b.*127\.0\.0\.1.*in use", capsys.readouterr().err)


@pytest.mark.parametrize("flag", ["--address=a;b", "--port=70000", "--replicas=0"])
def test_serve_names_a_bad_flag(flag, capsys):
    assert main(["serve", flag]) == 2
    assert f"{flag.partition('=')[0]} " in capsys.readouterr().err
