"""`metric-explainer serve`, with a real nginx on loopback."""

import json
import os
import re
import signal
import socket
import time
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from metrics.core.routes import LONGEST_LINK
from metrics.render import FORMATS
from tests.browser.fleet import running
from tests.browser.steps import answer, box, click, upload, visit
from tests.server import wait_until_healthy

pytestmark = pytest.mark.integration

# Three of four are right.
LABELS = b"actual,predicted\ncat,cat\ncat,dog\ndog,dog\ndog,dog\n"


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    # With this, a replica refuses every WebSocket unless nginx passes the Host on.
    strict = {"STREAMLIT_SERVER_ALLOWED_HOSTS": "127.0.0.1"}
    with running(tmp_path_factory.mktemp("fleet"), environment=strict) as fleet:
        yield fleet


def ask(port, path="/_stcore/health", method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, headers=headers)
        return connection.getresponse()


def replica_of(tab):
    [cookie] = [x for x in tab.context.cookies() if x["name"].startswith("replica")]
    return cookie["value"]


def test_visitors_from_one_address_are_spread_and_then_stay(fleet):
    def cookie(**headers):
        return re.search(r"replica_\d+=\d+", ask(fleet.port, **headers).getheader("Set-Cookie"))[0]

    given = [cookie() for _ in range(6)]
    assert sorted(x.partition("=")[2] for x in given) == sorted([*fleet.pids] * 3)
    assert {cookie(Cookie=given[0]) for _ in range(4)} == {given[0]}


def test_an_edit_an_upload_and_a_download(tab, fleet):
    visit(tab, f"{fleet.url}/counts")
    box(tab, "counts-tp").fill("15")
    expect(answer(tab)).to_contain_text("15 are actually")

    visit(tab, f"{fleet.url}/classes?source=labels")
    upload(tab, LABELS)
    expect(answer(tab)).to_contain_text("3 of 4")
    click(tab, "Export")
    with tab.expect_download() as download:
        tab.get_by_role("button", name=FORMATS["json"].label).click()
    assert json.loads(download.value.path().read_bytes())["results"]["accuracy"]["exact"] == "3/4"


def test_the_largest_upload_gets_through(tab, fleet, tmp_path):
    (tmp_path / "large.csv").write_bytes(b"\0" * 50_000_000)
    visit(tab, f"{fleet.url}/classes?source=labels")
    with tab.expect_response("**/upload_file/**", timeout=90_000) as response:
        tab.locator("input[type=file]").first.set_input_files(tmp_path / "large.csv")
    assert response.value.status == 204


def test_the_longest_link_opens_and_is_not_logged(tab, fleet):
    words = "+".join(["confidentially"] * 3998)
    query = f"reference=confidentially&candidate={words}"[:LONGEST_LINK]
    assert len(query) == LONGEST_LINK
    visit(tab, f"{fleet.url}/rouge?{query}")
    expect(box(tab, "rouge-candidate")).to_have_value(query.rpartition("=")[2].replace("+", " "))
    expect(answer(tab)).to_contain_text("1/3,998")
    assert ask(fleet.port, f"/rouge?{query}", Referer=f"{fleet.url}/rouge?{query}").status == 200
    assert ask(fleet.port, f"/rouge/?{query}").getheader("Location") == f"/rouge?{query}"
    files = [path for path in fleet.log.parent.rglob("*") if path.is_file()]
    assert [path for path in files if b"confidentially" in path.read_bytes()] == []


def test_another_site_can_neither_connect_nor_upload(fleet):
    stream = f"ws://127.0.0.1:{fleet.port}/_stcore/stream"
    with connect(stream, origin=fleet.url, proxy=None) as connection:
        assert connection.ping().wait(30)
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(stream, origin="http://127.0.0.1:1", proxy=None),
    ):
        pass
    assert ask(fleet.port, "/_stcore/upload_file/a/b", "PUT", Origin=fleet.url).status == 403


def test_after_a_replica_dies_a_reload_brings_the_input_back(tab, tmp_path):
    with running(tmp_path) as fleet:
        visit(tab, f"{fleet.url}/rouge")
        box(tab, "rouge-candidate").fill("the cat & confidentially")
        tab.wait_for_url("**/rouge?candidate=*confidentially*")
        first = replica_of(tab)
        os.kill(fleet.pids[first], signal.SIGKILL)
        tab.reload()
        expect(box(tab, "rouge-candidate")).to_have_value("the cat & confidentially")
        expect(answer(tab)).to_contain_text("2 of 3")
        assert "confidentially" not in fleet.log.read_text()

        # The replica comes back. The visit, and so its uploads, stay where they now are.
        visit(tab, f"{fleet.url}/classes?source=labels")
        second = replica_of(tab)
        wait_until_healthy(int(first), fleet.process)
        upload(tab, LABELS)
        expect(answer(tab)).to_contain_text("3 of 4")
        assert replica_of(tab) == second


def survivors(processes, seconds):
    """The processes that still run after some seconds. A zombie has ended."""

    def runs(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + seconds
    while (left := list(filter(runs, processes))) and time.monotonic() < deadline:
        time.sleep(0.1)
    return left


@pytest.mark.parametrize(
    ("ending", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 0), (signal.SIGHUP, 0)]
)
def test_stopping_leaves_nothing_behind(ending, code, tmp_path):
    # A test run under nohup would pass its own deafness to SIGHUP on.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    with running(tmp_path) as fleet:
        signal.signal(signal.SIGHUP, before)
        children = psutil.Process(fleet.process.pid).children(recursive=True)
        fleet.process.send_signal(ending)
        assert fleet.process.wait(60) == code
    assert survivors(children, seconds=2) == []
    for port in fleet.port, *fleet.pids:
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", int(port)))
    assert list(tmp_path.iterdir()) == [fleet.log]
    assert fleet.log.read_text().count("\n") <= 1


def test_sigkill_leaves_no_process_behind_not_even_a_stuck_one(tmp_path):
    with running(tmp_path) as fleet:
        assert ask(fleet.port).status == 200
        children = psutil.Process(fleet.process.pid).children(recursive=True)
        assert [child.name() for child in children].count("nginx") == 2
        os.kill(next(iter(fleet.pids.values())), signal.SIGSTOP)
        fleet.process.kill()
    assert survivors(children, seconds=30) == []
