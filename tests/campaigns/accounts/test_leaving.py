"""Changing a password, and deleting an account."""

import pytest

from campaigns.accounts import hosts, leaving
from campaigns.core.models import Host
from campaigns.play import lifecycle
from tests.campaigns.conftest import PASSWORD, signed_in, socket_of
from tests.campaigns.storage.test_wrong_clocks import sweep_on
from tests.cast import host
from tests.sockets import Closed

NEW = "staple battery horse"


def test_a_new_password_signs_out_the_other_browsers_and_their_sockets(host_browser, socket_client):
    other = signed_in("Mara", PASSWORD)
    socket = socket_of(socket_client, other, host_browser.campaign)

    def change(old, new):
        form = {"do": "password", "password": old, "new_password": new}
        return host_browser.post("/account/", form, follow=True).text

    assert "That is not your password." in change("guess", NEW)
    assert "too short" in change(PASSWORD, "x")
    assert socket.drain() == []
    assert "Your password is changed" in change(PASSWORD, NEW)

    assert (signed_in("Mara", PASSWORD), other.get("/account/").status_code) == (None, 302)
    assert signed_in("Mara", NEW)
    with pytest.raises(Closed):
        socket.receive()


def test_the_api_changes_a_password_and_the_operator_resets_one(host_browser):
    mara = host("Mara")

    assert mara.call("PUT", "/api/v1/account/password/", {"new_password": NEW}).status_code == 403
    mara.ok("PUT", "/api/v1/account/password/", {"password": PASSWORD, "new_password": NEW})
    assert signed_in("Mara", NEW)
    assert signed_in("Mara", hosts.reset_password(leaving.host_named("Mara")))
    assert not signed_in("Mara", NEW)


def test_an_heir_gets_the_campaign_but_not_the_old_gms_confidences(cast, socket_client):
    heir, socket = host("Noor"), socket_client.open(cast.gm)
    heir.campaign = cast.id
    cast.gm.does("roll_dice", notation="d6")
    cast.ines.does("say", text="/w GM between us")
    cast.gm.does("write_notes", text="between us")

    assert cast.gm.call("POST", "/api/v1/account/deletion/", {"heir": "Nor"}).status_code == 404
    cast.gm.ok("POST", "/api/v1/account/deletion/", {"heir": "Noor"})

    with pytest.raises(Closed):
        socket.until("never")
    assert cast.gm.call("GET", "state/").status_code == 401
    assert any(line.startswith("A former host rolls") for line in cast.ines.heard)
    assert heir.heard[-1] == "Noor takes over as GM."
    assert not any(text in heir.page() for text in ("Mara", "between us"))
    assert heir.id("character", "The Tallyman")
    exported = heir.call("GET", "export/").content
    assert heir.uploads("/api/v1/campaigns/import/", exported).json()["role"] == "gm"


def test_with_no_heir_campaigns_are_deleted_and_the_operator_has_thirty_days(cast):
    cast.gm.ok("POST", "/api/v1/account/deletion/")

    assert (Host.objects.count(), cast.ines.call("GET", "state/").status_code) == (0, 404)
    assert [each.id for each in lifecycle.recoverable()] == [cast.id]
    leaving.adopt(cast.id, hosts.named("Noor"))
    assert cast.ines.heard[-1] == "Noor takes over as GM."

    host("Noor").ok("POST", "/api/v1/account/deletion/")
    assert (sweep_on(range(31)), sweep_on(range(31, 38))) == (1, 0)


def test_the_account_page_deletes_only_with_the_password(host_browser):
    assert host_browser.post("/account/", {"do": "delete", "password": "guess"}).status_code == 400
    assert Host.objects.exists()
    gone = host_browser.post("/account/", {"do": "delete", "password": PASSWORD}, follow=True)
    assert ("Your account is deleted." in gone.text, Host.objects.exists()) == (True, False)
