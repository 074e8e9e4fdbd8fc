import pytest

from rules.boards.hexes.grid import neighbours
from rules.colonials.battle.state import Battle
from rules.engine import Refusal
from tests.rules.colonials.skirmish import verdicts

NORTH, SOUTH = 1, 4


def drop(battle, scatters, start="1010", direction=3, team="A", **fields):
    men = [f"{team}{number}" for number in range(len(scatters) - fields.get("with_ridgway", 0))]
    for name in men:
        battle.olive(name, "paratroop", None, team=team)
    battle.order("plan_drop", men[0], hex=start, direction=direction)
    return battle.order("drop", men[0], scatters, **fields)


def answer(battle, choice, dice=()):
    (prompt,) = battle.prompts
    return battle.game.gm.does("answer_prompt", dice, prompt=prompt.id, answer=[choice])


def test_each_man_scatters_one_hex_from_his_own_place_in_the_line_and_faces_that_way(movement):
    drop(movement, [1, 2, 3, 6])
    men = [movement[f"A{number}"] for number in range(4)]
    assert [man.hex for man in men] == ["1009", "1110", "1112", "0912"]
    assert [man.facing for man in men] == [0, 1, 2, 5]


def test_once_down_he_moves_and_fights_like_any_soldier(movement):
    movement.rust("foe", "trooper", "1014")
    drop(movement, [NORTH])
    movement.order("move_unit", "A0", to="1011")
    movement.end_phase()
    assert verdicts(movement.attack("A0", "foe", dice=[1, 1])) == ["Miss", "Miss"]


def test_paratroops_drop_at_any_time_in_their_sides_movement_phase(movement):
    movement.olive("A0", "paratroop", None, team="A")
    with pytest.raises(Refusal, match="starting hex"):
        movement.order("drop", "A0")
    movement.order("plan_drop", "A0", hex="1010")
    movement.end_phase()
    with pytest.raises(Refusal, match="belongs to the movement phase"):
        movement.order("drop", "A0")
    movement.end_turn()
    movement.skip_to("combat")
    with pytest.raises(Refusal, match="not an enemy on the board"):
        movement.attack("rearguard", "A0")
    movement.end_turn()
    movement.order("move_unit", "reserve", to="0022")
    movement.order("drop", "A0", [NORTH])
    assert movement["A0"].hex == "1009"


def test_each_team_has_its_own_starting_hex(movement):
    drop(movement, [NORTH])
    with pytest.raises(Refusal, match="its own starting hex"):
        drop(movement, [SOUTH], team="B")


def test_a_man_off_the_board_is_lost_but_only_his_final_hex_matters(movement):
    entry = drop(movement, [NORTH, SOUTH], start="1000", direction=0)
    assert verdicts(entry) == ["Lost off the board", "Lands in 1000, clear"]


@pytest.mark.parametrize(
    ("terrain", "lost", "grounded"),
    [
        *((each, True, False) for each in ("shallow", "deep", "rapids")),
        *((each, False, True) for each in ("trees", "river", "swamp")),
        *((each, False, False) for each in ("bridge", "road", "building")),
    ],
)
def test_what_each_terrain_does_to_a_landing(movement, terrain, lost, grounded):
    movement.paint(terrain, "1009")
    drop(movement, [NORTH])
    assert (movement["A0"].lost, movement["A0"].turn.grounded) == (lost, grounded)


def test_a_man_down_in_rough_ground_neither_moves_nor_attacks_that_turn(movement):
    movement.paint("trees", "1009")
    movement.rust("foe", "trooper", "1012")
    drop(movement, [NORTH])
    with pytest.raises(Refusal, match="cannot move this turn"):
        movement.order("move_unit", "A0", to="1008")
    movement.end_phase()
    with pytest.raises(Refusal, match="cannot attack this turn"):
        movement.attack("A0", "foe")


def test_an_enemy_he_lands_on_attacks_at_once_with_1_on_every_die_and_keeps_his_own_attack(
    movement,
):
    movement.rust("foe", "trooper", "1009")
    movement.game.tomas.does("take_side", side="rust")
    drop(movement, [NORTH])
    assert movement.prompts[0].seat == "tomas"
    with pytest.raises(Refusal, match="waiting for the other side"):
        movement.end_phase()
    assert verdicts(answer(movement, "0-gauss-rifle", [2, 3, 2])) == ["Wounded"]
    movement.end_turn()
    movement.skip_to("combat")
    movement.attack("foe", "A0", dice=[1], against_doctrine=True)


@pytest.mark.parametrize(
    ("dice", "results"),
    [
        ([1], ["The missile is lost"]),
        ([2, NORTH, 2, 1, 1], ["Strays north, at mate", "Killed"]),
        ([4, 2, 1, 1], ["Locked", "Killed"]),
    ],
)
def test_the_1_on_every_die_counts_on_a_missiles_lock(movement, dice, results):
    movement.rust("foe", "gunner", "1009")
    movement.olive("mate", "trooper", "1008")
    drop(movement, [NORTH])
    assert movement.prompts[0].choices[0].label == "Missile Launcher: 42% harm"
    assert verdicts(answer(movement, "0-missile-launcher", dice)) == results


