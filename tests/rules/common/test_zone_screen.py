"""What the cards, the exits and the inspector say about a zone map."""

import pytest

from rules.boards.map import Map
from rules.boards.zones.plan import Border, Link
from rules.boards.zones.shapes import box
from rules.common.zones.deck import Opening, Room, build_deck
from rules.common.zones.exits import exits_of
from tests.rules.deck import Deck
from tests.rules.screens import labels, panel


@pytest.fixture(params=["stress", "squad"])
def new_deck(request):
    return lambda plan="": Deck(plan, system=request.param)


def compared(deck, eye, zone):
    focus = {"tool": "select", "pick": deck.zone(zone), "target": deck.zone(eye)}
    pair, line = (panel(deck.gm, id, **focus).inputs for id in ("pair", "handles"))
    assert pair["clear"] == line["clear"]
    return pair["clear"], pair["why"]


def exits(person, zone):
    return [exit.name for exit in exits_of(person.view, person.game.zone(zone))]


def test_the_inspector_says_that_a_hidden_zone_is_not_seen(new_deck):
    deck = new_deck("A : B")
    deck.gm.does("hide_zone", zone=deck.zone("B"))

    assert compared(deck, "A", "B") == (
        False,
        "B is hidden until you reveal it or one of the party walks in. "
        "Otherwise it would be seen. They meet at an open border.",
    )
    assert compared(deck, "B", "A") == (True, "They meet at an open border.")
    seen = panel(deck.gm, "seen", tool="select", pick=deck.zone("A"))
    assert seen.inputs["floors"] == panel(deck.gm, f"zone-{deck.zone('A')}").inputs["floor"]


def test_the_inspector_says_that_nobody_is_seen_in_a_dark_zone(new_deck):
    deck = new_deck("A : B | C")
    for name in "BC":
        deck.gm.does("edit_zone", zone=deck.zone(name), changes={"dark": True})

    assert compared(deck, "A", "B") == (
        True,
        "They meet at an open border. B is dark, so whoever is in it is not seen.",
    )
    assert compared(deck, "B", "A") == (True, "They meet at an open border.")
    assert "dark" not in compared(deck, "B", "C")[1]


@pytest.mark.parametrize("tool", ["select", ""])
def test_what_is_picked_on_another_map_cannot_be_acted_on(new_deck, tool):
    deck = new_deck("A D B")
    deck.draw("C", "Lower")
    focus = {"tool": tool, "map": deck.named(Map, "Lower").id}
    id = "inspector" if tool else "picked"

    for pick in (deck.zone("A"), deck.border("A", "B")):
        assert panel(deck.gm, id, pick=pick, **focus) == panel(deck.gm, id, **focus)


def test_zones_on_two_maps_can_still_be_linked(new_deck):
    deck = new_deck("A")
    deck.draw("C", "Lower")
    focus = {"map": deck.named(Map, "Lower").id, "pick": deck.zone("C"), "target": deck.zone("A")}

    assert "Ladder" in labels(panel(deck.gm, "pair", tool="select", **focus))


def hall_with_doors(deck, *doors):
    corridor = ((0, 0), (26, 0), (26, 12), (20, 12), (20, 4), (0, 4))
    rooms = [Room("Hall", box(0, 4, 20, 12)), Room("Corridor", corridor)]
    openings = [Opening(("Hall", "Corridor"), "door", **door) for door in doors]
    deck.arrange(lambda play: build_deck(play, "Deck", rooms, openings))


def test_doors_to_one_zone_are_named_for_where_they_are(new_deck):
    deck = new_deck()
    hall_with_doors(deck, {"at": 0.1}, {"at": 0.5}, {"at": 0.9})

    assert exits(deck.gm, "Hall") == [
        "Corridor (north door, 1st from west)",
        "Corridor (north door, 2nd from west)",
        "Corridor (east door)",
    ]


def test_a_secret_door_is_not_counted_in_the_names_that_a_player_reads(new_deck):
    deck = new_deck()
    hall_with_doors(deck, {"at": 0.1, "secret": True}, {"at": 0.3}, {"at": 0.5})
    deck.cast("Ruth", deck.ines, "Hall")

    assert exits(deck.ines, "Hall") == [
        "north door, 1st from west",
        "north door, 2nd from west",
    ]


def test_two_ladders_are_told_apart(new_deck):
    deck = new_deck("A | B | C")
    for other in "BC":
        deck.gm.does("link_zones", zone=deck.zone("A"), other=deck.zone(other), by="ladder")
    deck.cast("Ruth", deck.ines, "A")

    assert exits(deck.ines, "A") == ["1st ladder", "2nd ladder"]


@pytest.mark.parametrize("with_a_token", [False, True])
def test_a_secret_doors_card_says_so_and_reveals_it(new_deck, with_a_token):
    deck = new_deck("A D B")
    door = deck.border("A", "B")
    deck.gm.does("set_border", border=door, secret=True)
    deck.cast("Ruth", deck.ines, "A")
    card = panel(deck.gm, "picked", pick=door, token=deck.token("Ruth") if with_a_token else "")

    assert card.inputs["title"] == "Secret door, shut"
    assert panel(deck.ines, "picked", pick=door) == panel(deck.ines, "picked", pick="nothing")
    (reveal,) = (each for each in card.inputs["offers"] if each.label == "Reveal the secret")
    deck.resolve(deck.gm.seat, reveal.command)

    assert deck.ines.view.get(Border, door).type == "door"
    for person in (deck.gm, deck.ines):
        card = panel(person, "picked", pick=door)
        assert (card.inputs["title"], card.inputs["notes"]) == ("Door, shut", None)


def test_a_secret_vent_is_revealed_from_its_zones_card(new_deck):
    deck = new_deck("A | B")
    deck.gm.does("link_zones", zone=deck.zone("A"), other=deck.zone("B"), by="vent")
    deck.gm.does("set_link", link=deck.world.all(Link)[0].id, secret=True)
    deck.cast("Ruth", deck.ines, "A")

    gm, ines = (panel(each, "picked", pick=deck.zone("A")) for each in (deck.gm, deck.ines))

    assert [symbol.name for symbol in gm.inputs["symbols"]] == ["Secret vent"]
    assert "Reveal the vent to B" in labels(gm)
    assert (ines.inputs["symbols"], labels(ines)) == ((), [])


def test_the_path_through_an_unexplored_door_is_drawn_from_the_known_side_alone(new_deck):
    drawn = []
    for depth in (2, 30):
        deck = new_deck()
        rooms = [Room("A", box(0, 0, 6, 6)), Room("B", box(6, 0, 6 + depth, 6))]
        openings = [Opening(("A", "B"), "door")]
        deck.arrange(lambda play, plan=(rooms, openings): build_deck(play, "Deck", *plan))
        deck.cast("Ruth", deck.ines, "A")
        door = deck.border("A", "B")
        route = panel(deck.ines, "route", target=door).inputs
        drawn.append((route["end"], panel(deck.ines, f"border-{door}").inputs["beyond"]))

    assert drawn == [("160 60", "160 60")] * 2
