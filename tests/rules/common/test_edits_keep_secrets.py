import pytest

from rules.boards.zones.plan import Border, Zone
from rules.boards.zones.sight import rule_for
from rules.common.zones.token import Token
from tests.rules.deck import Deck


def board(plan, beast=None):
    deck = Deck(plan)
    deck.cast("Okafor", deck.ines, "A")
    if beast:
        deck.cast("Beast", zone=beast)
    return deck


def never(deck, one, other):
    deck.gm.does("force_sight", zone=deck.zone(one), other=deck.zone(other), sight="never")


def merge(deck, *names):
    deck.gm.does("merge_zones", zones=[deck.zone(name) for name in names])


def halve(deck, name):
    x, y = deck.named(Zone, name).centre
    deck.gm.does("split_zone", zone=deck.zone(name), stroke=[(x, y), (x + 1, y)])


def test_every_part_of_a_split_zone_is_never_seen():
    deck = Deck("A : B")
    never(deck, "A", "B")
    deck.cast("Okafor", deck.ines, "A")

    halve(deck, "B")
    halve(deck, "A")

    assert deck.ines.sees(Zone) == ["A", "A 2"]
    deck.move(deck.ines, "Okafor", "A 2")
    assert deck.ines.sees(Zone) == ["A", "A 2"]


@pytest.mark.parametrize("order", ["BC", "CB"])
def test_a_merged_zone_is_never_seen_if_either_was(order):
    deck = Deck("A : B | C")
    never(deck, "A", "B")
    deck.gm.does("force_sight", zone=deck.zone("A"), other=deck.zone("C"), sight="always")

    merge(deck, *order)
    deck.cast("Okafor", deck.ines, "A")

    assert deck.ines.sees(Zone) == ["A"]


def test_a_duplicate_is_never_seen_from_where_its_original_is_not():
    deck = Deck("A | B")
    never(deck, "A", "B")

    deck.gm.does("duplicate_zone", zone=deck.zone("A"))

    assert rule_for(deck.world, deck.zone("A 2"), deck.zone("B")).sight == "never"


@pytest.mark.parametrize("order", ["BC", "CB"])
def test_a_hidden_zone_merged_with_an_unexplored_one_stays_hidden(order):
    deck = board("A D B | C")
    deck.gm.does("hide_zone", zone=deck.zone("C"))
    door = deck.border("A", "B")

    merge(deck, *order)
    deck.gm.does("set_door", border=door, state="propped")

    assert deck.ines.sees(Zone) == ["A"]


@pytest.mark.parametrize("order", ["BC", "CB"])
def test_a_merge_puts_no_light_in_a_dark_zone(order):
    deck = board("A : B | C", beast="C")
    deck.gm.does("edit_zone", zone=deck.zone("C"), changes={"dark": True})

    merge(deck, *order)

    assert deck.ines.sees(Token) == ["Okafor"]


def test_a_split_opens_no_wall_to_a_neighbour_that_is_open_elsewhere():
    deck = Deck("A")
    hook = [(6, 0), (9, 0), (9, 9), (0, 9), (0, 6), (2, 6), (2, 8), (7, 8), (7, 5), (6, 5)]
    deck.gm.does("draw_zone", map=deck.named(Zone, "A").map, outline=hook, name="B")
    south, east = sorted(deck.world.all(Border), key=lambda border: border.edge[0][0])
    deck.gm.does("set_border", border=south.id, to="open")
    deck.gm.does("set_border", border=east.id, to="door", secret=True)

    halve(deck, "A")

    on_the_east = (each for each in deck.world.all(Border) if each.edge[0][0] > 5)
    assert [(border.type, border.secret) for border in on_the_east] == [("door", True)] * 2


def test_a_split_does_not_show_what_became_of_a_remembered_door():
    deck = board("A | B D C")
    deck.gm.does("reveal_zone", zone=deck.zone("B"))
    deck.gm.does("set_door", border=deck.border("B", "C"), state="locked")

    halve(deck, "B")

    assert [door.locked for door in deck.ines.view.all(Border) if door.is_door] == [False, False]


def test_a_hidden_zone_revealed_to_one_is_not_shown_to_another_who_has_it_in_sight():
    deck = board("A : B", beast="B")
    deck.cast("Brandt", deck.tomas, "A")
    deck.gm.does("hide_zone", zone=deck.zone("B"))

    deck.gm.does("reveal_zone", zone=deck.zone("B"), characters=[deck.sheet("Okafor").id])
    assert (deck.ines.sees(Zone), deck.tomas.sees(Zone)) == (["A", "B"], ["A"])
    assert deck.tomas.sees(Token) == ["Brandt", "Okafor"]

    deck.gm.does("reveal_zone", zone=deck.zone("B"), characters=[deck.sheet("Brandt").id])
    assert deck.tomas.sees(Token) == ["Beast", "Brandt", "Okafor"]


def test_a_zone_revealed_to_one_can_be_hidden_again():
    deck = board("A : B")
    deck.cast("Brandt", deck.tomas, "A")
    deck.gm.takes("Hide", deck.zone("B"))
    deck.gm.does("reveal_zone", zone=deck.zone("B"), characters=[deck.sheet("Okafor").id])

    deck.gm.takes("Hide again", deck.zone("B"))

    assert deck.ines.sees(Zone) == ["A"]


def test_a_player_with_no_character_is_not_told_the_name_of_a_revealed_zone():
    deck = board("A | B")
    deck.gm.does("reveal_zone", zone=deck.zone("B"))
    assert ["B is revealed." in each.heard for each in (deck.ines, deck.tomas)] == [True, False]


@pytest.mark.parametrize("command", ["set_wall", "set_border"])
def test_a_secret_door_is_put_in_before_a_players_eyes_and_she_sees_nothing(command):
    deck = board("A | B")
    (wall,) = deck.gm.view.all(Border)
    before = deck.ines.view

    deck.gm.does(command, border=wall.id, to="door", secret=True)

    assert [(each.type, each.secret) for each in deck.gm.view.all(Border)] == [("door", True)]
    assert not any(deck.ines.view.since(before))
