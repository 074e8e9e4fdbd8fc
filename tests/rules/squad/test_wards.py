"""Everyone guarding a ward is asked, whoever attacks it."""

import pytest

from rules.engine import Refusal
from rules.squad.fight.positions import Hold
from tests.rules.squad.conftest import PARTIAL, SUCCESS, Squad, damage_die, roll_of


def guards(soldier, post):
    soldier.does("entrench", *SUCCESS)
    soldier.writes(post)


def attacks_the_post_of(table, soldier):
    hold = Hold.of(table.world, soldier.id)
    table.gm.does("alien_acts", alien=table.stalker.id, target=hold.id)


def test_a_guard_is_asked_when_a_squadmate_shoots_the_ward(table, reyes, okafor):
    reyes.digs_in(ward=table.contact("Odile"))
    okafor.does("shoot_to_kill", *SUCCESS, at="Odile")
    assert reyes.question.question == "Okafor attacks Odile for d8 damage. Reyes has 3 hold."
    assert reyes.choices == ["Redirect it to Reyes", "Downgrade it a step", "Keep the hold"]
    reyes.spends("redirect")
    assert roll_of(reyes.picks("pass", dice=[5])).title == "Damage dealt"
    assert (table.sheet("Odile").threshold, reyes.sheet.threshold) == (4, 5)


def test_a_guards_downgrade_adds_to_the_steps_of_a_squadmates_blow(table, reyes, okafor):
    reyes.digs_in(PARTIAL, table.contact("Odile"))
    okafor.does("close_quarters", *SUCCESS, at="Odile")
    okafor.picks("press")
    assert damage_die(reyes.spends("downgrade", 3)) == 6
    assert table.sheet("Odile").threshold == 1


def test_nobody_is_asked_to_guard_against_their_own_attack(table, reyes):
    reyes.digs_in(ward=table.contact("Odile"))
    reyes.does("shoot_to_kill", *SUCCESS, 1, at="Odile")
    assert (table.questions, table.sheet("Odile").threshold) == ([], 3)


def test_everyone_guarding_one_thing_is_asked(table, reyes, okafor):
    guards(reyes, "the radio")
    guards(okafor, "The Radio")
    guards(table.recruit("Park"), "the door")
    attacks_the_post_of(table, reyes)
    okafor.spends("downgrade")
    okafor.picks("pass")
    assert damage_die(reyes.picks("pass", dice=[2])) == 6
    assert table.ines.heard[-1] == "The attack deals 2 damage to the radio."


@pytest.mark.parametrize(("zones", "asked"), [("AABA", "Okafor"), ("ABBA", "Reyes")])
def test_a_position_is_shared_only_by_those_in_one_zone(zones, asked):
    table = Squad("A : B", at=zones)
    table.reyes.digs_in()
    table.okafor.digs_in()
    attacks_the_post_of(table, table.reyes)
    assert table.questions == [f"Stalker attacks the position for d8 damage. {asked} has 3 hold."]


def test_a_second_guard_is_still_asked_after_a_redirect_which_happens_once(table, reyes, okafor):
    for soldier in (reyes, okafor):
        soldier.digs_in(PARTIAL, table.contact("Odile"))
    table.stalker_attacks("Odile")
    okafor.spends("redirect")
    with pytest.raises(Refusal, match="only once"):
        reyes.spends("redirect")
    assert damage_die(reyes.spends("downgrade", 4)) == 6
    assert (table.sheet("Odile").threshold, okafor.sheet.threshold) == (4, 6)


def test_two_who_guard_each_other_cannot_pass_an_attack_back(table, reyes, okafor):
    reyes.digs_in(PARTIAL, okafor.id)
    okafor.digs_in(PARTIAL, reyes.id)
    table.stalker_attacks("Okafor")
    reyes.spends("redirect")
    assert "Redirect it to Okafor" not in okafor.choices


@pytest.fixture
def radio(table, reyes, okafor):
    """Reyes guards the radio, the Stalker goes for it, and Okafor has yet to react."""
    guards(reyes, "the radio")
    okafor.does("go_into_overwatch")
    attacks_the_post_of(table, reyes)
    table.gm_picks(okafor.id)
    return table


def test_a_watcher_is_told_what_thing_the_alien_goes_for(radio, okafor):
    assert okafor.question.question == "Stalker goes for the radio. Does Okafor react first?"


@pytest.mark.parametrize("loss", ["leave_cover", "delete_character"])
def test_an_attack_on_a_thing_lands_if_its_guard_is_gone_by_then(radio, reyes, okafor, loss):
    reyes.does(loss)
    okafor.picks("pass", dice=[5])
    assert radio.tomas.heard[-3] == "Stalker attacks the radio."
    assert radio.tomas.heard[-1] == "The attack deals 5 damage to the radio."


def test_a_guard_who_has_turned_to_something_else_is_not_asked(radio, reyes, okafor):
    guards(reyes, "the door")
    okafor.picks("pass", dice=[5])
    assert (radio.questions, reyes.hold) == ([], 3)


def test_whoever_guards_the_thing_by_then_is_asked(radio, reyes, okafor):
    reyes.does("leave_cover")
    guards(okafor, "the radio")
    assert radio.questions == ["Stalker attacks the radio for d8 damage. Okafor has 3 hold."]


def test_an_attack_on_a_thing_lands_if_the_guard_is_deleted_while_asked(table, reyes):
    guards(reyes, "the radio")
    attacks_the_post_of(table, reyes)
    table.gm.does("delete_character", [4], character=reyes.id)
    assert "The attack deals 4 damage to the radio." in table.tomas.heard


def test_a_watcher_who_reacts_by_digging_in_names_the_ward_before_the_attack(table, reyes):
    reyes.does("go_into_overwatch")
    table.stalker_attacks("Odile")
    table.gm_picks(reyes.id)
    reyes.digs_in(ward=table.contact("Odile"))
    assert table.questions == ["Stalker attacks Odile for d8 damage. Reyes has 3 hold."]
