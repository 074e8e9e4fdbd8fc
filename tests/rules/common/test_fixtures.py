"""Fixtures in any outline, and what they must not give away."""

import math
import re
from itertools import combinations, pairwise
from typing import get_args

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from shapely import LineString, MultiPoint, union_all

from rules.boards.map import Map
from rules.boards.zones.geometry import centre_of, stretch_of
from rules.boards.zones.plan import Zone, borders_of
from rules.boards.zones.rooms import RoomKind
from rules.boards.zones.shapes import box, tidied
from rules.common.screen.drawing import SCALE
from rules.common.screen.fixtures.floor import MOST_PIECES
from rules.common.screen.fixtures.layout import furnish, in_units, path_data, polygon_of
from rules.common.screen.zones import fixtures
from rules.common.screen.zones.fixtures import pieces_in
from rules.common.screen.zones.labels import name_label, symbol_boxes
from rules.engine import Refusal
from tests.rules.deck import Deck
from tests.rules.game import Game
from tests.rules.screens import panel, within

KINDS = [kind for kind in get_args(RoomKind) if kind != "bare"]
STEP = 0.55 * SCALE


def zone_of(kind, outline, name="Room"):
    return Zone(id="z", map="m", name=name, room=kind, outline=outline, centre=centre_of(outline))


def line_of(door):
    return LineString([(x * SCALE, y * SCALE) for x, y in door])


def inked(path):
    """The points that a browser would pass through, read back from path data."""
    pen = start = 0j
    for command, numbers in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        values = [float(each) for each in re.findall(r"-?[\d.]+", numbers)]
        if command == "M":
            pen = complex(*values)
            continue
        if command == "z":
            step = start - pen
        else:
            step = {"h": values[0], "v": values[0] * 1j}.get(command) or complex(*values[-2:])
        if command == "a":
            yield pen + step * (1 - 1j) / 2
        pen += step
        start = pen if command == "m" else start
        yield pen


def assert_well_placed(zone, doors, symbols=2):
    pieces = pieces_in(zone, doors, symbols=symbols)
    shapes = [polygon_of(each.corners) for each in pieces]
    labels = [name_label(zone).largest_box, *symbol_boxes(zone, symbols)]
    clear = [polygon_of(in_units(label)) for label in labels]
    stretches = (line_of(ends) for door in doors for ends in pairwise(door))
    clear += [each.buffer(STEP, cap_style="flat") for each in stretches if each.length > 1]
    room = polygon_of(in_units(zone.outline))

    assert len(pieces) <= MOST_PIECES
    assert all(room.contains(shape) for shape in shapes)
    assert all(one.intersection(other).area < 1 for one, other in combinations(shapes, 2))
    assert all(shape.intersection(each).area < 1 for shape in shapes for each in clear)
    return pieces


def test_a_name_runs_along_a_north_south_passage_only_where_it_could_not_be_read_across_it():
    def label(name, width, length):
        return name_label(zone_of("corridor", box(0, 0, width, length), name))

    along = label("North spoke", 3, 20)
    assert (along.turned, along.scale) == (True, 1)
    assert all(0 < x < 3 and 0 < y < 9 for x, y in along.largest_box)
    others = (("North spoke", 20, 3), ("Duct", 3, 20), ("North spoke", 3, 3))
    assert [label(*each).turned for each in others] == [False] * 3


@st.composite
def outlines(draw):
    """Jagged stars, and slanting rooms with a corner cut out, from a cupboard to an airfield."""
    size = draw(st.sampled_from([1.5, 4, 7, 12, 25, 400]))
    if draw(st.booleans()):
        reaches = draw(st.lists(st.floats(0.3, 1), min_size=3, max_size=40))
        turn = math.e ** (2j * math.pi / len(reaches))
        corners = [reach * turn**place for place, reach in enumerate(reaches)]
    else:
        height, x, y = (draw(st.floats(0.15, 0.95)) for _ in range(3))
        notch = complex(x, y * height)
        corners = [0, 1, complex(1, notch.imag), notch, complex(x, height), height * 1j]
    tilt = size * math.e ** (1j * draw(st.sampled_from([0, 0, 0.001, 0.4, math.pi / 4, 2])))
    points = [((each * tilt).real, (each * tilt).imag) for each in corners]
    try:
        return tidied(points[:: draw(st.sampled_from([1, -1]))])
    except Refusal:
        assume(False)


@given(st.sampled_from(KINDS), outlines(), st.data())
def test_fixtures_stand_inside_any_outline_apart_and_clear_of_doors_and_labels(kind, outline, data):
    walls = list(pairwise((*outline, outline[0])))
    doors = tuple(
        stretch_of(wall, wall[0], data.draw(st.sampled_from([1.8, 100])), 0.4)
        for wall in data.draw(st.lists(st.sampled_from(walls), max_size=4))
    )
    name = data.draw(st.sampled_from(["A", "Forward observation gallery", "機関室"]))

    assert_well_placed(zone_of(kind, outline, name), doors, data.draw(st.integers(0, 8)))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_furnishes_a_small_room_and_draws_only_where_its_pieces_stand(kind):
    slanting = ((0, 4), (7, 0), (12, 6), (4, 10))
    for outline, doors in ((box(0, 0, 6, 6), (((0, 2), (0, 3.8)),)), (slanting, ())):
        pieces = assert_well_placed(zone_of(kind, outline), doors)
        assert pieces
        for each in pieces:
            points = [(p.real, p.imag) for p in inked("".join(path_data([each]).values()))]
            assert polygon_of(each.corners).buffer(1).contains(MultiPoint(points))


