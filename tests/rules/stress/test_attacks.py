"""Okafor has two dice in every skill, and the pistol adds one. A thug has five Health."""

import pytest

from rules.engine import NotAllowed, NotFound, Prompt, Refusal
from rules.stress.dice.open_roll import OpenRoll
from tests.rules.stress.conftest import Crew, faces, verdicts

CORRIDOR = "A : B : C : D : E : F D G"


def facing(zone="A", weapon="rivet-pistol", **thug):
    table = Crew(CORRIDOR)
    table.cast("Thug", zone=zone, attributes={"strength": 5}, **thug)
    table.weapon = table.takes(weapon)
    return table


def shoots(table, *dice, **fields):
    return table.attacks("Thug", *dice, weapon=table.weapon, **fields)


def pool(table, **fields):
    return table.reckoning("attack", target=table.at("Thug"), weapon=table.weapon, **fields)


@pytest.mark.parametrize(
    ("zone", "modifier"),
    [("A", ""), ("B", " − medium range 1"), ("E", " − long range 2"), ("F", " − extreme range 3")],
)
def test_range_comes_from_the_map(zone, modifier):
    table = facing(zone)
    table.acts("edit_gear", item=table.weapon, changes={"reach": "extreme"})

    assert pool(table) == f"Agility 2 + Rivet pistol 1{modifier}"


def test_a_weapon_has_a_longest_range_and_shooting_needs_sight():
    with pytest.raises(Refusal, match="at long range, and Rivet pistol reaches medium"):
        shoots(facing("C"))
    with pytest.raises(NotFound):
        shoots(facing("G"))


def test_a_friends_sight_does_not_give_a_line_of_fire():
    table = facing("G")
    table.move(table.gm, "Brandt", "G")
    table.gm.does("set_map_options", shared_sight=True)

    with pytest.raises(Refusal, match="Okafor cannot see Thug"):
        shoots(table)


def test_engaged_is_minus_three_or_plus_three_against_the_helpless():
    table = facing()
    table.acts("engage", target=table.at("Thug"))
    assert pool(table).endswith("− engaged range 3")

    table.set("Thug", health=0)
    assert pool(table).endswith("+ engaged range 3")
    table.acts("manoeuvre", move="disengage")
    assert "engaged" not in pool(table)


def test_aim_size_and_light_change_a_shot_and_aim_is_used_up():
    table = facing(size="small")
    table.gm.does("edit_zone", zone=table.zone("A"), changes={"dark": True})
    table.acts("manoeuvre", move="aim")

    assert pool(table) == "Agility 2 + Rivet pistol 1 + aim 2 − small target 2 − dark 2"
    shoots(table, 2)
    table.set("Thug", size="large")
    assert pool(table, light="dim").endswith("pistol 1 + large target 2 − dim 1")


def test_damage_lands_by_itself_and_can_be_undone():
    table = facing()

    shoots(table, 6, 2, 2)

    assert (table.sheet("Thug").health, table.ines.heard[-1]) == (4, "Thug takes 1 damage.")
    table.gm.does("undo")
    assert table.sheet("Thug").health == 5


def test_each_stunt_adds_one_damage_unless_it_is_spent_otherwise():
    table = facing()
    shoots(table, 6, 6, 6)

    table.ines.does("spend_stunt", roll=table.open_roll, on="knock_down")
    table.ines.does("close_roll", roll=table.open_roll)

    assert (table.sheet("Thug").health, table.sheet("Thug").stance.prone) == (3, True)


def test_a_stunt_can_disarm_or_swap_cards_and_no_more_than_were_rolled():
    table = facing()
    table.takes("pry-bar", "Thug")
    table.gm.does("draw_cards", (9, 1), characters=[table.okafor.id, table.sheet("Thug").id])
    shoots(table, 6, 6, 6)

    for stunt in ("disarm", "swap_cards"):
        table.ines.does("spend_stunt", roll=table.open_roll, on=stunt)

    assert table.sheet("Thug").gear[0].dropped
    assert table.ines.heard[-1] == "Okafor swaps cards with Thug."
    with pytest.raises(Refusal, match="no stunt"):
        table.ines.does("spend_stunt", roll=table.open_roll)


def test_being_pinned_calls_for_a_panic_roll():
    table = facing()
    thug, gun = table.sheet("Thug").id, table.takes("rivet-pistol", "Thug")
    table.gm.does("attack", (6, 6, 2), character=thug, target=table.okafor.id, weapon=gun)

    table.gm.takes("Pin", dice=[3])

    assert table.ines.heard[-1].startswith("Okafor rolls Panic, at being pinned down. 4: Steady.")


