"""Real Chromium pages against a real `bulkhead` process."""

import pytest

from tests.browser.tabs import chromium
from tests.cast import Cast


@pytest.fixture(scope="package")
def browser():
    """One for all the tests here. Their tabs share no cookies, storage or cache."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(tmp_path_factory, started_once):
    installation = started_once.copy_to(tmp_path_factory.mktemp("server"))
    with installation.serving():
        yield installation


@pytest.fixture
def new_cast(server):
    """Makes a campaign of one game on the running server."""
    return lambda system, **options: Cast(system, server.caller(server.token), **options)


@pytest.fixture
def cast(new_cast):
    return new_cast("stress").with_characters()
