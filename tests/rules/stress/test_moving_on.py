"""What rides on an open roll is settled however play moves on, and follows the GM's ruling."""

import pytest

from rules.engine import NotAllowed, Refusal
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.scene.clock import Clock
from rules.stress.scene.combatant import Combatant
from rules.stress.tables.creatures import AttackTable, CreatureTable
from tests.rules.stress.conftest import Crew
from tests.rules.stress.test_attacks import facing, shoots
from tests.rules.stress.test_harm import breaks, tends


def in_a_fight(table, other="Thug"):
    table.gm.does("draw_cards", (1, 1), characters=[table.okafor.id, table.sheet(other).id])
    return table


def with_a_creature(health):
    table = Crew("A : B")
    table.weapon = table.takes("rivet-pistol")
    species = table.world.the(CreatureTable).rows[0].id
    table.gm.does("add_creature", species=species, zone=table.zone("A"))
    name = table.world.the(CreatureTable).rows[0].name
    table.gm.does("edit_character", character=table.sheet(name).id, changes={"name": "Thug"})
    table.set("Thug", beast={"speed": 1, "health": health}, health=health, armor=0, size="human")
    return in_a_fight(table)


def grabs(table):
    """The creature's grab hits Okafor, who has yet to decide on a block."""
    row = next(each for each in table.world.the(AttackTable).rows if each.grab)
    pair = {"character": table.sheet("Thug").id, "target": table.okafor.id}
    table.gm.does("creature_attack", (6, *[2] * (row.dice - 1), 1), attack=row.id, **pair)


def overrules(table, successes, *dice):
    table.gm.does("overrule_roll", dice, roll=table.open_roll, successes=successes)


@pytest.mark.parametrize(
    "move_on",
    [
        lambda table: table.acts("end_turn"),
        lambda table: table.passes("round"),
        lambda table: table.gm.does("leave_fight"),
        lambda table: table.gm.does("leave_fight", character=table.okafor.id),
        lambda table: table.gm.does("leave_fight", character=table.sheet("Thug").id),
        lambda table: table.gm.does("end_act"),
        lambda table: table.set(dead=True),
        lambda table: table.move(table.gm, "Thug", "B"),
    ],
)
def test_stunts_that_are_left_go_to_damage_when_play_moves_on(move_on):
    table = in_a_fight(facing())
    table.gm.does("start_act")
    shoots(table, 6, 6, 6)

    move_on(table)

    assert (table.sheet("Thug").health, table.world.all(OpenRoll)) == (2, ())


def test_a_creature_that_the_stunts_kill_does_not_attack():
    table = with_a_creature(health=3)
    shoots(table, 6, 6, 6)

    table.gm.does("creature_attack", character=table.sheet("Thug").id, target=table.okafor.id)

    assert (table.sheet("Thug").dead, table.okafor.health) == (True, 2)


def test_the_target_can_still_block_after_the_attackers_turn_has_ended():
    table = in_a_fight(facing())
    table.attacks("Thug", 6, 2)
    table.pushes(6, 6)
    table.acts("end_turn")

    table.answers(table.gm, "Block", 6, 2, 2, 2, 2)

    assert (table.sheet("Thug").health, table.world.all(OpenRoll)) == (3, ())


def test_a_blow_that_nobody_has_blocked_lands_when_time_passes():
    table = facing()
    table.attacks("Thug", 6, 6)

    table.passes("round")

    assert (table.sheet("Thug").health, table.questions, table.world.all(OpenRoll)) == (3, [], ())


def test_a_hit_that_is_overruled_to_nothing_does_nothing():
    table = facing()
    shoots(table, 6, 6, 6)
    table.ines.does("spend_stunt", roll=table.open_roll, on="knock_down")

    overrules(table, 0)

    assert (table.sheet("Thug").health, table.sheet("Thug").stance.prone) == (5, False)


def test_an_overruled_hit_loses_its_last_stunts_first_and_can_be_ruled_back():
    table = facing(armor=1)
    shoots(table, 6, 6, 6, 2)
    for stunt in ("knock_down", "damage"):
        table.ines.does("spend_stunt", roll=table.open_roll, on=stunt)

    overrules(table, 2)
    assert (table.sheet("Thug").health, table.sheet("Thug").stance.prone) == (4, True)
    overrules(table, 0)
    overrules(table, 1)

    assert (table.sheet("Thug").health, table.sheet("Thug").stance.prone) == (4, False)


def test_an_overruled_hit_takes_back_its_stress_and_its_injury_and_no_other_harm():
    table = facing()
    table.set("Brandt", health=1)
    table.attacks("Brandt", 6, 2, 2, 3, 2, 1, weapon=table.weapon)
    table.gm.does("injure", (1,), character=table.brandt.id, injury="d16")

    overrules(table, 0)

    injuries = [each.name for each in table.brandt.injuries]
    assert (table.brandt.health, table.brandt.stress, injuries) == (1, 1, ["Wrenched knee"])


def test_a_creature_whose_death_is_overruled_has_its_card_back():
    table = with_a_creature(health=1)
    shoots(table, 6, 2, 2)
    assert table.sheet("Thug").dead

    overrules(table, 0)

    thug = table.sheet("Thug")
    assert (thug.dead, thug.health, Combatant.of(table.world, thug.id).cards) == (False, 1, (2,))


