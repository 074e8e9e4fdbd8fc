"""The real `bulkhead` command, as a process with a data folder of its own."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.cast import Caller

ROOT = Path(__file__).parent.parent
FROM_CHECKOUT = (sys.executable, "-m", "tabletop")


class Remote(Caller):
    """A caller over real HTTP."""

    def send(self, method, path, data, headers):
        headers = {"Content-Type": "application/json", **headers}
        return self.client.request(method, path, content=data, headers=headers)

    def socket(self, query="format=json"):
        address = f"ws://{self.client.base_url.netloc.decode()}/ws/campaigns/{self.campaign}/"
        headers = {"Authorization": f"Bearer {self.token}"}
        return connect(f"{address}?{query}", additional_headers=headers, proxy=None)


class Installation:
    def __init__(self, folder, command=FROM_CHECKOUT):
        self.folder = Path(folder).resolve()
        self.command = command
        self.port = 0
        self.process = None
        self.environment = {**os.environ, "BULKHEAD_DATA": str(self.folder / "data")}
        self.environment["BULKHEAD_RATE_LIMITS"] = "off"
        self.environment["PYTHONPATH"] = str(ROOT) if command is FROM_CHECKOUT else ""

    def run(self, *arguments):
        return subprocess.run([*self.command, *arguments], capture_output=True, **self._options)

    def start(self):
        """Serve, on the same port as last time. Returns the link that it prints."""
        command = [*self.command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, **self._options)
        for line in self.process.stdout:
            if link := re.search(r"(http://127\.0\.0\.1:(\d+))\S*", line):
                self.url, self.port = link[1], int(link[2])
                return link[0]
        raise AssertionError("The server did not start.")

    def kill(self):
        self.process.kill()
        self.process.communicate()

    @contextmanager
    def serving(self):
        link = self.start()
        try:
            yield link
        finally:
            self.kill()

    def host(self, name):
        return self.caller(self.run("token", name).stdout.splitlines()[-1])

    def caller(self, token):
        return Remote(token, client=httpx.Client(base_url=self.url, trust_env=False, timeout=60))

    def load(self, dump):
        (self.folder / "data").mkdir()
        with closing(sqlite3.connect(self.folder / "data" / "bulkhead.sqlite3")) as database:
            database.executescript(dump.read_text())

    @property
    def _options(self):
        return {"env": self.environment, "cwd": self.folder, "text": True}
