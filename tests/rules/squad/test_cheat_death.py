import pytest

from rules.engine import Malformed, NotAllowed, Refusal
from rules.squad.missions.memorial import Fallen
from rules.squad.missions.mission import Mission
from tests.rules.squad.conftest import MISS, PARTIAL, SUCCESS, Squad, roll_of, rolls_of


def state(soldier):
    return soldier.sheet.condition, soldier.sheet.threshold, soldier.sheet.max_threshold


def gives_aid(table, soldier):
    table.gm.does("give_aid", character=soldier.id)


def test_cheat_death_rolls_by_itself_when_the_threshold_reaches_zero(table, reyes):
    assert len(rolls_of(table.stalker_attacks("Reyes", 8))) == 1
    assert rolls_of(table.stalker_attacks("Reyes", 2, *SUCCESS))[1].title == "Cheat Death"
    assert state(reyes) == ("down", 0, 10)


def test_it_also_rolls_when_the_gm_writes_a_zero_on_the_sheet(table, reyes):
    table.gm.does("edit_character", SUCCESS, character=reyes.id, changes={"threshold": 0})
    assert state(reyes) == ("down", 0, 10)


@pytest.mark.parametrize("dice", [SUCCESS, PARTIAL, MISS])
def test_whatever_the_roll_the_soldier_is_incapacitated(reyes, dice):
    reyes.falls(*dice)
    with pytest.raises(Refusal, match="Reyes is incapacitated"):
        reyes.shoots()


def test_it_is_a_bare_roll_with_no_attribute_and_no_forward(table, reyes):
    table.set("Reyes", aim=3, will=3, defense=3)
    table.gm.does("grant_forward", character=reyes.id)
    assert str(roll_of(reyes.falls(*SUCCESS)).reckoning) == "Dice 10"
    assert len(reyes.forwards) == 1


def test_after_a_ten_the_gms_aid_brings_a_full_recovery(table, reyes):
    reyes.falls(*SUCCESS)
    with pytest.raises(NotAllowed, match="Only the GM"):
        reyes.does("give_aid")
    gives_aid(table, reyes)
    assert state(reyes) == ("standing", 10, 10)


def test_after_a_ten_the_end_of_the_mission_does_too_with_no_need_of_extraction(table, reyes):
    reyes.falls(*SUCCESS)
    assert table.gm.offers(table.world.the(Mission).id)["End the mission…"].needs == ()
    table.end_mission()
    assert state(reyes) == ("standing", 10, 10)


@pytest.mark.parametrize("dice", [SUCCESS, PARTIAL])
def test_with_no_new_wound_there_is_no_second_roll(table, reyes, dice):
    reyes.falls(*dice)
    if dice == PARTIAL:
        reyes.picks("injury")
    assert "already down" in table.ines.offers(reyes.id)["Cheat Death"].refusal
    with pytest.raises(Refusal, match="Only new damage forces another roll"):
        reyes.does("cheat_death")


def test_more_damage_while_down_forces_a_new_roll(table, reyes):
    reyes.falls(*SUCCESS)
    table.stalker_attacks("Reyes", 1, *MISS)
    assert state(reyes) == ("dying", 0, 10)


def test_a_seven_to_nine_is_a_choice_of_two_which_nothing_can_get_round(table, reyes):
    reyes.falls(*PARTIAL)
    assert [choice.value for choice in reyes.question.choices] == ["injury", "last_stand"]
    for dodge in (table.end_mission, lambda: gives_aid(table, reyes), reyes.falls):
        with pytest.raises(Refusal, match="yet to choose"):
            dodge()


def test_an_injury_lowers_the_maximum_for_good_and_stacks(table, reyes):
    reyes.falls(*PARTIAL)
    reyes.picks("injury")
    reyes.does("describe_injury", injury=0, text="A shattered knee")
    assert state(reyes) == ("needs_extraction", 0, 9)
    reyes.falls(*PARTIAL)
    reyes.picks("injury")
    table.end_mission("Reyes")
    assert state(reyes) == ("standing", 8, 8)
    assert reyes.sheet.injuries == ("A shattered knee", "A lasting wound")


