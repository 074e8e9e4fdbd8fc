import random
from types import SimpleNamespace

import pytest

from tabletop import memory
from tests.browser.tabs import Tabs, chromium
from tests.cast import Cast
from tests.process import Installation
from tests.services import PostgreSQL, Redis
from tests.sockets import Wire

pytest_plugins = ["tests.tiers"]


def pytest_configure():
    """As in the server, so that the collector does not keep walking all that was imported."""
    memory.collect_seldom()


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
def browser():
    """Not for the whole session: Django refuses queries while Playwright's event loop is open."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def tabs(browser):
    with Tabs(browser) as tabs:
        yield tabs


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
