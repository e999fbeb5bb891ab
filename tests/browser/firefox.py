"""The system's Firefox, driven through WebDriver BiDi. Playwright needs a build of its own."""

import base64
import itertools
import json
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

PATIENCE = 60
PREFERENCES = {
    # Firefox calls its maker's services unasked. Without names to look up, it reaches only us.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # A test may read the clipboard without the browser's Paste prompt.
    "dom.events.testing.asyncClipboard": True,
}
# Where to point at an element, once the page stands still and nothing covers the element.
_PLACE = """async (selector, text) => {
  const element = [...document.querySelectorAll(selector)]
    .find((x) => x.checkVisibility() && x.textContent.includes(text));
  if (!element || !document.querySelector("[data-test-script-state=notRunning]")) return null;
  element.scrollIntoView({ block: "center" });
  const before = JSON.stringify(element.getBoundingClientRect());
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  const box = element.getBoundingClientRect();
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return before == JSON.stringify(box) && element.contains(top) ? box : null;
}"""


class ProtocolError(Exception):
    pass


class Tab:
    def __init__(self, connection):
        self._connection, self._numbers = connection, itertools.count()
        self.errors = []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self.resize(1366, 768)

    def _send(self, method, **params):
        number = next(self._numbers)
        self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._connection.recv(PATIENCE))).get("id") != number:
            # Firefox's own remarks, as on a font still loading when a page is left, name no Error.
            entry = message.get("params", {})
            if entry.get("type") == "javascript" and "Error" in entry["text"]:
                self.errors.append(entry["text"])
        if message["type"] == "error":
            raise ProtocolError(message["message"])
        return message["result"]

    def _here(self, method, **params):
        return self._send(method, context=self._context, **params)

    def evaluate(self, expression):
        reply = self._send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        if reply["type"] == "exception":
            raise ProtocolError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def wait_for(self, expression, holds=bool):
        """An error counts as not yet: the element may be missing, or the page be loading."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                if holds(seen := self.evaluate(expression)):
                    return seen
            except ProtocolError as error:
                seen = error
            assert time.monotonic() < deadline, f"{expression} is still {seen!r}"
            time.sleep(0.1)

    def expect(self, selector, text, property="textContent"):
        self.wait_for(f"document.querySelector({selector!r}).{property}", lambda x: text in x)

    def goto(self, url):
        self._here("browsingContext.navigate", url=url, wait="complete")

    def resize(self, width, height):
        self._here("browsingContext.setViewport", viewport={"width": width, "height": height})

    def screenshot(self):
        return base64.b64decode(self._here("browsingContext.captureScreenshot")["data"])

    def _act(self, device, *actions):
        self._here(
            "input.performActions", actions=[{"type": device, "id": device, "actions": actions}]
        )

    def point(self, selector, text="", across=0.5):
        box = self.wait_for(f"({_PLACE})({selector!r}, {text!r})")
        x, y = box["x"] + across * box["width"], box["y"] + box["height"] / 2
        self._act("pointer", {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 100})

    def press(self):
        self._act("pointer", {"type": "pointerDown", "button": 0})

    def release(self):
        self._act("pointer", {"type": "pointerUp", "button": 0})

    def click(self, selector, text=""):
        self.point(selector, text)
        self.press()
        self.release()

    def retype(self, selector, text):
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        strokes = [{"type": move, "value": key} for key in text for move in ("keyDown", "keyUp")]
        self._act("key", *strokes)

    def upload(self, path):
        self.wait_for("!!document.querySelector('input[type=file]')")
        locator = {"type": "css", "value": "input[type=file]"}
        node = self._here("browsingContext.locateNodes", locator=locator)["nodes"][0]
        self._here("input.setFiles", element={"sharedId": node["sharedId"]}, files=[str(path)])


@contextmanager
def launch(program, profile, preferences=PREFERENCES):
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    process = subprocess.Popen([program, *flags])
    try:
        announcement, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + PATIENCE
        while not (announcement.exists() and announcement.stat().st_size):
            assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.1)
        port = json.loads(announcement.read_text())["ws_port"]
        address = f"ws://127.0.0.1:{port}/session"
        with connect(
            address, proxy=None, max_size=None, open_timeout=PATIENCE, ping_interval=None
        ) as connection:
            yield Tab(connection)
    finally:
        process.terminate()
        process.wait()
