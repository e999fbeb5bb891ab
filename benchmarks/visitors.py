"""A load test with simulated browser tabs on loopback, each editing about every five seconds.

Latency runs from sending an edit to the end of its rerun. CPU and memory come from /proc.
"""

import asyncio
import random
import time
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from statistics import median, quantiles

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.servers import EDITS, EMPTY, Edit, empty_app, usage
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


async def _visitor(seed: int, server: Server, edit: Edit, until: float, waits: list[float]) -> None:
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, ARRIVAL))
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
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


async def _measure(server: Server, edits: list[Edit], seconds: float) -> Load:
    # One visitor goes first, as a lecturer would, so that imports are not counted as reruns.
    for edit in edits:
        await _visitor(31, server, edit, 0, [])
    waits: list[float] = []
    until, before, memory = time.monotonic() + seconds, usage(server.pid)[0], []
    visits = [_visitor(n, server, edits[n % len(edits)], until, waits) for n in range(VISITORS)]
    everyone = asyncio.gather(*visits, return_exceptions=True)
    while not everyone.done():
        memory.append(usage(server.pid)[1])
        await asyncio.sleep(1)
    cpu = (usage(server.pid)[0] - before) / (len(waits) + VISITORS)
    errors = sum(outcome is not None for outcome in everyone.result())
    return Load(1000 * cpu, 1000 * quantiles(waits, n=20)[-1], memory, errors)


def _load(app: AbstractContextManager[Server], edits: list[Edit], seconds: float) -> Load:
    with app as server:
        return asyncio.run(_measure(server, edits, seconds))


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


def paired(rounds: int = 5, seconds: float = 35) -> None:
    """Compare the CPU time of /counts and /bleu, which have speed targets, with the baseline's.

    A shared machine's speed drifts within minutes, so each round measures its own baseline, between
    the two pages.
    """
    ratios: dict[str, list[float]] = {"counts": [], "bleu": []}
    for _ in range(rounds):
        counts = _load(serve(), [EDITS["counts"]], seconds)
        baseline = _load(empty_app(our_settings=True), [EMPTY], seconds)
        bleu = _load(serve(), [EDITS["bleu"]], seconds)
        for page, load in ("counts", counts), ("bleu", bleu):
            ratios[page].append(load.cpu_ms / baseline.cpu_ms)
            print(_line(f"/{page}", load, baseline), flush=True)
    for page, seen in ratios.items():
        print(f"/{page}: median {median(seen):.2f}×, from {min(seen):.2f}× to {max(seen):.2f}×")


def soak(minutes: int = 10) -> None:
    load = _load(serve(), list(EDITS.values()), 60 * minutes + PAUSE)
    each_minute = " ".join(f"{mb:.0f}" for mb in load.megabytes[59::60])
    print(f"{VISITORS} visitors over every page; MB after each minute: {each_minute}")
    print(f"peak {max(load.megabytes):.0f} MB, p95 {load.p95_ms:.0f} ms, {load.errors} errors")
