import re

from django.test import Client

from campaigns.accounts import hosts
from campaigns.core.models import Credential, Host
from tests.campaigns.conftest import PASSWORD
from tests.cast import Caller, host


def test_the_first_link_makes_a_host_and_opens_the_starter(host_browser):
    page = host_browser.get(f"/c/{host_browser.campaign}/").text

    assert "The Patient Margin" in page
    assert "The Tallyman" in page
    assert hosts.first_invitation() is None


def test_the_first_link_works_once_and_opening_it_changes_nothing(client, db):
    link = f"/welcome/{hosts.first_invitation()}/"

    assert client.get(link).status_code == 200
    assert not Host.objects.exists()
    assert client.post(link, {"name": "Mara", "password": PASSWORD}).status_code == 302
    assert Client().post(link, {"name": "Eve", "password": PASSWORD}).status_code == 404


def test_a_weak_password_is_refused_beside_its_field_and_the_link_still_works(client, db):
    link = f"/welcome/{hosts.first_invitation()}/"

    page = client.post(link, {"name": "Mara", "password": "short"})

    assert page.status_code == 400
    assert re.search(r'id="id_password_error"[^>]*>This password is too short', page.text)
    assert client.get(link).status_code == 200


def test_sign_up_is_by_invitation_unless_it_is_open(host_browser, settings):
    new = {"name": "Olu", "password": PASSWORD}
    assert Client().post("/welcome/", new).status_code == 404

    invitation = host("Mara").ok("POST", "/api/v1/host-invitations/")["url"]
    assert "That name is taken" in Client().post(invitation, {**new, "name": "Mara"}).text
    assert Client().post(invitation, new).status_code == 302

    settings.OPEN_SIGNUP = True
    assert Client().post("/welcome/", {**new, "name": "Pia"}).status_code == 302


def test_only_the_operator_can_give_a_token_account_its_password(client, db, settings):
    settings.OPEN_SIGNUP = True
    host("Mara")
    new = {"name": "Mara", "password": PASSWORD}

    assert client.post("/welcome/", new).status_code == 400
    assert client.post(f"/welcome/{hosts.first_invitation()}/", new).status_code == 302


def test_a_host_signs_in_and_out(host_browser):
    browser = Client()
    assert "do not match" in browser.post("/sign-in/", {"username": "Mara", "password": "x"}).text

    browser.post("/sign-in/", {"username": "Mara", "password": PASSWORD})
    assert "The Patient Margin" in browser.get("/").text

    browser.post("/sign-out/")
    assert browser.get("/").url == "/sign-in/"


def test_a_token_is_stored_hashed_and_can_be_revoked(host_browser):
    page = host_browser.post("/account/", {"do": "token"}).text
    caller = Caller(re.search(r'readonly value="(\w+)"', page)[1])
    (token,) = caller.get("/api/v1/tokens/")["results"]

    assert caller.token not in str(list(Credential.objects.values()))
    caller.ok("DELETE", f"/api/v1/tokens/{token['id']}/")
    assert caller.call("GET", "/api/v1/campaigns/").status_code == 401


def test_the_lobby_creates_renames_archives_deletes_and_recovers(host_browser):
    table = host_browser.post("/", {"name": "Second", "system": "stress"}).url

    def manage(deed, **fields):
        return host_browser.post(f"{table}manage/", {"do": deed, **fields}, follow=True)

    assert "Name cannot be empty" in manage("rename", name=" ").text
    assert "Third" in manage("rename", name="Third").text
    assert "Reopen" in manage("archive").text
    assert "Reopen" not in manage("unarchive").text
    assert "Recently deleted" in manage("delete").text
    assert host_browser.get(table).status_code == 404
    manage("recover")
    assert "Third" in host_browser.get(table).text


def test_an_archived_campaign_can_be_read_but_not_played(cast):
    cast.gm.ok("PATCH", "", {"archived": True})

    refused = cast.ines.call("POST", "commands/", {"type": "say", "text": "Hello?"})

    assert (refused.status_code, "archived" in refused.json()["detail"]) == (409, True)
    assert cast.ines.get("offers/")["offers"] == []
    assert "Ruth Adeyemi" in cast.ines.page()
