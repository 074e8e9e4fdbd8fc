"""Signed out means signed out: the list of devices, links and tokens, and what ends them."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.accounts import hosts, leaving, user_agents
from campaigns.accounts.revoking import revoke
from campaigns.core import credentials
from campaigns.core.models import Credential, Revocation
from campaigns.live import hub
from tests.campaigns.conftest import PASSWORD, guest_browser, signed_in, socket_of
from tests.cast import Caller, Cast, host
from tests.sockets import Closed

NEW = "staple battery horse"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_6 like Mac OS X) Version/16.6 Mobile Safari/604.1"
SAY = {"type": "say", "text": "Still here."}


def listed(browser):
    return browser.get("/api/v1/credentials/").json()["results"]


def by_link(caller, **headers):
    """A browser that came by the caller's own return link."""
    browser = Client(headers=headers)
    browser.post(caller.ok("POST", f"seats/{caller.seat}/link/")["url"])
    return browser


def state(browser, cast):
    return browser.get(f"/api/v1/campaigns/{cast.id}/state/")


class WaysIn:
    """One of each way into Mara's account and her GM's seat."""

    def __init__(self, cast):
        self.cast = cast
        hosts.change_password(leaving.host_named("Mara"), PASSWORD)
        self.laptop, self.desktop = signed_in("Mara"), signed_in("Mara")
        self.phone = by_link(cast.gm, user_agent=IPHONE)
        self.link = cast.gm.ok("POST", f"seats/{cast.gm.seat}/link/")["url"]
        self.invitation = cast.gm.ok("POST", "/api/v1/host-invitations/")["url"]
        self.script = host("Mara")

    def working(self):
        export = f"/api/v1/campaigns/{self.cast.id}/export/"
        answers = {name: getattr(self, name).get(export) for name in ("laptop", "desktop", "phone")}
        answers |= {name: Client().get(getattr(self, name)) for name in ("link", "invitation")}
        answers["token"] = self.cast.gm.call("GET", export)
        answers["script"] = self.script.call("GET", export)
        return {name for name, answer in answers.items() if answer.status_code == 200}


@pytest.fixture
def ways(cast):
    ways = WaysIn(cast)
    assert len(ways.working()) == 7
    return ways


def test_a_host_has_one_list_in_which_each_thing_can_be_recognised(ways):
    first, *rest = items = listed(ways.laptop)

    assert sorted(each["kind"] for each in items) == [
        *("browser", "browser", "browser", "host_invitation", "return_link", "token", "token")
    ]
    assert (first["current"], any(each["current"] for each in rest)) == (True, False)
    (phone,) = (each for each in items if each["label"] == "Safari on iPhone")
    assert phone["opens"] == ["Mara's seat at Night shift"]
    assert phone["last_used"] >= phone["created"][:19]
    page = ways.laptop.get("/devices/").text
    assert all(text in page for text in ("Safari on iPhone", "This device", "Host invitation"))


def test_any_one_thing_on_the_list_can_be_ended_alone(ways):
    for item in listed(ways.laptop)[1:]:
        before = ways.working()
        ways.laptop.post("/devices/", {"credential": item["id"]})
        assert len(before - ways.working()) == 1, item
    assert ways.working() == {"laptop"}


def test_one_button_ends_all_the_others(ways):
    ways.laptop.post("/devices/", {"others": "yes"})

    assert ways.working() == {"laptop"}
    assert ways.cast.ines.get("state/")
    assert "ended from another of your devices" in state(ways.phone, ways.cast).json()["detail"]


def test_a_token_ends_all_the_others_too(ways):
    assert ways.cast.gm.ok("POST", "/api/v1/credentials/revoke-others/") == {"revoked": 6}
    assert ways.working() == {"token"}


@pytest.mark.parametrize("route", ["list", "link"])
def test_signing_other_devices_out_from_a_seat_takes_in_password_sign_ins(ways, route):
    cast = ways.cast
    phone = Caller("", cast.id, client=ways.phone)
    if route == "list":
        phone.ok("POST", "/api/v1/credentials/revoke-others/")
    else:
        phone.ok("POST", f"seats/{cast.gm.seat}/link/", {"revoke": True})

    # An invitation opens no seat, so only the account can end it.
    assert ways.working() == {"phone", "invitation"}


def test_a_password_change_on_the_page_leaves_only_that_browser(ways):
    copy = Client()
    copy.cookies["bulkhead_session"] = ways.laptop.cookies["bulkhead_session"].value

    ways.laptop.post("/account/", {"do": "password", "password": PASSWORD, "new_password": NEW})

    assert ways.working() == {"laptop"}
    assert state(copy, ways.cast).status_code == 401
    assert "The password of Mara was changed." in ways.desktop.get("/", follow=True).text


