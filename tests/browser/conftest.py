"""Real Chromium pages against a real `bulkhead` process."""

import pytest

from tests.browser.tabs import QUIET, WITH_WINDOWS, Tabs, chromium
from tests.cast import Cast
from tests.services import program


@pytest.fixture(scope="package")
def browser():
    """One for all the tests here. Their tabs share no cookies, storage or cache."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def windows(browser):
    """Tabs in the full browser. In the headless shell a page never loses the focus."""
    full = browser.browser_type.launch(executable_path=program(*WITH_WINDOWS), args=QUIET)
    with Tabs(full) as tabs:
        yield tabs
    full.close()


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
