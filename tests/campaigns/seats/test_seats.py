import pytest
from django.test import Client

from campaigns.core.models import Credential, Seat
from campaigns.web.addresses import Address
from tests.campaigns.conftest import guest_browser
from tests.sockets import Closed


def test_a_guest_joins_with_a_name_and_a_character(cast):
    noor = cast.gm.id("character", "Noor Haddad")

    browser = guest_browser(cast, character=noor)

    mine = browser.get(f"/api/v1/campaigns/{cast.id}/characters/{noor}/").json()["mine"]
    assert (mine, cast.gm.heard[-2:]) == (True, ["Zoë joins the table.", "Zoë plays Noor Haddad."])


def test_the_invitation_page_lists_only_free_characters_and_changes_nothing(cast, client):
    seq = cast.gm.seq

    page = client.get(cast.invites["player"]["url"]).text

    assert [name in page for name in ("Noor", "Ruth", "Tallyman")] == [True, False, False]
    assert (cast.gm.seq, Seat.objects.count()) == (seq, 4)


def test_sending_the_form_twice_takes_one_seat(cast):
    guest_browser(cast).post(cast.invites["player"]["url"], {"name": "Zoë"})

    assert Seat.objects.filter(name="Zoë").count() == 1


def test_a_replaced_invitation_stops_working_and_its_seats_stay(cast, client):
    cast.gm.ok("POST", "invitations/player/")

    assert client.get(cast.invites["player"]["url"]).status_code == 404
    assert cast.ines.seq == cast.gm.seq


def test_the_invitation_has_a_qr_code_and_an_address_that_a_phone_can_reach(
    cast, settings, monkeypatch
):
    settings.LISTEN_HOST = "0.0.0.0"
    monkeypatch.setattr(
        "campaigns.web.addresses.choices", lambda: [Address("192.168.1.7", "Wi-Fi")]
    )

    dialog = cast.gm.call("GET", f"/c/{cast.id}/invite/player/", host="127.0.0.1:8000").text

    assert f"http://192.168.1.7:8000/join/{cast.invites['player']['invite']}/" in dialog
    assert 'class="qr"' in dialog


def test_a_return_link_opens_the_same_seat_on_another_device(cast, client):
    link = cast.ines.ok("POST", f"seats/{cast.ines.seat}/link/")["url"]

    assert "Continue as Ines" in client.get(link).text
    assert client.get(f"/c/{cast.id}/").status_code == 404
    client.post(link)
    assert client.get(f"/api/v1/campaigns/{cast.id}/").json()["seat"] == cast.ines.seat
    assert link.split("/")[-2] not in str(list(Credential.objects.values()))


def test_re_inviting_can_shut_out_a_lost_device(cast, socket_client):
    socket = socket_client.open(cast.ines)
    old = cast.ines.ok("POST", f"seats/{cast.ines.seat}/link/")["url"]

    new = cast.gm.ok("POST", f"seats/{cast.ines.seat}/link/", {"revoke": True})["url"]

    with pytest.raises(Closed):
        socket.until("never")
    assert cast.ines.call("GET", "state/").status_code == 401
    assert [Client().post(link).status_code for link in (old, new)] == [404, 302]


def test_a_removed_seat_is_shut_out_at_once_and_its_character_is_free(cast, socket_client):
    socket = socket_client.open(cast.ines)

    cast.gm.ok("DELETE", f"seats/{cast.ines.seat}/")

    with pytest.raises(Closed):
        socket.receive()
    assert cast.ines.call("GET", "state/").status_code == 401
    assert cast.gm.get(f"characters/{cast.ines.character}/")["seat"] is None


def test_a_rename_reaches_the_whole_log(cast):
    cast.gm.ok("PATCH", f"seats/{cast.ines.seat}/", {"name": "Inés"})

    assert "Inés plays Ruth Adeyemi." in cast.tomas.heard


def test_a_player_turned_spectator_loses_their_character_and_can_only_talk(cast):
    cast.gm.ok("PATCH", f"seats/{cast.ines.seat}/", {"role": "spectator"})

    claim = {"type": "claim_character", "character": cast.ines.character}
    assert cast.ines.call("POST", "commands/", claim).status_code == 403
    assert cast.ines.does("say", text="Boo.")["events"][0]["text"] == "Boo."
    cast.tomas.does(claim.pop("type"), **claim)


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PATCH", "", {"name": "Mine now"}),
        ("DELETE", "", None),
        ("GET", "invitations/", None),
        ("POST", "invitations/player/", None),
        ("PATCH", "seats/{tomas}/", {"name": "Fool"}),
        ("PATCH", "seats/{ines}/", {"role": "spectator"}),
        ("DELETE", "seats/{tomas}/", None),
        ("POST", "seats/{gm}/link/", None),
        ("GET", "/c/{id}/?as={gm}", None),
        ("GET", "/c/{id}/invite/player/", None),
    ],
)
def test_a_player_cannot_run_the_table(cast, method, path, body):
    ids = {"id": cast.id, "gm": cast.gm.seat, "ines": cast.ines.seat, "tomas": cast.tomas.seat}
    seq = cast.gm.seq

    assert cast.ines.call(method, path.format(**ids), body).status_code == 403
    assert cast.gm.seq == seq


def test_the_gm_views_as_a_player_through_that_players_real_view(cast):
    page = cast.gm.page(f"?as={cast.ines.seat}")

    assert "You are seeing what Ines sees" in page
    assert "Tallyman" not in page
