import pytest

from rules.colonials.battle.state import Battle
from rules.colonials.board.ground import Board
from rules.colonials.turn.morale import morale_of, separation_of
from rules.engine import Refusal
from tests.rules.colonials.skirmish import Skirmish, verdicts


def test_a_teammates_fall_forces_a_check_and_the_shaken_check_until_they_rally(combat):
    combat.olive("ada", "trooper", "1010")
    for name, hex in (("one", "1013"), ("two", "1014"), ("victim", "1012")):
        combat.rust(name, "trooper", hex, team="N")
    combat.attack("ada", "victim", dice=[3, 3, 3])
    combat.end_turn()
    assert verdicts(combat.end_turn([3, 3, 3, 2])) == ["Steady", "Shaken"]
    combat.end_turn()
    combat.skip_to("combat")
    with pytest.raises(Refusal, match="shaken"):
        combat.attack("two", "ada")
    combat.end_turn([3, 3])
    assert combat["two"].turn.deeds == ("two rallies.",)


@pytest.mark.parametrize(
    ("leader", "radius", "bonus"),
    [
        ("sergeant", 3, 1),
        ("lieutenant", 5, 2),
        ("marcinko", 3, 1),
        ("edson", 3, 1),
        ("ridgway", 3, 1),
    ],
)
def test_a_leader_helps_within_his_radius_without_sight_unless_wounded(
    combat, leader, radius, bonus
):
    def help_from(distance, **fields):
        combat.olive("leader", leader, f"10{10 + distance}", **fields)
        return morale_of(combat.field, combat["ada"]).total - alone

    combat.olive("ada", "trooper", "1010")
    combat.paint("trees", "1011")
    alone = morale_of(combat.field, combat["ada"]).total
    assert (help_from(radius), help_from(radius + 1), help_from(1, wounded=True)) == (bonus, 0, 0)


def test_only_the_best_leader_counts_and_never_for_himself(combat):
    combat.olive("ada", "trooper", "1010")
    combat.olive("sarge", "sergeant", "1011")
    combat.olive("boss", "lieutenant", "1012", experience="veteran")
    assert str(morale_of(combat.field, combat["ada"])) == "Morale 1 + leader 2"
    assert str(morale_of(combat.field, combat["boss"])) == "Morale 2 + veteran 1 + leader 1"


@pytest.mark.parametrize(
    ("type", "penalty"), [("trooper", -2), ("gunner", -2), ("ranger", -1), ("seal", 0)]
)
def test_a_man_alone_checks_for_separation(combat, type, penalty):
    combat.olive("ada", type, "1010", team="A")
    combat.olive("bo", type, "1013", team="A", wounded=True)
    field, ada = combat.field, combat["ada"]
    assert separation_of(field, ada).total - morale_of(field, ada).total == penalty
    combat.end_turn([1, 1])
    assert combat["ada"].shaken


@pytest.mark.parametrize(
    ("type", "team", "checks"), [("trooper", "A", 0), ("sergeant", "", 0), ("medic", "", 1)]
)
def test_a_teammate_or_leader_within_two_hexes_is_company(combat, type, team, checks):
    combat.olive("ada", "trooper", "1010", team="A")
    combat.olive("bo", type, "1012", team=team)
    assert len(verdicts(combat.end_turn([6, 6] * checks))) == checks


@pytest.mark.parametrize(("hero", "bonus"), [("edson", 1), ("marcinko", 2), ("ridgway", None)])
def test_a_hero_with_no_friend_near_checks_as_his_type_does(combat, hero, bonus):
    combat.olive("hero", hero, "1010")
    rolls = [each.roll for each in combat.end_turn([6, 6] if bonus else []).events if each.roll]
    assert [roll.reckoning.total for roll in rolls] == ([bonus] if bonus else [])
    combat.olive("doc", "medic", "1012")
    combat.end_turn()
    assert not combat.end_turn().rolled


def test_paratroops_never_check_for_separation(combat):
    combat.olive("ada", "paratroop", "1010", team="A")
    assert not combat.end_turn().rolled


def test_phases_come_in_order_and_a_late_second_tap_ends_nothing(movement):
    movement.end_phase()
    with pytest.raises(Refusal, match="this is combat"):
        movement.game.gm.does("end_phase", side="olive", phase="movement")
    with pytest.raises(Refusal, match="Olive's turn"):
        movement.order("move_unit", "rearguard", to="2322")
    steps = []
    for _ in range(3):
        movement.end_phase()
        steps.append((movement.battle.turn, movement.battle.side, movement.battle.phase))
    assert steps == [(1, "rust", "movement"), (1, "rust", "combat"), (2, "olive", "movement")]


def test_a_side_with_nobody_active_on_the_board_loses_whoever_is_still_aloft(combat):
    combat.olive("ada", "trooper", "2320")
    combat.rust("jumper", "paratroop", None)
    combat.attack("ada", "rearguard", dice=[3, 3, 3])
    assert combat.battle.verdict == "Olive wins: Rust has nobody left standing."
    with pytest.raises(Refusal, match="battle is over"):
        combat.order("hold", "ada")


def test_a_side_can_concede(combat):
    combat.game.gm.does("concede", side="olive")
    assert combat.battle.winner == "rust"


def test_an_objective_is_held_until_the_enemy_alone_stands_by_it(combat):
    combat.change(Board, objectives=["1010"])
    combat.olive("ada", "sergeant", "1011")
    combat.end_turn()
    combat.rust("foe", "sergeant", "1009")
    combat.end_turn()
    assert combat.battle.holder_of("1010") == "olive"
    combat.set("ada", wounded=True)
    combat.end_turn()
    assert combat.battle.holder_of("1010") == "rust"


@pytest.mark.parametrize(
    ("objectives", "extra", "verdict"),
    [
        (["0023"], True, "Olive wins: 1 to 0 on objectives held."),
        ([], True, "Rust wins: 20 to 10 on surviving points."),
        ([], False, "A draw: the sides are level on objectives and on points."),
    ],
)
def test_after_eight_turns_objectives_decide_and_then_points(objectives, extra, verdict):
    battle = Skirmish()
    battle.change(Board, objectives=objectives)
    battle.change(Battle, turn=8)
    battle.rust("extra", "sergeant", "1010" if extra else None)
    battle.end_turn()
    assert battle.battle.phase != "over"
    battle.end_turn()
    assert battle.battle.verdict == verdict
