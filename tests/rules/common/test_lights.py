"""Switching the lights, and who learns of it."""

import pytest

from rules.boards.map import Map
from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.engine import Focus, Malformed, NotAllowed, NotFound
from tests.rules.deck import Deck
from tests.rules.screens import labels, panel


def with_ruth(plan, system="stress"):
    deck = Deck(plan, system=system)
    deck.cast("Ruth", deck.ines, "A")
    return deck


def switch(deck, lights, zones=""):
    where = {"zones": [*map(deck.zone, zones)]} if zones else {"map": deck.named(Map, "Deck").id}
    return deck.gm.does("set_lights", lights=lights, **where)


def lights(deck):
    return [deck.named(Zone, name).lights for name in deck.gm.sees(Zone)]


def told(entry, person):
    return [event.text({}) for event in entry.events_for(person.seat)]


def board(person):
    return person.game.system.screen(person.view, Focus()).board


@pytest.mark.parametrize("system", ["stress", "squad"])
def test_a_whole_deck_is_switched_in_one_entry_and_one_undo(system):
    deck = with_ruth("A : B D C", system)
    deck.draw("E", "Lower")
    switch(deck, "emergency", "B")

    entry = switch(deck, "off")

    assert lights(deck) == ["off", "off", "off", "on"]
    assert deck.named(Zone, "B").dark
    assert told(entry, deck.gm) == ["The lights go out all over Deck."]
    deck.gm.does("undo")
    assert lights(deck) == ["on", "emergency", "on", "on"]


def test_a_player_is_told_only_of_the_zones_in_sight():
    deck = with_ruth("A : B D C")

    entry = switch(deck, "emergency")

    assert told(entry, deck.ines) == ["The lights go to emergency red in A and B."]
    assert told(entry, deck.tomas) == []
    assert told(switch(deck, "off", "C"), deck.ines) == []


def test_nobody_can_tell_what_happened_beyond_a_zone_that_goes_dark_or_lights_up():
    deck = with_ruth("A : B : C")

    assert told(switch(deck, "off"), deck.ines) == ["The lights go out in A and B."]
    assert told(switch(deck, "on"), deck.ines) == ["The lights come on in A and B."]


@pytest.mark.parametrize("setting", ["emergency", "off"])
def test_a_remembered_zone_shows_no_later_change_of_light(setting):
    deck = with_ruth("A D B")
    deck.walk(deck.ines, "Ruth", "B")
    view, drawn = list(deck.ines.view), board(deck.ines)

    switch(deck, setting, "A")

    assert (list(deck.ines.view), board(deck.ines)) == (view, drawn)
    deck.walk(deck.ines, "Ruth", "A")
    assert panel(deck.ines, f"lit-{deck.zone('A')}").inputs["look"] == f"lights-{setting}"


@pytest.mark.parametrize("setting", ["on", "emergency"])
def test_light_shows_what_stood_in_the_dark_after_a_warning(setting):
    deck = with_ruth("A : B")
    switch(deck, "off", "B")
    deck.cast("Thing", zone="B")
    assert deck.ines.sees(Token) == ["Ruth"]

    assert "Thing" in deck.gm.warning("set_lights", zones=[deck.zone("B")], lights=setting)
    assert told(switch(deck, setting, "B"), deck.ines)[1] == "Thing is in B."


def test_switching_twice_changes_nothing_and_tells_only_the_gm():
    deck = with_ruth("A")
    switch(deck, "off")

    entry = switch(deck, "off", "AA")

    assert (told(entry, deck.gm), told(entry, deck.ines)) == (["The lights stay as they are."], [])


def test_only_the_gm_switches_a_map_or_zones_that_exist():
    deck = with_ruth("A")
    map, zones = deck.named(Map, "Deck").id, [deck.zone("A")]

    with pytest.raises(NotAllowed):
        deck.ines.does("set_lights", zones=zones, lights="off")
    for where in ({}, {"map": map, "zones": zones}):
        with pytest.raises(Malformed, match="either a map or a list of zones"):
            deck.gm.does("set_lights", lights="off", **where)
    for where in ({"map": "absent"}, {"zones": [*zones, "absent"]}):
        with pytest.raises(NotFound):
            deck.gm.does("set_lights", lights="off", **where)


def test_dark_outranks_emergency_light_and_both_parts_of_a_split_keep_it():
    deck = with_ruth("A")
    switch(deck, "emergency")
    deck.gm.does("split_zone", zone=deck.zone("A"), stroke=[[3, -1], [3, 7]])
    assert lights(deck) == ["emergency", "emergency"]

    deck.gm.does("edit_zone", zone=deck.zone("A"), changes={"dark": True})

    assert lights(deck) == ["off", "emergency"]


def test_the_card_and_the_text_map_say_how_a_zone_is_lit():
    deck = with_ruth("A : B D C")
    switch(deck, "emergency", "AC")
    switch(deck, "off", "B")
    gm, ines = (panel(each, "picked", pick=deck.zone("A")) for each in (deck.gm, deck.ines))

    assert [symbol.name for symbol in ines.inputs["symbols"]] == ["Emergency light"]
    assert (labels(ines), labels(gm)[:3]) == ([], ["Lights on", "Emergency light", "Lights off"])
    assert panel(deck.ines, "here").inputs["text"] == " It is on emergency light."
    for person, red in ((deck.ines, "A"), (deck.gm, "A and C")):
        rows = panel(person, "text-map-lights").inputs["rows"]
        assert rows == (("Emergency light", red), ("Dark", "B"))


def test_neither_a_move_nor_a_change_of_light_sends_the_scenery_again():
    deck = with_ruth("A D B")
    deck.walk(deck.ines, "Ruth", "B")
    before = {person: board(person) for person in (deck.gm, deck.ines)}

    deck.walk(deck.ines, "Ruth", "A")
    switch(deck, "emergency")

    for person, old in before.items():
        sent = {each.id.split("-")[0] for each in board(person).changed_since(old)}
        assert sent & {"light", "zone"}
        assert not sent & {"board", "hull", "plating", "fixtures", "floors", "walls"}
