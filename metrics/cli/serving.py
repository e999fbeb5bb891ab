"""The serve command, which keeps several dashboard processes running behind nginx."""

import ipaddress
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from .. import checks
from ..assets import ASSETS
from ..checks import InputError, quoted
from .cores import usable_cores

APP = ASSETS.parent / "app.py"
CONFIGURATION = ASSETS.parent / "deploy/nginx.conf"
MOST_REPLICAS = 64
Address = ipaddress.IPv4Address | ipaddress.IPv6Address
# This script runs a command beside a watcher, which waits for the end of its input and then stops
# the whole process group. The input is a pipe from `serve`, so it ends even after a SIGKILL.
_WATCHED = """
exec 3<&0 </dev/null
{ trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 5; kill -KILL 0; } >/dev/null 2>&1 &
exec "$@" 3<&-
"""


def find_nginx() -> str | None:
    # Debian keeps it in a folder that is only on root's PATH.
    return shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


def _worker_account() -> str | None:
    """Return the user and group for nginx's workers, or None if only root could choose them.

    Some builds default to a group called nobody, which Debian and Ubuntu do not have.
    """
    # Windows has neither module.
    import grp
    import pwd

    if os.geteuid() != 0:
        return None
    try:
        return f"nobody {grp.getgrgid(pwd.getpwnam('nobody').pw_gid).gr_name}"
    except KeyError:
        raise InputError(
            "Under root, nginx needs the user “nobody” and its group, which this system lacks. "
            "Run serve as another user."
        ) from None


def _reserve(address: Address, port: int) -> socket.socket:
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(address), port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port} of {address}: {os.strerror(error.errno or 0).lower()}. "
            "Choose another --port or --address."
        ) from None


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in held]


class _Server:
    """A child process that listens on a port."""

    def __init__(self, name: str, command: Sequence[str], address: str, port: int) -> None:
        self.name, self.command, self.place = name, command, (address, port)
        self.start()

    def start(self) -> None:
        # The child gets its own session so that Ctrl-C does not reach it. `serve` stops the
        # children itself, in order.
        self.process = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHED, "sh", *self.command],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def wait_until_listening(self) -> None:
        while not self.has_ended():
            try:
                socket.create_connection(self.place).close()
            except ConnectionRefusedError:
                time.sleep(0.1)
            else:
                return
        raise ChildProcessError(f"{self.name} did not start")

    def stop(self) -> None:
        """Stop the process, and then its watcher and whatever else is left of its group."""
        with self.process:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(5)
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)


def _replica(port: int) -> _Server:
    flags = [
        "--server.address=127.0.0.1",
        f"--server.port={port}",
        "--server.headless=true",
        "--logger.hideWelcomeMessage=true",
        "--logger.level=warning",
    ]
    command = [sys.executable, "-m", "streamlit", "run", str(APP), *flags]
    return _Server(f"The replica on port {port}", command, "127.0.0.1", port)


def _keep_running(proxy: _Server, replicas: Sequence[_Server]) -> NoReturn:
    while not proxy.has_ended():
        for replica in filter(_Server.has_ended, replicas):
            print(f"{replica.name} stopped, and is started again.", file=sys.stderr)
            replica.stop()
            replica.start()
        time.sleep(1)
    raise ChildProcessError("nginx stopped")


def serve(address: str = "127.0.0.1", port: str = "8501", replicas: str | None = None) -> NoReturn:
    try:
        listen_on = ipaddress.ip_address(address)
    except ValueError:
        raise InputError(
            f"--address must be an IP address, such as 0.0.0.0; not {quoted(address)}."
        ) from None
    front = checks.whole(port, "--port", 1, 65535)
    cores = min(usable_cores(), MOST_REPLICAS)
    count = cores if replicas is None else checks.whole(replicas, "--replicas", 1, MOST_REPLICAS)
    if sys.platform == "win32":
        raise InputError("serve needs Linux or macOS. On Windows, run it in WSL.")
    if not (nginx := find_nginx()):
        raise InputError(
            "serve needs nginx, which was not found. Install it with “sudo apt install nginx” or "
            "“brew install nginx”."
        )
    with _reserve(listen_on, front):
        ports = _free_ports(count)
    host = f"[{listen_on}]" if listen_on.version == 6 else str(listen_on)
    # Every command imports this module, and only this one needs Jinja.
    from jinja2 import Template

    template = Template(CONFIGURATION.read_text(encoding="utf-8"))
    configuration = template.render(host=host, port=front, replicas=ports, user=_worker_account())

    # Being killed, or losing the terminal, must clean up as Ctrl-C does.
    endings = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
    for ending in endings:
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda *_: sys.exit(0))
    with TemporaryDirectory(prefix="metric-explainer-") as folder:
        filled_in = Path(folder, "nginx.conf")
        filled_in.write_text(configuration, "utf-8")
        servers: list[_Server] = []
        try:
            servers.extend(map(_replica, ports))
            for replica in servers:
                replica.wait_until_listening()
            command = [nginx, "-p", folder, "-c", str(filled_in), "-e", "stderr"]
            own = "::1" if listen_on.version == 6 else "127.0.0.1"
            proxy = _Server("nginx", command, own if listen_on.is_unspecified else address, front)
            servers.append(proxy)
            proxy.wait_until_listening()
            for replica in servers[:-1]:
                print(f"{replica.name} is process {replica.process.pid}.")
            print(f"Serving on http://{host}:{front}. Ctrl-C stops it.", flush=True)
            _keep_running(proxy, servers[:-1])
        finally:
            # A second Ctrl-C would leave the remaining processes behind.
            for ending in endings:
                signal.signal(ending, signal.SIG_IGN)
            for server in reversed(servers):
                server.stop()
