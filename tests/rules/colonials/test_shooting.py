from itertools import product

import pytest

from rules.colonials.combat.aiming import blow_of
from rules.colonials.combat.guns import gun_of
from rules.engine import NotFound, Refusal
from tests.rules.colonials.skirmish import Skirmish, verdicts

KILL = [6, 6, 6]
STOPPED = "Stopped by the Shield"


def duel(battle, weapon="gauss-rifle", at="1013", *, type="trooper", foe="trooper", **fields):
    battle.olive("ada", type, "1010", *weapon.split("+"))
    battle.rust("foe", foe, at, **fields)
    return battle


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [
        ([2], "Miss"),
        ([3, 2], "Stopped by armor"),
        ([3, 3, 2], "No harm done"),
        ([3, 3, 3], "Wounded"),
        ([3, 3, 5], "Wounded"),
        ([3, 3, 6], "Killed"),
    ],
)
def test_a_shot_must_hit_then_pierce_then_hurt(combat, dice, verdict):
    assert verdicts(duel(combat).attack("ada", "foe", dice=dice)) == [verdict]
    assert (combat["foe"].wounded, combat["foe"].lost) == (
        verdict == "Wounded",
        verdict == "Killed",
    )


def test_the_odds_shown_are_those_of_the_dice(combat):
    duel(combat, at="1017")
    before, shown, harmed = combat.game.world, combat.odds("ada", "foe")["harm"], 0
    for faces in product(range(1, 7), repeat=3):
        combat.game.world = before
        combat.game.script.clear()
        combat.game.script.extend(faces)
        attack = {"type": "attack", "unit": "ada", "gun": "0-gauss-rifle", "targets": ["foe"]}
        combat.game.resolve(combat.game.gm.seat, combat.game.system.parse(attack))
        harmed += not combat["foe"].is_active
    assert shown == pytest.approx(harmed / 216)


def test_range_cover_and_experience_are_itemised(combat):
    duel(combat, at="1016").paint("building", "1016")
    combat.set("ada", experience="veteran")
    assert str(combat.preview("ada", "foe").reckoning) == (
        "Gauss Rifle 3 + long range 1 − veteran 1 + thick cover 2"
    )


def test_a_natural_1_misses(combat):
    duel(combat, "laser-cannon", type="gunner").set("ada", experience="veteran")
    assert verdicts(combat.attack("ada", "foe", dice=[1])) == ["Miss"]


def test_an_impossible_shot_says_why(combat):
    with pytest.raises(Refusal, match="The range is 11, and the Gauss Rifle reaches 10"):
        duel(combat, at="1021").attack("ada", "foe")
    duel(combat).paint("trees", "1012")
    with pytest.raises(Refusal, match="no line of sight"):
        combat.attack("ada", "foe")
    duel(combat, "rpg", "1004").paint("building", "1004")
    with pytest.raises(Refusal, match="would need a 7"):
        combat.attack("ada", "foe")


def test_hand_entered_faces_supply_the_roll_to_hit(combat):
    entry = duel(combat).attack("ada", "foe", faces=[2])
    assert entry.events[0].roll.by_hand
    assert verdicts(entry) == ["Miss"]


@pytest.mark.parametrize(
    ("weapon", "range", "armor"),
    [
        ("gauss-rifle", 0, 2),
        ("gauss-rifle", 1, 2),
        ("gauss-rifle", 2, 1),
        ("hand-grenade", 1, 1),
        ("grenade-launcher", 5, 1),
    ],
)
def test_flak_armor_is_one_lower_at_range_or_against_frag_and_never_two(
    combat, weapon, range, armor
):
    gun = gun_of(duel(combat, weapon).field.stats, combat["ada"], f"0-{weapon}")
    assert blow_of(combat.field, gun, range, combat["foe"]).pierce == armor + 3 - gun.weapon.power


def test_a_vehicles_armor_is_the_same_at_any_range(combat):
    gun = gun_of(duel(combat, foe="rommel").field.stats, combat["ada"], "0-gauss-rifle")
    assert blow_of(combat.field, gun, 1, combat["foe"]) == blow_of(
        combat.field, gun, 5, combat["foe"]
    )


def test_a_second_wound_kills_but_doctrine_asks_first_and_logs_it(combat):
    duel(combat, wounded=True)
    with pytest.raises(Refusal, match="doctrine") as refused:
        combat.attack("ada", "foe")
    assert refused.value.remedy.command["against_doctrine"]
    combat.attack("ada", "foe", dice=[3, 3, 3], against_doctrine=True)
    assert combat["foe"].lost
    assert "Against doctrine, ada attacks foe." in combat.game.ines.heard


def test_doctrine_is_overlooked_only_for_the_side_defending_its_home_world():
    with pytest.raises(Refusal, match="doctrine"):
        duel(Skirmish(home_world="rust"), foe="medic").attack("ada", "foe")
    assert (
        len(duel(Skirmish(home_world="olive"), foe="medic").attack("ada", "foe", dice=[1]).events)
        == 1
    )


