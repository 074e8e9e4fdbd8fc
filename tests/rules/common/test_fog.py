"""Darkness, secrets, and the GM's hand on what players know."""

import pytest

from rules.boards.map import Map
from rules.boards.zones.plan import Border, Link, Zone
from rules.common.zones.token import Token
from rules.engine import NotFound, Refusal
from tests.rules.deck import Deck


def with_characters(plan, beast=None):
    deck = Deck(plan)
    deck.cast("Okafor", deck.ines, "A")
    if beast:
        deck.cast("Beast", zone=beast)
    return deck


def edit(deck, zone, **changes):
    deck.gm.does("edit_zone", zone=deck.zone(zone), changes=changes)


def test_a_dark_zone_blocks_sight_through_it_and_shows_its_occupants_only_inside():
    deck = with_characters("A : B : C", beast="B")
    deck.cast("Brandt", deck.tomas, "B")

    edit(deck, "B", dark=True)

    assert (deck.in_sight(deck.ines), deck.ines.sees(Token)) == ("AB", ["Okafor"])
    assert deck.in_sight(deck.tomas) == "ABC"
    assert deck.tomas.sees(Token) == ["Beast", "Brandt", "Okafor"]


def test_the_gm_can_force_a_pair_either_way_and_take_that_back():
    deck = with_characters("A : B | C")

    def force(other, **sight):
        deck.gm.does("force_sight", zone=deck.zone(other), other=deck.zone("A"), **sight)
        return deck.in_sight(deck.ines)

    assert (force("C", sight="always"), force("B", sight="never"), force("C")) == ("ABC", "AC", "A")


def test_a_secret_door_is_a_wall_until_it_is_revealed():
    deck = Deck("A D B")
    door = deck.border("A", "B")
    deck.gm.does("set_border", border=door, secret=True)
    deck.cast("Okafor", deck.ines, "A")

    assert deck.ines.view.all(Border) == ()
    with pytest.raises(NotFound):
        deck.walk(deck.ines, "Okafor", "B")
    deck.gm.does("set_door", border=door, state="locked")
    assert not any("door" in line for line in deck.ines.heard)

    deck.gm.does("set_door", border=door, state="shut")
    deck.gm.does("set_border", border=door, secret=False)
    deck.walk(deck.ines, "Okafor", "B")


def test_a_wall_blown_open_out_of_sight_stays_as_remembered():
    deck = with_characters("A D B D C")
    deck.walk(deck.ines, "Okafor", "B")
    deck.walk(deck.ines, "Okafor", "A")
    before = list(deck.ines.view)

    deck.gm.does("set_wall", border=deck.border("B", "C"), to="open")
    edit(deck, "B", dark=True)

    assert list(deck.ines.view) == before


def test_a_ladder_leads_to_another_deck_and_passes_no_sight():
    deck = with_characters("A")
    deck.draw("Z", "Hold")
    deck.gm.does("link_zones", zone=deck.zone("A"), other=deck.zone("Z"), by="ladder")
    assert (deck.ines.sees(Map), deck.ines.sees(Zone)) == (["Deck"], ["A"])

    deck.ines.takes("Go: ladder", deck.token("Okafor"))

    assert (deck.ines.sees(Map), deck.in_sight(deck.ines)) == (["Deck", "Hold"], "Z")
    deck.gm.does("set_link", link=deck.world.the(Link).id, secret=True)
    assert deck.ines.view.all(Link) == ()


def test_a_revealed_zone_is_remembered_without_its_occupants():
    deck = with_characters("A | B", beast="B")
    deck.cast("Brandt", deck.tomas, "A")

    deck.gm.does("reveal_zone", zone=deck.zone("B"), characters=[deck.sheet("Okafor").id])

    assert (deck.ines.sees(Zone), deck.tomas.sees(Zone)) == (["A", "B"], ["A"])
    assert "Beast" not in deck.ines.sees(Token)
    assert "B is revealed." not in deck.tomas.heard


def test_a_hidden_zone_is_unseen_until_someone_walks_in():
    deck = with_characters("A : B", beast="B")

    deck.gm.does("hide_zone", zone=deck.zone("B"))

    assert (deck.ines.sees(Zone), deck.ines.sees(Token)) == (["A"], ["Okafor"])
    deck.walk(deck.ines, "Okafor", "B")
    deck.walk(deck.ines, "Okafor", "A")
    assert deck.in_sight(deck.ines) == "AB"


