"""Illumination, missile lock and the Scatterpack."""

import pytest

from rules.boards.hexes.grid import neighbours
from rules.engine import Refusal, from_stored, to_stored
from tests.rules.colonials.skirmish import verdicts

AROUND = neighbours("1015")


@pytest.fixture
def range_(combat):
    """A Gunner with a missile, a Seal with a laser, and a target for both."""
    combat.olive("gunner", "gunner", "1005")
    combat.olive("marker", "seal", "0800")
    combat.rust("foe", "trooper", "1015")
    return combat


def light(battle, face=6, unit="marker", target="foe"):
    return battle.order("illuminate", unit, [face], gun=battle.gun(unit), target=target)


def crowd(battle, enemies, friends=0):
    for index, hex in enumerate(AROUND[: enemies + friends]):
        (battle.rust if index < enemies else battle.olive)(f"n{index}", "trooper", hex)


def test_a_laser_rifle_must_hit_to_illuminate_at_any_range_and_that_is_its_shot(range_):
    light(range_, 3)
    assert range_.needs("gunner", "foe") == 3
    with pytest.raises(Refusal, match="already attacked"):
        range_.attack("marker", "foe")
    range_.set("marker", turn={})
    light(range_, 4)
    assert range_.needs("gunner", "foe") == 2
    assert not range_["foe"].wounded


def test_only_heavy_weapons_gain_and_only_once(range_):
    range_.olive("second", "seal", "1200")
    range_.olive("rifle", "trooper", "1012", "rpg")
    light(range_)
    light(range_, unit="second")
    assert (range_.needs("gunner", "foe"), range_.needs("rifle", "foe")) == (2, 4)
    with pytest.raises(Refusal, match="Only a laser"):
        light(range_, unit="rifle")


def test_a_target_stays_lit_from_turn_to_turn_until_it_moves(range_):
    light(range_)
    range_.end_turn()
    range_.end_turn()
    range_.skip_to("combat")
    assert range_.needs("gunner", "foe") == 2
    with pytest.raises(Refusal, match="needs no new roll"):
        light(range_)
    range_.end_turn()
    range_.order("move_unit", "foe", to="1016")
    assert range_["marker"].beams == ()


@pytest.mark.parametrize("ending", ["boards", "is wounded", "attacks another", "loses sight"])
def test_illumination_ends_when_the_illuminator(range_, ending):
    range_.rust("other", "trooper", "0801", "gauss-pistol")
    light(range_)
    range_.set("marker", turn={})
    if ending == "boards":
        range_.olive("truck", "rommel", "0700")
        range_.skip_to("movement")
        range_.order("board_vehicle", "marker", vehicle="truck")
    elif ending == "is wounded":
        range_.end_turn()
        range_.skip_to("combat")
        range_.attack("other", "marker", dice=[6, 6, 4])
        range_.end_turn()
    elif ending == "attacks another":
        range_.attack("marker", "other", dice=[1])
    else:
        range_.paint("trees", "0701")
        range_.skip_to("movement")
        range_.order("move_unit", "marker", to="0700")
    range_.skip_to("combat")
    assert (range_.needs("gunner", "foe"), range_["marker"].beams) == (3, ())


def test_an_illuminator_who_moves_and_keeps_sight_need_not_roll_again(range_):
    light(range_)
    range_.skip_to("movement")
    range_.order("move_unit", "marker", to="0700")
    range_.skip_to("combat")
    assert range_.needs("gunner", "foe") == 2


def test_a_grenade_thrown_at_another_leaves_the_laser_on_its_target(range_):
    range_.set("marker", weapons=["laser-rifle", "hand-grenade"])
    range_.rust("other", "trooper", "0802")
    light(range_)
    range_.set("marker", turn={})
    range_.attack("marker", "other", dice=[1], weapon="hand-grenade")
    assert range_.needs("gunner", "foe") == 2


@pytest.mark.parametrize("hex", ["1012", "1000"])
def test_a_laser_cannon_illuminates_at_any_range_and_a_gunner_rolls_for_it(range_, hex):
    range_.olive("cannon", "gunner", hex, "laser-cannon")
    assert verdicts(light(range_, 3, unit="cannon")) == ["Illuminated"]
    assert range_.needs("gunner", "foe") == 2


def guderian(battle, turret="autogun", bow="gauss-rifle", design="1"):
    """Its roof laser is on the foe, and another enemy stands ahead of it."""
    battle.olive("tank", "guderian", "0810", turret, "laser-rifle", bow, design=design, facing=3)
    battle.rust("other", "trooper", "0813")
    return battle.order("illuminate", "tank", gun="1-laser-rifle", target="foe")


def test_only_soldiers_must_roll_to_illuminate(range_):
    range_.olive("car", "rommel", "0810", "laser-rifle")
    offer = range_.game.gm.offers("car")["Illuminate with Laser Rifle (roof)"]
    assert (offer.preview.hint, [need.field for need in offer.needs]) == ("100% lit", ["target"])
    assert not guderian(range_).rolled
    assert range_.needs("gunner", "foe") == 2


def test_a_guderians_bow_gun_does_not_end_its_roof_lasers_light(range_):
    guderian(range_)
    range_.order("attack", "tank", [1], gun="2-gauss-rifle", targets=["other"])
    assert range_.needs("gunner", "foe") == 2
    range_.set("tank", turn={})
    range_.order("attack", "tank", [1], gun="1-laser-rifle", targets=["other"])
    assert range_.needs("gunner", "foe") == 3


def test_each_of_a_vehicles_lasers_lights_its_own_target(range_):
    guderian(range_, bow="laser-rifle")
    range_.order("illuminate", "tank", gun="2-laser-rifle", target="other")
    assert (range_.needs("gunner", "foe"), range_.needs("gunner", "other")) == (2, 2)


