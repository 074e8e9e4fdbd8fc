import pytest

from rules.engine import NotAllowed, Refusal
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.gear.supplies import GroupSupplies
from tests.rules.stress.conftest import faces, verdicts


def test_each_one_lowers_the_rating_with_no_panic_or_push(table):
    table.set(supplies={"air": 3}, stress=5)
    (roll,) = table.acts("roll_supply", 1, 4, 1, supply="air")
    assert (faces(roll, "stress"), verdicts(roll)) == ([1, 4, 1], ["Air 3 → 1"])
    assert (table.okafor.supplies.air, table.world.all(OpenRoll)) == (1, ())


def test_a_supply_of_nine_rolls_six_dice(table):
    table.set(supplies={"water": 9})
    table.acts("roll_supply", 1, 2, 3, 4, 5, 6, supply="water")
    assert table.okafor.supplies.water == 8


def test_at_zero_it_has_run_out(table):
    table.set(supplies={"food": 1})
    assert "Run out" in verdicts(table.acts("roll_supply", 1, supply="food")[0])
    with pytest.raises(Refusal, match="Food has run out"):
        table.acts("roll_supply", supply="food")


def test_what_is_not_scarce_is_not_rolled(table):
    with pytest.raises(Refusal, match="not being tracked"):
        table.acts("roll_supply", supply="air")


def test_a_group_rating_takes_the_place_of_ones_own(table):
    table.set(supplies={"air": 5})
    with pytest.raises(NotAllowed):
        table.ines.does("set_group_supply", supply="air", rating=2)
    table.gm.does("set_group_supply", supply="air", rating=2)
    table.acts("roll_supply", 1, 6, supply="air")
    assert (table.world.the(GroupSupplies).ratings.air, table.okafor.supplies.air) == (1, 5)


def test_using_one_of_two_powered_items_rolls_only_its_own_rating(table):
    table.set(supplies={"power": 5})
    table.gains("Slate", skill="comtech", bonus=1, power=2)
    table.gains("Lamp", skill="observation", bonus=1, power=4)
    table.rolls("comtech", 2, 2, 2, 1, 3)
    assert ([item.power for item in table.okafor.gear], table.okafor.supplies.power) == ([1, 4], 5)


def test_an_item_with_no_rating_draws_on_its_owner(table):
    table.set(supplies={"power": 1})
    lamp = table.gains("Lamp", skill="observation", bonus=1)
    table.acts("edit_gear", item=lamp, changes={"powered": True})
    table.rolls("observation", 2, 2, 2, 1)
    assert table.okafor.supplies.power == 0
    assert len(table.rolls("observation", 2, 2).dice) == 2
