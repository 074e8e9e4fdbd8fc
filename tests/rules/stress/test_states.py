"""Every route to a state obeys the same rules."""

import pytest

from rules.engine import Refusal
from rules.stress.characters.parcels import UnpackSheet
from rules.stress.scene.combatant import Combatant
from tests.rules.stress.conftest import Crew
from tests.rules.stress.test_moving_on import grabs, with_a_creature


def trembles(table):
    table.set(stress=4)
    table.acts("roll_panic", 4)
    assert table.okafor.panic.name == "Tremble"


def rests(table, **sheet):
    table.set(**{"stress": 2, **sheet})
    table.acts("rest")


def test_health_set_to_0_on_the_sheet_breaks_and_so_stops_a_panic(table):
    trembles(table)

    table.set(health=0)

    assert (table.okafor.panic, table.okafor.injuries) == (None, ())
    assert table.gm.heard[-2:] == ["Okafor: health 2 → 0.", "Okafor is Broken."]
    assert table.tomas.heard[-1] == "Okafor is Broken."


def test_strength_lowered_to_the_damage_taken_breaks_too(table):
    table.set(health=1)
    table.set(attributes={"strength": 1})
    assert table.tomas.heard[-1] == "Okafor is Broken."


def test_a_blow_says_broken_once_and_before_the_injury(table):
    table.set(stress=3)

    table.acts("take_damage", 1, 1, 4, amount=2)

    news = [line for line in table.tomas.heard if "is Broken" in line or "Critical" in line]
    assert [line[:17] for line in news] == ["Okafor is Broken.", "Okafor rolls Crit"]


def test_an_undo_and_a_redo_restore_the_sheet_and_set_nothing_off(table):
    trembles(table)
    well = table.okafor
    table.set(health=0)
    broken = table.okafor

    table.gm.does("undo")
    assert table.okafor == well
    table.gm.does("redo")

    assert table.okafor == broken
    assert table.tomas.heard[-1] == "Mara redoes earlier play."


def test_a_death_written_on_the_sheet_is_a_death(table):
    trembles(table)
    table.gm.does("set_condition", character=table.okafor.id, condition="freezing")
    table.set(stance={"prone": True})

    table.set(dead=True)

    sheet = table.okafor
    assert (sheet.health, sheet.panic, sheet.conditions, sheet.stance.prone) == (0, None, (), False)
    assert table.tomas.heard[-1] == "Okafor dies."


def test_the_dead_gain_no_health_and_come_back_broken(table):
    table.set(dead=True)
    with pytest.raises(Refusal, match="is dead"):
        table.set(health=2)
    table.set(attributes={"strength": 5})
    assert table.okafor.health == 0

    table.set(dead=False)

    assert table.tomas.heard[-1] == "Okafor is Broken."


def test_a_creature_set_to_no_health_dies_and_needs_some_to_live_again(table):
    table.gm.does("add_creature", species="tallyman")
    (name,) = set(table.gm.sees(type(table.okafor))) - {"Okafor", "Brandt"}

    table.set(name, health=0)
    assert table.sheet(name).dead
    table.set(name, dead=False)

    assert (table.sheet(name).dead, table.sheet(name).health) == (False, 1)


@pytest.mark.parametrize("change", [{"health": 1}, {"stance": {"asleep": True}}])
def test_a_wound_or_sleep_written_on_the_sheet_ends_aim_and_overwatch(table, change):
    table.set(stance={"aiming": True, "overwatch": True})
    table.set(**change)
    assert (table.okafor.stance.aiming, table.okafor.stance.overwatch) == (False, False)


def test_one_who_collapsed_for_want_of_air_and_has_health_again_rolls_stamina_not_death(table):
    table.set(supplies={"air": 0})
    table.gm.does("set_clock", changes={"rolls_for_players": True})
    table.passes("turn", 2, 2)
    assert table.okafor.is_broken

    table.set(health=1)

    assert table.passes("round") == []
    assert [roll.title for roll in table.passes("turn", 6)] == ["Stamina, suffocating"]


@pytest.mark.parametrize("change", [{"health": 2}, {"stress": 0}])
def test_what_a_condition_blocks_only_the_gm_can_write_on_the_sheet(table, change):
    table.set(health=1, stress=1)
    table.gm.does("set_condition", character=table.okafor.id, condition="freezing")

    with pytest.raises(Refusal, match="is freezing, and cannot"):
        table.acts("edit_character", changes=change)
    table.acts("edit_character", changes={"stress": 2, "notes": "So cold."})
    table.set(**change)

    assert table.okafor.model_dump(include=set(change)) == change


def test_an_android_unmasked_on_the_sheet_unsettles_friends_and_loses_its_needs(table):
    table.set(secret_android=True)
    table.gm.does("set_condition", character=table.okafor.id, condition="freezing")

    table.set(android=True)

    assert (table.okafor.conditions, table.brandt.stress) == ((), 1)


def test_the_dead_are_handed_nothing(table):
    torch = table.gains("Torch")
    table.set("Brandt", dead=True)
    with pytest.raises(Refusal, match="Brandt is dead"):
        table.acts("give_gear", item=torch, target=table.brandt.id)


def test_an_opposing_roll_ends_a_rest(table):
    rests(table)
    roll = {"character": table.brandt.id, "skill": "command", "against": table.okafor.id}
    table.tomas.does("roll_skill", (2,) * 6, **roll)
    assert not table.okafor.stance.resting


