"""A GM's link to someone else's seat cannot go unnoticed."""

import re

import pytest
from django.test import Client

from campaigns.accounts import hosts
from campaigns.core.models import Credential, Seat
from tests.campaigns.conftest import PASSWORD, guest_browser, signed_in, socket_of
from tests.cast import Cast
from tests.sockets import Closed

TOLD = "Mara makes a new link to the seat of Zoë, which signs its devices out."


def links_on(page):
    return re.findall(r'readonly value="([^"]+)"', page)


ROUTES = {
    "page": lambda gm, seat: links_on(gm.call("POST", f"/c/{gm.campaign}/{seat}").text)[0],
    "rest": lambda gm, seat: gm.ok("POST", seat)["url"],
    "revoking": lambda gm, seat: gm.ok("POST", seat, {"revoke": True})["url"],
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("system", ["stress", "squad", "colonials", "firefight"])
def test_it_signs_the_seats_devices_out_and_the_table_is_told(socket_client, route, system):
    cast = Cast(system, starter=False)
    phone = guest_browser(cast)
    socket, path = (
        socket_of(socket_client, phone, cast.id),
        f"seats/{Seat.objects.get(name='Zoë').id}/link/",
    )
    own = phone.post(f"/api/v1/campaigns/{cast.id}/{path}", {}, "application/json").json()["url"]

    link = ROUTES[route](cast.gm, path)

    with pytest.raises(Closed):
        socket.receive()
    assert cast.tomas.heard[-1] == TOLD
    assert "The GM made a new link to your seat" in phone.get(f"/c/{cast.id}/").text
    assert [phone.post(each).status_code for each in (own, link)] == [404, 302]
    assert TOLD in phone.get(f"/api/v1/campaigns/{cast.id}/log/").text


def test_it_takes_the_seat_from_an_account_that_kept_it(cast):
    hosts.change_password(hosts.named("Olu"), PASSWORD)
    browser = signed_in("Olu")
    browser.post(cast.invites["player"]["url"], {"name": "Zoë"})

    cast.gm.ok("POST", f"seats/{Seat.objects.get(name='Zoë').id}/link/")

    assert "The GM made a new link to your seat" in signed_in("Olu").get(f"/c/{cast.id}/").text


def test_the_gm_cannot_follow_the_player_in_by_the_same_link(cast):
    link, phone = cast.gm.ok("POST", f"seats/{cast.ines.seat}/link/")["url"], Client()

    assert phone.post(link).status_code == 302

    assert "It works once, and has been used." in Client().post(link).text
    assert phone.get(link).url == f"/c/{cast.id}/"


def test_the_gm_is_warned_first_and_nothing_changes(cast):
    assert "signs all of that seat" in cast.gm.page(f"seats/{cast.ines.seat}/link/")
    assert cast.ines.get("state/")


def test_after_an_import_the_links_stay_on_the_page_until_they_are_used(cast):
    made = cast.gm.uploads("/api/v1/campaigns/import/", cast.gm.call("GET", "export/").getvalue())
    cast.gm.campaign = made.json()["id"]

    for _ in range(2):
        cast.gm.call("POST", f"/c/{cast.gm.campaign}/seats/")
    ines, *others = links = links_on(cast.gm.page("seats/"))

    assert (len(links), links_on(cast.gm.page("seats/"))) == (3, links)
    assert cast.gm.heard.count("Mara makes a new link to the seat of Ines.") == 1
    assert ines.split("/")[-2] not in str(list(Credential.objects.values()))
    assert Client().post(ines).status_code == 302
    assert links_on(cast.gm.page("seats/")) == others
