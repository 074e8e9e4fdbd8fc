import pytest
from django.test import Client

from campaigns.accounts import hosts
from campaigns.core.limits import ATTEMPTS, COMMANDS
from tests.cast import Caller

PASSWORD = "correct horse battery"


@pytest.fixture
def host_browser(transactional_db):
    """The first host, signed in and with the starter campaign."""
    browser = Client()
    landing = browser.post(
        f"/welcome/{hosts.first_invitation()}/", {"name": "Mara", "password": PASSWORD}
    )
    browser.campaign = landing.url.split("/")[2]
    return browser


@pytest.fixture
def rate_limits(settings, monkeypatch):
    """Limits switched on, under a clock that stands still."""
    settings.RATE_LIMITS = True
    monkeypatch.setattr("campaigns.core.limits.monotonic", lambda: 0.0)
    for limit in (ATTEMPTS, COMMANDS):
        limit._buckets.clear()


def guest_browser(cast, name="Zoë", **fields):
    browser = Client()
    landing = browser.post(cast.invites["player"]["url"], {"name": name, **fields})
    assert landing.url == f"/c/{cast.id}/"
    return browser


def signed_in(name, password=PASSWORD):
    """A new browser, or None if the sign-in fails."""
    browser = Client()
    answer = browser.post("/sign-in/", {"username": name, "password": password})
    return browser if answer.status_code == 302 else None


def socket_of(socket_client, browser, campaign):
    cookie = browser.cookies["bulkhead_session"].OutputString(attrs=[""])
    return socket_client.open(Caller("", campaign), cookie=cookie, origin="http://testserver")
