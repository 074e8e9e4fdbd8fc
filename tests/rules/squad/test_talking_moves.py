"""Recon, Civilian-Military Interaction and Improvise: the moves that end in words."""

import pytest

from rules.engine import Malformed, Prompt, Refusal
from rules.squad.moves.civilians import Promise
from rules.squad.rolls.forward import Forward
from tests.rules.squad.conftest import PARTIAL, SUCCESS, roll_of


def test_a_full_recon_asks_three_different_questions_of_five(table, reyes):
    reyes.does("recon", *SUCCESS, at="Stalker")
    assert len(reyes.question.choices) == 5
    for answer in (("1", "2"), ("1", "1", "2"), ("1", "2", "3", "4")):
        with pytest.raises(Malformed, match="exactly 3 different"):
            reyes.picks(*answer)
    reyes.picks("2", "4", "5")
    assert [prompt.question for prompt in table.gm.view.all(Prompt)] == [
        "Reyes asks: What is coming next?",
        "Reyes asks: Who holds the power here?",
        "Reyes asks: What here is deceptive?",
    ]


def test_a_partial_recon_asks_one_and_the_answer_stays_in_the_log(table, reyes):
    reyes.does("recon", *PARTIAL, at="Odile")
    with pytest.raises(Malformed, match="exactly one"):
        reyes.picks("1", "2")
    reyes.picks("2")
    table.gm_writes("The roof is.")
    assert table.watcher.heard[-2:] == ["Reyes asks: What is coming next?", "The roof is."]


@pytest.mark.parametrize(("dice", "asked"), [(SUCCESS, "123"), (PARTIAL, "1")])
def test_acting_on_the_answers_gives_the_roller_one_plus_one(table, reyes, okafor, dice, asked):
    reyes.does("recon", *dice)
    reyes.picks(*asked)
    assert (reyes.forwards, okafor.forwards) == (["+1 when acting on the answers, from Recon"], [])
    assert roll_of(reyes.shoots(*SUCCESS, 1)).total == 12
    table.ines.does("claim_forward", forward=table.world.the(Forward).id)
    assert roll_of(reyes.shoots(*SUCCESS, 1)).total == 13
    assert reyes.forwards == []


def persuades(soldier, dice, at="Odile"):
    return soldier.does("persuade_civilians", *dice, at=at, leverage="A seat on the transport")


def test_persuasion_takes_leverage_and_a_civilian(table, reyes):
    with pytest.raises(Refusal, match="takes leverage"):
        reyes.does("persuade_civilians", at="Odile")
    with pytest.raises(Refusal, match="Stalker is not a civilian"):
        persuades(reyes, (), at="Stalker")
    assert "Civilian-Military Interaction: Stalker" not in table.ines.offers(reyes.id)


def test_civilians_name_a_price_and_comply_for_a_promise_which_is_recorded(table, reyes):
    persuades(reyes, SUCCESS)
    table.gm_writes("Find Tam")
    assert reyes.choices == ["Promise it", "No deal"]
    reyes.picks("promise")
    promise = table.tomas.view.the(Promise)
    assert (promise.by, promise.to.name, promise.what) == ("Reyes", "Odile", "Find Tam")
    assert "Reyes offers Odile: A seat on the transport" in table.tomas.heard
    assert table.tomas.heard[-1] == "Reyes promises “Find Tam”, and they comply."


def test_with_a_catch_a_bare_promise_will_not_do(table, reyes):
    persuades(reyes, PARTIAL, at=None)
    table.gm_picks("leverage")
    with pytest.raises(Malformed, match="not one of the choices"):
        reyes.picks("promise")
    reyes.writes("My own radio")
    promise = table.world.the(Promise)
    assert (promise.what, promise.assurance) == ("A seat on the transport", "My own radio")


def test_with_no_promise_they_do_not_comply(table, reyes):
    persuades(reyes, SUCCESS)
    table.gm_writes("Find Tam")
    reyes.picks("refuse")
    assert table.world.all(Promise) == ()


def test_a_promise_outlasts_the_mission_and_the_gm_settles_it(table, reyes):
    persuades(reyes, SUCCESS)
    table.gm_writes("Find Tam")
    reyes.picks("promise")
    table.end_mission()
    table.gm.does("settle_promise", promise=table.world.the(Promise).id, state="broken")
    assert table.ines.view.the(Promise).state == "broken"


def test_the_approach_is_told_before_the_dice_and_a_success_costs_nothing(table, reyes):
    entry = reyes.does("improvise", *SUCCESS, approach="technical", plan="Short the lock")
    assert [event.kind for event in entry.events] == ["note", "roll"]
    assert table.tomas.heard[-2] == "Reyes improvises with technical skill: Short the lock"
    assert table.questions == []


def test_a_faltering_improvisation_has_the_gm_offer_one_of_three_catches(table, reyes):
    reyes.does("improvise", *PARTIAL, approach="endurance")
    assert [choice.label for choice in table.gm_question().choices] == [
        "A worse outcome",
        "A hard bargain",
        "An ugly choice",
    ]
    table.gm_picks("hard_bargain")
    assert table.ines.heard[-1] == "The GM offers Reyes a hard bargain."
