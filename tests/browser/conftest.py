"""Real Chromium pages against a real `bulkhead` process."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tabs import Tabs
from tests.cast import Cast
from tests.process import Installation

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ("--disable-gpu", "--disable-quic", "--disable-component-update", "--disable-sync")

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        pytest.skip("Browser tests need Chromium on the PATH, and it is not installed.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("server"))
    with installation.serving():
        installation.token = installation.host("Mara").token
        yield installation


@pytest.fixture
def tabs(chromium):
    with Tabs(chromium) as tabs:
        yield tabs


@pytest.fixture
def new_cast(server):
    """Makes a campaign of one game on the running server."""
    return lambda system, **options: Cast(system, server.caller(server.token), **options)


@pytest.fixture
def cast(new_cast):
    return new_cast("stress").boarded()
