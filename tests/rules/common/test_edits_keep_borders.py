"""Editing a deck changes no border that was not edited, and says what it must take away."""

import pytest
from shapely import LineString

from rules.boards.zones.plan import Border, LostOpening, Zone, borders_of
from rules.boards.zones.shapes import box
from rules.boards.zones.sight import seen_from
from rules.common.screen.zones.drawing import doors
from rules.common.zones.token import Token
from rules.engine import Refusal
from tests.rules.deck import Deck

HALL = {"Hall": box(0, 0, 20, 6), "West": box(0, 6, 10, 12), "East": box(10, 6, 20, 12)}
PAIR = {"A": box(0, 0, 6, 6), "B": box(6, 0, 12, 6)}


def laid_out(zones, *gaps, **flags):
    deck = Deck()
    deck.gm.does(
        "lay_out_map",
        name="Deck",
        zones=[{"name": name, "outline": outline} for name, outline in zones.items()],
        gaps=[{"type": type, "line": line, **flags} for type, *line in gaps],
    )
    return deck


def openings(deck, name, person=None):
    """A zone's openings as someone has them, each as its type and the box around it."""
    around = borders_of((person or deck.gm).view, deck.zone(name))
    return sorted(
        (each.type, *(round(value, 1) for value in LineString(each.line).bounds))
        for each in around
        if each.type != "wall"
    )


def split(deck, name, *stroke):
    deck.gm.does("split_zone", zone=deck.zone(name), stroke=stroke)


def merge(deck, *names):
    deck.gm.does("merge_zones", zones=[deck.zone(name) for name in names])


def nudge(deck, name, *directions):
    for direction in directions:
        deck.gm.takes(f"Move {direction}", deck.zone(name))


def test_a_half_open_wall_stays_half_open_through_a_merge_and_a_split():
    deck = laid_out(HALL, ("open", (0, 6), (10, 6)))

    merge(deck, "West", "East")
    split(deck, "West", (1, 9), (2, 9))

    assert openings(deck, "Hall") == [("open", 0, 6, 10, 6)]


@pytest.mark.parametrize("type", ["open", "door", "hatch", "window"])
def test_a_split_widens_no_opening(type):
    deck = laid_out(PAIR, (type, (6, 1), (6, 2)))

    split(deck, "B", (7, 4), (8, 4))

    assert openings(deck, "A") == [(type, 6, 1, 6, 2)]


def test_a_split_through_a_door_leaves_two_and_a_merge_makes_them_one_again():
    deck = laid_out(PAIR, ("door", (6, 2), (6, 4)), locked=True, secret=True)

    split(deck, "B", (7, 3), (8, 3))
    assert openings(deck, "A") == [("door", 6, 2, 6, 3), ("door", 6, 3, 6, 4)]
    assert deck.gm.heard[-1] == "B is split. It divides the secret locked door between A and B."

    merge(deck, "B", "B 2")
    door = deck.world.the(Border)
    assert (openings(deck, "A"), door.locked, door.secret) == ([("door", 6, 2, 6, 4)], True, True)


def two_decks():
    deck = Deck("A L B W C | D")
    deck.draw("K", "Keel")
    deck.gm.does("link_zones", zone=deck.zone("B"), other=deck.zone("K"), by="ladder")
    deck.gm.does("link_zones", zone=deck.zone("A"), other=deck.zone("C"), by="vent")
    return deck


def test_deleting_a_zone_names_its_openings_and_links():
    deck = two_decks()
    warning = deck.gm.warning("delete_zone", zone=deck.zone("B"))

    deck.gm.does("delete_zone", zone=deck.zone("B"))

    assert warning == (
        "This removes the locked door between A and B, the window between B and C "
        "and the ladder between B and K."
    )
    assert deck.gm.heard[-1] == f"B is deleted. {warning}"
    assert deck.gm.warning("delete_zone", zone=deck.zone("D")) == ""


def test_deleting_a_map_names_the_links_that_other_maps_lose():
    deck = two_decks()

    deck.gm.does("delete_map", map=deck.named(Zone, "A").map)

    assert deck.gm.heard[-1] == "Deck is deleted. This removes the ladder between B and K."


