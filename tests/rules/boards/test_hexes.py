import math

from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, Polygon

from rules.boards.hexes.grid import (
    Axial,
    bearing,
    distance,
    hex_at,
    neighbours,
    offset,
    rightward,
    walk,
    wedges,
    within,
)
from rules.boards.hexes.paths import explore
from rules.boards.hexes.sight import crossings, in_sight

BOARD = {hex_at(column, row) for column in range(12) for row in range(12)}
hexes = st.sampled_from(sorted(BOARD))


def test_the_six_directions_run_clockwise_from_north():
    assert neighbours("0404") == ("0403", "0503", "0504", "0405", "0304", "0303")
    assert neighbours("0504") == ("0503", "0604", "0605", "0505", "0405", "0404")


def test_a_walk_may_leave_the_board_and_come_back():
    assert walk("0400", 0) is None
    assert walk("0400", 0, 3) == "0400"


@given(hexes, hexes)
def test_distance_is_the_fewest_steps(start, end):
    routes = explore(start, 30, lambda here, there: 1 if there in BOARD else None)
    assert distance(start, end) == routes[end].cost == len(routes[end].hexes) - 1


def test_a_route_goes_round_what_is_dear_and_stops_where_it_halts():
    routes = explore("0404", 4, lambda here, there: 9 if there == "0405" else 1)
    assert routes["0406"].cost == 3
    assert "0406" not in explore("0404", 4, lambda *step: 1, halts=lambda hex: True)


def test_a_hex_on_the_border_of_two_wedges_is_in_both():
    assert wedges("0404", "0400") == {0}
    assert wedges("0404", "0604") == {1, 2}
    assert bearing("0404", "0406") == 3
    assert rightward("0404", 0, "0504") > 0 == rightward("0404", 0, "0409")


@given(hexes, hexes, st.sets(hexes, max_size=50))
def test_sight_is_the_same_in_both_directions(one, other, blocking):
    assert in_sight(one, other, blocking, BOARD) == in_sight(other, one, blocking, BOARD)


@given(hexes)
def test_a_line_passes_through_the_hexes_that_true_geometry_says(end):
    def centre(place):
        return 1.5 * place.q, math.sqrt(3) * (place.r + place.q / 2)

    def inside(place):
        x, y = centre(place)
        turns = (math.pi / 3 * corner for corner in range(6))
        return Polygon([(x + 0.999 * math.cos(a), y + 0.999 * math.sin(a)) for a in turns])

    far = offset("0505", end)
    line = LineString([centre(Axial(0, 0)), centre(far)])
    around = {offset("2121", hex) for hex in within("2121", 10)} - {Axial(0, 0), far}
    crossed = {place for place in around if line.intersects(inside(place))}
    assert {crossing[0] for crossing in crossings(far) if len(crossing) == 1} == crossed


def test_along_a_hexside_both_flanks_must_block_wherever_the_line_lies():
    board = {hex_at(column, row) for column in range(24) for row in range(24)}
    for start in (hex_at(column, row) for column in range(1, 21) for row in range(1, 21)):
        end, flanks = walk(start, 1, 2), (walk(start, 1), walk(start, 2))
        assert all(in_sight(start, end, {flank}, board) for flank in flanks)
        assert not in_sight(start, end, set(flanks), board)


def test_nobody_sees_through_the_edge_of_the_board():
    for start, flank, end in (("0000", "0100", "0200"), ("0111", "0211", "0311")):
        assert in_sight(start, end, set(), BOARD)
        assert not in_sight(start, end, {flank}, BOARD)
        assert not in_sight(end, start, {flank}, BOARD)


def test_the_hexes_at_either_end_never_block():
    assert in_sight("0404", "0407", {"0404", "0407"}, BOARD)
    assert not in_sight("0404", "0407", {"0405"}, BOARD)
