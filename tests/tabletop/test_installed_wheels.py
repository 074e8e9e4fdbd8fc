"""Bulkhead and the toy game as wheels, in an environment that cannot import the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
from bs4 import BeautifulSoup

from tests.cast import Cast
from tests.process import ROOT, Installation

pytestmark = pytest.mark.slow

TOY = ROOT / "tests" / "toy"


class Environment:
    def __init__(self, home):
        venv.create(home)
        self.home = home
        self.python = home / "bin" / "python"
        # Dependencies are borrowed. The editable install among them is not: only a site folder's
        # own .pth files are read.
        (site,) = home.glob("lib/*/site-packages")
        (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def install(self, project):
        """Returns the name of the wheel."""
        wheels = self.home / "wheels"
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", wheels]
        subprocess.run(build, cwd=project, check=True, capture_output=True)
        (wheel,) = wheels.iterdir()
        self.pip("install", "--no-deps", "--no-index", "--force-reinstall", wheel)
        shutil.rmtree(wheels)
        return wheel.name

    def pip(self, *arguments):
        command = [sys.executable, "-m", "pip", "--python", self.python, *arguments]
        subprocess.run(command, check=True, capture_output=True)

    def contract_tests(self, *arguments):
        command = [self.python, "-I", "-m", "bulkhead_tests.contract", *arguments]
        return subprocess.run(command, cwd=self.home, capture_output=True, text=True)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("venv"))
    environment.install(ROOT)
    return environment


@pytest.fixture
def server(environment, tmp_path):
    server = Installation(tmp_path, [environment.home / "bin" / "bulkhead"])
    with (tmp_path / "log").open("w") as server.errors:
        yield server


def log_of(server):
    return (server.folder / "log").read_text()


def toy_with(tmp_path, file, change):
    """A copy of the toy's project, with the text of one file changed."""
    project = shutil.copytree(TOY, tmp_path / "project")
    path = project / "bulkhead_toy" / file
    path.write_text(change(path.read_text()))
    return project


def files_of(caller):
    """The scripts and style sheets of a seat's page, as one text."""
    page = BeautifulSoup(caller.page(), "html.parser")
    links = [tag.get("src") or tag["href"] for tag in page.select("script, [rel=stylesheet]")]
    answers = [caller.call("GET", link) for link in links]
    assert ({each.status_code for each in answers}, len(links) > 3) == ({200}, True)
    return "".join(each.text for each in answers)


def test_the_manual_installs_the_toy_by_the_name_of_its_wheel(environment):
    assert f"pip install {environment.install(TOY)}" in (ROOT / "docs" / "hosting.md").read_text()


def test_the_wheels_serve_pages_files_and_sockets_for_both_kinds_of_game(environment, server):
    environment.install(TOY)
    with server.serving() as link:
        stress, toy = (Cast(slug, server.host("Mara")) for slug in ("stress", "toy"))
        gm = toy.gm
        assert ".lockers {" not in files_of(stress.gm)
        assert ".lockers {" in files_of(gm)
        for path, text in (
            (link, "Bulkhead"),
            ("/", '<option value="toy">Hide and Seek'),
            ("/api/docs/", "Commands of Hide and Seek"),
            ("/rules/stress/", "<table"),
            ("/rules/toy/", ">Hide and Seek</h1>"),
        ):
            answer = gm.call("GET", path)
            assert (answer.status_code, text in answer.text) == (200, True), path

        with gm.socket() as live:
            assert json.loads(live.recv(30))["type"] == "ready"
            toy.ines.does("seek", locker=2)
            assert "opens locker 2: empty" in live.recv(30)
        assert "The hosts are seeking." in gm.page()

    assert "ERROR" not in log_of(server)


def test_a_campaign_outlasts_its_game_being_removed_or_broken(environment, server, tmp_path):
    environment.install(TOY)
    with server.serving():
        stress, toy = (Cast(slug, server.host("Mara")) for slug in ("stress", "toy"))
        toy.ines.does("seek", locker=2)
        entities = toy.gm.get("state/")["entities"]

    environment.install(toy_with(tmp_path, "__init__.py", lambda text: f"import absent\n{text}"))
    with server.serving():
        assert "“toy” is installed but cannot be loaded" in toy.gm.call("GET", "/").text
        stress.gm.does("say", text="We play on.")
    assert "The game “toy” is left out: No module named 'absent'" in log_of(server)

    environment.pip("uninstall", "--yes", "bulkhead-toy")
    assert server.run("backup", "backup.zip").returncode == 0
    report = server.run("restore", "backup.zip").stdout
    assert "cannot be opened. The game “toy” is not installed on this server." in report

    dead_link = toy_with(tmp_path / "2", "static/games/toy.css", lambda _: "a { mask: url(x.svg) }")
    environment.install(dead_link)
    with server.serving():
        assert toy.gm.get("state/")["entities"] == entities
        assert "url(x.svg)" in files_of(toy.gm)
        toy.gm.does("seek", locker=2)
    assert "games/toy.css links to x.svg, which is missing" in log_of(server)


def test_the_installed_game_passes_the_contract_tests_in_the_wheel(environment):
    environment.install(TOY)

    result = environment.contract_tests("toy", "--verbose", "-m", "not slow")

    assert result.returncode == 0, result.stdout + result.stderr
    passed = [line for line in result.stdout.splitlines() if " PASSED " in line]
    assert all("toy" in line for line in passed)
    for module in (ROOT / "tests" / "contract").glob("test_*.py"):
        assert any(module.name in line for line in passed), module.name


def test_the_contract_tests_in_the_wheel_fail_a_game_that_breaks_one(environment, tmp_path):
    def with_a_set(text):
        return text.replace("    paused: bool", "    opened: set[int] = set()\n    paused: bool")

    environment.install(toy_with(tmp_path, "__init__.py", with_a_set))

    result = environment.contract_tests("toy", "-k", "stored_alike")

    assert result.returncode == pytest.ExitCode.TESTS_FAILED, result.stdout + result.stderr
    assert "bulkhead_toy.Turn" in result.stdout
    assert "The game “typo” is not installed" in environment.contract_tests("typo").stderr
