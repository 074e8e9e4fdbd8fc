"""A zone's kind of room: guessed from its name, chosen by the GM, and kept through edits."""

from collections import Counter
from typing import get_args

import pytest

from rules.boards.map import Map
from rules.boards.zones.plan import Zone
from rules.boards.zones.rooms import VAGUE_WORDS, WORDS, RoomKind, guess_room
from rules.engine import Malformed
from tests.rules.deck import Deck
from tests.rules.game import Game
from tests.rules.screens import panel

STARTERS = {
    "stress": {
        **{"Airlock": "airlock", "Aft passage": "corridor", "Fore passage": "corridor"},
        **{"Junction": "junction", "Bridge": "bridge", "Galley": "galley", "Med bay": "med_bay"},
        **{"Berths": "berths", "Workshop": "workshop", "Pump well": "pump_room"},
        **{"Cargo hold": "cargo_hold", "Cold store": "cold_store", "Ladder foot": "junction"},
        **{"Battery room": "power_room", "Keel passage": "corridor", "Scrubbers": "life_support"},
        **{"Crawlway": "duct", "Ore sump": "ore_store", "Arms locker": "armory"},
        "Reactor": "reactor",
    },
    "squad": {
        **{"Landing zone": "landing_pad", "Forecourt": "yard", "Gatehouse": "office"},
        **{"Settling tanks": "tanks", "Filter hall": "life_support", "Chlorine store": "stores"},
        **{"Control room": "control_room", "Pipe gallery": "duct", "Pump hall": "pump_room"},
    },
}


def edit(deck, zone, **changes):
    deck.gm.does("edit_zone", zone=deck.zone(zone), changes=changes)


def kinds(game):
    return {zone.name: zone.room_kind for zone in game.world.all(Zone)}


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Cargo lift", "lift"),
        ("Bridge access corridor", "corridor"),
        ("Corridor to the bridge", "corridor"),
        ("Room behind the galley", "galley"),
        ("Galley (by the reactor)", "galley"),
        ("Med-bay 2", "med_bay"),
        ("MEDBAY", "med_bay"),
        ("Captain’s quarters", "cabin"),
        ("Crew quarters", "berths"),
        ("Cold stores", "cold_store"),
        ("Landing bay", "hangar"),
        ("Weapons locker", "armory"),
        ("Locker", "stores"),
        ("Outside 3", "open_ground"),
        ("Cambridge", "bare"),
        ("Labyrinth", "bare"),
        ("Zone 1", "bare"),
        ("艦橋", "bare"),
    ],
)
def test_the_last_telling_word_of_a_name_gives_its_kind(name, kind):
    assert guess_room(name) == kind


def test_every_kind_is_guessed_from_its_own_name_and_no_word_names_two():
    assert [kind for kind in get_args(RoomKind) if guess_room(kind) != kind] == []
    words = ", ".join((*WORDS.values(), *VAGUE_WORDS.values())).split(", ")
    assert [word for word, count in Counter(words).items() if count > 1] == []


@pytest.mark.parametrize("system", STARTERS)
def test_every_room_of_a_starter_has_a_fitting_kind(system):
    assert kinds(Game(system, starter=True, seed=1)) == STARTERS[system]


def test_the_kind_follows_a_rename_until_the_gm_chooses_one():
    deck = Deck("A")
    edit(deck, "A", name="Galley")
    assert kinds(deck) == {"Galley": "galley"}

    edit(deck, "Galley", room="laboratory")
    edit(deck, "Galley", name="Brig")
    assert kinds(deck) == {"Brig": "laboratory"}
    assert [row[1:] for row in panel(deck.gm, "text-map-zones").inputs["zones"]] == [
        ("Brig", "laboratory")
    ]

    edit(deck, "Brig", room=None)
    assert kinds(deck) == {"Brig": "brig"}


def test_an_unknown_kind_is_refused_with_those_that_there_are():
    with pytest.raises(Malformed, match="Room must be one of 'airlock'"):
        edit(Deck("A"), "A", room="ballroom")


def test_parts_and_copies_keep_a_chosen_kind():
    deck = Deck("A")
    edit(deck, "A", room="brig")

    deck.gm.does("split_zone", zone=deck.zone("A"), stroke=[(2, 1), (2, 2)])
    deck.gm.does("duplicate_zone", zone=deck.zone("A"))

    assert list(kinds(deck).values()) == ["brig"] * 3


@pytest.mark.parametrize(
    ("first", "kind"), [({"room": "lift"}, "lift"), ({"name": "Galley"}, "galley"), ({}, "brig")]
)
def test_a_merged_zone_has_the_firsts_kind_unless_that_has_none(first, kind):
    deck = Deck("A : B")
    zones = [deck.zone("A"), deck.zone("B")]
    edit(deck, "A", **first)
    edit(deck, "B", room="brig")

    deck.gm.does("merge_zones", zones=zones)

    assert list(kinds(deck).values()) == [kind]


def test_a_plan_does_not_tell_the_kind():
    deck = Deck("A D B")
    edit(deck, "B", room="armory")
    deck.cast("Ruth", deck.ines, "A")
    deck.gm.does("hand_out_plan", map=deck.named(Map, "Deck").id)
    assert "room" not in deck.ines.view.get(Zone, deck.zone("B")).as_json()

    deck.walk(deck.ines, "Ruth", "B")

    assert deck.ines.view.get(Zone, deck.zone("B")).room == "armory"
    assert panel(deck.ines, "here").inputs["room"] == "armory"
