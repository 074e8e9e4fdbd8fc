"""A story point can be spent on any roll of one's own."""

import pytest

from rules.engine import NotAllowed, Prompt, waiting_on_me
from rules.stress.dice.open_roll import OpenRoll
from tests.rules.stress.conftest import Crew, verdicts
from tests.rules.stress.test_harm import tends
from tests.rules.stress.test_questions import dying

SPEND = "Spend a story point"


@pytest.fixture
def failing(table):
    """Okafor has a story point, and has just failed a death roll."""
    table.set(story_points=1)
    dying(table)
    table.answers(table.ines, "Roll", 2, 2)
    return table


def punched(table, *dice, **sheet):
    table.set(story_points=1, attributes={"strength": 3}, **sheet)
    table.tomas.does("attack", dice, character=table.brandt.id, target=table.okafor.id)


def test_a_failed_death_roll_waits_for_a_story_point(failing):
    assert waiting_on_me(failing.ines.view) == (
        "The death roll has failed, and only a story point can save it. Okafor has 1 story point.",
    )

    assert failing.tomas.heard[-1] == "Okafor is asked whether to spend a story point."

    (roll,) = failing.answers(failing.ines, SPEND)

    assert (verdicts(roll), failing.okafor.dead) == (["Holds on"], False)
    assert (failing.okafor.story_points, failing.questions) == (0, [])


def test_the_point_can_be_spent_on_the_roll_itself_and_by_nobody_else(failing):
    with pytest.raises(NotAllowed):
        failing.tomas.does("spend_story_point", roll=failing.open_roll)

    failing.spends_story_point()

    assert (failing.okafor.dead, failing.questions) == (False, [])


@pytest.mark.parametrize(
    "way",
    [
        lambda table: table.answers(table.ines, "Let Okafor die"),
        lambda table: table.answers(table.gm, "Dismiss"),
        lambda table: table.passes("round"),
        lambda table: table.set(story_points=0),
    ],
)
def test_a_death_roll_that_no_point_is_spent_on_kills(failing, way):
    way(failing)

    assert (failing.okafor.dead, failing.questions, failing.world.all(OpenRoll)) == (True, [], ())


def test_the_gm_is_warned_before_time_takes_the_choice_away(failing):
    assert (
        "can still save a roll for Okafor" in failing.gm.offers()["A Round passes"].preview.warning
    )


def test_one_who_is_saved_meanwhile_lives_and_keeps_the_point(failing):
    tends(failing, "save_life", 6, 2)

    assert (failing.okafor.dead, failing.okafor.story_points, failing.questions) == (False, 1, [])


def test_the_gm_can_overrule_a_death_roll_that_waits(failing):
    failing.gm.does("overrule_roll", roll=failing.open_roll, successes=1)

    assert (failing.okafor.dead, failing.questions) == (False, [])


def test_a_death_roll_that_is_made_for_a_player_waits_too(table):
    table.set(story_points=1)
    dying(table)

    table.passes("round", 2, 2)

    table.answers(table.ines, SPEND)
    assert not table.okafor.dead


def test_a_stamina_roll_that_is_made_for_a_player_waits_too(table):
    table.gm.does("set_clock", changes={"rolls_for_players": True})
    table.set(story_points=1, supplies={"air": 0})
    table.passes("turn", 2, 2)

    table.answers(table.ines, SPEND)

    assert (table.okafor.health, table.world.all(OpenRoll)) == (2, ())


@pytest.mark.parametrize(("answer", "health"), [(SPEND, 3), ("Let it stand", 2)])
def test_a_failed_block_waits_for_a_story_point(table, answer, health):
    punched(table, 6, 2)
    table.answers(table.ines, "Block", 2, 2, 2, 2)
    assert table.okafor.health == 3

    table.answers(table.ines, answer)

    assert (table.okafor.health, table.questions) == (health, [])


def test_a_block_that_works_asks_nothing(table):
    punched(table, 6, 2)

    table.answers(table.ines, "Block", 6, 2, 2, 2)

    assert (table.questions, table.okafor.health) == ([], 3)


