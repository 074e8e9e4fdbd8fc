from ipaddress import ip_network

import pytest
from django.core.exceptions import ImproperlyConfigured

from tabletop import environment

ADDRESS = "look like https://play.example.org, with no path"


@pytest.fixture
def read(monkeypatch):
    for name in environment.Environment.model_fields:
        monkeypatch.delenv(name, raising=False)

    def with_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return environment.read()

    return with_variables


def test_the_defaults_are_those_in_the_manual(read):
    given = read()

    assert (given.BULKHEAD_BACKUPS, given.BULKHEAD_NUDGE_SECONDS) == (7, 60)
    assert (given.BULKHEAD_LOG, given.BULKHEAD_TRUSTED_PROXIES) == ("info", [])


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("BULKHEAD_LOG", "DEBUG", "debug"),
        ("BULKHEAD_LOG", "", "info"),
        ("BULKHEAD_BACKUPS", "0", 0),
        ("BULKHEAD_URL", "https://play.example.org:8443/", "https://play.example.org:8443"),
        ("BULKHEAD_URL", "HTTPS://Play.Example.org", "https://play.example.org"),
        ("BULKHEAD_URL", " https://play.example.org \r", "https://play.example.org"),
        ("BULKHEAD_URL", "http://[::1]:8000", "http://[::1]:8000"),
        ("BULKHEAD_URL", "", ""),
        ("REDIS_URL", "", ""),
        ("DATABASE_URL", "", ""),
        ("BULKHEAD_WEBHOOK_HOSTS", "a.example, b.example", ["a.example", "b.example"]),
        ("BULKHEAD_TRUSTED_PROXIES", "", []),
        (
            "BULKHEAD_TRUSTED_PROXIES",
            "::1,10.0.0.5/8",
            [ip_network("::1"), ip_network("10.0.0.0/8")],
        ),
    ],
)
def test_a_value_is_read_as_an_operator_would_write_it(read, name, text, value):
    assert getattr(read(**{name: text}), name) == value


@pytest.mark.parametrize(
    ("name", "text", "must"),
    [
        ("BULKHEAD_URL", "play.example.org", ADDRESS),
        ("BULKHEAD_URL", "https://example.org/play", ADDRESS),
        ("BULKHEAD_URL", "https://", ADDRESS),
        ("BULKHEAD_URL", "https://?", ADDRESS),
        ("BULKHEAD_URL", "https://example.org?play", ADDRESS),
        ("BULKHEAD_URL", "https://example.org:port", ADDRESS),
        ("BULKHEAD_URL", "https://[::1", ADDRESS),
        ("BULKHEAD_BACKUPS", "-1", "be a whole number from 0 to 365"),
        ("BULKHEAD_BACKUPS", "seven", "be a whole number from 0 to 365"),
        ("BULKHEAD_NUDGE_SECONDS", "0", "be a whole number from 1 to 86400"),
        ("BULKHEAD_LOG", "loud", "be one of: info, debug, warning"),
        (
            "BULKHEAD_TRUSTED_PROXIES",
            "127.0.0.1,localhost",
            "list addresses or networks, like 127.0.0.1,10.0.0.0/8",
        ),
        ("REDIS_URL", "host:6379", "look like redis://host:6379"),
        ("DATABASE_URL", "mysql://u:secret@host/x", "look like postgres://user:password@host/name"),
    ],
)
def test_a_wrong_value_is_named_with_what_it_must_be(read, name, text, must):
    with pytest.raises(ImproperlyConfigured) as error:
        read(**{name: text})

    assert str(error.value) == f"{name} must {must}."


def test_a_setting_that_needs_a_missing_package_says_how_to_install_it(read, monkeypatch):
    monkeypatch.setattr(environment, "find_spec", lambda module: None)

    with pytest.raises(ImproperlyConfigured, match="REDIS_URL needs the `scale` extra"):
        read(REDIS_URL="redis://host:6379")
