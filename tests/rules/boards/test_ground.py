import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString

from rules.boards.ground.fields import arc, corridor
from rules.boards.ground.geometry import bearing, is_clear, length_of, split, turn_between
from rules.boards.ground.routes import route

SIZE = (30, 30)
NUDGES = (-0.03, 0, 0.03)
points = st.tuples(st.integers(0, 30), st.integers(0, 30))
segments = st.tuples(points, points).filter(lambda ends: ends[0] != ends[1])
walls = st.lists(segments, max_size=5).map(tuple)


@pytest.mark.parametrize(("goal", "degrees"), [((5, 0), 0), ((9, 5), 90), ((0, 10), 225)])
def test_bearings_run_clockwise_from_north(goal, degrees):
    assert bearing((5, 5), goal) == degrees


@given(segments, segments)
def test_a_wall_stops_sight_where_shapely_says_that_they_meet_at_a_point(line, wall):
    parallel = turn_between(bearing(*line), bearing(*wall)) % 180 == 0
    stopped = LineString(line).intersects(LineString(wall)) and not parallel

    assert is_clear(*line, [wall]) == is_clear(*line[::-1], [wall]) == (not stopped)


def test_nothing_is_seen_through_the_joint_between_two_walls():
    assert not is_clear((0, 0), (4, 4), [((2, 2), (2, 9)), ((2, 2), (9, 2))])


def test_a_route_goes_through_the_door_and_a_closed_room_has_none():
    room = (((5, 5), (15, 5)), ((15, 5), (15, 15)), ((15, 15), (5, 15)), ((5, 15), (5, 11)))
    door = ((5, 11), (5, 5))

    path = route((2, 14), (8, 14), room, 30, SIZE)

    assert length_of(path) == pytest.approx(9.2, abs=0.1)
    assert route((2, 14), (8, 14), room, 9, SIZE) is None
    assert route((2, 14), (8, 14), (*room, door), 100, SIZE) is None


def test_a_route_does_not_leave_the_ground_to_get_round_a_wall():
    assert route((1, 4), (1, 6), (((0, 5), (30, 5)),), 100, SIZE) is None


@given(segments, walls)
def test_a_route_never_crosses_a_wall(ends, walls):
    path = route(*ends, walls, 60, SIZE)

    if is_clear(*ends, walls):
        assert length_of(path) == pytest.approx(math.dist(*ends))
    assert all(is_clear(*leg, walls) for leg in pairwise(path or ()))


@given(points, st.integers(0, 359), segments, walls)
def test_a_path_enters_an_arc_no_later_than_stepping_along_it_finds(origin, middle, path, walls):
    def is_well_inside(point):
        within = abs(turn_between(middle, bearing(origin, point))) < 14
        around = [(point[0] + x, point[1] + y) for x in NUDGES for y in NUDGES]
        return within and 0 < math.dist(origin, point) < 19 and all(map(is_seen, around))

    def is_seen(point):
        return is_clear(origin, point, walls)

    steps = (step / 4 for step in range(int(4 * length_of(path))))
    first = next((metres for metres in steps if is_well_inside(split(path, metres)[1][0])), None)

    entry = arc(origin, middle, 30, 20, walls).entry(path)

    if first is not None:
        assert entry <= first + 0.1
    if entry is not None:
        assert is_seen(split(path, entry)[1][0])


def test_a_corridor_widens_by_stretches_and_has_dead_ground_behind_a_wall():
    lane = corridor((0, 0), 90, ((10, 2), (20, 6)), (((12, 1), (12, 5)),))

    inside = [(5, 1), (11, 3), (20, -3)]
    outside = [(5, 1.1), (15, 2), (20.1, 0), (-0.1, 0)]

    assert [lane.holds(point) for point in inside + outside] == [True] * 3 + [False] * 4
