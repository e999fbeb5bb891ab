"""A stand-in for huggingface.co on loopback. It serves one folder, plainly or through Xet."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

WEIGHTS = "model.safetensors"
_CHUNK = 2**16


def _xorb(content):
    """Xet's container: chunks, each after its stored and its own length. None is compressed."""
    chunks = [content[start : start + _CHUNK] for start in range(0, len(content), _CHUNK)]
    return [(b"\0" + len(chunk).to_bytes(3, "little")) * 2 + chunk for chunk in chunks]


class _Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        self.server.asked.append(self.path)

    def answer(self, content, headers=(), status=200):
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def send_file(self, name):
        hub, content = self.server, (self.server.folder / name).read_bytes()
        headers = {"ETag": f'"{Path(name).stem}"', "X-Repo-Commit": hub.folder.name}
        fault = hub.fault if name == WEIGHTS else None
        if hub.uses_xet and name == WEIGHTS:
            headers |= {"X-Xet-Hash": "a" * 64, "X-Xet-Refresh-Route": f"{hub.url}/token"}
        if fault == "silent" or (fault == "stalled" and self.command == "GET"):
            hub.closing.wait()
        elif fault == "refused":
            self.answer(b"", status=503)
        elif fault == "cut":
            self.answer(content[:100], headers | {"Content-Length": len(content)})
        else:
            hub.may_send.wait()
            self.answer(content[::-1] if fault == "garbled" else content, headers)

    def send_xet(self):
        hub, content = self.server, (self.server.folder / WEIGHTS).read_bytes()
        chunks = _xorb(content)
        every, stored = {"start": 0, "end": len(chunks)}, b"".join(chunks)
        is_past_the_end = not self.headers.get("Range", "bytes=0-").startswith("bytes=0-")
        if self.path == "/token":
            token = {"X-Xet-Access-Token": "t", "X-Xet-Token-Expiration": int(time.time()) + 9999}
            self.answer(b"", {"X-Xet-Cas-Url": hub.url, **token})
        elif hub.fault == "stalled":
            hub.closing.wait()
        elif self.path == "/xorb":
            self.answer(stored, status=206)
        elif self.path.startswith("/v1/reconstructions/") and not is_past_the_end:
            place = {"url": f"{hub.url}/xorb", "url_range": {"start": 0, "end": len(stored) - 1}}
            plan = {
                "offset_into_first_range": 0,
                "terms": [{"hash": "b" * 64, "unpacked_length": len(content), "range": every}],
                "fetch_info": {"b" * 64: [{"range": every, **place}]},
            }
            self.answer(json.dumps(plan).encode())
        else:
            self.answer(b"", status=416 if is_past_the_end else 404)

    def do_GET(self):
        if "/resolve/" in self.path:
            self.send_file(self.path.rpartition("/")[2])
        elif self.server.uses_xet:
            self.send_xet()
        else:
            self.answer(b"", status=404)

    def do_HEAD(self):
        self.do_GET()


@contextmanager
def stand_in(folder, home, fault=None, uses_xet=False):
    """The folder is named after its revision. A client with `hub.environment` keeps its cache in
    `home`. A fault strikes the weights.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Hub) as hub:
        hub.folder, hub.fault, hub.uses_xet, hub.asked = folder, fault, uses_xet, []
        hub.closing, hub.may_send = threading.Event(), threading.Event()
        hub.may_send.set()
        hub.url = f"http://127.0.0.1:{hub.server_port}"
        hub.environment = {
            "HF_ENDPOINT": hub.url,
            "HF_HOME": str(home),
            "HF_HUB_CACHE": str(home / "hub"),
            "HF_HUB_DISABLE_XET": "0" if uses_xet else "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "HF_XET_TELEMETRY_ENABLED": "0",
        }
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        try:
            yield hub
        finally:
            hub.closing.set()
            hub.may_send.set()
            hub.shutdown()
