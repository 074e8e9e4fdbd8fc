"""Fire lanes and covered zones, and the moves that cross them. Ada fires due north."""

import pytest

from rules.engine import Refusal
from rules.firefight.ground.threats import Aim, CoveredZone
from rules.firefight.turn.phases import Advance
from tests.rules.firefight.conftest import at, card

MISSES = (1, 1, 1, 1, 1)
"""For a machine gun's lane of five dice."""


@pytest.fixture
def lane(table):
    """A lane 3 m wide and 25 m long, with Rook 5 m to its west."""
    table.arm("machine-gun")
    table.stand("Rook", at(-5, 20))
    table.acts("Ada", "suppress", toward=at(0, 10))
    return table


@pytest.fixture
def zone(table):
    table.stand("Rook", at(-7, 20))
    table.acts("Ada", "cover_zone", toward=at(0, 10))
    return table


def place(table, name="Rook"):
    return pytest.approx(list(table.token(name).at), abs=0.11)


def shots(entry):
    return [event.roll.title for event in entry.events if event.roll]


def test_ten_dice_with_three_hits_leave_a_lane_of_three(table):
    table.arm("machine-gun", damage=1)

    entry = table.fires("full_auto", 6, 6, 6, *[1] * 7, 7, 7, 7)

    assert table.lanes == [3]
    assert "Fire lane of 3 dice" in card(entry)


def test_with_no_target_half_of_all_the_dice_are_set_aside_and_all_are_spent(lane):
    assert (lane.lanes, lane.sheet("Ada").weapon.spent) == ([5], 10)


def test_a_move_through_a_lane_stops_at_its_edge_is_fired_on_and_goes_on(lane):
    entry = lane.moves("Rook", "sprint", at(5, 20), 5, 1, 1, 1, 1, 7)

    first, _, last = (event.text({}) for event in entry.events)
    assert first == "Rook sprints 3.5 m east into a fire lane."
    assert last == "Rook sprints on 6.5 m east."
    assert "hits on 5–6. Range 20.1 m (CQB band), from the right" in card(entry)
    assert (lane.wounds(), place(lane)) == ({"chest": 5}, at(5, 20))


@pytest.mark.parametrize("locations", [(10, 7), (1, 1)], ids=["down", "lamed"])
def test_a_runner_who_cannot_go_on_stays_at_the_crossing_point(lane, locations):
    lane.add("Pawn", "red", at(50, 50))

    lane.moves("Rook", "sprint", at(5, 20), 6, 6, 1, 1, 1, *locations)

    assert place(lane) == at(-1.5, 20)
    assert not lane.world.all(Advance)


def test_the_whole_pool_is_rolled_against_each_mover_friend_or_foe(lane):
    lane.add("Bram", "blue", at(-3, 10))

    assert shots(lane.moves("Rook", "sprint", at(5, 20), *MISSES)) == ["Fire lane at Rook"]
    assert shots(lane.moves("Bram", "trot", at(3, 10), *MISSES)) == ["Fire lane at Bram"]
    assert lane.lanes == [5]


def test_ending_or_starting_in_a_lane_counts_and_standing_still_is_safe(lane):
    assert shots(lane.moves("Rook", "trot", at(0, 20), *MISSES))
    assert not shots(lane.acts("Rook", "wait"))
    assert shots(lane.moves("Rook", "trot", at(5, 20), *MISSES))


def test_a_lane_ends_at_the_far_edge_of_its_band(lane):
    lane.stand("Rook", at(-5, 26))

    assert not shots(lane.moves("Rook", "sprint", at(5, 26)))


def test_a_lane_ends_at_a_solid_wall(lane):
    lane.draw((-0.5, 15), (0.5, 15))

    assert not shots(lane.moves("Rook", "sprint", at(5, 20)))


def test_the_beaten_zone_has_its_own_width_in_each_band(lane):
    lane.gm.does("undo")
    lane.acts("Ada", "suppress", toward=at(0, 200))
    for north, half in ((20, 1.5), (60, 2), (250, 3)):
        lane.stand("Rook", at(-5, north))
        assert not shots(lane.moves("Rook", "walk", at(-half - 0.1, north)))
        assert shots(lane.moves("Rook", "crawl", at(-half, north), *MISSES))


def test_cover_counts_at_the_crossing_point(lane):
    lane.draw((-2, 19), (0, 19), "low-wall")

    entry = lane.moves("Rook", "sprint", at(5, 20), 6, 1, 1, 1, 1, 1)

    assert "stopped by cover" in card(entry)


def test_a_lane_lasts_for_this_turn_only(lane):
    for _ in range(4):
        lane.gm.does("wait", token=lane.fight.queue[0])
    assert (lane.fight.phase, lane.lanes) == (3, [5])

    lane.gm.does("wait", token=lane.fight.queue[0])

    assert (lane.fight.turn, lane.lanes) == (2, [])


