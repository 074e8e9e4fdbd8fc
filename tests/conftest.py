import random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tests.browser.tabs import Tabs, chromium
from tests.cast import Cast
from tests.process import Installation
from tests.services import PostgreSQL, Redis
from tests.sockets import Wire

# Tests must not depend on the machine's speed, or on luck. `make soak` draws afresh, and more.
settings.register_profile("steady", deadline=None, derandomize=True, database=None)
settings.register_profile("soak", deadline=None, max_examples=2_000, database=None)
settings.load_profile("steady")


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run the long form of random tests")
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure(config):
    if config.getoption("soak"):
        settings.load_profile("soak")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("stored")


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        few = 1 if "wire" in metafunc.fixturenames else 2  # Playing over sockets is the slowest.
        metafunc.parametrize("seed", range(25 if metafunc.config.getoption("soak") else few))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("no_skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def server_luck(request, monkeypatch):
    """Ids and dice follow from the test's name. Ids decide the order of things, and so of play."""
    luck = random.Random(request.node.nodeid)
    monkeypatch.setattr("campaigns.core.codes.secrets", SimpleNamespace(token_bytes=luck.randbytes))
    return luck


@pytest.fixture
def cast(transactional_db):
    return Cast("stress").boarded()


@pytest.fixture
def wire(transactional_db):
    with Wire() as wire:
        yield wire


@pytest.fixture
def tabs():
    with chromium() as browser, Tabs(browser) as tabs:
        yield tabs


@pytest.fixture
def soak(request):
    return request.config.getoption("soak")


@pytest.fixture
def postgresql():
    with PostgreSQL() as service:
        yield service


@pytest.fixture
def redis():
    with Redis() as service:
        yield service


@pytest.fixture(scope="session")
def started_once(tmp_path_factory):
    """An installation to copy, with the token of its host. A first start takes seconds longer."""
    installation = Installation(tmp_path_factory.mktemp("once"))
    with installation.serving():
        installation.token = installation.host("Mara").token
    return installation
