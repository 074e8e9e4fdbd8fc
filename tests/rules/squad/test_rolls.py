from fractions import Fraction

import icepool
import pytest

from rules.engine import Malformed, NotAllowed, Refusal
from rules.squad.rolls.odds import chances, move_odds
from rules.squad.tables.ladder import RUNGS, Blow, Ladder
from tests.rules.squad.conftest import MISS, SUCCESS, Squad, roll_of

WAYS_IN_36 = {
    -2: (26, 9, 1),
    -1: (21, 12, 3),
    0: (15, 15, 6),
    1: (10, 16, 10),
    2: (6, 15, 15),
    3: (3, 12, 21),
}


@pytest.mark.parametrize(
    ("move", "fields", "reckoning"),
    [
        ("shoot_to_kill", {}, "Dice 2 + AIM 3"),
        ("close_quarters", {}, "Dice 2 + AIM 3"),
        ("recon", {}, "Dice 2 + WILL 2"),
        ("persuade_civilians", {"leverage": "Water"}, "Dice 2 + WILL 2"),
        ("entrench", {}, "Dice 2 − DEF 1"),
        ("improvise", {"approach": "technical"}, "Dice 2 + WILL 2"),
        ("improvise", {"approach": "endurance"}, "Dice 2 − DEF 1"),
        ("improvise", {"approach": "athletics"}, "Dice 2 + AIM 3"),
    ],
)
def test_a_move_is_two_dice_plus_its_attribute(table, reyes, move, fields, reckoning):
    table.set("Reyes", aim=3, will=2, defense=-1)
    roll = roll_of(reyes.does(move, 1, 1, **fields))
    assert [die.sides for die in roll.dice] == [6, 6]
    assert (str(roll.reckoning), roll.total) == (reckoning, roll.reckoning.total)


@pytest.mark.parametrize(
    ("total", "verdict"),
    [
        (-3, "Miss"),
        (6, "Miss"),
        (7, "Success, with a catch"),
        (9, "Success, with a catch"),
        (10, "Success"),
        (15, "Success"),
    ],
)
def test_ten_succeeds_seven_has_a_catch_and_less_misses(reyes, total, verdict):
    roll = roll_of(reyes.does("improvise", 3, 3, approach="endurance", modifier=total - 6))
    assert roll.verdicts[0].text == f"{total}: {verdict}"


@pytest.mark.parametrize("move", ["shoot_to_kill", "close_quarters", "recon", "entrench"])
def test_a_miss_gives_nothing_and_the_gm_is_asked_for_a_move(table, reyes, move):
    reyes.does(move, *MISS, at="Stalker")
    assert (table.stalker.threshold, reyes.hold, reyes.forwards) == (9, 0, [])
    assert table.questions == [table.gm_question("Make a move").question]


def test_the_gms_move_may_be_the_enemys_attack_or_words_for_everyone(table, reyes):
    reyes.shoots(*MISS)
    table.gm_picks("strike", dice=[3])
    assert reyes.sheet.threshold == 7
    reyes.shoots(*MISS)
    table.gm_writes("The floor gives way.")
    assert table.watcher.heard[-1] == "The floor gives way."


@pytest.mark.parametrize(("modifier", "ways"), WAYS_IN_36.items())
def test_the_odds_are_the_listed_ones(modifier, ways):
    odds = move_odds({"modifier": str(modifier)})
    assert [odds[band] for band in ("miss", "partial", "success")] == [each / 36 for each in ways]


@pytest.mark.parametrize("modifier", range(-8, 10))
def test_the_odds_agree_with_icepool(modifier):
    total = 2 @ icepool.d6 + modifier
    success, miss = total.probability(">=", 10), total.probability("<=", 6)
    expected = [float(each) for each in (success, Fraction(1) - success - miss, miss)]
    assert [odds.chance for odds in chances(modifier)] == expected


def test_every_move_that_rolls_shows_three_odds(table, reyes):
    hints = {label: offer.preview.hint for label, offer in table.ines.offers(reyes.id).items()}
    assert hints["Shoot to Kill: Stalker"] == "42% success · 42% partial · 17% miss"
    assert hints["Recon"] == "28% success · 44% partial · 28% miss"
    assert hints["Entrench"] == hints["Cheat Death"] == "17% success · 42% partial · 42% miss"
    assert hints["Go into Overwatch"] == ""


@pytest.mark.parametrize(
    ("die", "steps", "rolled"),
    [
        ("d8", +1, "d10"),
        ("d8", -2, "d4"),
        ("d12", +1, "d12"),
        ("d4", -1, "1"),
        ("d4", -3, "1"),
        ("d7", +1, "d8"),
        ("d7", -1, "d6"),
        ("d20", 0, "d20"),
    ],
)
def test_damage_steps_along_the_ladder(die, steps, rolled):
    assert Ladder(id="ladder", rows=RUNGS).die_for(Blow(die=die, steps=steps)) == rolled


def test_steps_are_summed_before_they_meet_the_end_of_the_ladder():
    assert Ladder(id="ladder", rows=RUNGS).die_for(Blow(die="d12").stepped(+1).stepped(-1)) == "d12"


def test_a_conditional_forward_is_kept_through_an_unrelated_roll_and_used_by_its_own(table, reyes):
    table.gm.does(
        "grant_forward", character=reyes.id, source="Okafor", against=table.contact("Stalker")
    )
    assert roll_of(reyes.does("improvise", *SUCCESS, approach="endurance")).total == 10
    assert reyes.forwards == ["+1 against Stalker, from Okafor"]
    assert (
        str(roll_of(reyes.shoots(*SUCCESS, 1)).reckoning) == "Dice 10 + AIM 2 + forward (Okafor) 1"
    )
    assert reyes.forwards == []


def test_forward_from_different_sources_adds_and_from_the_same_one_waits(table, reyes):
    for source in ("Smoke", "Smoke", "Luck"):
        table.gm.does("grant_forward", character=reyes.id, source=source)
    assert roll_of(reyes.does("improvise", *SUCCESS, approach="endurance")).total == 12
    assert reyes.forwards == ["+1 on the next roll, from Smoke"]


def test_a_penalty_cannot_be_declined(table, reyes):
    table.gm.does("grant_forward", character=reyes.id, amount=-1)
    (forward,) = (each.id for each in table.ines.view if each.kind == "forward")
    assert table.ines.offers(forward) == {}
    with pytest.raises(NotAllowed, match="cannot be declined"):
        table.ines.does("remove_forward", forward=forward)
    with pytest.raises(Refusal, match="cannot be declined"):
        table.ines.does("claim_forward", forward=forward, claimed=False)


def test_attributes_run_from_minus_one_to_three(table):
    with pytest.raises(Malformed, match="Aim must be at most 3"):
        table.set("Reyes", aim=4)
    with pytest.raises(Malformed, match="Will must be at least -1"):
        table.set("Reyes", will=-2)


def test_aliens_never_roll_and_a_player_acts_only_for_their_own(table, okafor):
    with pytest.raises(NotAllowed, match="never roll"):
        table.gm.does("recon", character=table.stalker.id)
    with pytest.raises(NotAllowed, match="You do not play Okafor"):
        table.ines.does("recon", character=okafor.id)


def test_hand_entered_faces_are_the_moves_own_and_the_damage_is_the_servers():
    table = Squad(hand_dice=True)
    assert roll_of(table.reyes.shoots(4, faces=[6, 6])).by_hand
    assert table.stalker.threshold == 5
