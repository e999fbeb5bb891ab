"""A proxy on loopback that delays every byte, as a slow connection would."""

import asyncio
import time
from contextlib import contextmanager, suppress
from threading import Thread


async def _relay(reader, writer, delay):
    held = asyncio.Queue()

    async def take():
        with suppress(OSError):
            while chunk := await reader.read(2**16):
                held.put_nowait((time.monotonic() + delay, chunk))
        held.put_nowait((time.monotonic() + delay, b""))

    async def give():
        while True:
            due, chunk = await held.get()
            await asyncio.sleep(due - time.monotonic())
            if not chunk or writer.is_closing():
                return
            writer.write(chunk)

    try:
        await asyncio.gather(take(), give())
    finally:
        writer.close()


@contextmanager
def slow_link(site, delay):
    """The address of `site` behind a delay of so many seconds each way."""
    port = int(site.rpartition(":")[2])

    async def connect(from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                _relay(from_browser, to_server, delay), _relay(from_server, to_browser, delay)
            )

    async def stop():
        proxy.close()
        relays = asyncio.all_tasks() - {asyncio.current_task()}
        for relay in relays:
            relay.cancel()
        await asyncio.gather(*relays, return_exceptions=True)

    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    proxy = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
    finally:
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
