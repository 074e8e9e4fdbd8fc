"""From walls to zones, on plans that are drawn badly in each of the usual ways."""

import math
import random

import pytest
from shapely import LineString

from campaigns.core.limits import TooLarge
from rules.boards.zones.geometry import area_of, bounds_of, middle_of
from tests.campaigns.import_export.importers.map_files import (
    CABIN_DOORS,
    CABIN_WALLS,
    deck,
    universal_vtt,
)
from tests.campaigns.import_export.importers.soundness import Imported

HALL = [(2, 2), (10, 2), (10, 6), (2, 6), (2, 2)]


def imported(*plan, **options):
    return Imported(universal_vtt(*plan, **options))


def square(x, y, side):
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)]


@pytest.mark.parametrize(("shake", "turn"), [(0, 0), (0.08, 0), (0, 0.5), (0.08, 1.1)])
def test_every_door_of_a_deck_joins_two_zones_of_a_sensible_size(seed, shake, turn):
    walls, doors, size = deck(seed, 3, 2, shake=shake, turn=turn)
    map = imported(walls, doors, size)

    made = [middle_of(door.line) for door in map.of_type("door")]
    assert len(made) == len(doors)
    for door in doors:
        middle = [1.5 * value for value in middle_of(tuple(door))]
        assert min(math.dist(middle, each) for each in made) < 0.5
    assert map.is_connected
    for zone in map.zones.values():
        left, top, right, bottom = bounds_of(zone.outline)
        assert max(right - left, bottom - top) <= 30
    covered = sum(area_of(zone.outline).area for zone in map.zones.values())
    assert covered == pytest.approx(1.5**2 * size[0] * size[1], rel=0.005)
    assert len(map.named("Room")) in range(24, 28)

    # No open border leads through a wall.
    solid = [LineString([(1.5 * x, 1.5 * y) for x, y in wall]) for wall in walls]
    for border in map.of_type("open"):
        band = LineString(border.line).buffer(0.01, cap_style="flat")
        assert max(wall.intersection(band).length for wall in solid) < 0.8


def test_any_scribble_makes_a_sound_map(seed):
    luck = random.Random(seed)

    def stroke(length):
        x, y = luck.uniform(-2, 32), luck.uniform(-2, 22)
        for _ in range(length):
            yield (x, y)
            x, y = x + luck.uniform(-6, 6), y + luck.uniform(-6, 6)

    walls = [list(stroke(luck.randint(2, 7))) for _ in range(20)]
    map = imported(walls, [list(stroke(2)) for _ in range(8)], (30, 20))
    covered = sum(area_of(zone.outline).area for zone in map.zones.values())
    assert covered > 0.9 * 45 * 30


def test_the_editor_goes_on_from_an_import(seed):
    map = imported(*deck(seed, 1, 1, shake=0.05, turn=0.3))
    gm, door = map.game.gm, map.of_type("door")[0]
    for zone in map.zones.values():
        gm.does("reshape_zone", zone=zone.id, outline=zone.outline)
    gm.does("set_border", border=door.id, to="hatch")
    types = [border.type for border in map.game.world.all(type(door))]
    assert (types.count("door"), types.count("hatch")) == (4, 1)


def test_a_cave_is_cut_into_zones_of_few_enough_corners_and_flagged():
    angles = [2 * math.pi * step / 600 for step in range(600)]
    reach = [6 + 0.2 * math.sin(70 * angle) for angle in angles]
    wall = [(8 + r * math.cos(a), 8 + r * math.sin(a)) for r, a in zip(reach, angles, strict=True)]
    map = imported([[*wall, wall[0]]], size=(16, 16))
    floor = sum(area_of(zone.outline).area for zone in map.named(("Room", "Corridor")))
    assert floor == pytest.approx(math.pi * 9**2, rel=0.02)
    assert map.says("caves")


def test_a_doorless_opening_is_an_open_border_that_takes_only_its_part_of_the_wall():
    map = imported([HALL, *CABIN_WALLS[1:]])
    one, other = map.at(4, 4), map.at(8, 4)
    (border,) = (each for each in map.borders if {*each.zones} == {one.id, other.id})
    assert (border.type, border.line) == ("open", ((9, 4.5), (9, 6)))


def test_a_door_drawn_over_an_unbroken_wall_still_joins_its_rooms():
    map = imported([HALL, [(6, 2), (6, 6)]], [[(6.1, 3), (6.1, 4)]])
    assert map.joined_by("door") == ["Room-Room"]


def test_a_door_in_a_wall_that_encloses_nothing_still_joins_two_zones():
    walls = [[(10, 10), (14, 10)], [(15, 10), (19, 10)]]
    assert len(imported(walls, [[(14, 10), (15, 10)]], (30, 20)).of_type("door")) == 1


def test_the_only_door_across_a_ring_corridor_joins_two_zones():
    map = imported([square(1, 1, 10), square(2, 2, 8)], [[(1, 6), (2, 6)]], (12, 12))
    assert map.joined_by("door") == ["Corridor-Corridor"]


def test_a_door_at_the_edge_of_the_picture_leads_outside():
    map = imported(CABIN_WALLS, CABIN_DOORS, (8, 4), (2, 2))
    assert map.joined_by("door") == ["Outside-Room", "Room-Room"]


def test_a_door_that_stands_in_no_wall_is_left_out_and_named():
    map = imported([HALL], [[(5, 4), (6, 4)]])
    assert not map.of_type("door")
    assert map.says("1 opening, near Room")


def test_adjacent_doors_are_one_only_between_the_same_two_rooms():
    leaves = [[(5, 2), (6, 2)], [(6, 2), (7, 2)]]
    outer = [(5, 2), (2, 2), (2, 6), (10, 6), (10, 2), (7, 2)]
    (double,) = imported([outer], leaves).of_type("door")
    assert double.line == ((7.5, 3), (10.5, 3))
    assert len(imported([outer, [(6, 2), (6, 6)]], leaves).of_type("door")) == 2


def test_pillars_and_the_inside_of_a_thick_wall_are_no_zones():
    map = imported([HALL, square(3, 3, 1), [(6, 2), (6, 6)], [(6.5, 2), (6.5, 6)]])
    assert len(map.named(("Room", "Corridor"))) == 2
    assert map.at(3.5, 3.5) == map.at(5, 5)
    assert map.at(6.25, 4) is None
    assert map.says("1 piece of wall")
    assert map.says("No way leads to Room")


def test_too_many_walls_crossings_or_rooms_are_refused():
    with pytest.raises(TooLarge, match="20,001 pieces of wall"):
        imported([[(step / 100, step % 2) for step in range(20_002)]])
    lattice = [line for at in range(100) for line in ([(at, -1), (at, 100)], [(-1, at), (100, at)])]
    with pytest.raises(TooLarge, match="cross or crowd each other"):
        imported(lattice)
    with pytest.raises(TooLarge, match="The most is 2,000"):
        imported(lattice[:100], size=(49, 49))
