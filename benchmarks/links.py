"""A benchmark of the server's CPU time for the costliest links, relative to a visit to /bleu.

Each link is opened as it is, and again with a number for "I got a different number" to diagnose.
CPU time comes from /proc.
"""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.servers import EDITS, usage
from benchmarks.worst_links import LINKS, Query, query_string
from tests.server import Server, serve

ORDINARY_VISITS = 30
MOST_VISITS = 100
LONG_JOB = "compare", "5 by 10, 500 lines"
# No convention gives this number, so the search runs to its end.
WHY = {"why": "0.123456789"}
# What a page can show, and the markup that identifies each outcome. The first match counts.
SIGNS = {"refusal": 'class="problem"', "button": 'class="postponed"', "result": 'class="tiles'}


class Visit(NamedTuple):
    seconds: float
    showed: str


@contextmanager
def opened(server: Server, page: str, query: Query) -> Iterator[ClientConnection]:
    request = BackMsg()
    request.rerun_script.page_name, request.rerun_script.query_string = page, query_string(query)
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    with connect(address, proxy=None, max_size=None, max_queue=None, ping_interval=None) as socket:
        socket.send(request.SerializeToString())
        yield socket


def _messages(socket: ClientConnection) -> Iterator[ForwardMsg]:
    """Yield the server's messages for one script run, and for any rerun that it requests."""
    while True:
        message = ForwardMsg.FromString(socket.recv(decode=False))
        is_last = message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        if message.HasField("script_finished") and is_last:
            return
        yield message


def _shown(socket: ClientConnection) -> str:
    elements = [message.delta.new_element for message in _messages(socket)]
    if any(element.HasField("exception") for element in elements):
        raise RuntimeError("the page crashed")
    markup = "".join(element.html.body for element in elements)
    return next((name for name, sign in SIGNS.items() if sign in markup), "page")


def visit(server: Server, page: str, query: Query) -> Visit:
    before = usage(server.pid)[0]
    with opened(server, page, query) as socket:
        showed = _shown(socket)
    time.sleep(0.02)  # Closing the session is part of the visit.
    return Visit(usage(server.pid)[0] - before, showed)


def _widget(socket: ClientConnection, page: str, kind: str, key: str) -> BackMsg:
    """Read a run's messages to the end, and return a request to change the widget with this key.

    The caller fills in the widget's new value.
    """
    request = BackMsg()
    state = request.rerun_script
    state.page_name = page
    for message in _messages(socket):
        state.page_script_hash = message.navigation.page_script_hash or state.page_script_hash
        if (widget := getattr(message.delta.new_element, kind).id).endswith(key):
            state.widget_states.widgets.add(id=widget)
    return request


def _median_edit(server: Server) -> float:
    """Return the median wall-clock seconds that a visitor waits for an edit on /counts."""
    edit, waits = EDITS["counts"], []
    with opened(server, edit.address, {}) as socket:
        request = _widget(socket, edit.address, "text_input", edit.key)
        for n in range(1, 16):
            request.rerun_script.widget_states.widgets[0].string_value = edit.typed(n)
            start = time.perf_counter()
            socket.send(request.SerializeToString())
            _shown(socket)
            waits.append(time.perf_counter() - start)
    return median(waits)


def _long_job(server: Server) -> None:
    page, name = LONG_JOB
    alone = _median_edit(server)
    with opened(server, page, LINKS[page][name]) as socket:
        press = _widget(socket, page, "button", f"work-out-{page}")
        press.rerun_script.widget_states.widgets[0].trigger_value = True
        socket.send(press.SerializeToString())
        next(x for x in _messages(socket) if x.delta.new_element.HasField("progress"))
        beside = _median_edit(server)
    at_closing = usage(server.pid)[0]
    time.sleep(3)
    print(
        f"During /{page}, {name}, another visitor’s edit takes {1000 * beside:.0f} ms, "
        f"{beside / alone:.1f}× the usual. In the 3 s after the tab closes, the server uses "
        f"{usage(server.pid)[0] - at_closing:.2f} s of CPU."
    )


def run(links: Mapping[str, Mapping[str, Query]] = LINKS) -> None:
    with serve() as server:
        # Only the baseline is warmed up. A link pays for whatever it is the first to load.
        visits = [visit(server, "bleu", {}) for _ in range(2 * ORDINARY_VISITS)]
        ordinary = sum(x.seconds for x in visits[ORDINARY_VISITS:]) / ORDINARY_VISITS
        print(f"An ordinary visit to /bleu takes {1000 * ordinary:.0f} ms of CPU.")
        print(f"{'':<48}{'length':>7}{'s':>7}{'visits':>7}{'':<9}{'why: s':>7}{'visits':>7}")
        costs = []
        for page, named in links.items():
            for name, query in named.items():
                both = visit(server, page, query), visit(server, page, query | WHY)
                cells = (f"{s:>7.2f}{s / ordinary:>7.0f} {showed:<8}" for s, showed in both)
                label = f"/{page}, {name}"
                print(f"{label:<48}{len(query_string(query)):>7,}{''.join(cells)}", flush=True)
                costs += [x.seconds / ordinary for x in both]
        _long_job(server)
    over = sum(cost > MOST_VISITS for cost in costs)
    print(
        f"The worst of {len(costs)} costs {max(costs):.0f} visits; {over} are over {MOST_VISITS}."
    )
