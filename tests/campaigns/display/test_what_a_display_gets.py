"""A display holds what all spectators share and no more, whoever opens it, and is nobody."""

import re

import pytest
from PIL import Image

from campaigns.live.display import _order
from campaigns.live.rendering import render
from rules.engine import Status, Turn
from tests.campaigns.pictures.test_maps import encoded, fetch, upload
from tests.cast import Cast
from tests.contract.dossiers import squad
from tests.sockets import Closed

PICTURE = encoded(Image.new("RGB", (1000, 800)))


def test_not_even_its_openers_whispers_and_private_rolls_reach_it(cast, socket_client):
    openers, start = (cast.gm, cast.ines, cast.watcher), cast.gm.seq
    sockets = [socket_client.open_display(each) for each in openers]

    cast.tomas.does("say", text="/w GM, Ines, Wen: Hush")
    for opener in openers:
        opener.does("say", text="/sr 1d77")
        opener.does("say", text="/gr 1d77")

    assert [socket.drain() for socket in sockets] == [[], [], []]
    cast.gm.does("say", text="For all to hear.")
    for opener, socket in zip(openers, sockets, strict=True):
        for sent in (str(socket.drain()), opener.page(f"display/poll/?after={start}")):
            assert "For all to hear." in sent
            assert "Hush" not in sent
            assert "d77" not in sent


def test_no_query_shows_the_gm_more_than_a_spectator(cast, socket_client):
    gm, plain = cast.gm, cast.television().page("display/")
    monster, deck = gm.id("character", "The Tallyman"), gm.id("map", "Works deck")
    queries = [f"as={gm.seat}", f"as={cast.ines.seat}", f"sheet={monster}&edit=1", f"map={deck}"]
    queries += ["tool=select", f"token={gm.id('token', 'The Tallyman')}", "format=json"]
    socket = socket_client.open_display(gm)

    for query in queries:
        assert gm.page(f"display/?{query}") == plain
        assert socket_client.open_display(gm, query).catch_up == socket.catch_up
        socket.send({"focus": query})
    socket.send({"key": "last"})

    assert [each["type"] for each in socket.until("refused") + socket.drain()] == ["refused"]


def test_the_gms_display_loads_only_a_spectators_pictures(cast):
    gm = cast.gm
    handout = gm.does("create_handout", title="Memo")["events"][0]["about"]
    upload(gm, PICTURE)
    upload(gm, PICTURE, f"handouts/{handout}/picture/")
    for name, size in (("The Tallyman", 40), ("Ruth Adeyemi", 50)):
        face = encoded(Image.new("RGB", (size, size)))
        upload(gm, face, f"characters/{gm.id('character', name)}/portrait/")
    faces = {each["name"]: each["portrait"] for each in gm.entities("character")}
    (memo,) = (each["picture"] for each in gm.entities("handout") if each["id"] == handout)
    gm.does("show_handout", handout=handout, seats=[cast.ines.seat])
    known = [f"tiles/{gm.id('zone', 'Junction')}", f"portraits/{faces['Ruth Adeyemi']}"]
    secret = [f"tiles/{gm.id('zone', 'Cargo hold')}", f"portraits/{faces['The Tallyman']}"]
    secret += [f"pictures/{gm.entities('picture')[0]['file']}", f"pictures/{memo}"]

    assert all(fetch(gm, path) for path in known + secret)
    for opener in (gm, cast.ines, cast.television()):
        assert [path for path in known + secret if fetch(opener, f"display/{path}")] == known


def test_its_socket_takes_no_command_and_its_link_opens_no_other(cast, socket_client):
    television, seq = cast.television(), cast.gm.seq

    for opener in (cast.gm, television):
        socket = socket_client.open_display(opener)
        socket.send({"key": "k", "command": {"type": "say", "text": "Hi"}})
        assert socket.receive()["detail"] == "A display only watches."
    assert cast.stored_since(seq) == []
    cookie = television.client.cookies.output(attrs=[""], header="")
    with pytest.raises(Closed):
        socket_client.open(television, cookie=cookie, origin="http://testserver")


def test_it_takes_no_seat_and_only_the_gm_learns_that_it_is_there(cast, socket_client):
    gm, ines = (socket_client.open(each, "") for each in (cast.gm, cast.ines))
    gm.drain()
    before = (cast.ines.get("news/"), cast.ines.get("seats/"), cast.gm.heard)

    displays = [socket_client.open_display(each) for each in (cast.television(), cast.tomas)]

    assert ines.drain() == []
    assert (cast.ines.get("news/"), cast.ines.get("seats/"), cast.gm.heard) == before
    (push,) = gm.drain()
    assert ">connected<" in push
    assert "at the table" not in push
    assert cast.gm.get("display/")["connected"]
    for display in displays:
        display.close()
    assert ">not connected<" in gm.drain()[0]


def test_with_two_sides_it_shows_only_the_fighters_that_both_can_see(transactional_db):
    cast = Cast("firefight")
    cast.gm.does("set_two_sides", on=True)
    cast.gm.does("take_side", side="red")
    cast.ines.does("take_side", side="blue")
    red, blue = ({each["name"] for each in who.entities("token")} for who in (cast.gm, cast.ines))

    page = cast.gm.page("display/")

    assert red != blue
    assert {name for name in red | blue if name in page} == red & blue


@pytest.mark.parametrize(("due", "first", "later"), [(0, 0, 4), (3, 2, 2), (11, 4, 0)])
def test_a_long_order_keeps_the_turn_that_is_due_in_view(due, first, later):
    order = tuple(Turn(f"Fighter {n}.", is_due=n == due) for n in range(12))

    html = render(_order(Status(order=order)))

    assert [n for n in range(12) if f"Fighter {n}." in html] == list(range(first, first + 8))
    assert (f"And {later} more" in html) == bool(later)


def test_a_large_party_and_many_countdowns_say_how_many_are_left_out(cast):
    for number in range(7):
        cast.gm.does("start_countdown", name=f"Clock {number}")
    for number in range(14):
        cast.ines.does("create_character", name=f"Extra {number}")

    page = cast.gm.page("display/")

    assert re.findall(r"And \d+ more", page) == ["And 2 more", "And 3 more"]


@pytest.mark.parametrize(
    ("game", "ending", "result"),
    [
        ("colonials", {"type": "concede", "side": "olive"}, "Rust wins: Olive concedes."),
        ("firefight", {"type": "end_fight"}, "The GM has called it."),
    ],
)
def test_the_result_of_a_battle_stays_up(transactional_db, game, ending, result):
    cast = Cast(game)
    if "side" in ending:
        cast.gm.does("take_side", side=ending["side"])
    assert "display-verdict" not in cast.gm.page("display/")

    cast.gm.ok("POST", "commands/", ending)

    assert re.search(f'display-verdict">[^<]*{result}', cast.gm.page("display/"))


def test_the_secrets_of_a_squads_gm_change_nothing_on_it(socket_client):
    """The contract cannot compare this game's displays, since Tomas sees one of its secrets."""
    cast = Cast("squad")
    cast.ines.claims("Marta Reyes")
    cast.tomas.claims("Bo Lindqvist")
    socket, before = socket_client.open_display(cast.gm), cast.gm.page("display/")

    squad.keep_secrets_from_everyone(cast, 1)

    assert socket.drain() == []
    assert cast.gm.page("display/") == before
