"""The odds, against icepool's count of every way that the dice can fall."""

import icepool
import pytest

from rules.stress.dice import odds

SIX = icepool.d6.map({1: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 1})
SIX_OR_ONE = icepool.d6.map(lambda face: icepool.Vector((int(face == 6), int(face == 1))))


def first_roll(base, stress):
    """The joint distribution of sixes, and of ones on stress dice."""
    nothing = icepool.Die([icepool.Vector((0, 0))])
    return sum(
        [SIX.map(lambda six: icepool.Vector((six, 0)))] * base + [SIX_OR_ONE] * stress, nothing
    )


@pytest.mark.parametrize("base", [0, 1, 3, 7])
@pytest.mark.parametrize("stress", [0, 1, 4])
def test_the_odds_of_a_pool(base, stress):
    roll = first_roll(base, stress)
    pushed = first_roll(base, stress + 1).map(lambda sixes, ones: sixes > 0, star=True)
    in_the_end = roll.map(lambda sixes, ones: sixes > 0 if sixes or ones else pushed, star=True)
    assert odds.success(base, stress) == roll.marginals[0].probability(">", 0)
    assert odds.panic(stress) == roll.marginals[1].probability(">", 0)
    assert odds.success_with_push(base, stress) == in_the_end.probability(True)


def test_the_odds_on_the_buttons_are_those_of_the_dice_that_they_roll(table):
    table.set(stress=1)
    assert table.ines.offers(table.okafor.id)["Comtech"].preview.hint == "42% success · 17% panic"
    table.rolls("comtech", 6, 2, 3)
    push = table.ines.offers(table.open_roll)["Push · stress 2"].preview
    assert (push.dice, push.hint) == ("1 base + 2 stress", "42% another six · 31% panic")