@pytest.mark.parametrize(
    ("hurt", "damage", "lost"),
    [(1, (1,), False), (2, (1,), False), (3, (2,), False), (4, (2,), False), (5, (), True)],
)
def test_vehicle_damage_goes_by_the_margin(combat, hurt, damage, lost):
    duel(combat, "rpg", foe="rommel").attack("ada", "foe", dice=[4, 2, hurt])
    assert (combat["foe"].damage, combat["foe"].lost) == (damage, lost)


def test_level_2_damage_puts_only_the_main_weapon_out(combat):
    duel(combat).olive("tank", "guderian", "0912", damage=[2])
    with pytest.raises(Refusal, match="main weapon out"):
        combat.attack("tank", "foe")
    combat.attack("tank", "foe", weapon="gauss-rifle", dice=[1])


def test_each_passenger_of_a_wreck_rolls_to_bail_out(combat):
    duel(combat, "rpg", foe="rommel")
    for name in ("one", "three", "two"):
        combat.rust(name, "trooper", None, carrier="foe")
    entry = combat.attack("ada", "foe", dice=[*KILL, 4, 3, 6])
    assert verdicts(entry) == ["Destroyed", "Gets out to 1013", "Lost with foe", "Gets out to 0912"]


def test_a_soldier_uses_one_weapon_a_turn_and_a_vehicle_each_of_its_own(combat):
    duel(combat, "gauss-rifle+hand-grenade").olive("tank", "tiger", "1006", facing=3)
    combat.attack("ada", "foe", dice=[1])
    with pytest.raises(Refusal, match="already attacked"):
        combat.attack("ada", "foe", weapon="hand-grenade")
    for corner in range(3, 7):
        combat.order("attack", "tank", [1], gun=f"{corner}-gauss-rifle", targets=["foe"])
    with pytest.raises(Refusal, match="already fired"):
        combat.attack("tank", "foe", weapon="gauss-rifle")


def test_a_grenade_is_thrown_once_and_a_launcher_never_runs_out(combat):
    duel(combat, "grenade-launcher+hand-grenade")
    for weapon in ("hand-grenade", "grenade-launcher", "grenade-launcher"):
        combat.attack("ada", "foe", weapon=weapon, dice=[1])
        combat.set("ada", turn={})
    with pytest.raises(Refusal, match="thrown his grenade"):
        combat.attack("ada", "foe", weapon="hand-grenade")


def test_an_over_under_fires_one_barrel_or_the_other(combat):
    duel(combat, "over-under")
    assert {"Attack with Over/Under", "Attack with Grenade Launcher"} <= combat.game.gm.offers(
        "ada"
    ).keys()
    combat.attack("ada", "foe", weapon="grenade-launcher", dice=[1])
    with pytest.raises(Refusal, match="already attacked"):
        combat.attack("ada", "foe")


def test_a_gunner_moves_or_fires_but_may_turn(movement):
    duel(movement, "missile-launcher", type="gunner").olive("bo", "gunner", "0810")
    movement.order("turn_unit", "ada", facing=3)
    movement.order("move_unit", "bo", to="0811")
    movement.end_phase()
    movement.attack("ada", "foe", dice=[1])
    with pytest.raises(Refusal, match="cannot move and fire"):
        movement.attack("bo", "foe")


@pytest.mark.parametrize("weapon", ["monomol-sword", "shock-glove"])
def test_melee_reaches_the_next_hex_and_harms_soldiers_and_vehicles(combat, weapon):
    with pytest.raises(Refusal, match="reaches 1"):
        duel(combat, weapon, "1012").attack("ada", "foe")
    for foe in ("trooper", "rommel"):
        duel(combat, weapon, "1011", foe=foe).attack("ada", "foe", dice=KILL)
        assert combat["foe"].lost


def test_a_shield_has_no_attack_and_must_be_pierced_by_the_first_two_hits_of_a_turn(combat):
    duel(combat, "autogun").rust("foe", "trooper", "1013", "shield")
    entry = combat.attack("ada", "foe", dice=[6, 6, 6, 4, 5, 1, 1])
    assert verdicts(entry) == ["Stopped by the Shield", "Stopped by armor", "Stopped by armor"]
    assert [die.label for die in entry.events[2].roll.dice] == ["hit", "pierce"]
    combat.end_turn()
    assert combat["foe"].parried == 0
    combat.skip_to("combat")
    with pytest.raises(NotFound, match="no such gun"):
        combat.attack("foe", "ada")


def test_two_shields_try_to_stop_two_attacks_each(combat):
    duel(combat, "autogun").rust("foe", "trooper", "1013", "shield", "shield")
    combat.olive("bo", "trooper", "1110", "gauss-smg")
    assert verdicts(combat.attack("ada", "foe", dice=[6, 6, 6, 1, 1, 1])) == [STOPPED] * 3
    assert verdicts(combat.attack("bo", "foe", dice=[6, 6, 1, 1])) == [STOPPED, "Stopped by armor"]


