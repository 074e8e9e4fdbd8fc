import pytest

from rules.engine import NotAllowed, Prompt
from rules.stress.dice.open_roll import OpenRoll
from tests.rules.stress.conftest import Crew, rolls_of, verdicts


def test_the_gm_asks_everyone_for_a_roll_and_each_can_push_their_own(table):
    table.gm.does("ask_for_roll", skill="observation", modifier=1, reason="a noise")

    (roll,) = table.answers(table.ines, "Roll", 2, 2, 2)

    assert (roll.title, table.pushes(6, 2, 2, 2).total) == ("Observation: a noise", 1)
    assert [each.question for each in table.gm.view.all(Prompt)] == ["Brandt: Observation: a noise"]


def test_a_question_follows_its_character_to_a_new_player(table):
    table.gm.does("ask_for_roll", skill="stamina", characters=[table.okafor.id])

    table.gm.does("assign_character", character=table.okafor.id, seat="tomas")

    assert (len(table.ines.view.all(Prompt)), len(table.tomas.view.all(Prompt))) == (0, 1)


def test_a_secret_roll_leaves_no_trace_for_players(table):
    table.set(stress=1)
    before = (list(table.ines.view), table.ines.heard)

    table.gm.does("roll_skill", (6, 2, 1), character=table.okafor.id, skill="survival", secret=True)

    assert (list(table.ines.view), table.ines.heard) == before
    with pytest.raises(NotAllowed):
        table.rolls("survival", secret=True)


def test_the_gm_overrules_a_roll(table):
    table.rolls("comtech", 2, 2)

    table.gm.does("overrule_roll", roll=table.open_roll, successes=2)

    assert table.ines.heard[-1] == "Okafor rolls Comtech, as the GM rules it. Success, 1 stunt."


@pytest.mark.parametrize(("theirs", "verdict"), [((6, 2), "Success"), ((6, 6), "Beaten")])
def test_each_of_the_defenders_sixes_cancels_one_and_a_tie_loses(table, theirs, verdict):
    _, roll = table.acts("roll_skill", 6, 6, *theirs, skill="manipulation", against=table.brandt.id)

    assert verdicts(roll) == [verdict]
    assert [each.character for each in table.world.all(OpenRoll)] == [table.okafor.id]


def test_one_tap_gives_stress_to_a_zone_or_to_everyone():
    table = Crew("A : B")
    table.move(table.gm, "Brandt", "B")

    table.gm.takes("+1 stress", table.zone("B"))
    table.gm.takes("All: +1 stress")

    assert (table.okafor.stress, table.brandt.stress) == (1, 2)


def test_a_horror_for_everyone_is_one_cascade_in_which_nobody_rolls_twice():
    table = Crew("A")
    table.set("Brandt", stress=6)

    rolls = rolls_of(table.gm.takes("All: roll panic", dice=(6, 1)))

    assert [(roll.roller, *verdicts(roll)) for roll in rolls] == [
        ("Brandt", "12: Scream"),
        ("Okafor", "1: Steady"),
    ]
