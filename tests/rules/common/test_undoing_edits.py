"""Undo and redo never leave zones on top of each other, or a door with no wall."""

import pytest

from rules.boards.zones.plan import Zone
from rules.boards.zones.shapes import box
from rules.engine import Refusal
from tests.rules.deck import Deck


@pytest.fixture
def deck():
    return Deck("A D B")


def draw(deck, *corners):
    map = deck.named(Zone, "A").map
    return deck.gm.does("draw_zone", map=map, outline=box(*corners), name="New")


@pytest.mark.parametrize(("type", "fields"), [("delete_zone", {}), ("move_zone", {"by": (9, 0)})])
def test_a_zone_comes_back_only_once_its_floor_is_free(deck, type, fields):
    gone = deck.gm.does(type, zone=deck.zone("B"), **fields)
    drawn = draw(deck, 6, 0, 12, 6)

    with pytest.raises(Refusal, match=r"(B|New) would overlap (New|B)"):
        deck.gm.does("undo", seq=gone.seq)

    deck.gm.does("undo", seq=drawn.seq)
    deck.gm.does("undo", seq=gone.seq)
    assert deck.border("A", "B")


def test_a_door_does_not_come_back_where_its_wall_has_gone(deck):
    gone = deck.gm.does("delete_zone", zone=deck.zone("B"))
    deck.gm.takes("Move west", deck.zone("A"))

    with pytest.raises(Refusal, match=r"the wall between [AB] and [AB] would no longer fit"):
        deck.gm.does("undo", seq=gone.seq)


def test_a_split_is_not_redone_beside_a_zone_that_was_drawn_since(deck):
    deck.gm.takes("Halve across", deck.zone("B"))
    deck.gm.does("undo")
    draw(deck, 12, 0, 16, 6)

    with pytest.raises(Refusal, match="would no longer fit"):
        deck.gm.does("redo")


def test_a_door_does_not_slide_back_onto_another(deck):
    door = deck.border("A", "B")
    slid = deck.gm.does("set_border", border=door, at=(6, 0))
    deck.gm.does("set_wall", border=door, to="hatch", at=(6, 3))

    with pytest.raises(Refusal, match="would no longer fit"):
        deck.gm.does("undo", seq=slid.seq)


def test_an_edit_elsewhere_is_not_in_the_way(deck):
    gone = deck.gm.does("delete_zone", zone=deck.zone("B"))
    draw(deck, 0, 6, 5, 12)

    deck.gm.does("undo", seq=gone.seq)

    assert deck.gm.sees(Zone) == ["A", "B", "New"]
