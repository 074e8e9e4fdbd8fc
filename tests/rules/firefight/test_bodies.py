"""Cores, skins and wounds."""

import pytest

from rules.engine import Malformed, Refusal
from rules.firefight.fight import PACES
from rules.firefight.fighter import Skin
from rules.firefight.setup.skins import SpareSkin
from rules.firefight.tables.locations import LOCATIONS
from tests.rules.firefight.conftest import at


def test_hit_points_come_from_the_skin():
    assert [Skin(toughness=3).hit_points(each) for each in LOCATIONS] == [4, 8, 5, 5, 6, 6]
    assert [Skin(toughness=5).hit_points(each) for each in LOCATIONS] == [6, 10, 7, 7, 8, 8]


@pytest.mark.parametrize(
    ("speed", "metres"),
    [(1, (1.6, 3.2, 6.4, 11.2)), (3, (2, 4, 8, 14)), (6, (2.6, 5.2, 10.4, 18.2))],
)
def test_a_skins_speed_scales_each_pace(table, speed, metres):
    table.set("Ada", skin={"speed": speed})

    for pace, most in zip(PACES, metres, strict=True):
        table.stand("Ada", at(0, 0))
        with pytest.raises(Refusal, match=f"a {pace} covers {most} m"):
            table.moves("Ada", pace, at(most + 0.1, 0))
        table.moves("Ada", pace, at(most, 0))
        assert list(table.token("Ada").at) == at(most, 0)


@pytest.mark.parametrize(("strength", "most"), [(6, 14), (5, 14), (4, 12.6), (1, 9.8)])
def test_each_point_of_load_beyond_a_skins_strength_costs_a_point_of_speed(table, strength, most):
    table.arm("machine-gun")
    table.set("Ada", skin={"strength": strength})

    with pytest.raises(Refusal, match=f"a sprint covers {most} m"):
        table.moves("Ada", "sprint", at(15, 0))


@pytest.mark.parametrize(("card", "weight"), [("rifle", 2), ("machine-gun", 4)])
def test_firing_on_the_move_takes_the_strength_of_the_weapons_weight(table, card, weight):
    table.arm(card)
    table.set("Ada", skin={"strength": weight - 1})
    with pytest.raises(Refusal, match=f"takes strength {weight} to fire on the move"):
        table.moves("Ada", "trot", at(0, 2), target="Rook")
    table.fires("snap", 6)

    table.set("Ada", skin={"strength": weight})
    table.moves("Ada", "trot", at(0, 2), 6, target="Rook")

    assert table.sheet("Ada").weapon.spent == 2


def test_a_leg_at_zero_allows_only_crawling(table):
    table.set("Ada", skin={"wounds": {"left_leg": 6}})

    with pytest.raises(Refusal, match="can only crawl"):
        table.moves("Ada", "walk", at(0, 1))
    table.moves("Ada", "crawl", at(0, 2))

    assert list(table.token("Ada").at) == at(0, 2)


def test_an_arm_at_zero_leaves_only_one_handed_weapons_and_two_leave_none(table):
    table.set("Ada", skin={"wounds": {"right_arm": 5}})
    with pytest.raises(Refusal, match="Rifle takes two hands"):
        table.fires("snap")

    table.acts("Ada", "switch_weapon")
    table.fires("snap", 1, 7)
    assert table.wounds() == {"chest": 4}

    table.set("Ada", skin={"wounds": {"left_arm": 5}})
    with pytest.raises(Refusal, match="no arm left"):
        table.fires("snap")


@pytest.mark.parametrize("wounds", [{"head": 4}, {"chest": 8}])
def test_head_or_chest_at_zero_puts_the_skin_down(table, wounds):
    table.add("Pawn", "red", at(9, 20))
    table.set("Rook", skin={"wounds": wounds})

    with pytest.raises(Refusal, match="Rook is down"):
        table.acts("Rook", "wait")
    with pytest.raises(Refusal, match="Rook is already down"):
        table.fires("snap")


def test_aptitude_caps_how_many_skills_a_core_holds_and_a_skins_do_not_count(table):
    table.set("Ada", core={"aptitude": 2, "skills": {"rifles": 3, "sniper": 1}})
    table.set("Ada", skin={"skill_bonuses": {"pistols": 1}})

    with pytest.raises(Malformed, match="would have 3 skills, and its aptitude is 2"):
        table.set("Ada", core={"skills": {"pistols": 1}})
    assert table.sheet("Ada").level("pistols") == 1


def test_between_fights_a_core_takes_its_mind_to_a_new_skin_and_leaves_the_body_behind(table):
    old = {"strength": 5, "wounds": {"chest": 3}, "skill_bonuses": {"rifles": 1}}
    table.set("Ada", skin=old, core={"intuition": 5, "skills": {"rifles": 2}})
    table.gm.does("add_skin", side="blue", name="Combat skin", strength=2, cool_bonus=2)
    before = table.sheet("Ada")
    change = {"character": before.id, "skin": table.world.the(SpareSkin).id}
    with pytest.raises(Refusal, match="only between fights"):
        table.ines.does("change_skin", **change)

    table.gm.does("end_fight")
    table.ines.does("change_skin", **change)

    ada = table.sheet("Ada")
    assert (ada.core, table.world.the(SpareSkin).skin) == (before.core, before.skin)
    assert (before.cool, before.level("rifles"), before.skin.strength) == (4, 3, 5)
    assert (ada.cool, ada.level("rifles"), ada.skin.strength, ada.intuition) == (6, 2, 2, 5)
    assert table.wounds("Ada") == {}


def test_a_skin_is_mended_between_fights(table):
    table.set("Ada", skin={"wounds": {"head": 4}})

    table.ines.does("mend_skin", character=table.sheet("Ada").id)

    assert (table.fight.result, table.wounds("Ada")) == ("Red holds the ground.", {})


def test_a_character_whose_card_and_armor_leave_the_tables_is_unarmed_and_unarmored(table):
    table.set("Ada", armor={"chest": "plate"})
    for kind, row in (("weapon_table", "rifle"), ("armor_table", "plate")):
        (id,) = table.world.by_id(kind)
        table.gm.does("remove_row", table=id, row=row)
    table.acts("Rook", "switch_weapon")

    table.acts("Rook", "fire", 1, 7, target="Ada")

    assert table.wounds("Ada") == {"chest": 4}
    with pytest.raises(Refusal, match="no weapon in hand"):
        table.fires("snap")