def test_a_sliver_of_a_door_is_walled_up_and_named():
    deck = laid_out(PAIR, ("door", (6, 2), (6, 4)))
    cut = {"zone": deck.zone("B"), "stroke": [(7, 2.1), (8, 2.1)]}
    warning = deck.gm.warning("split_zone", **cut)

    deck.gm.does("split_zone", **cut)

    assert warning == "This removes 0.1 m of the door between A and B."
    assert deck.gm.heard[-1] == f"B is split. {warning}"
    assert openings(deck, "A") == [("door", 6, 2.1, 6, 4)]


def test_a_merge_names_the_doors_and_links_that_it_swallows():
    deck = laid_out(PAIR, ("hatch", (6, 0), (6, 1)), ("hatch", (6, 2), (6, 3)))
    deck.gm.does("link_zones", zone=deck.zone("A"), other=deck.zone("B"), by="vent")

    warning = deck.gm.offers(deck.zone("A"))["Merge"].preview.warning

    assert warning == "This removes 2 hatches between A and B and the vent between A and B."


def test_an_edit_that_costs_nothing_warns_of_nothing():
    deck = Deck("A D B : C")
    offers = deck.gm.offers(deck.zone("C"))

    assert [offers[label].preview.warning for label in ("Merge", "Halve across")] == ["", ""]


@pytest.mark.parametrize("corner", [(0, 6), (10, 6), (20, 6), (25, 9), (10, 12)])
def test_a_door_dragged_into_a_corner_keeps_its_width(corner):
    deck = laid_out(HALL, ("door", (2, 6), (3, 6)))
    merge(deck, "Hall", "East")
    door = deck.border("Hall", "West")

    deck.gm.does("set_border", border=door, at=corner)

    assert LineString(deck.world.get(Border, door).line).length == pytest.approx(1)


def test_a_door_is_not_put_in_a_wall_too_short_to_show_it():
    deck = laid_out({"A": box(0, 0, 6, 6), "B": box(6, 5.8, 12, 12)})

    with pytest.raises(Refusal, match="long enough for the door"):
        deck.gm.does("set_wall", border=deck.border("A", "B"), to="door")


def test_a_tiny_door_in_a_stored_map_is_drawn_and_grows_when_it_is_dragged():
    deck = Deck("A D B")
    door = deck.arrange(lambda play: play.change(play.world.the(Border), line=[(6, 0), (6, 0.005)]))
    (drawn,) = doors(deck.gm.view, deck.named(Zone, "A").map).children
    assert drawn.inputs["length"] == "8"

    deck.gm.does("set_border", border=door.id, at=(6, 3))

    assert openings(deck, "A") == [("door", 6, 2.8, 6, 3.2)]


def test_making_a_door_secret_does_not_widen_it():
    deck = laid_out(PAIR, ("door", (6, 1), (6, 2)))

    deck.gm.takes("Make secret", deck.border("A", "B"))

    assert openings(deck, "A") == [("door", 6, 1, 6, 2)]


def test_a_new_door_leaves_the_open_part_of_its_wall_open():
    deck = laid_out(PAIR, ("open", (6, 0), (6, 2)))

    deck.gm.does("set_wall", border=deck.border("A", "B"), to="door", at=(6, 5))

    assert openings(deck, "A") == [("door", 6, 4.1, 6, 5.9), ("open", 6, 0, 6, 2)]


def test_opening_a_whole_wall_names_the_door_in_it():
    deck = Deck("A L B")
    edit = {"border": deck.border("A", "B"), "to": "open"}
    warning = deck.gm.warning("set_wall", **edit)

    deck.gm.does("set_wall", **edit)

    assert warning == "This removes the locked door between A and B."
    assert deck.gm.heard[-1] == f"A and B: an open border. {warning}"


def test_a_room_that_grows_along_an_open_border_gains_wall():
    deck = laid_out({"A": box(0, 0, 6, 12), "B": box(6, 0, 12, 6)}, ("open", (6, 0), (6, 6)))

    deck.gm.does("reshape_zone", zone=deck.zone("B"), outline=box(6, 0, 12, 12))

    assert openings(deck, "A") == [("open", 6, 0, 6, 6)]