@pytest.mark.parametrize(
    "deed",
    [
        lambda table: table.moves("Ada", "sprint", at(11, 0)),
        lambda table: table.gm.does("place_token", character=table.sheet("Ada").id, at=at(50, 0)),
        lambda table: table.fires("snap", 6),
        lambda table: table.acts("Ada", "switch_weapon"),
    ],
    ids=["moves", "is placed", "fires again", "switches weapon"],
)
def test_a_lane_lasts_the_turn_where_it_was_laid_whatever_its_shooter_does(lane, deed):
    deed(lane)

    entry = lane.moves("Rook", "sprint", at(5, 20), *MISSES)

    assert "Rook sprints 3.5 m east into a fire lane." in lane.ines.heard
    assert "hits on 5–6. Range 20.1 m (CQB band), from the right" in card(entry)


def test_a_second_lane_leaves_the_first_and_a_mover_meets_both(lane):
    lane.acts("Ada", "suppress", toward=at(2, 10))

    entry = lane.moves("Rook", "sprint", at(7, 20), *MISSES, *MISSES)

    assert shots(entry) == ["Fire lane at Rook"] * 2


@pytest.mark.parametrize(
    "fall",
    [
        lambda table: table.acts("Rook", "fire", 1, 10, target="Ada"),
        lambda table: table.set("Ada", skin={"wounds": {"head": 4}}),
        lambda table: table.gm.does("remove_token", token=table.token("Ada").id),
    ],
    ids=["shot", "by the sheet", "taken off"],
)
def test_a_lane_ends_early_when_its_shooter_goes_down(lane, fall):
    lane.add("Bram", "blue", at(50, 0))

    fall(lane)

    assert (lane.lanes, lane.fight.on) == ([], True)


@pytest.mark.parametrize(("north", "hits_on", "wounds"), [(20, "5–6", {"chest": 5}), (60, "6", {})])
def test_a_lane_hits_on_the_number_for_the_movers_range(table, north, hits_on, wounds):
    table.arm("machine-gun")
    table.stand("Rook", at(-5, north))
    table.acts("Ada", "suppress", toward=at(0, 200))

    entry = table.moves("Rook", "sprint", at(5, north), 5, 1, 1, 1, 1, *[7] * len(wounds))

    assert (f"hits on {hits_on}." in card(entry), table.wounds()) == (True, wounds)


def test_laying_a_lane_shows_its_number_at_each_range(table):
    table.arm("machine-gun")
    lay = {"type": "suppress", "token": table.token("Ada").id, "toward": at(0, 60)}

    preview = table.system.parse(lay).preview(table.ines.view)

    assert preview.dice == "5d6 at each mover, hitting on 5+ at CQB and 6+ at 100 m"


def test_the_far_corner_of_a_lane_hits_although_the_card_is_blank_at_that_range(table):
    table.arm("flamer")
    table.stand("Rook", at(-5, 25))
    table.acts("Ada", "suppress", toward=at(0, 10))

    assert "hits on 4–6. Range 25.1 m" in card(table.moves("Rook", "walk", at(-1, 25), 1, 1))


def test_a_lane_that_misses_someone_hidden_tells_its_shooters_side_nothing(lane):
    lane.gm.does("hide_token", token=lane.token("Rook").id)
    heard = lane.ines.heard

    assert shots(lane.moves("Rook", "sprint", at(5, 20), *MISSES))
    assert lane.ines.heard == heard


def test_the_house_option_of_a_cool_test_can_stop_a_mover_short_of_a_lane(lane):
    lane.gm.does("edit_house_rules", changes={"cool_test": True})

    lane.moves("Rook", "sprint", at(5, 20), 4)
    assert place(lane) == at(-1.8, 20)

    lane.moves("Rook", "sprint", at(5, 20), 3, *MISSES)
    assert place(lane) == at(5, 20)


def test_a_move_is_warned_of_the_fire_that_it_would_draw(lane):
    move = {"type": "move_token", "token": lane.token("Rook").id, "pace": "sprint"}

    def warning(goal):
        return lane.system.parse({**move, "to": goal}).preview(lane.gm.view).warning

    assert (warning(at(5, 20)), warning(at(-9, 20))) == ("This crosses Ada's fire lane.", "")


def test_a_move_right_through_a_covered_zone_halts_at_its_edge_for_one_optional_snap(zone):
    zone.moves("Rook", "sprint", at(7, 20))
    assert place(zone) == at(-5.36, 20)

    entry = zone.answers(zone.ines, "Snap", 1, 7)

    assert "to-hit 2" in card(entry)
    assert (zone.wounds(), place(zone), zone.prompt) == ({"chest": 5}, at(7, 20), None)
    assert zone.sheet("Ada").weapon.spent == 1