def test_the_injured_stay_down_and_live_only_if_extracted(table, reyes):
    reyes.falls(*PARTIAL)
    reyes.picks("injury")
    reyes.falls(*SUCCESS)
    with pytest.raises(Refusal, match="stays down until extracted"):
        gives_aid(table, reyes)
    table.end_mission()
    assert (reyes.sheet.is_dead, table.world.the(Fallen).cause) == (True, "Was not extracted.")


def test_at_a_maximum_of_one_there_is_only_a_last_stand_and_it_is_capped(table, reyes):
    table.set("Reyes", max_threshold=1)
    reyes.falls(*PARTIAL)
    assert [choice.value for choice in reyes.question.choices] == ["last_stand"]
    with pytest.raises(Refusal, match="cannot go below 1"):
        reyes.picks("injury")
    reyes.picks("last_stand")
    assert state(reyes) == ("last_stand", 1, 1)


def test_a_last_stand_gets_up_at_two_and_dies_at_the_end_whatever_the_care(table, reyes):
    reyes.falls(*PARTIAL)
    reyes.picks("last_stand")
    assert state(reyes) == ("last_stand", 2, 10)
    reyes.shoots(*SUCCESS, 1)
    table.gm.does("give_aid", character=reyes.id, amount=8)
    table.end_mission("Reyes")
    assert state(reyes) == ("dead", 0, 10)


def test_after_a_last_stand_there_is_no_second_cheat_death(table, reyes):
    reyes.falls(*PARTIAL)
    reyes.picks("last_stand")
    assert "cannot Cheat Death again" in table.ines.offers(reyes.id)["Cheat Death"].refusal
    with pytest.raises(Refusal, match="cannot Cheat Death again"):
        reyes.does("cheat_death")
    assert rolls_of(reyes.falls()) == []
    assert state(reyes) == ("dying", 0, 10)


def test_a_miss_is_past_healing_and_dead_by_the_end(table, reyes):
    reyes.falls(*MISS)
    assert table.questions == []
    with pytest.raises(Refusal, match="past saving"):
        gives_aid(table, reyes)
    with pytest.raises(Malformed, match="cannot be healed"):
        table.set("Reyes", threshold=3)
    table.end_mission("Reyes")
    assert reyes.sheet.is_dead


def test_the_gm_may_say_that_the_dying_are_dead_sooner(table, reyes):
    with pytest.raises(Refusal, match="not dying"):
        table.gm.does("declare_dead", character=reyes.id)
    reyes.falls(*MISS)
    table.gm.does("declare_dead", character=reyes.id)
    assert table.watcher.sees(Fallen) == ["Reyes"]


def test_the_gm_can_overrule_even_death_and_the_memorial_follows(table, reyes):
    table.set("Reyes", condition="dead")
    assert table.ines.sees(Fallen) == ["Reyes"]
    table.set("Reyes", condition="standing")
    assert (state(reyes), table.ines.sees(Fallen)) == (("standing", 10, 10), [])


def test_undoing_the_attack_undoes_the_fall_and_its_question(table, reyes):
    table.set("Reyes", threshold=1)
    table.stalker_attacks("Reyes", 1, *PARTIAL)
    table.gm.does("undo")
    assert (state(reyes), table.questions) == (("standing", 1, 10), [])


def test_the_incapacitated_go_nowhere_unless_the_gm_has_them_carried():
    table = Squad("A : B")
    table.reyes.falls(*SUCCESS)
    with pytest.raises(Refusal, match="Reyes is incapacitated"):
        table.move(table.ines, "Reyes", "B")
    table.move(table.gm, "Reyes", "B")
    assert table.where("Reyes") == "B"
