import pytest

from rules.engine import Refusal
from tests.rules.colonials.skirmish import Skirmish, verdicts


def stalk(battle, type="seal", *weapons, hexes=0, fired=False):
    """A Seal who did this much in his own last turn, and a Trooper who wants him dead."""
    battle.rust("seal", type, "1013", *weapons, turn={"hexes": hexes, "fired": [0] * fired})
    battle.olive("ada", "trooper", "1010", "gauss-rifle", "hand-grenade")
    return battle


def hit(battle, **options):
    return battle.odds("ada", "seal", **options)["hit"]


@pytest.mark.parametrize("fired", [False, True])
def test_a_seal_who_moved_one_hex_must_be_hit_twice(combat, fired):
    stalk(combat, hexes=1, fired=fired)
    assert hit(combat) == pytest.approx(4 / 9)
    assert verdicts(combat.attack("ada", "seal", dice=[6, 2])) == ["Miss"]


def test_a_seal_who_moved_two_hexes_is_a_target_like_any_other(combat):
    assert hit(stalk(combat, hexes=2)) == pytest.approx(2 / 3)


def test_a_seal_who_stood_and_fired_is_hit_on_one_roll_unless_a_house_option_says_two(combat):
    assert hit(stalk(combat, fired=True)) == pytest.approx(2 / 3)
    assert hit(stalk(Skirmish(standing_camouflage=True), fired=True)) == pytest.approx(4 / 9)


def test_a_seal_who_shot_at_a_landing_paratroop_has_attacked(movement):
    stalk(movement).olive("jumper", "paratroop", None)
    movement.order("plan_drop", "jumper", hex="1014")
    movement.order("drop", "jumper", [1])
    gm = movement.game.gm
    gm.does("answer_prompt", [1], prompt=movement.prompts[0].id, answer=["0-laser-rifle"])
    movement.order("move_unit", "jumper", to="1016")
    movement.end_phase()
    assert hit(movement) == pytest.approx(2 / 3)
    movement.end_turn()
    movement.end_turn()
    movement.skip_to("combat")
    with pytest.raises(Refusal, match="lying still"):
        hit(movement)


def test_each_shot_of_a_burst_rolls_twice(combat):
    stalk(combat, hexes=1).olive("ada", "trooper", "1010", "gauss-smg")
    assert verdicts(combat.attack("ada", "seal", dice=[6, 1, 6, 6, 1])) == [
        "Miss",
        "Stopped by armor",
    ]


def test_a_seal_who_neither_moved_nor_attacked_cannot_be_attacked(combat):
    with pytest.raises(Refusal, match="camouflaged, lying still"):
        hit(stalk(combat))
    combat.olive("marker", "seal", "0810")
    with pytest.raises(Refusal, match="camouflaged"):
        combat.order("illuminate", "marker", gun="0-laser-rifle", target="seal")


def test_his_own_latest_turn_is_what_counts(combat):
    stalk(combat, hexes=3).end_turn()
    combat.end_turn()
    combat.skip_to("combat")
    with pytest.raises(Refusal, match="lying still"):
        hit(combat)


def test_a_seal_in_cover_cannot_be_attacked_unless_a_house_option_lets_firing_expose_him(combat):
    stalk(combat, hexes=3, fired=True).paint("trees", "1013")
    with pytest.raises(Refusal, match="camouflaged, in cover"):
        hit(combat)
    exposed = stalk(Skirmish(firing_exposes=True), hexes=3, fired=True)
    exposed.paint("trees", "1013")
    assert hit(exposed) == pytest.approx(1 / 4)


def test_frag_weapons_ignore_camouflage(combat):
    assert hit(stalk(combat), weapon="hand-grenade") == pytest.approx(1 / 2)


@pytest.mark.parametrize(("hexes", "terrain"), [(0, "clear"), (1, "clear"), (0, "trees")])
def test_an_overrun_attacks_a_hidden_seal_with_one_roll(movement, hexes, terrain):
    stalk(movement, hexes=hexes).olive("car", "whippet", "1016")
    movement.paint(terrain, "1013")
    movement.order("overrun", "car", [6] * 3, target="seal")
    assert movement["seal"].lost


def test_an_adjacent_enemy_soldier_exposes_him_to_everyone_except_in_thick_cover(combat):
    stalk(combat).olive("scout", "trooper", "1014")
    assert hit(combat) == pytest.approx(2 / 3)
    combat.paint("trees", "1013")
    assert hit(combat) == pytest.approx(1 / 2)
    combat.paint("building", "1013")
    with pytest.raises(Refusal, match="camouflaged"):
        hit(combat)


@pytest.mark.parametrize(("type", "wounded"), [("rommel", False), ("trooper", True)])
def test_a_vehicle_or_a_wounded_man_exposes_nobody(combat, type, wounded):
    stalk(combat).olive("scout", type, "1014", wounded=wounded)
    with pytest.raises(Refusal, match="camouflaged"):
        hit(combat)


def test_a_medium_weapon_spoils_a_seals_camouflage_but_not_marcinkos(combat):
    assert hit(stalk(combat, "seal", "rpg")) == pytest.approx(2 / 3)
    with pytest.raises(Refusal, match="camouflaged"):
        hit(stalk(combat, "marcinko", "rpg"))