def test_no_two_kinds_look_alike_and_a_layout_is_the_same_each_time():
    def looks():
        furnish.cache_clear()
        rooms = (pieces_in(zone_of(kind, box(0, 0, 11, 9)), ()) for kind in KINDS)
        return [path_data(pieces)["body"] + path_data(pieces)["fine"] for pieces in rooms]

    assert len(set(looks())) == len(KINDS)
    assert looks() == looks()


def test_the_helm_stands_at_the_nose_and_faces_away_from_the_door():
    bridge = zone_of("bridge", ((0, 0), (5, 0), (9, 3), (9, 7), (5, 10), (0, 10)))

    helm, chair, *_ = pieces_in(bridge, (((0, 4), (0, 6)),))

    assert helm.turn == chair.turn == 1j
    assert chair.centre.real < 4.5 * SCALE < helm.centre.real


@pytest.mark.parametrize("place", ["stress", "squad", "ship", "station", "site"])
def test_every_room_of_a_whole_place_is_furnished_and_can_be_crossed(place, seed):
    if place in ("stress", "squad"):
        game = Game(place, starter=True, seed=seed)
    else:
        game = Deck(seed=seed)
        game.gm.does("generate_deck", name="Deck", hull=place, zones=36)

    for zone in game.world.all(Zone):
        doors = tuple(sorted(way.line for way in borders_of(game.world, zone.id) if way.is_way))
        pieces = assert_well_placed(zone, doors)
        assert pieces, zone.name
        solid = [polygon_of(each.corners) for each in pieces if each.piece.is_solid]
        free = polygon_of(in_units(zone.outline)).difference(union_all(solid)).buffer(-4)
        parts = getattr(free, "geoms", [free])
        assert any(all(part.distance(line_of(door)) < 5 for door in doors) for part in parts), zone


def furnished(plan, kind="armory"):
    deck = Deck(plan)
    for zone in deck.world.all(Zone):
        deck.gm.does("edit_zone", zone=zone.id, changes={"room": kind})
    return deck


def drawn(person):
    """Each furnished zone's paths, by its name."""
    names = {f"fixtures-{zone.id}": zone.name for zone in person.game.world.all(Zone)}
    layer = within(panel(person, "fixtures"))
    return {names[each.id]: each.inputs for each in layer if each.id in names}


def test_a_secret_door_moves_nothing_and_the_gm_sees_the_same_but_for_what_hides_it():
    deck, alone = furnished("A D B"), furnished("A")
    deck.gm.does("set_border", border=deck.border("A", "B"), secret=True)
    deck.cast("Ruth", deck.ines, "A")

    assert drawn(deck.ines) == drawn(alone.gm)
    hers, his = (set(drawn(each)["A"]["body"].split("M")) for each in (deck.ines, deck.gm))
    assert his < hers

    deck.gm.does("set_border", border=deck.border("A", "B"), secret=False)
    assert drawn(deck.ines) == {"A": drawn(deck.gm)["A"]} != drawn(alone.gm)


def test_a_plan_shows_no_fixtures_and_a_remembered_room_keeps_its_own():
    deck = furnished("A D B D C")
    deck.cast("Ruth", deck.ines, "A")
    deck.gm.does("hand_out_plan", map=deck.named(Map, "Deck").id)
    first = drawn(deck.ines)
    assert set(first) == {"A"}

    deck.walk(deck.ines, "Ruth", "B")

    assert drawn(deck.ines) == {**first, "B": drawn(deck.gm)["B"]}


def test_exploring_a_zone_resends_only_its_own_batch():
    deck = furnished("A D B")
    deck.cast("Ruth", deck.ines, "A")
    before = panel(deck.ines, "fixtures")

    deck.walk(deck.ines, "Ruth", "B")

    (sent,) = panel(deck.ines, "fixtures").changed_since(before)
    assert sent.id.startswith("fixture-batch")


def test_over_a_picture_only_a_chosen_kind_is_drawn():
    deck = Deck("A D B")
    deck.gm.does("edit_zone", zone=deck.zone("A"), changes={"name": "Galley"})
    deck.gm.does("edit_zone", zone=deck.zone("B"), changes={"room": "galley"})
    assert set(drawn(deck.gm)) == {"Galley", "B"}

    deck.gm.does("place_picture", map=deck.named(Map, "Deck").id, file="plan", pixels=[4, 3])

    assert set(drawn(deck.gm)) == {"B"}


@pytest.mark.parametrize("limit", ["MOST_PATH_DATA", "MOST_CORNERS"])
def test_a_map_stops_being_furnished_at_either_limit(limit, monkeypatch):
    one_room = sum(map(len, drawn(furnished("A").gm)["A"].values()))
    monkeypatch.setattr(fixtures, limit, 2.5 * (4 if limit == "MOST_CORNERS" else one_room))

    assert len(drawn(furnished("A | B | C | D").gm)) == 2
