"""Outsiders, other sites, bad input and limits."""

import re
from ipaddress import ip_network

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from campaigns.core.limits import ATTEMPTS
from campaigns.seats import membership, return_links
from rules.engine import referee
from tests.campaigns.conftest import guest_browser
from tests.cast import Caller, host
from tests.sockets import Closed

AWKWARD_NAMES = ["Zoë", "田中", "Ælin", "<b>x</b>", "=1+1", '"><i hx-get="/">', "{{ 7|add:7 }}"]


def test_the_api_asks_for_a_token(cast):
    for token in ("", "wrong"):
        answer = Caller(token, cast.id).call("GET", "state/")
        assert (answer.status_code, set(answer.json())) == (401, {"detail", "code"})


def test_a_session_needs_its_csrf_token(cast):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = guest_browser(cast).cookies
    guest, say = Caller("", cast.id, client=browser), {"type": "say", "text": "Hi"}
    token = re.search(r'data-csrf="(\w+)"', guest.page())[1]

    assert guest.call("POST", "commands/", say).status_code == 403
    assert browser.post(f"/c/{cast.id}/manage/", {"do": "delete"}).status_code == 403
    assert guest.call("POST", "commands/", say, **{"X-CSRFToken": token}).status_code == 200


def test_a_session_opens_a_socket_only_from_this_site(cast, socket_client):
    cookie = guest_browser(cast).cookies["bulkhead_session"].OutputString(attrs=[""])
    guest = Caller("", cast.id)

    for headers in ({}, {"origin": "http://elsewhere.test"}, {"origin": "http://testserver:81"}):
        with pytest.raises(Closed):
            socket_client.open(guest, cookie=cookie, **headers)
    assert socket_client.open(guest, cookie=cookie, origin="http://testserver").catch_up == []


def test_an_outsider_gets_no_socket(cast, socket_client):
    with pytest.raises(Closed):
        socket_client.open(Caller(host("Eve").token, cast.id))


def test_pages_allow_no_inline_script_and_nothing_from_elsewhere(cast):
    policy = cast.gm.call("GET", f"/c/{cast.id}/").headers["Content-Security-Policy"]

    assert {"default-src 'none'", "script-src 'self'", "style-src 'self'"} <= set(
        policy.split("; ")
    )


@pytest.mark.parametrize(
    ("body", "status", "detail"),
    [
        (b"{", 400, "not valid JSON"),
        (b"\xff\xfe", 400, "not valid JSON"),
        (b'{"type": "say", "text": "\\ud800"}', 400, "not valid JSON"),
        (b"[" * 70 + b"]" * 70, 400, "at most 64 levels"),
        (b"[" * 9000, 400, "at most 64 levels"),
        (b'"' + b"x" * 1_000_000 + b'"', 413, "at most 1 MB"),
        ([], 400, "A command is an object"),
        ({"type": "warp"}, 400, "no command 'warp'"),
        ({"type": "say"}, 400, "Text is required"),
        ({"type": "say", "text": "a\0"}, 400, "null character"),
        ({"type": "say", "text": "x" * 20_001}, 400, "at most 20,000 characters"),
        ({"type": "say", "text": "Hi", "loud": True}, 400, "Loud is not a field"),
        ({"type": "create_character", "name": "x" * 81}, 400, "at most 80 characters"),
        ({"type": "set_options", "hand_dice": False}, 403, "Only the GM"),
        ({"type": "push_roll", "roll": "absent"}, 404, "no such roll"),
        ({"type": "roll_dice", "notation": "1001d6"}, 409, "at most 1,000 dice"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_explained_and_changes_nothing(cast, body, status, detail):
    seq = cast.gm.seq

    answer = cast.ines.call("POST", "commands/", body)

    assert (answer.status_code, cast.gm.seq) == (status, seq)
    assert detail in answer.json()["detail"]


def test_a_seat_gets_a_burst_of_sixty_commands(cast, rate_limits):
    statuses = [cast.ines.call("POST", "commands/", {}).status_code for _ in range(61)]

    assert statuses == [400] * 60 + [429]
    cast.tomas.does("say", text="Not me.")


def test_an_address_gets_thirty_attempts_to_join(cast, rate_limits):
    guess = {"invite": "wrong", "name": "Eve"}
    statuses = [Caller("").call("POST", "/api/v1/join/", guess).status_code for _ in range(31)]

    assert statuses == [404] * 30 + [429]


def test_a_full_table_says_so(cast, monkeypatch):
    monkeypatch.setattr(membership, "MOST_SEATS", 4)

    with pytest.raises(AssertionError, match="at most 4 seats"):
        cast.join("One more")


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_are_kept_exactly_and_stay_text(cast, name):
    guest = cast.join(name)
    cast.gm.ok("PATCH", "", {"name": name})
    sheet = guest.ok("POST", "characters/", {"name": name, "notes": name, "role": name})
    guest.does("add_gear", character=sheet["id"], name=name, skill="comtech", bonus=1)
    guest.does("roll_skill", character=sheet["id"], skill="comtech", faces=[2, 2, 2])
    guest.does("say", text=name)

    assert sheet["name"] == guest.heard[-1] == name
    for html in (guest.page(), guest.page("?edit=1"), cast.gm.page(), guest.call("GET", "/").text):
        page = BeautifulSoup(html, "html.parser")
        assert name in page.get_text()
        assert not page.find("b", string="x")
        assert not page.select("i[hx-get]")


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted_as"),
    [
        ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.1", "192.0.2.1, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
        ("::ffff:10.0.0.1", "2001:db8::7", "2001:db8::/64"),
        ("10.0.0.1", "nonsense", "10.0.0.1"),
        ("198.51.100.7", "192.0.2.1", "198.51.100.7"),
    ],
)
def test_only_a_trusted_proxy_is_believed(db, rate_limits, settings, peer, forwarded, counted_as):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]

    Client(REMOTE_ADDR=peer).post("/sign-in/", headers={"X-Forwarded-For": forwarded})

    assert list(ATTEMPTS._buckets) == [counted_as]


def test_every_error_page_is_our_own(cast, monkeypatch):
    browser = Client(enforce_csrf_checks=True, raise_request_exception=False)
    monkeypatch.setattr(return_links, "seat_for", lambda secret: 1 / 0)
    answers = [
        browser.get("/", HTTP_HOST="not a host"),
        browser.post("/sign-in/"),
        browser.get("/nowhere/"),
        browser.get(f"/c/{cast.id}/manage/"),
        browser.get("/return/any/"),
    ]

    assert [each.status_code for each in answers] == [400, 403, 404, 405, 500]
    assert all("Go to your campaigns" in each.text for each in answers)


def test_a_full_campaign_says_so_and_can_still_shrink(cast, monkeypatch):
    monkeypatch.setattr(referee, "MOST_ENTITIES", 10)

    refused = cast.ines.call("POST", "characters/", {"name": "One more"})

    assert (refused.status_code, refused.json()["detail"]) == (
        409,
        "A campaign can hold at most 10 things.",
    )
    cast.gm.ok("DELETE", f"characters/{cast.ines.character}/")
