"""The fixtures that the contract tests need too. In a wheel, this file is their `conftest.py`."""

import random
from types import SimpleNamespace

import pytest

from .sockets import Wire


@pytest.fixture(autouse=True)
def server_luck(request, monkeypatch):
    """Ids and dice follow from the test's name. Ids decide the order of things, and so of play."""
    luck = random.Random(request.node.nodeid)
    monkeypatch.setattr("campaigns.core.codes.secrets", SimpleNamespace(token_bytes=luck.randbytes))
    return luck


@pytest.fixture
def wire(transactional_db):
    with Wire() as wire:
        yield wire
