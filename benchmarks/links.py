"""What the costliest links cost the server when they are opened, in ordinary visits to /bleu.

Each is opened as it is, and again asking why another number came out. CPU comes from /proc.
"""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.servers import usage
from benchmarks.worst_links import LINKS, Query, query_string
from tests.server import Server, serve

ORDINARY_VISITS = 30
MOST_VISITS = 100
# No convention gives this number, so the search runs to its end.
WHY = {"why": "0.123456789"}
# The first visits to a page pay for its imports, once for the life of the server.
WARM_UP = {"bleu": {"tokenizer": "nltk"}, "difference": {"source": "texts"}}
# What a page can show, by the markup that gives it away. The first that is found counts.
SIGNS = {"refusal": 'class="problem"', "button": 'class="postponed"', "result": 'class="tiles'}


class Visit(NamedTuple):
    seconds: float
    showed: str


@contextmanager
def opened(server: Server, page: str, query: Query) -> Iterator[ClientConnection]:
    request = BackMsg()
    request.rerun_script.page_name, request.rerun_script.query_string = page, query_string(query)
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    with connect(address, proxy=None, max_size=None, ping_interval=None) as socket:
        socket.send(request.SerializeToString())
        yield socket


def _shown(socket: ClientConnection) -> str:
    markup = ""
    while True:
        message = ForwardMsg.FromString(socket.recv(decode=False))
        element = message.delta.new_element
        if element.HasField("exception"):
            return "CRASH"
        markup += element.html.body
        is_last = message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        if message.HasField("script_finished") and is_last:
            return next((name for name, sign in SIGNS.items() if sign in markup), "page")


def visit(server: Server, page: str, query: Query) -> Visit:
    before = usage(server.pid)[0]
    with opened(server, page, query) as socket:
        showed = _shown(socket)
    time.sleep(0.02)  # Closing the session is part of the visit.
    return Visit(usage(server.pid)[0] - before, showed)


def run(links: Mapping[str, Mapping[str, Query]] = LINKS) -> None:
    with serve() as server:
        for page in "bleu", *links:
            visit(server, page, WARM_UP.get(page, {}) | WHY)
        visits = [visit(server, "bleu", {}) for _ in range(ORDINARY_VISITS)]
        ordinary = sum(x.seconds for x in visits) / ORDINARY_VISITS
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
    over = sum(cost > MOST_VISITS for cost in costs)
    print(
        f"The worst of {len(costs)} costs {max(costs):.0f} visits; {over} are over {MOST_VISITS}."
    )