def test_a_plan_shows_rooms_and_doors_but_no_text_lock_or_secret_room():
    deck = with_characters("A D B L C D E D F")
    edit(deck, "C", text="A corpse.")
    deck.gm.does("set_border", border=deck.border("C", "E"), secret=True)

    deck.gm.does("hand_out_plan", map=deck.world.the(Map).id)

    assert deck.ines.sees(Zone) == ["A", "B", "C"]
    assert not deck.ines.view.get(Zone, deck.zone("C")).shows("text")
    assert [door.locked for door in deck.ines.view.all(Border)] == [False, False]


def test_shared_sight_gives_each_player_the_whole_partys():
    deck = with_characters("A | B", beast="B")
    deck.cast("Brandt", deck.tomas, "B")

    deck.gm.does("set_map_options", shared_sight=True)
    assert (deck.in_sight(deck.ines), deck.ines.heard[-2]) == ("AB", "Beast is in B.")

    deck.gm.does("set_map_options", shared_sight=False)
    assert deck.ines.sees(Zone) == ["A"]


def test_a_hidden_token_is_unseen_in_plain_view_and_an_alias_covers_its_name():
    deck = with_characters("A : B | C", beast="C")
    beast = deck.token("Beast")
    deck.gm.does("edit_token", token=beast, hidden=True, alias="A shape")

    deck.move(deck.gm, "Beast", "B")
    assert deck.ines.sees(Token) == ["Okafor"]
    deck.gm.does("edit_token", token=beast, hidden=False)
    deck.gm.does("roll_skill", (2, 2), character=deck.sheet("Beast").id, skill="mobility")

    assert deck.ines.heard[-3:] == [
        "A shape is in B.",
        "First sight of A shape.",
        "A shape rolls Mobility. No sixes.",
    ]
    assert "Beast" not in str([deck.ines.heard, [each.as_json() for each in deck.ines.view]])


def test_a_player_walks_a_known_path_and_is_shown_its_length_first():
    deck = with_characters("A D B D C D E")
    deck.gm.does("hand_out_plan", map=deck.world.the(Map).id)
    deck.cast("Brandt", deck.tomas, "E")
    deck.gm.does("force_sight", zone=deck.zone("E"), other=deck.zone("B"), sight="always")

    hint = deck.ines.offers(deck.zone("C"))["Move Okafor here"].preview.hint
    deck.move(deck.ines, "Okafor", "C")

    assert (hint, deck.ines.heard[-1]) == ("2 zones, by way of B", "Okafor goes from A to C.")
    assert deck.tomas.heard[-1] == "Okafor passes through B."


@pytest.mark.parametrize(
    ("plan", "beast", "changes", "reason"),
    [
        ("A D B D C", "B", {}, "something new is in sight"),
        ("A D B L C", None, {}, "the next door is locked"),
        ("A D B D C", None, {"cluttered": True}, "B is slow going"),
    ],
)
def test_a_move_stops_where_its_player_would_want_to_think_again(plan, beast, changes, reason):
    deck = with_characters(plan, beast)
    edit(deck, "B", **changes)
    deck.gm.does("hand_out_plan", map=deck.world.the(Map).id)

    deck.move(deck.ines, "Okafor", "C")

    assert (deck.where("Okafor"), f"Okafor stops: {reason}." in deck.ines.heard) == ("B", True)


def test_a_known_lock_on_the_way_says_so():
    deck = with_characters("A : B L C")
    deck.gm.does("reveal_zone", zone=deck.zone("C"))

    with pytest.raises(Refusal, match="A locked door is in the way"):
        deck.move(deck.ines, "Okafor", "C")


def test_a_pause_stops_players_and_not_the_gm_who_moves_several_at_once():
    deck = with_characters("A : B | C", beast="B")

    deck.gm.does("set_map_options", paused=True)

    with pytest.raises(Refusal, match="paused"):
        deck.move(deck.ines, "Okafor", "B")
    deck.gm.does("move_tokens", tokens=[*map(deck.token, ("Okafor", "Beast"))], to=deck.zone("C"))
    assert (deck.where("Okafor"), deck.where("Beast")) == ("C", "C")