def test_a_blow_that_is_overruled_to_nothing_needs_no_block():
    table = facing()
    table.attacks("Thug", 6, 2)

    overrules(table, 0)
    assert table.questions == []
    overrules(table, 1)

    table.answers(table.gm, "Take it")
    assert table.sheet("Thug").health == 4


def test_overruled_first_aid_restores_only_as_much_as_the_ruling(table):
    table.set("Brandt", attributes={"strength": 4}, health=1)
    table.acts("tend", 6, 6, target=table.brandt.id, by="first_aid")

    overrules(table, 1)

    assert table.brandt.health == 2


def test_only_a_ranged_attack_pins():
    table = facing()
    table.attacks("Thug", 6, 6)
    table.answers(table.gm, "Take it")

    assert "Pin" not in table.ines.offers()
    with pytest.raises(NotAllowed, match="Only a ranged attack"):
        table.ines.does("spend_stunt", roll=table.open_roll, on="pin")


def test_one_who_has_failed_to_stop_a_panic_cannot_try_again_until_it_changes(table):
    table.set(stress=2)
    table.acts("roll_panic", 6)
    tends(table, "calm", 2, 2)
    table.tomas.takes("Push · stress 1", dice=(2, 2, 2))
    table.passes("round")

    assert "has tried that" in table.tomas.offers(table.at("Okafor"))["Stop their panic"].refusal
    table.set(stress=7)
    table.acts("roll_panic", 6)
    tends(table, "calm", 6, 2, 2)
    assert table.okafor.panic is None


def test_one_who_has_failed_at_first_aid_can_try_again_after_a_turn_and_another_at_once(table):
    breaks(table, 3, 2)
    cole = table.cast("Cole", table.ines)
    tends(table, "first_aid", 2, 2)

    with pytest.raises(Refusal, match="has tried that"):
        tends(table, "first_aid", 6, 2)
    table.ines.does("tend", (6, 2), character=cole, target=table.okafor.id, by="first_aid")
    table.passes("turn")
    tends(table, "first_aid", 6, 2)

    assert table.okafor.health == 2


def seeking_cover():
    table = in_a_fight(facing())
    table.move(table.gm, "Brandt", "G")
    table.set(stress=5)
    table.acts("roll_panic", 6)
    return table


def test_seeking_cover_costs_the_next_action_even_if_the_round_ends_first():
    table = seeking_cover()

    table.passes("round")

    assert (
        "must first move away or take cover"
        in table.ines.offers(table.okafor.id)["Aim"].preview.warning
    )
    with pytest.raises(Refusal, match="Seek cover"):
        shoots(table)
    table.passes("round")
    assert table.okafor.panic is None


@pytest.mark.parametrize(
    "get_safe",
    [
        lambda table: table.move(table.ines, "Okafor", "B"),
        lambda table: table.acts("manoeuvre", move="take_cover"),
    ],
)
def test_one_who_has_got_safe_acts_freely_in_the_next_round(get_safe):
    table = seeking_cover()
    get_safe(table)

    table.passes("round")

    assert table.okafor.panic is None


def test_a_blow_that_breaks_gives_its_set_injury_as_well_as_the_rolled_one():
    table = with_a_creature(health=3)
    thug = table.sheet("Thug")
    fold = next(row for row in table.world.the(AttackTable).rows if row.injury == "d34")
    table.set(health=1)
    attack = {"character": thug.id, "target": table.okafor.id, "attack": fold.id}
    table.gm.does("creature_attack", (6, 2, 2, 2, 2, 2, 1), **attack)

    table.answers(table.ines, "Take it", 3, 2, 1, 1)

    assert len(table.okafor.injuries) == 2


def test_a_second_fight_starts_at_round_one():
    table = in_a_fight(facing())
    table.passes("round")
    table.gm.does("leave_fight")
    table.passes("round")

    in_a_fight(table)

    assert table.world.the(Clock).round == 1


def test_a_sleeper_who_gets_up_wakes(table):
    table.set(stance={"asleep": True})

    table.ines.takes("Get up", table.okafor.id)

    assert not table.okafor.stance.asleep


def test_nobody_runs_from_a_grab_by_leaving_its_question_open():
    table = with_a_creature(health=1)
    grabs(table)
    run = {"token": table.token("Okafor"), "to": table.zone("B")}
    assert "yet to answer a blow" in table.ines.warning("move_token", **run)

    table.ines.does("move_token", **run)

    assert (table.where("Okafor"), table.okafor.stance.grabbed, table.questions) == ("A", True, [])


def test_armor_that_waits_for_a_story_point_stands_when_its_wearer_acts(table):
    table.set(story_points=1, armor=1)
    table.tomas.does("attack", (6, 2), character=table.brandt.id, target=table.okafor.id)
    table.answers(table.ines, "Take it", 2)
    cover = {"character": table.okafor.id, "move": "take_cover"}
    assert "yet to answer a blow" in table.ines.warning("manoeuvre", **cover)

    table.ines.does("manoeuvre", **cover)

    assert (table.okafor.health, table.okafor.stance.cover, table.questions) == (1, 3, [])
