"""The wheel and the git URL, each installed into a folder of its own and used from elsewhere."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from metrics.cli.running import command_of
from metrics.registry import RECORDS
from tests.browser.fleet import running
from tests.browser.steps import answer, visit
from tests.server import serve
from tests.support import ROOT
from ui.catalog import catalog

pytestmark = pytest.mark.integration

MANUAL = "".join(path.read_text(encoding="utf-8") for path in sorted((ROOT / "docs").glob("*.md")))
EXAMPLES = re.findall(
    r"(?m)^metric-explainer (.*)",
    "".join(re.findall(r"(?s)```sh\n(.*?)```", MANUAL)).replace("assets/", ""),
)
# One process for them all: starting Python takes longer than any command.
EACH_COMMAND = """
import shlex, sys
from metric_explainer.metrics.cli import main
sys.exit(any(main(shlex.split(line, comments=True)) for line in sys.argv[1:]))
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install") / "source"
    shutil.copytree(
        ROOT,
        folder,
        ignore=shutil.ignore_patterns(".venv*", ".programs", ".git", "*cache*", "build"),
    )
    (folder / ".streamlit/secrets.toml").write_text("token = 'not for the wheel'")
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=t", "-c", "user.email=t@t.invalid", "commit", "-m", "t", cwd=folder)
    return folder


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_installed_command_works_from_any_folder(way, source, tmp_path, tab):
    what = f"git+{source.as_uri()}"
    if way == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source)
        [what] = tmp_path.glob("*.whl")
    target = tmp_path / "installed"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, what)
    assert {p.name for p in target.iterdir() if "dist-info" not in p.name} == {
        "bin",
        "metric_explainer",
    }
    assert not list(target.rglob("secrets.toml"))

    command, path = target / "bin/metric-explainer", {"PYTHONPATH": str(target)}
    elsewhere = {"cwd": tmp_path, "env": os.environ | path}
    assert "16/19" in run(command, "counts", "--tp=40", "--fp=5", "--fn=10", "--tn=45", **elsewhere)
    shutil.copytree(ROOT / "assets/samples", tmp_path / "samples")
    run(sys.executable, "-c", EACH_COMMAND, *EXAMPLES, **elsewhere)
    shutil.copy(ROOT / "docs/example.ipynb", tmp_path)
    run(sys.executable, "-m", "jupyter", "execute", "--inplace", "example.ipynb", **elsewhere)
    printed = (tmp_path / "example.ipynb").read_text(encoding="utf-8")
    ours, theirs = re.search(
        r"Our F1 is (0\.\d+), and scikit-learn's is (0\.\d+)\.", printed
    ).groups()
    assert ours == theirs and "Diagnosis (explained)" in printed
    link = re.search(r"http://127.0.0.1:8501(/counts[^\\\"]+)", printed)[1]
    with serve([command], cwd=tmp_path, environment=path) as server:
        visit(tab, server.url + link)
        expect(answer(tab).locator(".tile", has_text="F1")).to_contain_text(theirs)
        visit(tab, f"{server.url}/rouge")
        expect(answer(tab)).to_contain_text("12/13")
        # The shipped configuration is what hides this button.
        expect(tab.get_by_test_id("stAppDeployButton")).to_have_count(0)
    with running(tmp_path, [command], cwd=tmp_path, environment=path) as fleet:
        tab.goto(fleet.url)
        expect(tab.get_by_role("link", name="Start here")).to_be_visible()
        for page in catalog():
            tab.goto(f"{fleet.url}/{page}")
            expect(tab.locator(".answer, .benchmarks").first).to_be_visible()
            expect(tab.locator("[data-test-script-state=notRunning]")).to_be_attached()
            expect(tab.get_by_test_id("stException")).to_have_count(0)


def test_the_examples_hold_every_command():
    shown = {example.split()[0] for example in EXAMPLES}
    assert {*map(command_of, RECORDS.values()), "practice", "explain"} == shown
