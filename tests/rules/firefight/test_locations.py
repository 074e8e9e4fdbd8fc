"""Where a hit lands. Ada's rifle snaps on 1–2 at this range, for 5 damage at penetration 3."""

import pytest

from rules.engine import Refusal
from tests.rules.firefight.conftest import at, card

HIT = 1


@pytest.mark.parametrize(
    ("face", "location", "spot"),
    [
        (1, "right_leg", "right leg"),
        (2, "left_leg", "left leg"),
        (3, "right_arm", "right arm"),
        (5, "left_arm", "left arm"),
        (6, "chest", "lower chest"),
        (7, "chest", "chest"),
        (8, "chest", "chest"),
        (9, "chest", "upper chest"),
        (10, "head", "head"),
    ],
)
def test_a_ten_sided_die_on_the_head_on_chart_says_where_a_hit_lands(table, face, location, spot):
    entry = table.fires("snap", HIT, face)

    assert list(table.wounds()) == [location]
    assert f"Location {face}, {spot}:" in card(entry)
    assert [die.sides for die in entry.events[0].roll.dice] == [6, 10]


@pytest.mark.parametrize(("toss", "arm"), [(3, "right_arm"), (4, "left_arm")])
def test_a_four_is_either_arm_by_a_logged_toss(table, toss, arm):
    entry = table.fires("snap", HIT, 4, toss)

    assert table.wounds() == {arm: 5}
    assert f"either arm, tossed {toss}" in card(entry)


@pytest.mark.parametrize(
    ("facing", "misses", "near_arm"), [(90, {2, 5, 9}, "right_arm"), (270, {1, 3, 6}, "left_arm")]
)
def test_a_side_shot_misses_the_far_side_and_a_four_is_the_near_arm(
    table, facing, misses, near_arm
):
    table.stand("Rook", facing=facing)
    table.arm("rifle", damage=1)
    table.fires("snap", HIT, 4)
    assert table.wounds() == {near_arm: 1}

    far = {face for face in range(1, 11) if "far side" in card(table.fires("snap", HIT, face))}

    assert far == misses


@pytest.mark.parametrize(
    ("facing", "aspect"),
    [(135, "front"), (134, "right"), (46, "right"), (45, "rear"), (0, "rear"), (226, "left")],
)
def test_the_borders_between_quadrants_count_as_front_or_rear(table, facing, aspect):
    table.stand("Rook", facing=facing)

    assert f"from the {aspect}" in card(table.fires("snap", 6))


def test_a_shot_from_the_rear_uses_the_head_on_chart(table):
    table.stand("Rook", facing=0)
    table.fires("snap", HIT, 2)

    assert table.wounds() == {"left_leg": 5}


@pytest.mark.parametrize(
    ("preset", "hidden"),
    [
        ("low-wall", {1, 2, 6}),
        ("chest-high", {1, 2, 3, 5, 6, 7, 8}),
        ("full", {1, 2, 3, 5, 6, 7, 8, 9, 10}),
    ],
)
def test_a_location_behind_cover_hits_the_cover_instead(table, preset, hidden):
    table.draw((-2, 19), (2, 19), preset)
    table.arm("rifle", penetration=0, damage=1)
    faces = (1, 2, 3, 5, 6, 7, 8, 9, 10)

    stopped = {face for face in faces if "stopped by cover" in card(table.fires("snap", HIT, face))}

    assert stopped == hidden
    assert sum(table.wounds().values()) == len(faces) - len(hidden)


@pytest.mark.parametrize(("penetration", "wounds"), [(5, {}), (6, {"right_leg": 3})])
def test_penetration_above_the_cover_passes_reduced_and_then_meets_armor(
    table, penetration, wounds
):
    table.draw((-2, 19), (2, 19), "low-wall")
    table.set("Rook", armor={"right_leg": "weave"})
    table.arm("rifle", penetration=penetration)

    table.fires("snap", HIT, 1)

    assert table.wounds() == wounds


@pytest.mark.parametrize(
    "piece", [((-2, 21), (2, 21)), ((1, 18), (1, 22)), ((-2, 17), (2, 17)), ((-2, 1), (2, 1))]
)
def test_cover_protects_only_from_its_own_direction_and_from_close_by(table, piece):
    table.draw(*piece, "full")

    assert "no cover" in card(table.fires("snap", 6))


@pytest.mark.parametrize(
    ("wall", "facing", "hand", "face"),
    [
        (((-0.3, 19), (-5, 19)), 180, "right", 3),
        (((0.3, 19), (5, 19)), 180, "left", 5),
        (((0.3, 19), (5, 19)), 0, "right", 3),
    ],
)
def test_the_end_of_a_wall_is_a_corner_that_hides_one_side(table, wall, facing, hand, face):
    table.draw(*wall)
    table.stand("Rook", facing=facing)

    told = card(table.fires("snap", HIT, face))

    assert f"corner on the {hand}" in told
    assert "stopped by cover" in told


