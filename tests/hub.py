"""A stand-in for huggingface.co on loopback. It serves one folder."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

WEIGHTS = "model.safetensors"
CUT = 2**16


class _Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, content, headers=(), status=200):
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def send_file(self, name):
        hub, content = self.server, (self.server.folder / name).read_bytes()
        fault = next(hub.faults, None) if name == WEIGHTS else None
        match fault:
            case "silent":
                hub.closing.wait()
            case "cut" | "stalled":
                self.answer(content[:CUT], {"Content-Length": len(content)})
                hub.closing.wait(None if fault == "stalled" else 0)
            case "garbled":
                self.answer(content[::-1])
            case "too long":
                self.answer(content + b"more")
            case "portal":
                self.answer(b"", {"Location": "/sign-in"}, 302)
            case "loop":
                self.answer(b"", {"Location": self.path}, 302)
            case int(status):
                self.answer(b"", status=status)
            case (status, wait):
                self.answer(b"", {"Retry-After": wait}, status)
            case None if "Range" in self.headers:
                start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-"))
                self.answer(content[start:], status=206)
            case None | "no ranges":
                hub.may_send.wait()
                self.answer(content)

    def do_GET(self):
        self.server.asked.append(self.path)
        self.server.headers.append(self.headers)
        if self.path == "/sign-in":
            self.answer(b"<h1>Guest Wi-Fi</h1>", {"Content-Type": "text/html; charset=utf-8"})
        else:
            self.send_file(self.path.rpartition("/")[2])


@contextmanager
def stand_in(folder, home, faults=()):
    """Serve a folder that is named after its revision.

    A client with `hub.environment` keeps its cache in `home`. Each request for the weights meets
    the next of the `faults`: a name, a status, or a status with its Retry-After.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Hub) as hub:
        hub.folder, hub.faults, hub.asked, hub.headers = folder, iter(faults), [], []
        hub.closing, hub.may_send = threading.Event(), threading.Event()
        hub.may_send.set()
        hub.host = f"127.0.0.1:{hub.server_port}"
        hub.environment = {
            "HF_ENDPOINT": f"http://{hub.host}",
            "HF_HOME": str(home),
            "HF_HUB_CACHE": str(home / "hub"),
            "HF_HUB_OFFLINE": "",
            "HF_TOKEN": "",
            "TRANSFORMERS_OFFLINE": "",
        }
        threading.Thread(target=hub.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield hub
        finally:
            hub.closing.set()
            hub.may_send.set()
            hub.shutdown()
