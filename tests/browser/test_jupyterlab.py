"""Explanations in a real JupyterLab, in a notebook that is trusted and in one that is not yet."""

import os
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.server import free_port
from tests.support import ROOT

pytestmark = pytest.mark.integration

CELLS = [
    "import metrics\nmetrics.counts(tp=40, fp=5, fn=10, tn=45)",
    "metrics.extract_answer('It costs $5 or $6', '6')",
    # This shows that MathJax has run.
    "from IPython.display import HTML\nHTML('<p class=control>$x$</p>')",
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    homes = "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    environment = (
        os.environ | dict.fromkeys(homes, str(folder / "home")) | {"PYTHONPATH": str(ROOT)}
    )

    def jupyter(*arguments):
        command = [sys.executable, "-m", "jupyter", *arguments]
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)

    from nbformat import v4, write

    write(v4.new_notebook(cells=list(map(v4.new_code_cell, CELLS))), folder / "untrusted.ipynb")
    jupyter("execute", "--inplace", "untrusted.ipynb")
    written = (folder / "untrusted.ipynb").read_text(encoding="utf-8")
    # Jupyter trusts a notebook by its content, so the two must differ.
    trusted = written.replace("import metrics", "import  metrics")
    (folder / "trusted.ipynb").write_text(trusted, encoding="utf-8")
    jupyter("trust", "trusted.ipynb")

    port = free_port()
    flags = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        *(
            "--IdentityProvider.token=test",
            "--LabApp.news_url=",
            "--LabApp.extension_manager=readonly",
        ),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *flags], cwd=folder, env=environment
    )
    try:
        url = f"http://127.0.0.1:{port}"
        for _ in range(600):
            try:
                urlopen(f"{url}/api", timeout=5).close()
                break
            except OSError:
                time.sleep(0.1)
        yield url
    finally:
        server.terminate()
        server.wait()


@pytest.mark.parametrize("name", ["untrusted", "trusted"])
def test_the_working_reads_true_and_dollars_stay_text(name, lab, playwright):
    browser = chromium.launch(playwright)
    tab = browser.new_page(viewport={"width": 1366, "height": 9000})
    tab.goto(f"{lab}/lab/workspaces/{name}/tree/{name}.ipynb?token=test")
    expect(tab.locator(".control mjx-container")).to_be_attached()
    counts, texts = tab.locator(".metric-explainer").all()
    precision = counts.locator(".formula", has_text="Precision").first
    if name == "trusted":
        expect(precision.locator(".frac").first).to_have_css("display", "inline-flex")
        expect(counts.locator(".chart svg").first).to_be_visible()
        expect(counts.locator("div.bare").first).to_be_hidden()
    else:
        assert "= 40/(40 + 5) = 40/45 ≈ 0.8889" in precision.inner_text()
        expect(counts.locator(".drawn").first).to_be_hidden()
        expect(counts.locator("div.bare table").first).to_be_visible()
    expect(texts).to_contain_text("$5 or $6")
    expect(texts.locator("mjx-container")).to_have_count(0)
    browser.close()