def test_a_block_ends_a_rest(table):
    table.tomas.does("attack", (6, 2), character=table.brandt.id, target=table.okafor.id)
    rests(table, stress=0)

    table.answers(table.ines, "Block", 6, 2)

    assert (table.okafor.health, table.okafor.stance.resting) == (2, False)


def test_a_push_ends_a_rest(table):
    table.rolls("comtech", 2, 2)
    table.acts("rest")
    table.pushes(2, 2, 2)
    assert not table.okafor.stance.resting


DISTURBANCES = {
    "a skill roll": lambda table: table.rolls("comtech", 2, 2, 2, 2),
    "an attribute roll": lambda table: table.acts("roll_attribute", 2, 2, attribute="wits"),
    "a panic roll": lambda table: table.acts("roll_panic", 1),
    "getting up": lambda table: table.acts("rest", resting=False),
    "taking cover": lambda table: table.acts("manoeuvre", move="take_cover"),
    "closing in": lambda table: table.acts("engage", target=table.brandt.id),
    "a move": lambda table: table.move(table.ines, "Okafor", "B"),
    "a wound on the sheet": lambda table: table.set(health=1),
    "being grabbed": lambda table: table.set(stance={"grabbed": True}),
}


@pytest.mark.parametrize("disturb", DISTURBANCES.values(), ids=DISTURBANCES)
def test_an_interrupted_rest_counts_for_nothing_even_if_it_is_taken_up_again(disturb):
    table = Crew("A : B")
    rests(table)

    disturb(table)
    table.acts("rest")

    assert table.ines.heard[-1] == "Okafor's rest was interrupted, so this Turn does not count."
    table.passes("turn")
    assert table.okafor.stress == 2
    table.passes("turn")
    assert table.okafor.stress == 1


def test_one_interruption_does_not_spoil_a_whole_shift_of_rest(table):
    rests(table)
    table.acts("rest", resting=False)
    table.acts("rest")
    table.passes("shift")
    assert table.okafor.stress == 0


def test_healing_or_a_change_of_strength_does_not_disturb_a_rest(table):
    rests(table, health=1)
    table.set(health=2)
    table.set(attributes={"strength": 1})
    table.passes("turn")
    assert table.okafor.stress == 1


def test_sleep_is_rest_and_ends_with_it(table):
    table.set(stance={"asleep": True})
    assert table.okafor.stance.resting
    table.acts("roll_panic", 1)
    assert not table.okafor.stance.asleep


def test_one_of_the_gms_characters_with_strength_8_joins_the_party_only_as_an_android(table):
    giant = table.cast("Giant", attributes={"strength": 8})

    assert "Strength must be at most 5" in table.gm.offers(giant)["Offer to the players"].refusal
    table.set("Giant", android=True)
    table.gm.does("join_party", character=giant)

    with pytest.raises(Refusal, match="Strength must be at most 5"):
        table.set("Giant", android=False)


def test_a_file_of_a_human_with_strength_8_arrives_whole_as_one_of_the_gms_own(table):
    giant = table.cast("Giant", attributes={"strength": 8})
    parcel = UnpackSheet.pack(table.gm.view, giant).as_json()
    parcel["entities"][0]["data"].update(name="Copy", npc=False)
    command = table.system.parse(parcel)

    (warning,) = command.dry_run(table.gm.view).warnings
    table.resolve(table.gm.seat, command)

    assert warning.startswith("No human of the party has Strength 8")
    assert (table.sheet("Copy").npc, table.sheet("Copy").attributes.strength) == (True, 8)


@pytest.mark.parametrize(
    "kill",
    [
        lambda table: table.set("Thug", health=0),
        lambda table: table.set("Thug", dead=True),
        lambda table: table.gm.does("take_damage", character=table.sheet("Thug").id),
    ],
)
def test_a_creature_dies_once_by_any_route(kill):
    table = with_a_creature(health=1)

    kill(table)

    assert (table.ines.heard.count("Thug dies."), table.sheet("Thug").dead) == (1, True)


@pytest.mark.parametrize("stress", [2, 4, 5, 7, 8, 9])
def test_the_panic_of_the_injury_that_breaks_does_not_last(stress):
    table = with_a_creature(health=1)
    table.set("Brandt", android=True)
    table.set(stress=stress - 1)

    _, panic = table.acts("take_damage", 1, 1, 6, amount=2)

    fighter = Combatant.of(table.world, table.okafor.id)
    assert (table.okafor.panic, fighter.slow, fighter.cover_due) == (None, 0, 0)
    assert panic.note.endswith("Being Broken stops it at once.")


def test_a_grip_that_outlasts_the_fight_ends_when_the_creature_dies():
    table = with_a_creature(health=1)
    grabs(table)
    table.answers(table.ines, "Take it")
    table.passes("turn")
    assert table.okafor.stance.grabbed

    table.set("Thug", health=0)

    assert not table.okafor.stance.grabbed


@pytest.mark.parametrize(
    "part",
    [
        lambda table: table.set("Thug", health=0),
        lambda table: table.move(table.gm, "Thug", "B"),
    ],
)
def test_a_creature_that_is_gone_by_the_time_its_blow_lands_holds_nobody(part):
    table = with_a_creature(health=1)
    grabs(table)
    part(table)

    table.answers(table.ines, "Take it")

    assert not table.okafor.stance.grabbed


def test_air_that_runs_out_on_a_roll_left_unanswered_costs_the_next_turn_too(table):
    table.set(supplies={"air": 1})
    table.passes("turn")

    table.passes("turn", 1)

    assert table.questions == ["Okafor: Stamina, suffocating"]
