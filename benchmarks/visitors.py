"""A load test with simulated browser tabs on loopback, each editing about every five seconds.

Latency runs from sending an edit to the end of its rerun. CPU and memory come from /proc.
"""

import asyncio
import random
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.servers import EDITS, EMPTY, Edit, empty_app, usage
from tests.browser import fleet
from tests.server import Server, serve

VISITORS, PAUSE, ARRIVAL = 300, 5, 5


@dataclass
class Tab:
    socket: ClientConnection
    edit: Edit
    page_hash: str = ""
    widget: str = ""
    # A browser tells the server which large messages it holds already.
    cached: set[str] = field(default_factory=set)

    async def rerun(self, typed: str | None = None) -> float:
        request = BackMsg()
        state = request.rerun_script
        state.page_name, _, state.query_string = self.edit.address.partition("?")
        state.page_script_hash = self.page_hash
        state.cached_message_hashes.extend(self.cached)
        if typed is not None:
            state.widget_states.widgets.add(id=self.widget, string_value=typed)
        start, self.cached = time.perf_counter(), set()
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(60):
            while True:
                message = ForwardMsg.FromString(await self.socket.recv(decode=False))
                if message.HasField("script_finished"):
                    return time.perf_counter() - start
                self._note(message)

    def _note(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        if element.HasField("exception") or 'class="problem"' in element.html.body:
            raise RuntimeError("the page showed an error")
        if message.ref_hash or message.metadata.cacheable:
            self.cached.add(message.ref_hash or message.hash)
        self.page_hash = message.navigation.page_script_hash or self.page_hash
        for box in element.text_input, element.text_area:
            if box.id.endswith(f"-{self.edit.key}"):
                self.widget = box.id


async def _visitor(seed: int, port: int, edit: Edit, until: float, waits: list[float]) -> None:
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, ARRIVAL))
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    async with connect(
        address, proxy=None, max_size=None, ping_interval=None, open_timeout=60
    ) as socket:
        tab = Tab(socket, edit)
        await tab.rerun()
        if not tab.widget:
            raise RuntimeError(f"the page has no box {edit.key}")
        while time.monotonic() + (pause := PAUSE * rng.uniform(0.5, 1.5)) < until:
            await asyncio.sleep(pause)
            waits.append(await tab.rerun(edit.typed(rng.randint(1, 999))))


@dataclass(frozen=True)
class Load:
    cpu_ms: float
    p95_ms: float
    megabytes: list[float]  # one reading a second
    errors: int


async def _measure(
    port: int, pids: Sequence[int], edits: list[Edit], seconds: float, visitors: int = VISITORS
) -> Load:
    def used() -> list[float]:
        return [sum(amounts) for amounts in zip(*map(usage, pids), strict=True)]

    # A visitor goes to each process first, as a lecturer would, so that imports are not counted.
    for edit, _ in product(edits, pids):
        await _visitor(31, port, edit, 0, [])
    waits: list[float] = []
    until, before, memory = time.monotonic() + seconds, used()[0], []
    visits = [_visitor(n, port, edits[n % len(edits)], until, waits) for n in range(visitors)]
    everyone = asyncio.gather(*visits, return_exceptions=True)
    while not everyone.done():
        memory.append(used()[1])
        await asyncio.sleep(1)
    cpu = (used()[0] - before) / (len(waits) + visitors)
    errors = sum(outcome is not None for outcome in everyone.result())
    return Load(1000 * cpu, 1000 * quantiles(waits, n=20)[-1], memory, errors)


def _load(
    app: AbstractContextManager[Server], edits: list[Edit], seconds: float, visitors: int = VISITORS
) -> Load:
    with app as server:
        return asyncio.run(_measure(server.port, [server.pid], edits, seconds, visitors))


def _line(name: str, load: Load, baseline: Load) -> str:
    own = f"{load.cpu_ms:>7.1f}{load.p95_ms:>8.0f}{max(load.megabytes):>6.0f}{load.errors:>7}"
    return f"{name:<22}{own}{load.cpu_ms / baseline.cpu_ms:>9.2f}×"


def run(seconds: float = 20) -> None:
    print(
        f"{VISITORS} visitors for {seconds:g} s. The ratio is to the empty app with our settings."
    )
    print(f"{'':<22}{'CPU ms':>7}{'p95 ms':>8}{'MB':>6}{'errors':>7}{'CPU':>10}")
    baseline = _load(empty_app(our_settings=True), [EMPTY], seconds)
    print(_line("empty, our settings", baseline, baseline))
    for page, edit in EDITS.items():
        load = _load(serve(), [edit], seconds)
        print(_line(f"/{page}", load, baseline), flush=True)
    defaults = _load(empty_app(our_settings=False), [EMPTY], seconds)
    print(_line("empty, defaults", defaults, baseline))


def class_sizes(seconds: float = 20) -> None:
    """Compare the waits of a class and of a hall, on one process and on the two of `serve`."""
    print(f"The p95 of the wait in ms, over {seconds:g} s.")
    print(f"{'':<14}{'100 on one':>12}{'300 on one':>12}{'300 on two':>12}{'errors':>8}")
    for page in "counts", "bleu", "thresholds", "difference", "arena":
        edits = [EDITS[page]]
        loads = [_load(serve(), edits, seconds, visitors) for visitors in (100, VISITORS)]
        with TemporaryDirectory() as folder, fleet.running(Path(folder)) as replicas:
            pids = list(replicas.pids.values())
            loads.append(asyncio.run(_measure(replicas.port, pids, edits, seconds)))
        waits = "".join(f"{load.p95_ms:>12.0f}" for load in loads)
        print(f"/{page:<13}{waits}{sum(load.errors for load in loads):>8}", flush=True)


def soak(minutes: int = 10) -> None:
    load = _load(serve(), list(EDITS.values()), 60 * minutes + PAUSE)
    each_minute = " ".join(f"{mb:.0f}" for mb in load.megabytes[59::60])
    print(f"{VISITORS} visitors over every page; MB after each minute: {each_minute}")
    print(f"peak {max(load.megabytes):.0f} MB, p95 {load.p95_ms:.0f} ms, {load.errors} errors")
