"""Every route and every command, tried by all who should not get it."""

import re

import pytest

from campaigns.core.games import systems
from campaigns.play import store
from tests.cast import Caller, Cast, host
from tests.routes import campaign_routes

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
API, PAGE = "/api/v1/campaigns/C/", "/c/C/"

# Whatever is not listed here is the GM's alone, so a new route must be thought about.
ANY_SEAT = f"""
    GET {PAGE} log/ poll/ ask/ search/ dice/ posts/1/ pictures/1/ tiles/Z/ portraits/1/
    GET {PAGE} display/ display/poll/ display/pictures/1/ display/tiles/Z/ display/portraits/1/
    GET {PAGE} find/ find/chosen/ entries/1/ sounds/1/ display/sounds/1/
    GET {API} state/ log/ offers/ seats/ characters/ characters/K/ maps/ maps/M/ search/ news/
    GET {API} dice/ transcript.md characters/K/export/ parcels/1/
    GET {API} find/ links/
    POST {API} preview/ commands/ maps/M/pings/
    PUT {API} news/
"""
PLAYERS = f"""
    POST {API} characters/ import/preview/
    POST {PAGE} import/
"""

BODIES = {
    "commands/": {"type": "say", "text": "Hi"},
    "preview/": {"type": "say", "text": "Hi"},
    "news/": {"seq": 1},
    "pings/": {"x": 0, "y": 0},
    "webhook/": {"url": "https://discord.com/api/webhooks/1"},
    "characters/": {"name": "New"},
    "K/": {"name": "Renamed"},
    "S/": {"name": "Renamed"},
}


def listed(table):
    for line in table.strip().splitlines():
        method, prefix, *rest = line.split()
        yield from ((method, prefix + each) for each in rest)


@pytest.fixture
def attempt(cast):
    """Asks for a route, with ids that are real and that belong to Tomas or the GM."""
    ids = {"C": cast.id, "S": cast.tomas.seat, "K": cast.tomas.character}
    ids |= {"M": cast.gm.id("map", "Main deck"), "Z": cast.tomas.entities("zone")[0]["id"]}
    ids["H"] = cast.gm.does("create_handout", title="Memo")["events"][0]["about"]
    cast.gm.does("show_handout", handout=ids["H"], everyone=True)

    def attempt(caller, method, route, **other):
        path = re.sub(r"\b[A-Z]\b", lambda letter: (ids | other)[letter[0]], route)
        if (
            route.endswith(("import/", "import/preview/", "picture/", "portrait/", "sounds/"))
            and method == "POST"
        ):
            return caller.uploads(path, b"{}")
        body = next((body for end, body in BODIES.items() if route.endswith(end)), {})
        return caller.call(method, path, body)

    return attempt


def strangers(cast):
    """A host with no seat, the GM of another campaign, a removed seat, and nobody at all."""
    removed = cast.join("Gone")
    cast.gm.ok("DELETE", f"seats/{removed.seat}/")
    return host("Eve"), Cast("stress", host("Rival"), starter=False).gm, removed, Caller("")


@pytest.mark.slow
def test_to_anyone_without_a_seat_every_route_is_as_if_the_campaign_did_not_exist(cast, attempt):
    people, routes = strangers(cast), list(campaign_routes())
    seq = cast.gm.seq
    assert len(routes) > 45

    for caller in people:
        for route in routes:
            for method in METHODS:
                real, absent = (attempt(caller, method, route, C=id) for id in (cast.id, "absent"))
                assert (real.status_code, real.text) == (absent.status_code, absent.text)
                assert real.status_code in (400, 401, 403, 404, 405), (method, route)
    assert cast.gm.seq == seq


@pytest.mark.parametrize("role", ["spectator", "player"])
def test_a_guest_gets_the_routes_listed_for_them_and_no_others(cast, attempt, role):
    caller = cast.watcher if role == "spectator" else cast.ines
    allowed = {("GET", API), ("GET", PAGE), *listed(ANY_SEAT)}
    allowed |= set(listed(PLAYERS)) if role == "player" else set()

    for route in campaign_routes():
        for method in METHODS:
            seq, status = store.current(cast.id).seq, attempt(caller, method, route).status_code
            if (method, route) in allowed:
                assert status < 300 or status in (400, 404), (method, route)
            else:
                assert status in (400, 403, 404, 405, 409), (method, route)
                assert store.current(cast.id).seq == seq


def test_a_display_link_opens_the_display_and_nothing_else(cast, attempt):
    television = cast.television()
    allowed = {each for each in listed(ANY_SEAT) if each[1].startswith(f"{PAGE}display/")}
    seq = store.current(cast.id).seq

    for route in campaign_routes():
        for method in METHODS:
            answer = attempt(television, method, route)
            if (method, route) in allowed:
                assert answer.status_code < 300 or "There is no such" in answer.text, route
            else:
                assert answer.status_code in (400, 401, 404, 405), (method, route)
                assert answer.status_code == attempt(Caller(""), method, route).status_code
    assert store.current(cast.id).seq == seq


@pytest.mark.slow
def test_nobody_without_a_seat_can_give_any_command(cast):
    types = sorted({type for game in systems().values() for type in game.commands})
    for caller in strangers(cast):
        caller.campaign = cast.id
        statuses = {caller.call("POST", "commands/", {"type": type}).status_code for type in types}
        assert statuses in ({401}, {404})
