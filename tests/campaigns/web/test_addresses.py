"""Which of the computer's addresses its links carry. Adapters and the route are both mocked."""

from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from campaigns.web import addresses
from campaigns.web.templatetags.controls import qr_code

HERE = {"host": "127.0.0.1:8000"}
WINDOWS = {"Ethernet 3": "192.168.56.1", "Wi-Fi": "10.0.0.23"}


def printed_at_start():
    from tabletop.server.serving import BulkheadServer

    return BulkheadServer("0.0.0.0", 8000, "/").home_address


@pytest.fixture
def computer(settings, monkeypatch, transactional_db):
    settings.LISTEN_HOST = "0.0.0.0"

    def computer(adapters, route):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in {"lo": "127.0.0.1", **adapters}.items()
        ]
        probe = MagicMock(spec=["connect", "getsockname"])  # So sending anything would fail.
        probe.getsockname.return_value = (route, 50_000)
        probe.connect.side_effect = None if route else OSError("Network is unreachable")
        sockets = MagicMock()
        sockets.socket.return_value.__enter__.return_value = probe
        sockets.socket.return_value.__exit__.return_value = False
        monkeypatch.setattr(addresses, "socket", sockets)
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)

    return computer


@pytest.mark.parametrize(
    ("adapters", "route", "wanted"),
    [
        (WINDOWS, "10.0.0.23", "10.0.0.23"),
        ({"bridge100": "192.168.64.1", "en0": "192.168.86.20"}, "192.168.86.20", "192.168.86.20"),
        ({"vEthernet (External)": "10.0.0.5", "Other": "192.168.56.1"}, "10.0.0.5", "10.0.0.5"),
        ({"utun3": "10.8.0.2", "en0": "172.20.1.4"}, "10.8.0.2", "172.20.1.4"),
        ({"bridge100": "192.168.64.1", "en0": "10.0.0.23"}, None, "10.0.0.23"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "10.0.0.23"}, None, "10.0.0.23"),
        ({}, None, None),
    ],
)
def test_links_follow_the_route_to_the_local_network(computer, adapters, route, wanted):
    computer(adapters, route)

    assert addresses.home_network_address() == wanted


def test_the_gm_picks_another_in_the_dialog_and_everything_follows(cast, computer):
    computer(WINDOWS, "10.0.0.23")
    path, code = f"/c/{cast.id}/invite/player/", cast.invites["player"]["invite"]
    assert f"http://10.0.0.23:8000/join/{code}/" in cast.gm.call("GET", path, **HERE).text
    assert printed_at_start() == "10.0.0.23"

    form = {"Content-Type": "application/x-www-form-urlencoded", **HERE}
    dialog = cast.gm.call("POST", path, b"address=192.168.56.1", **form).text

    link = f"http://192.168.56.1:8000/join/{code}/"
    assert (link in dialog, qr_code(link) in dialog) == (True, True)
    assert "192.168.56.1" in cast.gm.ok("POST", f"seats/{cast.gm.seat}/link/", **HERE)["url"]
    assert printed_at_start() == "192.168.56.1"


def test_the_api_picks_only_an_address_that_the_computer_has(cast, computer):
    computer(WINDOWS, "10.0.0.23")

    assert cast.gm.call("PUT", "addresses/", {"address": "10.0.0.99"}).status_code == 400
    picked = cast.gm.ok("PUT", "addresses/", {"address": "192.168.56.1"})["results"][0]
    assert picked == {"address": "192.168.56.1", "adapter": "Ethernet 3", "in_use": True}
    assert "192.168.56.1" in cast.gm.ok("GET", "invitations/", **HERE)["results"][0]["url"]

    computer({"Wi-Fi": "10.0.0.23"}, "10.0.0.23")
    assert addresses.home_network_address() == "10.0.0.23"


def test_another_device_is_given_the_address_that_it_came_by(cast, computer):
    computer(WINDOWS, "10.0.0.23")

    dialog = cast.gm.call("GET", f"/c/{cast.id}/invite/player/", host="den.test:8000").text

    assert ("http://den.test:8000/join/" in dialog, "<select" in dialog) == (True, False)