def test_a_nudge_away_names_the_door_and_a_nudge_back_returns_it():
    deck = Deck("A L B")
    before = deck.world.the(Border)
    warning = deck.gm.offers(deck.zone("B"))["Move east"].preview.warning

    nudge(deck, "B", "east")
    assert warning == "This removes the locked door between A and B."
    assert (deck.gm.heard[-1], deck.world.all(Border)) == (f"B is moved. {warning}", ())

    nudge(deck, "B", "west")
    after = deck.world.the(Border)
    assert (after.id, after.line, after.state) == (before.id, before.line, before.state)
    assert deck.gm.heard[-1] == "B is moved. It brings back the locked door between A and B."
    assert deck.world.all(LostOpening) == ()


@pytest.mark.parametrize("mark", ":DHW")
def test_a_room_slid_off_its_neighbour_and_back_has_its_opening_whole(mark):
    deck = Deck(f"A {mark} B")
    before = openings(deck, "A")

    nudge(deck, "B", *["south"] * 7, *["north"] * 7)

    assert openings(deck, "A") == before


def test_a_door_locked_while_it_is_cut_short_comes_back_locked():
    deck = Deck("A D B")
    nudge(deck, "B", *["south"] * 3)
    assert openings(deck, "A") == [("door", 6, 3, 6, 3.9)]

    deck.gm.does("set_door", border=deck.border("A", "B"), state="locked")
    nudge(deck, "B", "north")

    assert (openings(deck, "A"), deck.world.the(Border).locked) == (
        [("door", 6, 2.1, 6, 3.9)],
        True,
    )


def test_a_door_that_is_walled_up_while_it_is_cut_short_stays_away():
    deck = Deck("A D B")
    nudge(deck, "B", *["south"] * 3)

    deck.gm.does("set_border", border=deck.border("A", "B"), to="wall")
    nudge(deck, "B", "north")

    assert openings(deck, "A") == []


def test_a_wall_that_is_moved_one_room_at_a_time_keeps_its_door():
    deck = Deck("A D B")

    deck.gm.does("reshape_zone", zone=deck.zone("B"), outline=box(8, 0, 12, 6))
    deck.gm.does("reshape_zone", zone=deck.zone("A"), outline=box(0, 0, 8, 6))

    assert openings(deck, "A") == [("door", 8, 2.1, 8, 3.9)]


def test_a_room_taken_round_to_the_far_side_finds_no_door_there():
    deck = Deck("A D B")

    nudge(deck, "B", "east")
    deck.gm.does("move_zone", zone=deck.zone("B"), by=(-13, 0))

    assert openings(deck, "A") == []


def test_each_nudge_can_be_undone():
    deck = Deck("A L B")
    before = deck.world.all(Border)
    nudge(deck, "B", "east", "west")

    deck.gm.does("undo")
    deck.gm.does("undo")

    assert (deck.world.all(Border), deck.world.all(LostOpening)) == (before, ())


def test_sight_passes_only_through_what_is_left_open():
    deck = laid_out(HALL, ("open", (0, 6), (10, 6)))
    merge(deck, "West", "East")

    split(deck, "West", (11, 7), (11, 8))

    assert seen_from(deck.world, deck.zone("West 2")) == {deck.zone("West"), deck.zone("West 2")}


def remembering(deck, name):
    """Ines has explored this zone, and is now off the map."""
    deck.cast("Okafor", deck.ines)
    deck.gm.does("reveal_zone", zone=deck.zone(name))
    for token in deck.world.all(Token):
        deck.gm.does("remove_token", token=token.id)
    return deck


def test_a_remembered_opening_stays_whole_when_the_zone_beyond_is_split_and_merged():
    deck = remembering(Deck("A : B"), "A")

    split(deck, "B", (7, 2), (8, 2))
    assert openings(deck, "A", deck.ines) == [("open", 6, 0, 6, 2), ("open", 6, 2, 6, 6)]

    merge(deck, "B", "B 2")
    assert openings(deck, "A", deck.ines) == [("open", 6, 0, 6, 6)]


def test_a_remembered_door_is_remembered_again_after_a_nudge_away_and_back():
    deck = remembering(Deck("A D B"), "A")

    nudge(deck, "B", "east", "west", "south", "south", "south", "north", "north", "north")

    assert openings(deck, "A", deck.ines) == [("door", 6, 2.1, 6, 3.9)]


