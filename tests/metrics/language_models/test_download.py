"""Downloads of a made-up model from a stand-in for the hub.

The client reads its environment when it is imported, so each download has a process of its own.
"""

import json
import os
import random
import subprocess
import sys
import time
from email.utils import formatdate
from itertools import repeat
from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache

from tests.hub import CUT, WEIGHTS, stand_in
from tests.server import free_port
from tests.support import ROOT

CLIENT = """
import hashlib, json, pathlib, sys, time
from metrics.models import hub

folder = pathlib.Path(sys.argv[1])
files = [
    hub.ModelFile(path.name, path.stat().st_size, hashlib.sha256(path.read_bytes()).hexdigest())
    for path in sorted(folder.iterdir(), reverse=True)
]
hub.PUBLISHED["made/up"] = hub.Published(folder.name, tuple(files))
outcome = {"was_there": bool(hub.find("made/up")), "shares": [], "waits": []}
time.sleep = outcome["waits"].append
try:
    hub.download("made/up", outcome["shares"].append)
except ValueError as error:
    outcome["error"] = str(error)
print(json.dumps(outcome | {"is_there": bool(hub.find("made/up"))}))
"""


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


def test_progress_counts_each_byte_once(published, tmp_path):
    with stand_in(published, tmp_path / "home") as hub:
        outcome = download(hub)
    shares = outcome["shares"]
    assert shares == sorted(set(shares))
    assert {0.25, 1} < set(shares)
    assert shares[-1] == 1
    assert outcome["is_there"]


def test_the_hubs_client_finds_what_was_downloaded(published, tmp_path):
    with stand_in(published, tmp_path / "home") as hub:
        download(hub)
    found = try_to_load_from_cache("made/up", WEIGHTS, tmp_path / "home/hub", published.name)
    assert Path(found).read_bytes() == (published / WEIGHTS).read_bytes()


@pytest.mark.parametrize(
    ("fault", "cause", "waits"),
    [
        ("silent", "cannot be reached", []),
        ("stalled", "stopped sending", [2, 2, 2]),
        ("cut", "stopped sending", [2, 2, 2]),
        ("garbled", "sent a model.safetensors that is damaged", []),
        ("too long", "sent a file that is larger", []),
        ("loop", "redirects without end", []),
        ("portal", "was asked for a file, but a web page came back. If this network has a", []),
        (511, "was asked for a file, but a web page came back", []),
        (403, "answered 403 (access refused)", []),
        (404, "answered 404: it does not have this revision", []),
        (503, "answered 503", [2, 2, 2]),
        ((429, "30"), "answered 429 (too many requests). Try again in 30 seconds", [30, 30, 30]),
        ((429, "3600"), "answered 429 (too many requests). Try again in 3,600 seconds", []),
        ((429, "soon"), "answered 429 (too many requests). Try again later", [2, 2, 2]),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(fault, cause, waits, published, tmp_path):
    cache = tmp_path / "home/hub"
    with stand_in(published, cache.parent, repeat(fault)) as hub:
        timeout = "1" if fault in {"silent", "stalled"} else "30"
        outcome = download(hub, HF_HUB_DOWNLOAD_TIMEOUT=timeout)
    assert f"the mirror {hub.host} (HF_ENDPOINT) {cause}" in outcome["error"]
    assert outcome["waits"] == waits
    assert list(cache.iterdir()) == []


def test_a_429_is_retried_after_the_seconds_or_the_date_that_it_gives(published, tmp_path):
    faults = [(429, "7"), (429, formatdate(time.time() + 55, usegmt=True))]
    with stand_in(published, tmp_path / "home", faults) as hub:
        outcome = download(hub)
    seconds, until_the_date = outcome["waits"]
    assert seconds == 7
    assert 10 < until_the_date <= 55
    assert outcome["is_there"]


@pytest.mark.parametrize("then", [None, "no ranges"])
def test_a_transfer_that_was_cut_is_resumed(then, published, tmp_path):
    with stand_in(published, tmp_path / "home", ["cut", then]) as hub:
        assert download(hub)["is_there"]
    assert [headers["Range"] for headers in hub.headers] == [None, f"bytes={CUT}-", None]


@pytest.mark.parametrize("variable", ["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"])
def test_offline_mode_is_named_and_sends_nothing(variable, published, tmp_path):
    with stand_in(published, tmp_path / "home") as hub:
        error = download(hub, **{variable: "1"})["error"]
    assert f"offline mode is on, because {variable} is set" in error
    assert hub.asked == []


def test_a_mirror_that_is_down_is_named_without_its_password(published, tmp_path):
    host = f"127.0.0.1:{free_port()}"
    with stand_in(published, tmp_path / "home") as hub:
        error = download(hub, HF_ENDPOINT=f"http://me:secret@{host}")["error"]
    assert f"the mirror {host} (HF_ENDPOINT) cannot be reached" in error
    assert "secret" not in error


def test_a_failed_handshake_and_a_dead_proxy_are_told_apart(published, tmp_path):
    proxy = {"http_proxy": f"http://127.0.0.1:{free_port()}", "no_proxy": "", "NO_PROXY": ""}
    with stand_in(published, tmp_path / "home") as hub:
        assert "over TLS" in download(hub, HF_ENDPOINT=f"https://{hub.host}")["error"]
        assert "through this machine’s proxy" in download(hub, **proxy)["error"]


@pytest.mark.parametrize(("withheld", "sent"), [("0", "Bearer made-up"), ("1", None)])
def test_the_users_token_is_sent_unless_they_withhold_it(withheld, sent, published, tmp_path):
    with stand_in(published, tmp_path / "home") as hub:
        download(hub, HF_TOKEN="made-up", HF_HUB_DISABLE_IMPLICIT_TOKEN=withheld)
    assert {headers["Authorization"] for headers in hub.headers} == {sent}


def test_a_cache_that_cannot_be_written_is_named(published, tmp_path):
    cache = published / WEIGHTS / "hub"
    with stand_in(published, tmp_path / "home") as hub:
        assert f", in {cache}." in download(hub, HF_HUB_CACHE=str(cache))["error"]


def test_a_cached_file_that_was_cut_short_is_downloaded_again(published, tmp_path):
    with stand_in(published, tmp_path / "home") as hub:
        download(hub)
        [cached] = (tmp_path / "home").rglob(WEIGHTS)
        cached.write_bytes(b"cut")
        hub.asked.clear()
        assert not download(hub)["was_there"]
    assert cached.read_bytes() == (published / WEIGHTS).read_bytes()
    assert all(path.endswith(WEIGHTS) for path in hub.asked)