def test_a_missed_shot_can_be_pushed_into_a_hit():
    table = facing()
    shoots(table, 2, 2, 2)

    table.pushes(6, 2, 2, 2)

    assert (table.sheet("Thug").health, table.world.all(OpenRoll)) == (4, ())


def test_armor_and_cover_are_rolled_and_piercing_halves_the_armor():
    table = facing(weapon="core-sampler", armor=5, stance={"cover": 2})

    _, armor = shoots(table, 6, 2, 6, 1, 1, 1, 1)

    assert str(armor.reckoning) == "Armor 5 − piercing 2 + cover 2"
    assert table.sheet("Thug").health == 3


def test_sixes_on_armor_that_are_left_over_stop_the_stunts_too():
    table = facing(armor=2)
    shoots(table, 6, 6, 6, 6, 6)

    table.ines.does("close_roll", roll=table.open_roll)

    assert table.sheet("Thug").health == 4


def test_full_auto_is_two_dice_and_a_stress_die_that_is_rolled_at_once():
    table = facing(weapon="guard-carbine")

    (roll,) = shoots(table, 2, 2, 2, 2, 2, 3, full_auto=True)

    assert (len(faces(roll, "base")), faces(roll, "stress"), table.okafor.stress) == (5, [3], 1)


def test_a_stress_one_empties_the_magazine_until_it_is_reloaded():
    table = facing()
    table.set(stress=1)
    shoots(table, 2, 2, 2, 1, 3)

    with pytest.raises(Refusal, match="is empty"):
        shoots(table)
    table.acts("reload", item=table.weapon)
    assert (table.okafor.gear[0].empty, table.okafor.gear[0].reloads) == (False, 1)


def test_panic_that_ruins_the_action_leaves_the_target_unhurt():
    table = facing()
    table.move(table.gm, "Brandt", "G")
    table.set(stress=4)

    roll, _ = shoots(table, 6, 6, 6, 1, 2, 2, 2, 6)

    assert (verdicts(roll)[0], table.sheet("Thug").health) == ("The action fails", 5)


@pytest.mark.parametrize(("block", "health"), [((2,) * 5, 4), ((6, 2, 2, 2, 2), 4), ((6,) * 5, 5)])
def test_a_blocks_sixes_cancel_the_attackers_and_unarmed_does_one(block, health):
    table = facing()
    table.attacks("Thug", 6, 6)
    assert table.sheet("Thug").health == 5

    table.answers(table.gm, "Block", *block)

    assert table.sheet("Thug").health == health


def test_the_helpless_cannot_block_and_a_fist_needs_the_same_zone():
    table = facing(stance={"asleep": True})
    table.attacks("Thug", 6, 2, 2, 2, 2)
    assert (table.world.all(Prompt), table.sheet("Thug").health) == ((), 4)

    with pytest.raises(Refusal, match="same zone"):
        facing("B").attacks("Thug")


def test_an_attack_by_ones_own_crew_and_killing_the_helpless_are_stressful():
    table = facing(health=0)

    table.attacks("Brandt", 2, 2)
    table.acts("finish_off", target=table.at("Thug"))

    assert (table.brandt.stress, table.okafor.stress, table.sheet("Thug").dead) == (1, 1, True)


def test_the_card_of_an_attack_never_names_a_target_to_those_who_cannot_see_it():
    table = facing()
    table.move(table.gm, "Brandt", "G")
    heard = len(table.tomas.heard)

    shoots(table, 6, 2, 2)

    assert table.tomas.heard[heard:] == ["Okafor rolls Rivet pistol. Success."]
    assert table.sheet("Thug").id not in str([each.as_json() for each in table.tomas.view])


def test_with_no_map_the_gm_chooses_the_range(table):
    thug, gun = table.cast("Thug"), table.takes("guard-carbine")
    shot = {"target": table.at("Thug"), "weapon": gun}
    with pytest.raises(NotFound):
        table.reckoning("attack", **shot)

    table.gm.does("draw_cards", (1,), characters=[thug])
    table.gm.does("edit_combatant", character=thug, changes={"distance": "long"})

    assert table.reckoning("attack", **shot).endswith("− long range 2")
    with pytest.raises(NotAllowed):
        table.reckoning("attack", range="short", **shot)
    with pytest.raises(Refusal, match="With no map, the GM sets the range"):
        table.attacks("Thug")
