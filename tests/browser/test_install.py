"""The wheel and the git URL, each installed into a folder of its own and used from elsewhere."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.steps import answer, visit
from tests.server import serve
from tests.support import ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install") / "source"
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".venv", ".git", "*cache*", "build")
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
    assert "Brevity penalty" in run(command, "bleu", "-c", "a b c d", "-r", "a b c d", **elsewhere)
    assert "2/3" in run(command, "rouge", "-c", "a b c", "-r", "a b", **elsewhere)
    with serve([command], cwd=tmp_path, environment=path) as server:
        visit(tab, f"{server.url}/rouge")
        expect(answer(tab)).to_contain_text("12/13")
        # The shipped configuration is what hides this button.
        expect(tab.get_by_test_id("stAppDeployButton")).to_have_count(0)
