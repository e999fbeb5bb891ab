"""Downloads of a made-up model from a stand-in for the hub.

The client reads its environment when it is imported, so each download has a process of its own.
"""

import json
import os
import random
import subprocess
import sys

import pytest

from tests.hub import WEIGHTS, stand_in
from tests.support import ROOT

CLIENT = """
import hashlib, json, pathlib, sys, time
from metrics.models import hub

time.sleep = lambda seconds: None  # The client's pauses between its tries.
folder = pathlib.Path(sys.argv[1])
files = [
    hub.ModelFile(path.name, path.stat().st_size, hashlib.sha256(path.read_bytes()).hexdigest())
    for path in sorted(folder.iterdir(), reverse=True)
]
hub.PUBLISHED["made/up"] = hub.Published(folder.name, tuple(files))
outcome = {"was_there": bool(hub.find("made/up")), "shares": []}
try:
    hub.download("made/up", outcome["shares"].append)
except ValueError as error:
    outcome["error"] = str(error)
print(json.dumps(outcome | {"is_there": bool(hub.find("made/up"))}))
"""
IMPATIENT = {
    "HF_HUB_ETAG_TIMEOUT": "2",
    "HF_HUB_DOWNLOAD_TIMEOUT": "1",
    "HF_XET_CLIENT_READ_TIMEOUT": "1s",
    "HF_XET_CLIENT_RETRY_BASE_DELAY": "10ms",
}


@pytest.fixture
def published(tmp_path):
    """Two files. The weights come first, and are a quarter of the whole."""
    (folder := tmp_path / ("c" * 40)).mkdir()
    (folder / WEIGHTS).write_bytes(random.Random(1).randbytes(100_000))
    (folder / "config.json").write_bytes(b" " * 300_000)
    return folder


def download(hub, **environment):
    done = subprocess.run(
        [sys.executable, "-c", CLIENT, hub.folder],
        cwd=ROOT,
        env=os.environ | hub.environment | environment,
        capture_output=True,
        timeout=50,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("uses_xet", [False, True], ids=["plain", "xet"])
def test_progress_counts_each_byte_once(uses_xet, published, tmp_path):
    with stand_in(published, tmp_path / "home", uses_xet=uses_xet) as hub:
        outcome = download(hub)
    assert ("/xorb" in hub.asked) == uses_xet
    assert set(outcome["shares"]) - {0} == {0.25, 1}
    assert outcome["is_there"]


@pytest.mark.parametrize(
    ("fault", "uses_xet", "cause"),
    [
        ("silent", False, "cannot be reached"),
        ("stalled", True, "stopped sending"),
        ("refused", False, "answered 503"),
        ("cut", False, "stopped sending"),
        ("garbled", False, "model.safetensors arrived damaged"),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(fault, uses_xet, cause, published, tmp_path):
    cache = tmp_path / "home/hub"
    with stand_in(published, cache.parent, fault, uses_xet) as hub:
        outcome = download(hub, **IMPATIENT)
    assert cause in outcome["error"]
    assert str(cache) in outcome["error"]
    assert [path for path in cache.glob("models*/**/*") if not path.is_dir()] == []


def test_a_cached_file_that_was_cut_short_is_downloaded_again(published, tmp_path):
    with stand_in(published, tmp_path / "home") as hub:
        download(hub)
        [cached] = (tmp_path / "home").rglob(WEIGHTS)
        cached.write_bytes(b"cut")
        hub.asked.clear()
        assert not download(hub)["was_there"]
    assert cached.read_bytes() == (published / WEIGHTS).read_bytes()
    assert all(path.endswith(WEIGHTS) for path in hub.asked)
