"""The fixtures that the contract tests need too. In a wheel, this file is their `conftest.py`."""

import random
from types import SimpleNamespace

import pytest

from .sockets import SocketClient


@pytest.fixture(autouse=True)
def server_random(request, monkeypatch):
    """Ids and dice follow from the test's name. Ids decide the order of things, and so of play."""
    generator = random.Random(request.node.nodeid)
    monkeypatch.setattr(
        "campaigns.core.codes.secrets", SimpleNamespace(token_bytes=generator.randbytes)
    )
    return generator


@pytest.fixture
def socket_client(transactional_db):
    with SocketClient() as socket_client:
        yield socket_client