def test_a_laser_aids_its_vehicles_other_weapons_but_never_its_own_shot(range_):
    guderian(range_, turret="laser-cannon", design="6")
    range_.order("illuminate", "tank", gun="0-laser-cannon", target="other")
    range_.set("tank", turn={})
    assert (range_.needs("tank", "foe"), range_.needs("tank", "other")) == (1, 2)
    range_.set("tank", damage=[2])
    assert (range_.needs("gunner", "foe"), range_.needs("gunner", "other")) == (2, 3)


@pytest.mark.parametrize(("beam", "needs"), [({"target": "foe", "slot": 0}, 2), (None, 3)])
def test_a_unit_stored_with_room_for_one_beam_keeps_it(range_, beam, needs):
    data = {**to_stored(range_["marker"])["data"], "beam": beam}
    data.pop("beams", None)
    range_.put(from_stored(range_.game.system, {"kind": "unit", "version": 1, "data": data}))
    assert range_.needs("gunner", "foe") == needs


@pytest.mark.parametrize(
    ("occupied", "lost", "stray", "lock"),
    [(1, 2, 2, 2), (2, 3, 2, 1), (3, 4, 2, 0), (4, 5, 1, 0), (5, 6, 0, 0), (6, 6, 0, 0)],
)
def test_missile_lock_by_occupied_hexes(range_, occupied, lost, stray, lock):
    crowd(range_, 1, occupied - 1)
    odds = range_.odds("gunner", "foe")
    assert [6 * odds[each] for each in ("lost", "stray", "lock")] == pytest.approx(
        [lost, stray, lock]
    )
    assert odds["hit"] == pytest.approx(lock / 6 * 2 / 3)
    assert ("cannot lock" in range_.preview("gunner", "foe").dice) == (lock == 0)

    before = range_.game.world
    follow_ups = [[]] * lost + [[1, 1]] * stray + [[1]] * lock
    expected = ["The missile is lost"] * lost + ["Strays north, at n0"] * stray + ["Locked"] * lock
    for face, more, verdict in zip(range(1, 7), follow_ups, expected, strict=True):
        range_.game.world = before
        assert verdicts(range_.attack("gunner", "foe", dice=[face, *more]))[0] == verdict


def test_a_missile_that_cannot_lock_shows_no_chance_to_hit(range_):
    crowd(range_, 3)
    assert range_.preview("gunner", "foe").hint == "33% stray · 67% lost"


def test_each_man_of_a_team_fires_at_the_field_as_the_last_one_left_it(range_):
    crowd(range_, 1)
    range_.set("gunner", team="G")
    range_.olive("mate", "gunner", "1105", team="G")
    entry = range_.order("fire_team", "gunner", [3, 1, 6, 6, 6, 1], target="foe")
    assert verdicts(entry) == ["Strays north, at n0", "Killed", "Miss"]


def test_no_lock_is_needed_with_only_friends_around_or_an_illuminated_target(range_):
    crowd(range_, 0, 3)
    assert "lock" not in range_.odds("gunner", "foe")
    crowd(range_, 3)
    light(range_)
    assert verdicts(range_.attack("gunner", "foe", dice=[1])) == ["Miss"]


def test_a_stray_missile_attacks_a_friend_or_falls_harmlessly(range_):
    crowd(range_, 1, 1)
    before = range_.game.world
    assert verdicts(range_.attack("gunner", "foe", dice=[4, 4])) == [
        "Strays south, into an empty hex"
    ]
    range_.game.world = before
    range_.olive("shares", "medic", AROUND[1])
    range_.attack("gunner", "foe", dice=[4, 2, 2, 6, 6, 6])
    assert (range_["n1"].lost, range_["shares"].lost) == (False, True)


def bombard(battle, hex, dice):
    battle.olive("gunner", "gunner", "1005", "scatterpack")
    return battle.order("bombard", "gunner", dice, gun="0-scatterpack", hex=hex)


def test_a_scatterpack_strikes_seven_hexes_friends_included(range_):
    crowd(range_, 3, 3)
    range_.rust("beyond", "trooper", "1017")
    assert verdicts(bombard(range_, "1015", [5, *[3, 3] * 7])) == ["On target", *["Wounded"] * 7]
    assert range_["n5"].wounded
    assert not range_["beyond"].wounded


def test_a_scatterpack_that_misses_moves_one_hex(range_):
    range_.rust("beyond", "trooper", "1017")
    range_.rust("short", "trooper", "1014")
    entry = bombard(range_, "1015", [4, 4, 1, 3, 3])
    assert verdicts(entry) == ["Scatters south", "Stopped by armor", "Wounded"]
    assert range_["beyond"].wounded


def test_a_scatterpacks_least_range_is_3(range_):
    with pytest.raises(Refusal, match="needs at least 3"):
        bombard(range_, "1007", [])
    assert verdicts(bombard(range_, "1008", [4])) == ["On target"]


def test_a_teams_fire_leaves_a_laser_on_the_target_that_it_lights(combat):
    combat.olive("spotter", "seal", "1006", "laser-rifle", team="A")
    combat.olive("mate", "seal", "1106", "laser-rifle", team="A")
    combat.rust("tank", "rommel", "1410")
    combat.rust("foe", "trooper", "1010")
    combat.order("illuminate", "spotter", [6], gun="0-laser-rifle", target="tank")
    combat.end_turn()
    combat.end_turn()
    combat.skip_to("combat")
    assert verdicts(combat.order("fire_team", "mate", [1], target="foe")) == ["Miss"]
    assert [beam.target for beam in combat["spotter"].beams] == ["tank"]
    assert verdicts(combat.order("fire_team", "mate", [1], target="tank")) == ["Miss"]
    assert combat["spotter"].has_attacked
