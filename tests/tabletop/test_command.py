"""The `bulkhead` command, as real processes."""

import json
import shutil
import socket
import subprocess
import sys
import sysconfig
import venv

import pytest
from bs4 import BeautifulSoup

from tests.cast import Cast
from tests.process import ROOT, Installation

pytestmark = pytest.mark.slow


def test_a_port_in_use_and_a_bad_name_are_explained(tmp_path):
    installation = Installation(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = installation.run("--port", str(taken.getsockname()[1]))
    nameless = installation.run("token", " ")

    assert (busy.returncode, "Try another --port" in busy.stderr) == (1, True)
    assert (nameless.returncode, nameless.stderr) == (1, "bulkhead: Name cannot be empty.\n")


@pytest.fixture
def installed(tmp_path):
    """The command from a built wheel, in an environment that cannot import the checkout."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    home = tmp_path / "venv"
    venv.create(home)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin" / "python", "install"]
    subprocess.run([*pip, "--no-deps", "--no-index", wheel], check=True, capture_output=True)
    # Dependencies are borrowed. The editable install among them is not: only a site folder's own
    # .pth files are read.
    (site,) = home.glob("lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Installation(tmp_path, [shutil.which("bulkhead", path=home / "bin")])


def test_an_installed_wheel_serves_pages_files_and_sockets(installed):
    with installed.serving() as link:
        cast = Cast("stress", installed.host("Mara"))
        page = BeautifulSoup(cast.gm.page(), "html.parser")
        files = [tag.get("src") or tag["href"] for tag in page.select("script, [rel=stylesheet]")]
        others = ("/api/docs/", "/rules/stress/")
        statuses = {cast.gm.call("GET", path).status_code for path in (link, *files, *others)}
        with cast.ines.socket() as live:
            first = json.loads(live.recv(30))

    assert (statuses, len(files) > 3, first["type"]) == ({200}, True, "ready")
