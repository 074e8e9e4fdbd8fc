"""A question lives only as long as its cause."""

import pytest

from rules.engine import Prompt, Refusal, from_stored, to_stored
from rules.stress.gear.supplies import GroupSupplies
from tests.rules.stress.conftest import Crew, faces
from tests.rules.stress.test_harm import breaks, tends


def dying(table):
    breaks(table, 5, 3)
    table.passes("turn")
    assert table.questions == ["Okafor: a death roll"]


def suffocating(table):
    table.set(supplies={"air": 0})
    table.passes("turn")
    assert table.questions == ["Okafor: Stamina, suffocating"]


def short_of_air(table):
    table.cast("Cole", table.tomas)
    for name in ("Okafor", "Brandt", "Cole"):
        table.set(name, supplies={"air": 2})
    table.passes("turn")
    assert len(table.questions) == 3


def as_first_stored(table, prompt, **changes):
    """Swap a question for the same one as the first release stored it."""
    stored = to_stored(prompt)
    data = {k: v for k, v in stored["data"].items() if k not in ("queue_number", "span", "zone")}
    old = from_stored(table.system, {**stored, "version": 1, "data": {**data, **changes}})
    table.world = table.world.changed(put=[old])


def test_a_death_roll_is_not_made_for_one_who_will_live(table):
    dying(table)

    tends(table, "save_life", 6, 2)

    assert table.questions == []
    table.passes("turn")
    assert not table.okafor.dead


def test_a_death_roll_goes_with_the_injury_whose_time_had_run_out(table):
    dying(table)
    table.gm.does("injure", (1,), character=table.okafor.id, injury="d44")
    first, second = table.okafor.injuries
    assert (first.limit, second.limit) == ("turn", "day")

    table.gm.does("remove_injury", character=table.okafor.id, injury=first.id)

    assert table.questions == []


def test_a_death_roll_for_suffocation_goes_when_the_air_is_back(table):
    suffocating(table)
    table.answers(table.ines, "Roll", 2, 2)
    table.passes("round")
    assert table.questions == ["Okafor: a death roll"]

    table.set(supplies={"air": 3})

    assert table.questions == []


def test_a_stamina_roll_goes_with_its_hardship(table):
    suffocating(table)

    table.set(supplies={"air": 3})

    assert table.questions == []


def test_a_stored_death_roll_whose_cause_has_gone_does_not_kill(table):
    dying(table)
    (prompt,) = table.world.all(Prompt)
    tends(table, "save_life", 6, 2)
    as_first_stored(table, prompt)

    table.answers(table.ines, "Roll")

    assert (table.okafor.dead, table.questions) == (False, [])


def test_a_stored_death_roll_whose_cause_stands_is_still_made(table):
    dying(table)
    as_first_stored(table, *table.world.all(Prompt))

    table.answers(table.ines, "Roll", 1, 1)

    assert table.okafor.dead


def test_a_stored_blow_that_has_outlived_its_roll_can_still_be_blocked(table):
    table.set("Brandt", attributes={"strength": 4})
    table.attacks("Brandt", 6, 6)
    (prompt,) = table.world.all(Prompt)
    table.gm.does("undo")
    as_first_stored(table, prompt, roll=None, successes=3)

    table.answers(table.tomas, "Block", 6, 2, 2, 2)

    assert table.brandt.health == 2


@pytest.mark.parametrize(("supply", "shifts"), [("air", 1), ("water", 3), ("food", 3)])
def test_rolling_a_supply_from_the_sheet_answers_the_question(table, supply, shifts):
    table.gm.does("set_clock", changes={"shift": ("morning", "day", "evening", "night")[shifts]})
    table.set(supplies={supply: 2})
    table.passes("shift")
    assert table.questions == [f"Okafor: {supply.capitalize()} supply"]

    table.acts("roll_supply", 2, 2, supply=supply)

    assert table.questions == []


@pytest.mark.parametrize("air", [None, 0])
def test_a_supply_that_is_no_longer_tracked_or_has_run_out_is_not_asked_for(table, air):
    table.set(supplies={"air": 2})
    table.passes("turn")

    table.set(supplies={"air": air})

    assert table.questions == []