def test_the_toss_for_an_arm_comes_before_cover(table):
    table.draw((-0.3, 19), (-5, 19))

    table.fires("snap", HIT, 4, 1)
    table.fires("snap", HIT, 4, 6)

    assert table.wounds() == {"left_arm": 5}


def test_cover_is_never_a_to_hit_modifier(table):
    in_the_open = table.preview("snap").reckoning
    table.draw((-2, 19), (2, 19), "full")

    assert table.preview("snap").reckoning == in_the_open


def test_a_called_shot_misses_on_any_other_location(table):
    table.aims()

    told = card(table.fires("burst", HIT, HIT, HIT, 10, 6, 9, call="chest"))

    assert "Location 10, head: not the called location, a miss." in told
    assert table.wounds() == {"chest": 8}


def test_a_called_arm_includes_the_four(table):
    table.aims()
    table.fires("aimed", HIT, 4, call="left_arm")

    assert table.wounds() == {"left_arm": 5}


def test_a_called_shot_meets_the_call_first_and_then_the_cover(table):
    table.draw((-2, 19), (2, 19), "low-wall")
    table.aims()

    told = card(table.fires("burst", HIT, HIT, HIT, 1, 6, 7, call="chest"))

    assert "Location 1, right leg: not the called location, a miss." in told
    assert "Location 6, lower chest: penetration 3 against cover 5, stopped by cover." in told
    assert table.wounds() == {"chest": 5}


@pytest.mark.parametrize(("face", "wounds"), [(7, {"chest": 5}), (1, {})])
def test_a_called_shot_needs_no_aim(table, face, wounds):
    assert table.preview("snap", call="chest").hint == "13% hit · 13% wound"

    table.fires("snap", 1, face, call="chest")

    assert table.wounds() == wounds


def test_a_scope_re_rolls_a_called_snap(table):
    table.arm("sniper-system")

    assert table.preview("snap", call="head").dice == "1d6, hits on 1, 1 location re-roll"


def test_every_mode_but_automatic_fire_offers_to_call_a_location(table):
    offers = table.ines.offers()

    assert [len(offers[f"{mode} at Rook"].needs[0].choices) for mode in ("Snap", "Full-auto")] == [
        7,
        1,
    ]
    with pytest.raises(Refusal, match="Full-auto cannot call a location"):
        table.fires("full_auto", call="head")


@pytest.mark.parametrize(
    ("dice", "leg"),
    [((1,), "right"), ((2,), "left"), ((3,), "right"), ((5,), "left"), ((4, 6), "left")],
)
def test_going_for_the_legs_turns_arms_into_legs(table, dice, leg):
    table.fires("snap", HIT, *dice, call="legs")

    assert table.wounds() == {f"{leg}_leg": 5}


@pytest.mark.parametrize("face", [6, 7, 8, 9, 10])
def test_going_for_the_legs_misses_on_chest_and_head(table, face):
    assert "not a leg, a miss" in card(table.fires("snap", HIT, face, call="legs"))
    assert table.wounds() == {}


def test_an_arm_that_becomes_a_leg_is_behind_a_low_wall(table):
    table.draw((-2, 19), (2, 19), "low-wall")

    assert "stopped by cover" in card(table.fires("snap", HIT, 3, call="legs"))


def test_a_shotgun_rolls_three_locations_a_hit_up_close_and_one_further_off(table):
    table.arm("shotgun")
    table.fires("snap", HIT, 1, 2, 3)
    table.stand("Rook", at(0, 40))
    table.fires("snap", HIT, 7)

    assert table.wounds() == {"right_leg": 4, "left_leg": 4, "right_arm": 4, "chest": 4}


def test_armor_is_by_location(table):
    table.set("Rook", armor={"chest": "plate"})
    table.aims()

    table.fires("burst", HIT, HIT, 6, 7, 1)

    assert table.wounds() == {"chest": 1, "right_leg": 5}


@pytest.mark.parametrize(
    ("type", "wounds"),
    [("kinetic", {"chest": 5}), ("heat", {}), ("burn", {"chest": 4}), ("shrapnel", {"chest": 5})],
)
def test_armor_resists_by_damage_type_less_the_penetration(table, type, wounds):
    table.set("Rook", armor={"chest": "ablative"})
    table.arm("rifle", damage_type=type, penetration=2)

    table.fires("snap", HIT, 7)

    assert table.wounds() == wounds


def test_the_card_marks_each_hit_and_the_cover_on_the_diagram(table):
    table.draw((-2, 19), (2, 19), "low-wall")
    table.aims()

    (event,) = table.fires("burst", HIT, HIT, HIT, 1, 1, 3).events

    spots = event.figure.data["spots"]
    assert spots["right_leg"] == {"hits": 2, "state": "stopped", "covered": True}
    assert spots["right_arm"] == {"hits": 1, "state": "harm", "covered": False}
    assert [each.text for each in event.roll.verdicts][1:] == ["5 damage", "Right arm out of use"]