@pytest.mark.parametrize(("keep", "left"), [(False, {"token"}), (True, {"token", "script"})])
def test_a_password_change_through_the_api_leaves_only_the_caller(ways, keep, left):
    change = {"password": PASSWORD, "new_password": NEW, "keep_tokens": keep}

    ways.cast.gm.ok("PUT", "/api/v1/account/password/", change)

    assert ways.working() == left


def test_the_operators_reset_leaves_nothing(ways):
    hosts.reset_password(leaving.host_named("Mara"))

    assert ways.working() == set()


@pytest.mark.parametrize("by", ["the list", "a new password"])
def test_the_gms_unused_links_to_other_seats_end_with_the_rest(ways, by):
    link = ways.cast.gm.ok("POST", f"seats/{ways.cast.ines.seat}/link/")["url"]
    assert "Ines's seat at Night shift" in str([each["opens"] for each in listed(ways.laptop)])

    ENDINGS["ending the others" if by == "the list" else by](ways)

    assert Client().get(link).status_code == 404


def test_a_guest_lists_a_browser_once_for_all_its_seats_and_ends_the_rest(cast):
    other = Cast("stress", host("Olu"), starter=False)
    phone = by_link(cast.ines)
    phone.post(other.invites["player"]["url"], {"name": "Ines"})

    own, *others = listed(phone)
    assert (own["kind"], len(own["opens"]), len(others)) == ("browser", 2, 2)
    phone.post("/devices/", {"others": "yes"})

    assert len(listed(phone)) == 1
    assert cast.ines.call("GET", "state/").status_code == 401
    assert [state(phone, each).status_code for each in (cast, other)] == [200, 200]


def test_nobody_lists_or_ends_what_is_anothers(cast):
    (own,) = cast.tomas.get("/api/v1/credentials/")["results"]

    for caller in (cast.gm, cast.ines):
        assert own["id"] not in str(caller.get("/api/v1/credentials/"))
        assert caller.call("DELETE", f"/api/v1/credentials/{own['id']}/").status_code == 404
        caller.ok("POST", "/api/v1/credentials/revoke-others/")
    assert cast.tomas.get("state/")


def test_host_invitations_are_listed_revoked_and_good_for_a_week(cast):
    route = "/api/v1/host-invitations/"
    first, second = (cast.gm.ok("POST", route) for _ in range(2))

    assert host("Eve").call("DELETE", f"{route}{first['id']}/").status_code == 404
    cast.gm.ok("DELETE", f"{route}{first['id']}/")

    assert [each["id"] for each in cast.gm.get(route)["results"]] == [second["id"]]
    assert [Client().get(each["url"]).status_code for each in (first, second)] == [404, 200]
    Credential.objects.update(created=timezone.now() - timedelta(days=8))
    assert (cast.gm.get(route)["results"], Client().get(second["url"]).status_code) == ([], 404)