def test_the_attack_is_settled_before_the_next_man_drops_and_comes_once_a_turn(movement):
    movement.rust("foe", "trooper", "1011")
    for name in ("A0", "A1", "A2"):
        movement.olive(name, "paratroop", None, team="A")
    movement.order("plan_drop", "A0", hex="1010")
    movement.order("drop", "A0", [SOUTH])
    assert movement["A1"].aloft
    answer(movement, "0-gauss-rifle", [1, SOUTH, NORTH])
    assert (movement["A2"].hex, movement.prompts, movement.battle.waiting) == ("1011", (), False)


def test_each_enemy_in_the_hex_decides_and_one_who_holds_fire_keeps_his_chance(movement):
    movement.rust("foe", "trooper", "1009")
    movement.rust("mate", "mechanic", "1009")
    drop(movement, [NORTH])
    answer(movement, "hold")
    answer(movement, "0-gauss-pistol", [1])
    assert (movement["foe"].met_a_landing, movement["mate"].met_a_landing) == (False, True)


def land_on(battle, *weapons):
    """The first of two men comes down on a Trooper, who is asked."""
    battle.rust("foe", "trooper", "1009", *weapons)
    for name in ("A0", "A1"):
        battle.olive(name, "paratroop", None, team="A")
    battle.order("plan_drop", "A0", hex="1010")
    battle.order("drop", "A0", [NORTH])
    return battle.game


@pytest.mark.parametrize(("type", "fields"), [("concede", {"side": "rust"}), ("new_battle", {})])
def test_the_question_of_a_landing_attack_ends_with_the_battle_and_nobody_else_lands(
    movement, type, fields
):
    gm = land_on(movement).gm
    assert not gm.does(type, **fields).rolled
    assert (movement.prompts, movement.battle.waiting) == ((), False)
    gm.does("undo")
    answer(movement, "hold", [SOUTH])
    assert movement["A1"].hex == "1012"


def test_the_question_goes_to_whoever_holds_the_side_now(movement):
    tomas = land_on(movement).tomas
    tomas.does("take_side", side="rust")
    assert movement.prompts[0].seat == "tomas"
    tomas.does("leave_side", side="rust")
    assert movement.prompts[0].seat is None


def test_the_drop_goes_on_unasked_once_no_weapon_can_fire_at_the_man(movement):
    game = land_on(movement, "gauss-rifle", "hand-grenade")
    table = next(each.id for each in game.world if each.kind == "weapon_table")
    game.gm.does("edit_row", table=table, row="hand-grenade", changes={"nearest": 1})
    with pytest.raises(Refusal, match="can no longer fire"):
        answer(movement, "1-hand-grenade")
    game.gm.does("edit_row", [SOUTH], table=table, row="gauss-rifle", changes={"nearest": 1})
    assert (movement.prompts, movement.battle.waiting, movement["A1"].hex) == ((), False, "1012")


def test_a_weapon_that_cannot_fire_at_range_0_makes_no_landing_attack(movement):
    movement.rust("foe", "gunner", "1009", "scatterpack")
    drop(movement, [NORTH])
    assert movement.prompts == ()


def test_a_stacked_paratroop_must_unstack_and_ignores_that_enemys_zone_of_control(movement):
    movement.rust("foe", "medic", "1009")
    drop(movement, [NORTH])
    with pytest.raises(Refusal, match="must move off 1009"):
        movement.end_phase()
    movement.order("move_unit", "A0", to="1005")
    movement.end_phase()


def test_he_must_unstack_from_a_friend_too(movement):
    movement.olive("doc", "medic", "1009")
    drop(movement, [NORTH])
    with pytest.raises(Refusal, match="must move off"):
        movement.end_phase()


def test_with_no_way_out_he_waits_and_the_game_goes_on(movement):
    movement.paint("deep", *neighbours("1009"))
    movement.rust("foe", "medic", "1009")
    drop(movement, [NORTH])
    movement.end_phase()
    assert movement.battle.phase == "combat"


def test_ridgway_drops_as_a_teams_fifth_man_or_alone(movement):
    movement.olive("ridgway", "ridgway", None)
    before = movement.game.world
    drop(movement, [2] * 5, with_ridgway=True)
    assert movement["ridgway"].hex == "1113"
    movement.game.world = before
    movement.order("plan_drop", "ridgway", hex="0505")
    movement.order("drop", "ridgway", [NORTH])
    assert movement["ridgway"].hex == "0504"


def test_an_air_droppable_guderian_starts_aloft_and_drops_alone(movement):
    gm = movement.game.gm
    gm.does("new_battle", scenario="pump-house")
    army = gm.does("create_army", text="squad-1: guderian 9; squad-1: medic").events[0].about
    gm.does("field_army", side="olive", army=army)
    for side in ("olive", "rust"):
        gm.does("declare_ready", side=side, phase="muster", accept_faults=True)
    movement.change(Battle, phase="movement")
    (tank,) = (unit.id for unit in movement.field.of("olive") if unit.aloft)
    movement.order("plan_drop", tank, hex="1003")
    movement.order("drop", tank, [NORTH])
    assert movement[tank].hex == "1002"