@pytest.mark.parametrize("zone", "AB")
def test_a_split_does_not_tell_that_a_remembered_door_is_walled_up(zone):
    deck = remembering(Deck("A D B"), "A")
    deck.gm.does("set_border", border=deck.border("A", "B"), to="wall")

    split(deck, zone, (1, 5), (11, 5))

    assert [each for each in openings(deck, "A", deck.ines) if each[1] == 6] == [
        ("door", 6, 2.1, 6, 3.9)
    ]


def test_a_split_does_not_show_a_door_that_was_added_unseen():
    deck = remembering(Deck("A W B"), "A")
    deck.gm.does("set_wall", border=deck.border("A", "B"), to="door", at=(6, 0))

    split(deck, "A", (1, 5), (2, 5))

    assert [each[0] for each in openings(deck, "A", deck.ines)] == ["open", "window"]


def test_a_merge_does_not_show_that_the_other_half_of_a_wall_was_opened_unseen():
    deck = remembering(laid_out(HALL, ("open", (0, 6), (10, 6))), "Hall")
    deck.gm.does("set_border", border=deck.border("Hall", "East"), to="open")

    merge(deck, "West", "East")

    assert openings(deck, "Hall", deck.ines) == [("open", 0, 6, 10, 6)]


@pytest.mark.parametrize("order", [("West", "East"), ("East", "West")])
def test_a_merge_with_an_unexplored_zone_shows_none_of_its_doors_as_they_stand(order):
    zones = {**HALL, "Store": box(20, 6, 26, 12)}
    deck = laid_out(zones, ("door", (14, 6), (16, 6)), ("door", (20, 8), (20, 10)))
    remembering(deck, "Hall").gm.does("reveal_zone", zone=deck.zone("West"))
    deck.gm.does("set_door", border=deck.border("Hall", "East"), state="locked")

    merge(deck, *order)

    assert openings(deck, order[0], deck.ines) == [("door", 14, 6, 16, 6)]
    assert not deck.ines.view.all(Border)[0].locked


@pytest.mark.parametrize("zone", "AB")
def test_a_split_does_not_tell_that_a_remembered_opening_has_become_a_door(zone):
    deck = remembering(Deck("A : B"), "A")
    deck.gm.does("set_border", border=deck.border("A", "B"), to="door", at=(6, 1))

    split(deck, zone, (1, 4), (11, 4))

    known = {each for name in deck.ines.sees(Zone) for each in openings(deck, name, deck.ines)}
    assert {each for each in known if each[1] == 6} == {("open", 6, 0, 6, 4), ("open", 6, 4, 6, 6)}


def test_a_reshaping_does_not_show_where_a_door_was_slid_unseen():
    deck = remembering(laid_out(PAIR, ("door", (6, 0), (6, 1))), "A")
    deck.gm.does("set_border", border=deck.border("A", "B"), at=(6, 5))

    deck.gm.does("reshape_zone", zone=deck.zone("B"), outline=box(6, 3, 12, 6))

    assert openings(deck, "A", deck.ines) == []


def test_a_door_that_is_remembered_elsewhere_stays_there_while_it_goes_and_comes_back():
    deck = remembering(laid_out(PAIR, ("door", (6, 0), (6, 1))), "A")
    deck.gm.does("set_border", border=deck.border("A", "B"), at=(6, 5))

    for bottom in (3, 6):
        deck.gm.does("reshape_zone", zone=deck.zone("B"), outline=box(6, 0, 12, bottom))
        assert openings(deck, "A", deck.ines) == [("door", 6, 0, 6, 1)]

    assert openings(deck, "A") == [("door", 6, 4.5, 6, 5.5)]


def test_a_remembered_door_follows_its_wall_step_by_step():
    deck = remembering(Deck("A D B"), "A")

    for _ in range(5):
        nudge(deck, "B", "east")
        nudge(deck, "A", "east")

    assert openings(deck, "A", deck.ines) == openings(deck, "A") == [("door", 11, 2.1, 11, 3.9)]


def test_a_player_is_sent_nothing_of_a_secret_door_that_is_cut_lost_or_brought_back():
    deck = laid_out(PAIR, ("door", (6, 2), (6, 4)), secret=True)
    deck.cast("Okafor", deck.ines, "A")
    before = (list(deck.ines.view), deck.ines.heard)

    for edit in ("Move east", "Move west", "Halve across"):
        deck.gm.takes(edit, deck.zone("B"))
        assert (list(deck.ines.view), deck.ines.heard) == before
