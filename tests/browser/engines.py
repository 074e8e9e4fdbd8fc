"""Firefox and WebKit as Debian ships them, which Playwright cannot drive.

Firefox speaks WebDriver BiDi and WebKit speaks classic WebDriver. Both take the same input actions.
"""

import base64
import json
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
from websockets.sync.client import connect

from tests.services import Service, eventually, program

# The middle of an element, once nothing covers it.
MIDDLE = """(selector, text) => {
    const element = [...document.querySelectorAll(selector)]
        .find((each) => each.textContent.includes(text) && each.getClientRects().length);
    if (!element) return null;
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}"""
ENTER = "\ue007"
PRESS, RELEASE = ({"type": type, "button": 0} for type in ("pointerDown", "pointerUp"))

# Firefox looks up no name, so it reaches only the test's server. The rest stops it from trying.
OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Engine(Service):
    """One window. A subclass gives `session`, `open`, `evaluate`, `perform` and `screenshot`."""

    @classmethod
    @contextmanager
    def window(cls):
        with ExitStack() as stack:
            engine = cls()
            engine.needs(stack)
            stack.enter_context(engine)
            stack.enter_context(engine.session())
            yield engine

    def needs(self, stack):
        pass

    def call(self, function, *arguments):
        answer = self.evaluate(f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)")
        return json.loads(answer)

    def read(self, selector, expression="element.textContent"):
        find = "document.querySelector(selector)"
        return self.call(f"(selector, element = {find}) => element && {expression}", selector)

    def find(self, selector, text=""):
        return eventually(lambda: self.call(MIDDLE, selector, text))

    def click(self, selector, text=""):
        self._point({"type": "pointerMove", **self.find(selector, text)}, PRESS, RELEASE)

    def drag(self, start, end):
        halfway = {axis: (start[axis] + end[axis]) // 2 for axis in "xy"}
        first, *rest = ({"type": "pointerMove", **point} for point in (start, halfway, end))
        self._point(first, PRESS, *rest, RELEASE)

    def type(self, text):
        keys = [{"type": type, "value": key} for key in text for type in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": keys})

    def save_picture(self, path):
        path.write_bytes(base64.b64decode(self.screenshot()))

    def _point(self, *actions):
        self.perform({"type": "pointer", "id": "mouse", "actions": actions})


class Firefox(Engine):
    # Without this, a release build ignores `services.settings.server`.
    environment = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}

    def needs(self, stack):
        self.program = program("firefox-esr", "firefox")

    def prepare(self):
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in OFFLINE.items())
        (self.folder / "user.js").write_text("".join(lines))

    def command(self):
        options = ["--headless", "--no-remote", "--profile", self.folder]
        return [self.program, *options, "--remote-debugging-port", str(self.port)]

    @contextmanager
    def session(self):
        eventually(lambda: "WebDriver BiDi listening" in (self.folder / "log").read_text())
        address = f"ws://127.0.0.1:{self.port}/session"
        with connect(address, proxy=None, max_size=None, open_timeout=60) as self.socket:
            self._send("session.new", capabilities={})
            self.context = self._send("browsingContext.getTree")["contexts"][0]["context"]
            size = {"width": 1440, "height": 900}
            self._send("browsingContext.setViewport", context=self.context, viewport=size)
            yield
            self._send("browser.close")
            self.process.wait(60)

    def open(self, url):
        self._send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.context}
        answer = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def perform(self, source):
        self._send("input.performActions", context=self.context, actions=[source])

    def screenshot(self):
        return self._send("browsingContext.captureScreenshot", context=self.context)["data"]

    def _send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit(Engine):
    def needs(self, stack):
        self.program = program("WebKitWebDriver")
        self.environment = {
            "DISPLAY": stack.enter_context(virtual_screen()),
            "GDK_BACKEND": "x11",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "GIO_USE_PROXY_RESOLVER": "dummy",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }

    def command(self):
        return [self.program, "--host=127.0.0.1", f"--port={self.port}"]

    @contextmanager
    def session(self):
        address = f"http://127.0.0.1:{self.port}"
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as self.client:
            self.path = "/session"
            self.path += "/" + self._send("POST", "", capabilities={})["sessionId"]
            try:
                self._send("POST", "/window/rect", width=1440, height=940)
                yield
            finally:
                self._send("DELETE", "")

    def open(self, url):
        self._send("POST", "/url", url=url)

    def evaluate(self, expression):
        return self._send("POST", "/execute/sync", script=f"return {expression}", args=[])

    def perform(self, source):
        self._send("POST", "/actions", actions=[source])

    def screenshot(self):
        return self._send("GET", "/screenshot")

    def _send(self, method, path, **body):
        response = self.client.request(method, self.path + path, json=body or None)
        assert response.is_success, response.text
        return response.json()["value"]


@contextmanager
def virtual_screen():
    """WebKit has no headless mode. Xvfb picks a free display, and prints its number."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1440x940x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