ENDINGS = {
    "signing out": lambda ways: ways.desktop.post("/sign-out/"),
    "ending the others": lambda ways: ways.laptop.post("/devices/", {"others": "yes"}),
    "a new password": lambda ways: hosts.reset_password(leaving.host_named("Mara")),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_socket_gets_nothing_more_once_its_credential_ends(ways, socket_client, ending):
    socket = socket_of(socket_client, ways.desktop, ways.cast.id)

    ENDINGS[ending](ways)
    ways.cast.ines.does("say", text="/w GM A secret.")

    with pytest.raises(Closed, match="4403"):
        socket.receive()


def test_a_socket_cannot_act_even_before_its_process_has_heard_of_the_ending(cast, socket_client):
    socket = socket_client.open(cast.ines)

    Credential.objects.filter(seat=cast.ines.seat).delete()
    socket.send({"key": "late", "command": SAY})

    with pytest.raises(Closed, match="4403"):
        socket.receive()
    assert "Still here." not in cast.gm.heard


@pytest.mark.parametrize("news", ["a ping", "another sheet"])
def test_nor_does_it_get_what_is_in_no_log(cast, socket_client, monkeypatch, news):
    deck, socket = cast.gm.id("map", "Main deck"), socket_client.open(cast.ines, "")
    with monkeypatch.context() as another_process:
        another_process.setattr(hub, "_rooms", {})
        revoke(Credential.objects.filter(seat=cast.ines.seat), "Gone.")

    if news == "a ping":
        cast.gm.ok("POST", f"maps/{deck}/pings/", {"x": 0, "y": 0})
    else:
        socket.send({"focus": f"sheet={cast.tomas.character}"})

    with pytest.raises(Closed, match="4403"):
        socket.receive()


def test_the_table_does_not_learn_of_a_sign_out(cast, socket_client):
    phone, socket = by_link(cast.ines), socket_client.open(cast.tomas)
    seq, heard = cast.tomas.seq, cast.gm.heard

    phone.post("/sign-out/")

    assert (socket.drain(), cast.tomas.seq, cast.gm.heard) == ([], seq, heard)


@pytest.mark.parametrize("order", ["signs in, joins", "joins, signs in", "signs in, returns"])
def test_a_host_who_signs_out_keeps_their_player_seats(cast, order):
    hosts.change_password(hosts.named("Olu"), PASSWORD)
    browser = Client()
    steps = {
        "signs in": ("/sign-in/", {"username": "Olu", "password": PASSWORD}),
        "joins": (cast.invites["player"]["url"], {"name": "Olu"}),
        "returns": (cast.ines.ok("POST", f"seats/{cast.ines.seat}/link/")["url"], {}),
    }
    for step in order.split(", "):
        browser.post(*steps[step])
    route = f"/api/v1/campaigns/{cast.id}/"
    seat = browser.get(route).json()["seat"]

    browser.post("/sign-out/")

    assert browser.get(route).status_code == 401
    assert signed_in("Olu").get(route).json()["seat"] == seat


def test_a_kept_seat_outlasts_a_password_change_but_not_its_owners_word(cast):
    hosts.change_password(hosts.named("Olu"), PASSWORD)
    browser = signed_in("Olu")
    browser.post(cast.ines.ok("POST", f"seats/{cast.ines.seat}/link/")["url"])
    assert "The account of Olu" in str(cast.ines.get("/api/v1/credentials/"))
    browser.post("/devices/", {"others": "yes"})
    browser.post("/account/", {"do": "password", "password": PASSWORD, "new_password": NEW})
    assert state(browser, cast).status_code == 200

    phone = by_link(Caller("", cast.id, cast.ines.seat, browser))
    phone.post("/devices/", {"others": "yes"})

    assert (state(browser, cast).status_code, browser.get("/account/").status_code) == (401, 200)


def test_an_account_never_keeps_another_hosts_gm_seat(cast):
    hosts.change_password(hosts.named("Olu"), PASSWORD)
    browser = signed_in("Olu")

    browser.post(cast.gm.ok("POST", f"seats/{cast.gm.seat}/link/")["url"])

    assert [state(each, cast).status_code for each in (browser, signed_in("Olu"))] == [200, 404]


def test_a_guests_seat_lasts_as_long_as_they_keep_playing(cast, monkeypatch):
    browser, start = guest_browser(cast), timezone.now()

    def visit(day):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=day))
        return browser.get(f"/c/{cast.id}/")

    for day in (300, 600, 900):
        page = visit(day)
        assert page.status_code == 200
        assert page.cookies["bulkhead_session"]["max-age"] == 365 * 24 * 60 * 60
    assert "sign-in has expired" in visit(900 + 366).text


def test_an_upload_from_an_expired_page_says_what_happened_and_what_to_do(cast):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = guest_browser(cast).cookies
    guest = Caller("", cast.id, client=browser)
    browser.defaults["HTTP_X_CSRFTOKEN"] = re.search(r'data-csrf="(\w+)"', guest.page())[1]

    del browser.cookies["bulkhead_csrf"]
    assert "reload the page" in guest.uploads("import/", b"{}").json()["detail"]

    del browser.cookies["bulkhead_session"]
    refused = guest.uploads("import/", b"{}")
    assert refused.status_code == 401
    assert re.search("has expired.*return link", refused.json()["detail"])


@pytest.mark.parametrize(("route", "most"), [("tokens", 100), ("host-invitations", 20)])
def test_tokens_and_invitations_have_a_limit(transactional_db, route, most):
    mara, route = host("Mara"), f"/api/v1/{route}/"
    for _ in range(most - len(mara.get(route)["results"])):
        last = mara.ok("POST", route)

    assert f"at most {most} " in mara.call("POST", route).json()["detail"]
    mara.ok("DELETE", f"{route}{last['id']}/")
    mara.ok("POST", route)


def test_past_the_limit_on_browsers_the_stalest_gives_way(cast, monkeypatch):
    monkeypatch.setitem(credentials.MOST, "browser", 2)
    monkeypatch.setattr(credentials, "MOST_REVOCATIONS", 3)

    browsers = [by_link(cast.ines) for _ in range(4)]

    assert [state(each, cast).status_code for each in browsers] == [401, 401, 200, 200]
    assert "devices can be signed in at once" in state(browsers[1], cast).json()["detail"]
    assert Revocation.objects.count() == 3


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        (IPHONE, "Safari on iPhone"),
        ("(Linux; Android 10; K) Chrome/120.0 Mobile Safari/537.36", "Chrome on Android"),
        ("(Windows NT 10.0) Chrome/120.0 Safari/537.36 Edg/120.0", "Edge on Windows"),
        ("(X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0", "Firefox on Linux"),
        ("", "A browser"),
    ],
)
def test_a_browser_is_named_with_its_system(agent, name):
    assert user_agents.describe(agent) == name
