import pytest

from rules.engine import Refusal


def test_a_medic_heals_one_wounded_friend_a_turn_in_his_hex_or_the_next(support):
    support.olive("doc", "medic", "1010")
    for name, hex in (("same", "1010"), ("next", "1011"), ("far", "1012")):
        support.olive(name, "trooper", hex, wounded=True)
    support.rust("foe", "trooper", "1009", wounded=True)
    assert [each for each in support.game.gm.offers("doc") if "Heal" in each] == [
        "Heal next",
        "Heal same",
    ]
    support.order("heal_soldier", "doc", target="next")
    assert not support["next"].wounded
    with pytest.raises(Refusal, match="done his work"):
        support.order("heal_soldier", "doc", target="same")


def test_a_medic_cannot_heal_himself(support):
    support.olive("doc", "medic", "1010", wounded=True)
    with pytest.raises(Refusal, match="wounded, and cannot act"):
        support.order("heal_soldier", "doc", target="doc")


def test_the_support_phase_comes_only_when_there_is_work(combat):
    combat.olive("doc", "medic", "1010")
    before = combat.game.world
    combat.end_phase()
    assert combat.battle.side == "rust"
    combat.game.world = before
    combat.olive("ada", "trooper", "1011", wounded=True)
    combat.end_phase()
    assert (combat.battle.side, combat.battle.phase) == ("olive", "support")


def workshop(battle, type="guderian", damage=(1, 2), **fields):
    battle.olive("tank", type, "1010", damage=damage, **fields)
    battle.olive("fixer", "mechanic", "1011")
    return battle


def repair(battle, level, dice=()):
    return battle.order("repair_vehicle", "fixer", dice, target="tank", level=level)


def test_a_level_1_repair_needs_no_roll_and_clears_one_result(support):
    assert not repair(workshop(support, damage=[1, 2, 1]), 1).rolled
    assert support["tank"].damage == (2, 1)


@pytest.mark.parametrize(
    ("type", "level", "needed", "chance"),
    [("guderian", 2, 3, 2 / 3), ("tiger", 1, 3, 2 / 3), ("tiger", 2, 4, 1 / 2)],
)
def test_repairs_that_need_a_roll(support, type, level, needed, chance):
    offer = workshop(support, type).game.gm.offers("fixer")[f"Level-{level} repair to tank"]
    assert offer.preview.odds[0].chance == pytest.approx(chance)
    for face in range(1, 7):
        repair(workshop(support, type), level, [face])
        assert (level not in support["tank"].damage) == (face >= needed)


def test_a_failed_repair_is_the_turns_one_attempt(support):
    repair(workshop(support), 2, [1])
    with pytest.raises(Refusal, match="done his work"):
        repair(support, 1)


def test_a_mechanic_must_be_beside_the_vehicle(support):
    workshop(support).set("fixer", hex="1012")
    with pytest.raises(Refusal, match="next to it"):
        repair(support, 1)
    support.set("fixer", hex="1010")
    repair(support, 1)


def test_a_vehicle_under_repair_may_have_fired_but_not_moved(support):
    with pytest.raises(Refusal, match="moved this turn"):
        repair(workshop(support, turn={"hexes": 1, "spent": 2}), 1)
    repair(workshop(support, turn={"fired": [0]}), 1)
    with pytest.raises(Refusal, match="movement phase"):
        support.order("move_unit", "tank", to="1009")


@pytest.mark.parametrize(
    ("damage", "spent", "can"), [([1], 2, True), ([1], 4, False), ([1, 2], 0, True)]
)
def test_a_mechanic_inside_a_tiger_works_unless_it_used_its_full_movement(
    support, damage, spent, can
):
    workshop(support, "tiger", damage, turn={"hexes": spent // 2, "spent": spent})
    support.set("fixer", hex=None, carrier="tank")
    support.olive("other", "rommel", "1011", damage=[1])
    jobs = [label for label in support.game.gm.offers("fixer") if label.startswith("Level-1")]
    assert jobs == ["Level-1 repair to tank"] * can


@pytest.mark.parametrize(
    ("rivers", "can"), [(["1010"], False), (["1011"], False), (["1010", "1011"], False), ([], True)]
)
def test_a_tiger_that_used_its_one_hex_in_a_river_gets_no_inside_repair(movement, rivers, can):
    workshop(movement, "tiger", [1]).set("fixer", hex=None, carrier="tank")
    table = next(each for each in movement.game.world if each.kind == "vehicle_table")
    movement.game.gm.does("edit_row", table=table.id, row="tiger", changes={"speed": 8})
    movement.paint("river", *rivers)
    movement.order("move_unit", "tank", to="1011")
    movement.skip_to("support")
    assert ("Level-1 repair to tank" in movement.game.gm.offers("fixer")) == can
    movement.set("tank", turn={})
    repair(movement, 1, [3])


def test_the_mechanic_inside_is_behind_the_tigers_armor(support):
    workshop(support, "tiger").set("fixer", hex=None, carrier="tank")
    support.rust("gunner", "gunner", "1015", "scatterpack")
    support.end_phase()
    support.skip_to("combat")
    entry = support.order("bombard", "gunner", [6, 6], gun="0-scatterpack", hex="1010")
    assert "fixer" not in str(entry.events)
