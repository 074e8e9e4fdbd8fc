"""Throwaway servers on loopback. `python -m tests.services COMMAND` runs one beside PostgreSQL."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

OFF_THE_PATH = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]


def program(*names):
    path = os.pathsep.join([os.environ["PATH"], *map(str, OFF_THE_PATH)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return pytest.skip(f"This test needs {names[0]}, which is not installed.")


def certify_localhost(folder):
    """Make a self-signed certificate in a folder, and return its path and its key's."""
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    made = [program("openssl"), "req", "-x509", *key, *names]
    subprocess.run(made, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=60):
    """Wait for something that must come. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came to that."
        time.sleep(0.05)
    return result


class Service:
    """`command` keeps it in the foreground, and `stop_signal` stops it at once."""

    stop_signal = signal.SIGTERM
    user = None
    environment = {}

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="bulkhead-")), free_port()
        self.folder.chmod(0o755)
        if self.user:
            shutil.chown(self.folder, self.user)
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        self.process = self.spawn(self.command())
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, (self.folder / "log").read_text()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def spawn(self, command):
        with (self.folder / "log").open("a") as log:
            environment = {**os.environ, "HOME": str(self.folder), **self.environment}
            return subprocess.Popen(
                command, cwd=self.folder, env=environment, user=self.user, stdout=log, stderr=log
            )


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        server = program("redis-server", "valkey-server")
        return [server, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class PostgreSQL(Service):
    stop_signal = signal.SIGQUIT  # As in a crash, so that it must recover from its journal.
    user = "nobody" if os.geteuid() == 0 else None  # It will not run as root.

    @property
    def url(self):
        return f"postgres://bulkhead:hunter2@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        options = ["-U", "bulkhead", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        assert self.spawn([program("initdb"), *options, "data"]).wait() == 0

    def command(self):
        place = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        # Only the server is ever killed here, never the machine.
        return [program("postgres"), *place, "-F"]

    def answers(self):
        ready = [program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        return subprocess.run(ready).returncode == 0


if __name__ == "__main__":
    with PostgreSQL() as database:
        beside = {**os.environ, "BULKHEAD_TEST_DATABASE_URL": database.url}
        sys.exit(subprocess.run(sys.argv[1:], env=beside).returncode)