def test_holding_fire_lets_the_move_go_on_and_keeps_the_zone(zone):
    zone.moves("Rook", "sprint", at(7, 20))

    zone.answers(zone.ines, "Hold fire")

    assert (place(zone), zone.sheet("Ada").weapon.spent) == (at(7, 20), 0)
    assert zone.world.all(CoveredZone)


@pytest.mark.parametrize(("overwatch", "edge"), [(0, 5.359), (1, 8.284), (2, 11.547)])
def test_a_zone_is_thirty_degrees_and_each_level_of_overwatch_adds_fifteen(table, overwatch, edge):
    table.set("Ada", core={"skills": {"overwatch": overwatch}})
    table.stand("Rook", at(-edge - 1, 20))
    table.acts("Ada", "cover_zone", toward=at(0, 10))

    table.moves("Rook", "crawl", at(-edge - 0.1, 20))
    assert table.prompt is None
    table.moves("Rook", "crawl", at(-edge, 20))
    assert table.prompt is not None


def test_a_zone_reaches_as_far_as_a_snap_and_not_behind_walls(zone):
    zone.stand("Rook", at(0, 305))
    zone.moves("Rook", "walk", at(0, 301))
    zone.draw((-9, 15), (0, 15))
    zone.stand("Rook", at(-7, 20))
    zone.moves("Rook", "trot", at(-1, 20))
    assert zone.prompt is None

    zone.moves("Rook", "trot", at(5, 20))

    assert (zone.prompt.seat, place(zone)) == ("ines", at(0, 20))


def test_a_standing_order_snaps_at_each_mover_while_ammunition_lasts(zone):
    zone.set("Ada", reactions="always", weapon={"spent": 22})

    assert shots(zone.moves("Rook", "sprint", at(7, 20), 6))
    assert shots(zone.moves("Rook", "sprint", at(-7, 20), 6))
    assert not shots(zone.moves("Rook", "sprint", at(7, 20)))


def test_a_zone_passes_over_friends_and_anyone_at_all_under_orders_to_hold_fire(zone):
    zone.add("Bram", "blue", at(-3, 5))
    zone.moves("Bram", "trot", at(3, 5))
    zone.set("Ada", reactions="never")
    zone.moves("Rook", "sprint", at(7, 20))

    assert (zone.prompt, place(zone)) == (None, at(7, 20))


def test_a_zone_lasts_until_its_owners_next_action(zone):
    zone.acts("Ada", "wait")

    assert not zone.world.all(CoveredZone)


def test_someone_aiming_may_snap_at_another_mover_near_the_target_and_keeps_the_aim(table):
    table.add("Pawn", "red", at(-7, 20))
    table.aims()
    table.moves("Pawn", "trot", at(-2, 20))
    assert table.prompt.question == "Ada has a snap at Pawn, who is on the move."

    assert shots(table.answers(table.ines, "Snap", 6)) == ["Snap at Pawn"]
    assert table.world.the(Aim).target == table.token("Rook").id
    assert shots(table.fires("aimed", 6)) == ["Aimed at Rook"]


def test_a_reaction_costs_no_action_and_sets_off_no_other(table):
    table.add("Pawn", "red", at(0, 30))
    table.acts("Pawn", "cover_zone", toward=at(0, 0))
    table.acts("Ada", "cover_zone", toward=at(0, 10))
    table.moves("Rook", "walk", at(1, 20))

    table.answers(table.ines, "Snap", 6)

    assert table.prompt is None
    assert table.token("Ada").id in table.fight.queue


def test_several_threats_fire_in_the_order_that_the_path_meets_them(lane):
    lane.add("Bram", "blue", at(4, 15), reactions="always")
    lane.acts("Bram", "cover_zone", toward=at(4, 20))

    entry = lane.moves("Rook", "sprint", at(7, 20), *MISSES, 6)

    assert shots(entry) == ["Fire lane at Rook", "Snap at Rook"]


def test_a_halted_move_goes_on_if_whoever_was_asked_is_deleted(zone):
    zone.add("Bram", "blue", at(50, 0))
    zone.moves("Rook", "sprint", at(7, 20))

    zone.gm.does("delete_character", character=zone.sheet("Ada").id)

    assert place(zone) == at(7, 20)


def test_undo_puts_a_halted_move_back_where_it_halted(zone):
    zone.moves("Rook", "sprint", at(7, 20))
    halted = list(zone.world)
    zone.answers(zone.ines, "Snap", 1, 7)

    zone.gm.does("undo")

    assert list(zone.world) == halted


def test_a_zone_needs_a_direction(table):
    with pytest.raises(Refusal, match="That is where Ada stands"):
        table.acts("Ada", "cover_zone", toward=at(0, 0))
