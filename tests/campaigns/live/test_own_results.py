"""Which cards are a seat's own result, and what comes first on one."""

import pytest
from bs4 import BeautifulSoup

from tests.cast import Cast


def last_card(person):
    return BeautifulSoup(person.page(), "html.parser").select(".entry")[-1]


def owners(cast):
    names = ("Mara", "Ines", "Tomas", "Wen")
    cards = zip(names, map(last_card, cast.people), strict=True)
    marked = [name for name, card in cards if card.has_attr("data-own")]
    by_rest = zip(
        names, (each.get("log/?limit=500")["entries"][-1] for each in cast.people), strict=True
    )
    assert [name for name, entry in by_rest if entry["own"]] == marked
    return marked


def rollers(card):
    """Those whose rolls are shown in full, and those whose rolls are folded."""
    return tuple(
        [name.text.split()[0] for name in card.select(f":scope > {part} > b")]
        for part in (".roll > .who", ".folded-roll > summary")
    )


def test_a_roll_is_its_players_result_even_if_the_gm_makes_it(cast):
    cast.ines.does("roll_skill", character=cast.ines.character, skill="mobility")
    assert owners(cast) == ["Ines"]

    cast.gm.does("roll_skill", character=cast.tomas.character, skill="mobility")
    assert owners(cast) == ["Mara", "Tomas"]


def test_talk_is_nobodys_result_but_typed_dice_are(cast):
    cast.ines.does("say", text="Quiet.")
    assert owners(cast) == []

    cast.ines.does("say", text="/r 2d6")
    assert owners(cast) == ["Ines"]


def test_being_attacked_is_ones_own_result(cast):
    for name in ("The Tallyman", "Ruth Adeyemi"):
        cast.gm.moves(name, "Junction")
    beast, ruth = cast.gm.id("character", "The Tallyman"), cast.gm.id("contact", "Ruth Adeyemi")
    cast.gm.does("creature_attack", character=beast, target=ruth)

    assert last_card(cast.ines).has_attr("data-own")
    assert not last_card(cast.watcher).has_attr("data-own")


@pytest.mark.django_db(transaction=True)
def test_being_hurt_is_a_soldiers_own_result():
    cast = Cast("squad")
    cast.ines.claims("Marta Reyes")
    cast.gm.does("suffer_damage", character=cast.ines.character, amount=2)

    assert owners(cast) == ["Ines"]


def test_a_cascade_of_panic_starts_with_each_seats_own_roll(cast):
    cast.gm.ok("PATCH", f"characters/{cast.tomas.character}/", {"stress": 6})
    cast.tomas.does("roll_panic", character=cast.tomas.character, faces=[6])

    assert rollers(last_card(cast.ines)) == (["Ruth"], ["Kasimir"])
    for person in (cast.tomas, cast.gm, cast.watcher):
        assert rollers(last_card(person)) == (["Kasimir"], ["Ruth"])


def test_seats_that_are_told_the_same_are_each_pushed_their_own_card(cast, socket_client):
    sockets = [socket_client.open(each, query=f"after={each.seq}") for each in cast.people[1:3]]
    for socket in sockets:
        socket.drain()
    cast.gm.does("roll_panic", character=cast.tomas.character, faces=[1])

    assert ["data-own" in str(socket.drain()) for socket in sockets] == [False, True]


def test_a_reloaded_page_reaches_back_to_a_roll_that_can_still_be_pushed(cast, monkeypatch):
    monkeypatch.setattr("campaigns.live.views.LOG_PAGE", 2)
    cast.ines.does("roll_skill", character=cast.ines.character, skill="mobility")
    for _ in range(6):
        cast.tomas.does("say", text="Well?")

    assert "push_roll" in cast.ines.page()
    assert "entry rolled" not in cast.tomas.page()
