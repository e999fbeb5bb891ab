import gc
import pickle
import signal
from contextlib import chdir
from functools import cache

import pytest
import vl_convert
from hypothesis import settings
from streamlit.components.v2 import manifest_scanner

from tests.snippets import numbers_in
from tests.support import ROOT

# `make test-peers` runs these. They need an environment of their own.
collect_ignore = ["peers"]

# A run that was started in the background ignores Ctrl-C, and so would the commands that it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Each AppTest would read every installed package's metadata, which takes longer than the page.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)

# Drawing a chart takes 30 ms, and many inputs give the same chart.
_draw = cache(lambda call, draw=vl_convert.vegalite_to_svg: draw(**pickle.loads(call)))
vl_convert.vegalite_to_svg = lambda spec, **options: _draw(
    pickle.dumps(options | {"vl_spec": spec})
)


def pytest_collection():
    gc.disable()


def pytest_collection_modifyitems(items):
    """Spread the files of browser tests among the others, which then use the time that they wait.

    A file's tests stay together, so that its fixtures are set up once.
    """
    files = dict.fromkeys(item.path for item in items)
    place = {}
    for is_browser in True, False:
        kind = [file for file in files if (file.parent.name == "browser") == is_browser]
        place |= {file: number / len(kind) for number, file in enumerate(kind)}
    items.sort(key=lambda item: (not item.get_closest_marker("long"), place[item.path]))


def pytest_collection_finish():
    # The libraries are all imported by now, and the collector need never look at them again.
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()


def pytest_unconfigure(config):
    """The run's last line, where it cannot scroll away, says what was left out and why."""
    if not (terminal := config.pluginmanager.get_plugin("terminalreporter")):
        return
    skipped = [str(report.longrepr[-1]) for report in terminal.stats.get("skipped", [])]
    reasons = [reason.partition("NOT TESTED: ")[2] for reason in skipped if "NOT TESTED" in reason]
    if reasons:
        line = f"NOT TESTED ({len(reasons)} skipped): {'; '.join(dict.fromkeys(reasons))}"
        terminal.write_line(line, yellow=True, bold=True)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder from which the checkout can be imported under the name that pip gives it."""
    folder = tmp_path_factory.mktemp("installed")
    (folder / "metric_explainer").symlink_to(ROOT, target_is_directory=True)
    return folder


@pytest.fixture
def run_code(installed, tmp_path, monkeypatch, capsys):
    """Runs a snippet in a folder that holds these files, and gives the numbers that it prints."""
    monkeypatch.syspath_prepend(installed)

    def run(code, files=None):
        for name, data in (files or {}).items():
            (tmp_path / name).write_bytes(data)
        capsys.readouterr()
        with chdir(tmp_path):
            exec(code, {})
        return numbers_in(capsys.readouterr().out)

    return run
