"""The hull and the tokens, and what they must not give away."""

import pytest
from shapely import Point, Polygon

from rules.boards.map import Map
from rules.boards.zones.hull import THICKNESS, hull_around
from rules.boards.zones.shapes import box
from rules.boards.zones.spots import TOKEN_RADIUS, token_spots
from rules.common.zones.token import Token
from tests.rules.deck import Deck
from tests.rules.game import Game
from tests.rules.screens import panel


def hull(person):
    return panel(person, "hull").inputs | panel(person, "plating").inputs


def shape(person, name):
    return panel(person, f"token-{person.game.named(Token, name).id}").inputs["shape"]


def test_zones_that_touch_share_one_chamfered_hull():
    (ring,) = hull_around(frozenset({box(0, 0, 6, 6), box(6.01, 0, 12, 6)})).skin

    assert len(ring) == 8
    assert Polygon(ring).bounds == pytest.approx((-0.8, -0.8, 12.8, 6.8), abs=0.05)
    assert not Polygon(ring).contains(Point(-THICKNESS * 0.6, -THICKNESS * 0.6))


def test_a_players_hull_is_that_of_a_deck_with_only_the_zones_that_she_knows():
    deck, alone = Deck("A D B D C"), Deck("A D B")
    deck.gm.does("set_border", border=deck.border("B", "C"), secret=True)
    deck.cast("Ruth", deck.ines, "A")
    assert hull(deck.ines) == hull(Deck("A").gm)

    deck.walk(deck.ines, "Ruth", "B")

    assert hull(deck.ines) == hull(alone.gm) != hull(deck.gm)


def test_open_ground_has_no_hull_or_plating():
    deck = Deck("A D B")
    deck.gm.does("edit_zone", zone=deck.zone("B"), changes={"room": "yard"})

    site, building = hull(deck.gm), hull(Deck("A").gm)

    assert site["ground"]
    assert site | {"ground": ""} == building


def test_nothing_is_drawn_over_a_picture_but_light():
    deck = Deck("A")
    deck.gm.does("place_picture", map=deck.named(Map, "Deck").id, file="plan", pixels=[4, 3])

    assert not any(hull(deck.gm).values())


def test_friends_strangers_and_creatures_differ_in_shape_unless_an_alias_covers_it():
    game = Game(starter=True, seed=1)
    ruth = game.named(Token, "Ruth Adeyemi")
    game.ines.does("claim_character", character=ruth.character)
    names = ("Imre Solano", "Pim Aldous", "The Tallyman")  # Imre is secretly an android.
    strangers = [game.named(Token, name).id for name in names[1:]]
    game.gm.does("move_tokens", tokens=strangers, to=ruth.zone)
    assert [shape(game.ines, name) for name in names] == ["round", "boxed", "hexagon"]

    game.gm.does("edit_token", token=strangers[1], alias="The mate")

    assert [shape(each, "The Tallyman") for each in (game.ines, game.gm)] == ["boxed", "hexagon"]
    assert game.ines.view.get(Token, strangers[1]).as_json()["creature"] is False


def test_in_squad_moves_an_alien_is_a_creature_and_a_civilian_is_not():
    deck = Deck("A", system="squad")
    deck.cast("Stalker", zone="A")
    deck.cast("Odile", zone="A", civilian=True)

    assert [shape(deck.gm, name) for name in ("Stalker", "Odile")] == ["hexagon", "boxed"]


@pytest.mark.parametrize(("count", "least_scale"), [(1, 0.85), (6, 0.7), (12, 0.45), (30, 0.24)])
def test_a_crowd_fits_in_a_corridor_without_touching(count, least_scale):
    corridor = box(0, 0, 12, 4)

    spots, scale = token_spots(corridor, (6, 2), count)

    discs = [Point(spot).buffer(TOKEN_RADIUS * scale) for spot in spots]
    assert scale >= least_scale
    assert all(Polygon(corridor).contains(disc) for disc in discs)
    assert sum(one.intersects(other) for one in discs for other in discs) == count