def test_an_smg_fires_twice_and_splitting_the_burst_costs_one_aim(combat):
    duel(combat, "gauss-smg").rust("next", "trooper", "1112")
    combat.rust("same", "mechanic", "1013")
    combat.rust("apart", "trooper", "1011")
    assert [combat.needs("ada", "foe", *more) for more in ([], ["same"], ["next"])] == [4, 4, 5]
    with pytest.raises(Refusal, match="adjacent to each other"):
        combat.attack("ada", "foe", "apart")
    assert verdicts(combat.attack("ada", "foe", "next", dice=[4, 5, 1])) == [
        "Miss",
        "Stopped by armor",
    ]


def test_an_autogun_spreads_three_shots_over_a_triangle_but_not_a_line(combat):
    duel(combat, "autogun")
    for name, hex in (("near", "1012"), ("side", "1112"), ("far", "1014")):
        combat.rust(name, "trooper", hex)
    with pytest.raises(Refusal, match="adjacent to each other"):
        combat.attack("ada", "near", "foe", "far")
    assert combat.needs("ada", "near", "foe", "side") == 3
    entry = combat.attack("ada", "near", "foe", "side", dice=[1, 1, 1])
    assert [each.roll.title[11:] for each in entry.events] == ["near", "foe", "side"]


def test_shots_are_declared_first_so_those_after_a_kill_are_wasted(combat):
    entry = duel(combat, "autogun").attack("ada", "foe", dice=[6, 6, 1, 6, 6])
    assert verdicts(entry) == ["Killed", "Already down", "Miss"]


def test_twin_weapons_fire_at_one_target(combat):
    duel(combat).olive(
        "tank", "guderian", "0912", "autogun", "gauss-rifle", "gauss-rifle", design="5"
    )
    combat.rust("next", "trooper", "1014")
    with pytest.raises(Refusal, match="at most 1"):
        combat.attack("tank", "foe", "next")
    assert verdicts(combat.attack("tank", "foe", dice=[1] * 6)) == ["Miss"] * 6


def test_flame_kills_light_armor_does_nothing_to_tanks_and_reaches_further_from_a_vehicle(combat):
    assert duel(combat, "flame-thrower", "1012").odds("ada", "foe")["harm"] == pytest.approx(2 / 3)
    assert duel(combat, "flame-thrower", "1012", foe="guderian").odds("ada", "foe")["harm"] == 0
    with pytest.raises(Refusal, match="reaches 2"):
        duel(combat, "flame-thrower").attack("ada", "foe")
    assert duel(combat, "flame-thrower", type="whippet").needs("ada", "foe") == 3


@pytest.mark.parametrize(
    ("type", "design", "slot", "covered"),
    [
        ("kettenkrad", "left", 0, {"north", "border"}),
        ("kettenkrad", "left", 1, {"north", "border", "north-west"}),
        ("kettenkrad", "right", 1, {"north", "border", "north-east"}),
        ("spg", "", 0, {"north", "border"}),
        ("whippet", "", 0, {"north", "border", "north-east", "south-east", "south", "north-west"}),
        ("tiger", "", 1, {"north", "south", "north-west"}),
        ("tiger", "", 2, {"north", "border", "north-east", "south-east", "south"}),
    ],
)
def test_arcs_of_a_vehicle_facing_north(combat, type, design, slot, covered):
    combat.olive("ride", type, "1010", design=design)
    around = {
        "north": "1008",
        "border": "1108",
        "north-east": "1209",
        "south-east": "1211",
        "south": "1012",
        "north-west": "0809",
    }
    for name, hex in around.items():
        combat.rust(name, "trooper", hex)
    offers = combat.game.gm.offers("ride").values()
    (offer,) = (each for each in offers if getattr(each.command, "gun", "").startswith(str(slot)))
    assert {choice.value for choice in offer.needs[0].choices} == covered


def test_in_a_river_a_tiger_fires_only_its_heavy_weapon(combat):
    duel(combat).olive("tiger", "tiger", "0912")
    combat.paint("river", "0912")
    with pytest.raises(Refusal, match="only its heavy weapon"):
        combat.attack("tiger", "foe", weapon="gauss-rifle")
    combat.attack("tiger", "foe", dice=[1])


def test_a_team_fires_until_its_target_is_down_and_the_rest_keep_their_shots(combat):
    combat.rust("foe", "trooper", "1013")
    for index in range(3):
        combat.olive(f"a{index}", "trooper", f"{9 + index:02}10", team="A")
    entry = combat.order("fire_team", "a0", [1, 3, 3, 3], target="foe")
    assert verdicts(entry) == ["Miss", "Wounded"]
    assert [combat[f"a{index}"].turn.fired for index in range(3)] == [(0,), (0,), ()]
    assert combat["a1"].turn.deeds == ("foe wounded by a1.",)


def test_a_teams_odds_allow_for_the_shield_that_its_first_hits_wear_down(combat):
    combat.rust("foe", "trooper", "1013", "shield")
    combat.olive("burst", "trooper", "1110", "autogun")
    for index in range(3):
        combat.olive(f"a{index}", "trooper", f"{7 + index:02}10", team="A")
    (harm,) = combat.game.gm.offers("a0")["Team fires"].preview.odds
    assert (harm.of, harm.chance) == ("harm", pytest.approx(combat.odds("burst", "foe")["harm"]))