def test_each_point_on_a_block_cancels_one_more_six(table):
    punched(table, 6, 6)
    table.set(story_points=3)
    table.answers(table.ines, "Block", 2, 2, 2, 2)

    table.answers(table.ines, SPEND)
    table.answers(table.ines, SPEND)

    assert (table.okafor.health, table.okafor.story_points, table.questions) == (3, 1, [])


@pytest.mark.parametrize(("answer", "health"), [(SPEND, 2), ("Let it stand", 1)])
def test_armor_that_lets_damage_through_waits_for_a_story_point(table, answer, health):
    punched(table, 6, 6, armor=1)
    table.tomas.takes("Let it stand")
    table.answers(table.ines, "Take it", 2)

    table.answers(table.ines, answer)

    assert (table.okafor.health, table.world.all(OpenRoll)) == (health, ())


@pytest.mark.parametrize(
    ("command", "fields", "verdict"),
    [("roll_attribute", {"attribute": "wits"}, "Success"), ("roll_armor", {}, "Stops 1 damage")],
)
def test_a_bare_roll_takes_a_story_point_and_no_push(table, command, fields, verdict):
    table.set(story_points=1, armor=2)
    table.acts(command, 2, 2, **fields)

    assert table.ines.offers()["Push · stress 1"].refusal == "This roll cannot be pushed."
    assert verdicts(table.spends_story_point()) == [verdict]


def test_a_point_on_an_opposing_roll_cancels_one_of_the_actors_sixes(table):
    table.set(story_points=1)
    against = {"skill": "manipulation", "against": table.okafor.id}
    table.gm.does("roll_skill", (6, 2, 2, 2), character=table.cast("Boss"), **against)

    table.spends_story_point()

    assert "Boss rolls Manipulation, opposed. Beaten." in table.gm.heard[-1]
    assert table.world.all(Prompt) == ()


def watching(watcher, **okafor):
    """Okafor has a story point, and faces a Thug in the next zone. One is on overwatch."""
    table = Crew("A : B")
    table.cast("Thug", zone="B", attributes={"strength": 3}, health=3)
    table.set(story_points=1, **okafor)
    table.takes("rivet-pistol", watcher)
    table.gm.does("manoeuvre", character=table.sheet(watcher).id, move="overwatch")
    return table


@pytest.mark.parametrize(("answer", "health"), [(SPEND, 2), ("Let it stand", 3)])
def test_an_action_waits_for_a_story_point_on_the_shot_that_interrupts_it(answer, health):
    table = watching("Okafor")
    table.move(table.gm, "Thug", "A")
    table.answers(table.ines, "Fire Rivet pistol", 2, 2)
    assert table.where("Thug") == "B"

    table.answers(table.ines, answer)

    assert (table.sheet("Thug").health, table.where("Thug"), table.questions) == (health, "A", [])


@pytest.mark.parametrize(
    "end",
    [
        lambda table: table.passes("round"),
        lambda table: table.set(story_points=0),
        lambda table: table.gm.does("delete_character", character=table.okafor.id),
    ],
)
def test_the_action_goes_on_once_however_the_wait_for_the_shot_ends(end):
    table = watching("Okafor")
    table.move(table.gm, "Thug", "A")
    table.answers(table.ines, "Fire Rivet pistol", 2, 2)

    end(table)
    table.gm.does("undo")
    assert table.where("Thug") == "B"
    table.gm.does("redo")

    assert (table.where("Thug"), table.questions, table.world.all(OpenRoll)) == ("A", [], ())


@pytest.mark.parametrize(("answer", "health"), [(SPEND, 2), ("Let it stand", 1)])
def test_an_action_waits_for_a_story_point_on_armor_against_overwatch(answer, health):
    table = watching("Thug", armor=1)
    table.move(table.ines, "Okafor", "B")
    table.answers(table.gm, "Fire Rivet pistol", 6, 2, 2)
    assert table.where("Okafor") == "A"

    table.answers(table.ines, answer)

    assert (table.okafor.health, table.where("Okafor"), table.questions) == (health, "B", [])
