"""The system programs that the tests use.

Run as a script, it installs Chromium if that is missing, and with --all the other programs too.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

import pytest
from playwright.sync_api import sync_playwright

from metrics.cli.serving import find_nginx
from tests.browser import chromium

UNPACKED = Path(__file__).resolve().parents[1] / ".programs"
FIREFOXES = [
    os.environ.get("FIREFOX", ""),
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
]


def skip_unless_ci(reason: str) -> NoReturn:
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(f"NOT TESTED: {reason}")


def firefox() -> str | None:
    return next(filter(None, map(shutil.which, FIREFOXES)), None)


def nginx() -> str | None:
    return find_nginx() or shutil.which(UNPACKED / "usr/sbin/nginx")


def _chromium() -> str | None:
    with sync_playwright() as playwright:
        return chromium.find(playwright)


def _run(*command: str | Path, cwd: str | None = None) -> None:
    """A failure is not the end: the tests that need the program will say so."""
    print("+", *command, flush=True)
    if shutil.which(command[0]):
        subprocess.run(command, cwd=cwd, check=False)


def _unpack_nginx() -> None:
    """Installing the package would also start a server on port 80."""
    with TemporaryDirectory() as folder:
        _run("apt-get", "download", "-qq", "nginx", cwd=folder)
        for package in Path(folder).glob("*.deb"):
            _run("dpkg", "--extract", package, UNPACKED)


def install(everything: bool) -> None:
    if not _chromium():
        _run(sys.executable, "-m", "playwright", "install", "chromium")
    found = {"chromium": _chromium()}
    if everything:
        found |= {"firefox-esr": firefox(), "texlive-latex-base": shutil.which("pdflatex")}
    missing = [package for package, program in found.items() if not program]
    lacks_nginx = everything and not nginx()
    if not shutil.which("apt-get") or not (missing or lacks_nginx):
        return
    # Without a terminal, nobody can answer sudo's question.
    sudo = ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]
    as_root = [] if os.geteuid() == 0 else sudo
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    _run(*apt, "update")
    # One at a time, so that a package that this system lacks does not hold back the others.
    for package in missing:
        _run(*apt, "install", "--yes", "--no-install-recommends", package)
    if lacks_nginx:
        _unpack_nginx()


if __name__ == "__main__":
    install(everything="--all" in sys.argv)
