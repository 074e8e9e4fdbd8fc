"""The real `bulkhead` command, as a process with a data folder of its own."""

import os
import re
import shutil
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

    def at(self, server):
        """The same seat, through another process."""
        return Remote(self.token, self.campaign, self.seat, server.caller("").client)

    def socket(self, query="format=json", **options):
        address = f"ws://{self.client.base_url.netloc.decode()}/ws/campaigns/{self.campaign}/"
        headers = {"Authorization": f"Bearer {self.token}"}
        return connect(f"{address}?{query}", additional_headers=headers, proxy=None, **options)


class Installation:
    def __init__(self, folder, command=FROM_CHECKOUT, **settings):
        self.folder = Path(folder).resolve()
        self.data = self.folder / "data"
        self.command = command
        self.port = 0
        self.process = None
        self.errors = None
        """A file for what it logs, if that should be kept."""
        self.environment = {
            **os.environ,
            "BULKHEAD_DATA": str(self.data),
            "BULKHEAD_RATE_LIMITS": "off",
            "DATABASE_URL": "",
            "PYTHONPATH": str(ROOT) if command is FROM_CHECKOUT else "",
            **settings,
        }

    def copy_to(self, folder, **settings):
        copy = Installation(folder, self.command, **settings)
        shutil.copytree(self.data, copy.data)
        copy.token = self.token
        return copy

    def run(self, *arguments):
        command = [*self.command, *arguments]
        return subprocess.run(command, capture_output=True, timeout=120, **self._options)

    def start(self):
        """Serve, on the same port as last time. Returns the link that it prints."""
        self.launch()
        return self.ready()

    def launch(self):
        command = [*self.command, "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self.errors, **self._options
        )

    def ready(self):
        for line in self.process.stdout:
            if link := re.search(r"(http://127\.0\.0\.1:(\d+))\S*", line):
                self.url, self.port = link[1], int(link[2])
                return link[0]
        raise AssertionError("The server did not start.")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @contextmanager
    def serving(self):
        link = self.start()
        try:
            yield link
        finally:
            self.kill()

    def megabytes(self, measure="VmHWM"):
        """The most memory that it has held, or with "VmRSS", what it holds now."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{measure}:\s*(\d+)", status)[1]) * 1024 / 1e6

    def host(self, name):
        return self.caller(self.run("token", name).stdout.splitlines()[-1])

    def caller(self, token):
        return Remote(token, client=httpx.Client(base_url=self.url, trust_env=False, timeout=60))

    def load(self, dump):
        self.data.mkdir(exist_ok=True)
        for file in self.data.glob("bulkhead.sqlite3*"):
            file.unlink()
        with closing(sqlite3.connect(self.data / "bulkhead.sqlite3")) as database:
            database.executescript(dump.read_text())

    @property
    def _options(self):
        return {"env": self.environment, "cwd": self.folder, "text": True}