def test_air_that_becomes_the_groups_is_rolled_once(table):
    short_of_air(table)

    table.gm.does("set_group_supply", supply="air", rating=3)

    assert table.questions == ["Brandt: Group air supply"]
    table.acts("roll_supply", 1, 2, 2, supply="air")
    assert (table.questions, table.world.the(GroupSupplies).ratings.air) == ([], 2)


def test_air_that_stops_being_the_groups_is_rolled_by_each(table):
    short_of_air(table)
    table.gm.does("set_group_supply", supply="air", rating=3)

    table.gm.does("set_group_supply", supply="air")

    assert table.questions == [f"{name}: Air supply" for name in ("Brandt", "Cole", "Okafor")]


def test_the_groups_air_is_still_rolled_when_its_roller_dies(table):
    table.gm.does("set_group_supply", supply="air", rating=3)
    table.passes("turn")

    table.set("Brandt", dead=True)

    assert table.questions == ["Okafor: Group air supply"]


def test_a_skill_rolled_from_the_sheet_is_the_roll_that_was_asked_for(table):
    suffocating(table)
    table.gm.does("ask_for_roll", skill="observation", characters=[table.okafor.id], modifier=1)

    assert len(faces(table.rolls("observation", 2, 2, 2), "base")) == 3
    table.rolls("stamina", 2, 2)
    table.ines.does("close_roll", roll=table.open_roll)

    assert (table.questions, table.okafor.is_broken) == ([], True)


def cluttered():
    table = Crew("A : B")
    table.gm.does("edit_zone", zone=table.zone("B"), changes={"cluttered": True})
    table.walk(table.ines, "Okafor", "B")
    return table


def test_nobody_trips_on_a_floor_that_has_been_cleared():
    table = cluttered()

    table.gm.does("edit_zone", zone=table.zone("B"), changes={"cluttered": False})

    assert table.questions == []


def test_a_fall_is_not_escaped_by_walking_on_or_by_waiting():
    walker, waiter = cluttered(), cluttered()

    walker.answers(walker.ines, "Roll", 2, 2)
    walker.walk(walker.ines, "Okafor", "A")
    waiter.passes("round", 2, 2)

    assert (walker.okafor.stance.prone, waiter.okafor.stance.prone) == (True, True)


def test_one_who_can_no_longer_block_takes_the_blow(table):
    table.attacks("Brandt", 6, 2)

    table.set("Brandt", stance={"asleep": True})

    assert (table.questions, table.brandt.health) == ([], 1)


def test_a_block_is_asked_of_whoever_plays_the_target_against_the_sixes_as_they_stand(table):
    table.attacks("Brandt", 6, 2)

    table.pushes(6, 2)
    table.gm.does("assign_character", character=table.brandt.id, seat="ines")

    (prompt,) = table.ines.view.all(Prompt)
    assert prompt.question.startswith("A blow comes at Brandt, with 2 sixes.")


def test_only_what_is_still_held_can_be_dropped(table):
    pistol, bar = table.takes("rivet-pistol"), table.takes("pry-bar")
    table.set(stress=3)
    table.acts("roll_panic", 6)
    (prompt,) = table.world.all(Prompt)

    table.acts("remove_gear", item=pistol)
    with pytest.raises(Refusal, match="no longer has Rivet pistol"):
        table.gm.does("answer_prompt", prompt=prompt.id, answer=[pistol])
    table.acts("remove_gear", item=bar)

    assert table.questions == []


def test_the_gm_is_not_asked_who_hears_when_nobody_is_left_to(table):
    table.set(stress=6)
    table.acts("roll_panic", 6)
    assert table.questions == ["Who hears Okafor?"]

    table.set("Brandt", dead=True)

    assert table.questions == []


def test_an_act_is_reviewed_only_for_the_party(table):
    table.gm.does("start_act")
    table.gm.does("end_act")

    table.gm.does("turn_traitor", character=table.okafor.id)
    (prompt,) = table.gm.view.all(Prompt)
    assert [choice.value for choice in prompt.choices] == [table.brandt.id]
    table.gm.does("turn_traitor", character=table.brandt.id)

    assert table.questions == []
