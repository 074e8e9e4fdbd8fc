import pytest

from rules.boards.map import Map
from rules.boards.zones.geometry import area_of, middle_of
from rules.boards.zones.plan import Border, Link, Zone, borders_of
from rules.boards.zones.shapes import box
from rules.common.zones.editor import outlines
from rules.common.zones.token import Token
from rules.engine import NotAllowed, Refusal
from tests.rules.deck import Deck


def draw(deck, outline, **fields):
    entry = deck.gm.does("draw_zone", map=deck.world.the(Map).id, outline=outline, **fields)
    return entry.events[0].about


def borders(deck, name):
    """A zone's borders, as the neighbour's name and the type."""
    zone = deck.zone(name)
    return sorted(
        f"{deck.world.get(Zone, each.beyond(zone)).name} {each.type}"
        for each in borders_of(deck.world, zone)
    )


def test_a_new_zone_gets_a_wall_with_each_zone_it_touches_along_an_edge():
    deck = Deck("A D B | C")

    draw(deck, box(3, 6, 12, 10))

    assert borders(deck, "Zone 1") == ["A wall", "B wall"]


def test_a_zone_that_touches_another_twice_gets_two_walls():
    deck = Deck("A")

    draw(deck, [(0, 6), (1, 6), (1, 8), (5, 8), (5, 6), (6, 6), (6, 10), (0, 10)], name="U")

    assert borders(deck, "U") == ["A wall", "A wall"]


@pytest.mark.parametrize(
    ("outline", "reason"),
    [
        ([(10, 0), (16, 6), (16, 0), (10, 6)], "crosses itself"),
        (box(5, 0, 9, 6), "overlap A"),
        (box(1, 1, 2, 2), "overlap A"),
        (box(-1, -1, 7, 7), "overlap A"),
        ([(10, 0), (12, 0), (12, 0)], "three corners"),
        ([(10, 0), (12, 0), (14, 0)], "too small or too thin"),
        (box(10, 0, 90, 0.1), "too small or too thin"),
        (box(10, 0, 20_000, 6), "at most 10000"),
    ],
)
def test_a_shape_that_cannot_be_a_zone_says_why(outline, reason):
    deck = Deck("A")

    with pytest.raises(Refusal, match=reason):
        draw(deck, outline)


def test_a_map_has_a_most_zones(monkeypatch):
    monkeypatch.setattr(outlines, "MOST_ZONES", 1)

    with pytest.raises(Refusal, match="at most 1 zones"):
        draw(Deck("A"), box(6, 0, 9, 6))


def test_only_the_gm_edits_the_map():
    deck = Deck("A")
    deck.cast("Okafor", deck.ines, "A")

    with pytest.raises(NotAllowed):
        deck.ines.does("delete_zone", zone=deck.zone("A"))


def test_a_split_leaves_each_door_in_its_own_part_and_the_parts_open():
    deck = Deck("""
        A D B H C
            :
            E
    """)

    deck.gm.does("split_zone", zone=deck.zone("B"), stroke=[(10, 2), (10, 3)])

    assert borders(deck, "B") == ["A door", "B 2 open", "E open"]
    assert borders(deck, "B 2") == ["B open", "C hatch", "E open"]


def test_a_stroke_that_misses_says_so():
    deck = Deck("A")

    with pytest.raises(Refusal, match="does not cross"):
        deck.gm.does("split_zone", zone=deck.zone("A"), stroke=[(7, 0), (7, 6)])


def test_a_merge_loses_no_door_token_link_or_text():
    deck = Deck("A D B H C")
    a, b, c = map(deck.zone, "ABC")
    deck.cast("Okafor", deck.ines, "B")
    deck.gm.does("link_zones", zone=b, other=c, by="vent")
    deck.gm.does("edit_zone", zone=b, changes={"notes": "A trap."})

    deck.gm.does("merge_zones", zones=(a, b))

    whole = deck.world.get(Zone, a)
    assert (len(whole.outline), area_of(whole.outline).area, whole.notes) == (4, 72, "A trap.")
    assert (borders(deck, "A"), deck.where("Okafor")) == (["C hatch"], "A")
    assert set(deck.world.the(Link).zones) == {a, c}


def test_a_duplicate_lands_in_the_nearest_free_place():
    deck = Deck("A D B")

    deck.gm.does("duplicate_zone", zone=deck.zone("A"))

    assert deck.named(Zone, "A 2").centre == (3, 9)


def test_deleting_a_zone_says_what_happens_to_its_tokens_and_can_be_undone():
    deck = Deck("A D B")
    deck.cast("Beast", zone="B")
    warning = deck.gm.offers(deck.zone("B"))["Delete"].preview.warning

    deck.gm.does("delete_zone", zone=deck.zone("B"))

    assert warning == (
        "This removes the door between A and B. This takes Beast off the map. Sheets are kept."
    )
    assert (deck.gm.heard[-1].endswith(warning), deck.gm.sees(Token)) == (True, [])
    deck.gm.does("undo")
    assert (deck.where("Beast"), borders(deck, "B")) == ("B", ["A door"])


def test_two_zones_can_share_several_doors_but_not_in_one_place():
    deck = Deck("A | B")
    wall = deck.border("A", "B")

    deck.gm.does("set_wall", border=wall, to="door", at=(6, 1))
    deck.gm.does("set_wall", border=wall, to="hatch", at=(6, 5))

    assert borders(deck, "A") == ["B door", "B hatch"]
    with pytest.raises(Refusal, match="no room"):
        deck.gm.does("set_border", border=wall, at=(6, 4))
    deck.gm.does("set_wall", border=wall, to="open")
    assert borders(deck, "A") == ["B open", "B wall"]


def test_a_door_slides_along_its_wall_and_no_further():
    deck = Deck("A D B")
    door = deck.border("A", "B")

    deck.gm.does("set_border", border=door, at=(9, -5))

    assert middle_of(deck.world.get(Border, door).line) == (6, 0.9)


def test_a_door_that_is_walled_up_ends_a_peek():
    deck = Deck("A D B")
    deck.cast("Okafor", deck.ines, "A")
    deck.ines.does("peek", token=deck.token("Okafor"), border=deck.border("A", "B"))

    deck.gm.does("set_border", border=deck.border("A", "B"), to="wall")

    assert deck.in_sight(deck.ines) == "A"


def test_a_centre_stays_inside_its_zone():
    deck = Deck("A")

    with pytest.raises(Refusal, match="must lie inside"):
        deck.gm.does("edit_zone", zone=deck.zone("A"), changes={"centre": [9, 9]})
