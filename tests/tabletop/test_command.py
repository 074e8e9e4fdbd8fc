"""The `bulkhead` command, as real processes."""

import socket

import pytest

from tests.process import Installation

pytestmark = pytest.mark.slow


def test_a_port_in_use_and_a_bad_name_are_explained(tmp_path):
    installation = Installation(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = installation.run("--port", str(taken.getsockname()[1]))
    nameless = installation.run("token", " ")

    assert (busy.returncode, "Try another --port" in busy.stderr) == (1, True)
    assert (nameless.returncode, nameless.stderr) == (1, "bulkhead: Name cannot be empty.\n")
