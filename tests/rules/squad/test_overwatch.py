import pytest

from rules.engine import Prompt, Refusal
from tests.rules.squad.conftest import MISS, PARTIAL, SUCCESS, Squad, roll_of, rolls_of


def ambush(table, *soldiers, **action):
    """These soldiers wait, the Stalker goes for Reyes, and they all have a line of fire."""
    for soldier in soldiers:
        soldier.does("go_into_overwatch")
    table.stalker_attacks("Reyes", **action)
    table.gm_picks(*(soldier.id for soldier in soldiers), about="line of fire")


def test_going_into_overwatch_rolls_nothing_and_the_gm_is_asked_for_one_alien(table, reyes, okafor):
    assert rolls_of(reyes.does("go_into_overwatch")) == []
    okafor.does("go_into_overwatch")
    assert table.questions == ["The squad is in Overwatch. Which alien acts?"]
    assert list(table.gm.offers(table.gm_question().id)) == [
        "Stalker acts…",
        "Nothing comes",
        "Dismiss",
    ]


def test_only_those_who_joined_can_be_given_a_line_of_fire(table, reyes):
    reyes.does("go_into_overwatch")
    table.stalker_attacks("Okafor")
    assert [choice.label for choice in table.gm_question().choices] == ["Reyes"]


def test_with_no_line_of_fire_nobody_reacts_and_the_action_goes_through(table, reyes):
    reyes.does("go_into_overwatch")
    table.stalker_attacks("Reyes")
    table.gm_picks(dice=[4])
    assert (table.questions, reyes.sheet.threshold) == ([], 6)


def test_each_watcher_chooses_in_any_order_and_the_action_waits_for_all(table, reyes, okafor):
    ambush(table, reyes, okafor)
    okafor.shoots(*SUCCESS, 2)
    assert (table.stalker.threshold, reyes.sheet.threshold) == (7, 10)
    reyes.picks("pass", dice=[3])
    assert (reyes.sheet.threshold, table.questions) == (7, [])


def test_the_action_waits_for_the_cost_of_a_reaction_shot(table, reyes):
    ambush(table, reyes)
    reyes.shoots(*PARTIAL)
    assert reyes.sheet.threshold == 10
    reyes.picks("ammo", dice=[2, 3])
    assert (table.stalker.threshold, reyes.sheet.threshold) == (7, 7)


def test_a_reaction_shot_takes_minus_one_and_the_next_shot_does_not(table, reyes):
    ambush(table, reyes)
    assert reyes.forwards == ["−1 on a reaction shot, from Overwatch"]
    assert table.ines.offers(reyes.question.id)["Shoot to Kill"].preview.dice == "2d6+1"
    assert roll_of(reyes.shoots(*SUCCESS, 1, 1)).total == 11
    assert roll_of(reyes.shoots(*SUCCESS, 1)).total == 12


def test_another_kind_of_reaction_takes_no_penalty_and_leaves_none_behind(table, reyes):
    ambush(table, reyes)
    assert roll_of(reyes.fights(*SUCCESS)).total == 12
    assert reyes.forwards == []


def test_recon_and_overwatch_cancel_out(table, reyes):
    reyes.does("recon", *PARTIAL)
    reyes.picks("1")
    (forward,) = (each.id for each in table.ines.view if each.kind == "forward")
    table.ines.does("claim_forward", forward=forward)
    ambush(table, reyes)
    assert roll_of(reyes.shoots(*SUCCESS, 1, 1)).total == 12


def test_death_cancels_the_action_and_unused_reactions_cost_nothing(table, reyes, okafor):
    table.set("Stalker", threshold=3)
    ambush(table, reyes, okafor)
    okafor.shoots(*SUCCESS, 3)
    assert (table.questions, reyes.sheet.threshold, reyes.forwards) == ([], 10, [])
    assert table.ines.heard[-1] == "Stalker never finishes its action."


def test_a_missed_reaction_lets_the_action_go_on(table, reyes):
    ambush(table, reyes)
    reyes.shoots(*MISS, 2)
    assert reyes.sheet.threshold == 8


def test_overwatch_ends_after_one_action(table, reyes):
    ambush(table, reyes)
    reyes.picks("pass", dice=[1])
    table.stalker_attacks("Reyes", 1)
    assert (table.questions, reyes.sheet.threshold) == ([], 8)


def test_the_gm_can_pass_for_an_absent_player(table, reyes):
    ambush(table, reyes)
    table.gm.does("answer_prompt", [1], prompt=reyes.question.id, answer=["pass"])
    assert "Reyes holds fire." in table.tomas.heard


def test_a_second_alien_must_wait_for_the_reactions_to_the_first(table, reyes):
    ambush(table, reyes)
    with pytest.raises(Refusal, match="yet to react"):
        table.stalker_attacks("Okafor")


def test_deleting_a_watcher_does_not_strand_the_action(table, reyes, okafor):
    ambush(table, okafor)
    table.gm.does("delete_character", [2], character=okafor.id)
    assert (table.questions, reyes.sheet.threshold) == ([], 8)


CROSSING = """
    A | B | G
    :   D   -
    C : D | H
    -   D   -
    E | F | I
"""


@pytest.fixture
def crossing():
    """Reyes looks into the passage that the Stalker will cross. Okafor is walled off."""
    table = Squad(CROSSING, at="CEBE")
    for soldier in (table.reyes, table.okafor):
        soldier.does("go_into_overwatch")
    table.gm.does("alien_acts", alien=table.stalker.id, to=table.zone("F"))
    return table


def test_the_map_suggests_those_who_see_any_of_the_aliens_way(crossing):
    assert crossing.gm_question().suggested == (crossing.reyes.id,)


def test_the_alien_moves_only_after_the_reactions_and_only_they_learn_its_name(crossing):
    assert "Stalker" not in str(crossing.ines.heard)
    crossing.gm_picks(crossing.reyes.id)
    assert crossing.where("Stalker") == "B"
    assert "Stalker" in crossing.reyes.question.question
    crossing.reyes.shoots(*SUCCESS, 1)
    assert (crossing.where("Stalker"), crossing.stalker.threshold) == ("F", 8)
    assert "Stalker" not in str(crossing.tomas.heard)
    assert "Something unseen comes into the line of fire of Reyes." in crossing.tomas.heard


def test_the_gm_may_overrule_the_map(crossing):
    crossing.gm_picks(crossing.okafor.id)
    assert crossing.ines.view.all(Prompt) == ()
    crossing.okafor.shoots(*SUCCESS, 4)
    assert crossing.stalker.threshold == 5


def test_moving_ends_a_watch():
    table = Squad("A : B")
    table.reyes.does("go_into_overwatch")
    table.move(table.ines, "Reyes", "B")
    assert (table.questions, table.ines.heard[-1]) == ([], "Reyes is no longer in Overwatch.")


def test_moving_an_aliens_token_into_view_is_its_action_and_out_of_view_is_not():
    table = Squad(CROSSING, at="CEBE")
    table.reyes.does("go_into_overwatch")

    table.move(table.gm, "Stalker", "G")
    assert table.where("Stalker") == "G"
    assert table.questions == ["The squad is in Overwatch. Which alien acts?"]

    table.move(table.gm, "Stalker", "D")
    assert table.where("Stalker") == "G"
    table.gm_picks(table.reyes.id)
    table.reyes.picks("pass")
    assert (table.where("Stalker"), table.questions) == ("D", [])
