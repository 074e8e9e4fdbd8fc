import pytest

from rules.dice.cup import Cup, DiceError


def ones(sides):
    return 1


def test_faces_that_are_set_aside_are_not_left_over_and_other_dice_stay_the_servers():
    cup = Cup(ones, [6, 5])

    ahead = cup.set_aside(2)
    (met,) = cup.follow_up(1)
    cup.require_all_faces_used()

    assert [(die.face, die.by_hand) for die in (*ahead, met)] == [(6, True), (5, True), (1, False)]


def test_nothing_is_rolled_ahead_when_no_faces_were_entered():
    assert Cup(ones).set_aside(2) == ()


def test_too_few_faces_cannot_be_set_aside():
    with pytest.raises(DiceError, match="more dice than the 1 you entered"):
        Cup(ones, [6]).set_aside(2)
