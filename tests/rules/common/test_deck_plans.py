"""L is the lobby and O the office. A secret door leads on from the office to X, Y and Z."""

import pytest

from rules.boards.map import Map
from rules.boards.zones.plan import Link, Zone
from rules.engine import Malformed
from tests.rules.deck import Deck


def building(plan="L D O D X D Y D Z", *, okafor="L"):
    deck = Deck(plan)
    deck.gm.does("set_border", border=deck.border("O", "X"), secret=True)
    deck.map = deck.world.the(Map).id
    deck.cast("Okafor", deck.ines, okafor)
    return deck


def hand_out(deck, **fields):
    deck.gm.does("hand_out_plan", map=deck.map, **fields)
    return "".join(deck.ines.sees(Zone))


def link(deck, one, other, *, secret):
    zones = (deck.zone(one), deck.zone(other))
    deck.arrange(lambda play: play.create(Link, zones=zones, type="ladder", secret=secret))


@pytest.mark.parametrize("beyond", ["X", "X D Y", "X D Y D Z"], ids=["smaller", "a tie", "larger"])
def test_a_plan_shows_the_partys_side_of_a_secret_door_whatever_its_size(beyond):
    assert hand_out(building(f"L D O D {beyond}")) == "LO"


def test_the_side_where_new_characters_start_is_public_even_if_the_party_is_beyond_it():
    deck = building(okafor="X")
    deck.gm.does("edit_zone", zone=deck.zone("L"), changes={"arrival": True})
    assert hand_out(deck) == "LOX"


def test_the_public_side_is_found_by_way_of_another_deck():
    deck = building(okafor=None)
    deck.draw("U", "Upper deck")
    link(deck, "U", "L", secret=False)
    link(deck, "U", "Z", secret=True)
    deck.gm.does("gather_party", zone=deck.zone("U"))

    assert hand_out(deck) == "LOU"


def test_a_scout_beyond_the_secret_door_puts_nothing_there_on_anyones_plan():
    deck = building()
    deck.cast("Brandt", deck.tomas, "O")
    deck.move(deck.gm, "Brandt", "X")

    assert (hand_out(deck), deck.tomas.sees(Zone)) == ("LO", ["O", "X"])
    assert deck.gm.heard[-1].startswith("For Brandt, nothing says which side")


def test_with_nobody_on_the_map_the_gm_says_which_side_is_public():
    deck = building(okafor=None)

    assert hand_out(deck) == ""
    assert deck.gm.heard[-1].endswith("Hand the plan out again, and choose its public side.")
    assert not any("plan" in line for line in deck.ines.heard)
    assert hand_out(deck, start=deck.zone("O")) == "LO"


def test_a_secret_short_cut_divides_nothing():
    deck = building(okafor=None)
    link(deck, "L", "Z", secret=False)
    assert hand_out(deck) == "LOXYZ"


def test_the_public_side_is_on_the_same_map():
    deck = building()
    deck.draw("U", "Upper deck")
    with pytest.raises(Malformed, match="U is not on Deck"):
        hand_out(deck, start=deck.zone("U"))


@pytest.mark.parametrize(("layout", "shown"), [("A D B D C W E", "AB"), ("E W A D B D C", "ABE")])
def test_a_sealed_room_is_on_the_side_that_its_window_looks_onto(layout, shown):
    deck = Deck(layout)
    deck.cast("Ruth", deck.ines, "B")
    deck.gm.does("set_border", border=deck.border("B", "C"), secret=True)
    deck.gm.does("hand_out_plan", map=deck.named(Map, "Deck").id)
    assert deck.ines.sees(Zone) == list(shown)
