"""The link that opens a display: making it, using it, and every way in which it ends."""

import logging
import re

import pytest
from django.test import Client

from campaigns.core.models import Credential
from campaigns.live import crowding
from tabletop.logs import RedactingFormatter
from tests.campaigns.conftest import PASSWORD, guest_browser
from tests.cast import Caller, Cast, host
from tests.sockets import Closed


def code_of(television):
    return television.link.rpartition("/")[2]


def opens(caller):
    return caller.call("GET", f"/c/{caller.campaign}/display/")


def test_the_link_is_short_can_be_shown_again_and_is_not_stored(cast):
    assert cast.gm.get("display/") == {"has_link": False, "url": None, "connected": False}

    television = cast.television()

    assert re.fullmatch(r"http://testserver/tv/[a-z2-9]{12}", television.link)
    assert cast.gm.get("display/")["url"] == television.link
    assert television.link in cast.gm.page("invite/display/")
    assert code_of(television) not in str(Credential.objects.values()) + television.page("display/")


def test_a_link_from_before_a_change_of_key_still_works(cast, settings):
    television = cast.television()

    settings.SECRET_KEY = "another"

    assert cast.gm.get("display/") == {"has_link": True, "url": None, "connected": False}
    assert "cannot be shown again" in cast.gm.page("invite/display/")
    assert opens(television).status_code == 200


def test_it_can_be_typed_in_capitals_and_a_slip_is_explained_and_counted(cast, rate_limits):
    code = code_of(cast.television())

    for typed in (f"/tv/{code.upper()}/", f"/TV/{code.upper()}", f"/Tv/{code}"):
        assert Client().get(typed).url == f"/c/{cast.id}/display/"
    slips = [Client().get(f"/tv/{code[:-1]}") for _ in range(30)]
    assert (slips[0].status_code, "may be mistyped" in slips[0].text) == (404, True)
    assert slips[-1].status_code == 429


@pytest.mark.parametrize("tv", ["tv", "TV"])
def test_the_log_never_holds_its_secret(cast, caplog, tv):
    code = code_of(cast.television())

    with caplog.at_level(logging.DEBUG, "tabletop"):
        Client().get(f"/{tv}/{code}")

    (line,) = map(RedactingFormatter().format, caplog.records)
    assert f"GET /{tv}/[secret] 302" in line


def test_its_secret_is_no_token_session_or_return_link_and_opens_no_other_campaign(cast):
    code, other = code_of(cast.television()), Cast("stress", Caller(cast.gm.token))
    browser = Caller("", other.id)
    browser.client.cookies.load({"bulkhead_session": code, f"bulkhead_display_{other.id}": code})

    assert Caller(code, cast.id).call("GET", "state/").status_code == 401
    assert browser.call("GET", f"/c/{cast.id}/").status_code == 404
    assert browser.call("GET", f"/return/{code}/").status_code == 404
    assert opens(browser).status_code == 404


def test_a_browser_holds_a_seat_and_a_display_link_at_once(cast):
    television = cast.television()
    television.client.post(cast.invites["player"]["url"], {"name": "Jo"})
    seated = guest_browser(cast)
    seated.get(television.link)

    assert "Jo" in television.page()
    assert seated.get(f"/c/{cast.id}/").status_code == 200
    television.client.post("/sign-out/")
    assert opens(television).status_code == 200
    cast.gm.ok("DELETE", "display/link/")
    assert seated.get(f"/c/{cast.id}/display/").status_code == 200


def from_the_list_of_devices(cast):
    listed = cast.gm.get("/api/v1/credentials/")["results"]
    (link,) = (each for each in listed if each["kind"] == "display")
    assert (link["label"], link["opens"]) == ("Display link", ["the display of Night shift"])
    assert link["last_used"]
    cast.gm.ok("DELETE", f"/api/v1/credentials/{link['id']}/")


ENDINGS = {
    "revoked": lambda cast: cast.gm.ok("DELETE", "display/link/"),
    "replaced": lambda cast: cast.gm.ok("POST", "display/link/"),
    "in the dialog": lambda cast: cast.gm.call("DELETE", f"/c/{cast.id}/invite/display/"),
    "in the list of devices": from_the_list_of_devices,
    "by a new password": lambda cast: cast.gm.ok(
        "PUT", "/api/v1/account/password/", {"new_password": PASSWORD}
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_ending_the_link_shuts_its_displays_out_at_once_and_says_why(cast, socket_client, ending):
    television = cast.television()
    socket = socket_client.open_display(television)

    ENDINGS[ending](cast)
    cast.ines.does("say", text="Too late.")

    with pytest.raises(Closed, match="4403"):
        socket.receive()
    for answer in (opens(television), television.call("GET", television.link)):
        assert (answer.status_code, "revoked or replaced" in answer.text) == (401, True)


@pytest.mark.parametrize("heir", ["Noor", ""])
def test_the_link_ends_with_its_gms_account(cast, socket_client, heir):
    host("Noor")
    television = cast.television()
    socket = socket_client.open_display(television)

    cast.gm.ok("POST", "/api/v1/account/deletion/", {"heir": heir})

    with pytest.raises(Closed, match="4403"):
        socket.receive()
    assert opens(television).status_code == 404


def test_a_display_that_a_seat_opened_closes_with_that_seat(cast, socket_client):
    socket = socket_client.open_display(cast.tomas)

    cast.gm.ok("DELETE", f"seats/{cast.tomas.seat}/")

    with pytest.raises(Closed, match="4403"):
        socket.receive()


def test_displays_have_a_limit_of_their_own(cast, socket_client, rate_limits):
    television = cast.television()
    for _ in range(crowding.MOST_DISPLAYS):
        socket_client.open_display(television)

    with pytest.raises(Closed, match="4429"):
        socket_client.open_display(cast.gm)
    assert socket_client.open(cast.gm).drain() == []
