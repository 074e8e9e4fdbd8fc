import pytest

from rules.engine import Malformed, NotAllowed, NotFound, Refusal
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.stats.skills import ATTRIBUTE_OF
from tests.rules.stress.conftest import Crew, faces, rolls_of, verdicts


def test_each_attribute_has_its_three_skills():
    assert {
        **dict.fromkeys(["heavy_machinery", "stamina", "close_combat"], "strength"),
        **dict.fromkeys(["mobility", "piloting", "ranged_combat"], "agility"),
        **dict.fromkeys(["observation", "comtech", "survival"], "wits"),
        **dict.fromkeys(["manipulation", "medical_aid", "command"], "empathy"),
    } == ATTRIBUTE_OF


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"attributes": {"wits": 0}}, "Wits must be at least 1."),
        ({"attributes": {"wits": 6}}, "Wits must be at most 5."),
        ({"skills": {"comtech": 6}}, "Comtech must be at most 5."),
        ({"story_points": 4}, "Story points must be at most 3."),
        ({"health": 3}, "Health above Strength"),
        ({"skills": {"juggling": 1}}, "Juggling is not a field"),
    ],
)
def test_a_sheet_stays_in_range(table, changes, complaint):
    before = table.okafor
    with pytest.raises(Malformed, match=complaint):
        table.set(**changes)
    assert table.okafor == before


def test_base_dice_are_attribute_plus_skill_plus_gear_and_stress_dice_stand_apart(table):
    table.set(attributes={"wits": 3}, skills={"comtech": 1}, stress=2)
    table.gains("Slate", skill="comtech", bonus=1)
    roll = table.rolls("comtech", 2, 3, 4, 5, 1, 4, 2)
    assert (faces(roll, "base"), faces(roll, "stress")) == ([2, 3, 4, 5, 1], [4, 2])
    assert str(roll.reckoning) == "Wits 3 + Comtech 1 + Slate 1 + stress 2"


def test_an_untrained_skill_rolls_the_attribute_and_still_takes_stress_dice(table):
    table.set(stress=1)
    assert str(table.rolls("piloting", 2, 2, 3).reckoning) == "Agility 2 + stress 1"


@pytest.mark.parametrize(
    ("dice", "total", "verdict"),
    [
        ((5, 1, 2), 0, "No sixes"),
        ((6, 1, 2), 1, "Success"),
        ((2, 2, 6), 1, "Success"),
        ((6, 6, 6), 3, "Success, 2 stunts"),
    ],
)
def test_one_six_in_either_pool_succeeds_and_each_further_one_is_a_stunt(
    table, dice, total, verdict
):
    table.set(stress=1)
    roll = table.rolls("comtech", *dice)
    assert (roll.total, verdicts(roll)) == (total, [verdict])


def test_a_penalty_beyond_the_base_dice_takes_stress_dice(table):
    table.set(stress=2)
    roll = table.rolls("comtech", 6, modifier=-3)
    assert (faces(roll, "base"), faces(roll, "stress")) == ([], [6])


def test_an_empty_pool_fails(table):
    table.set(stress=2)
    assert verdicts(table.rolls("comtech", modifier=-4)) == ["No dice, so it fails"]


def test_help_is_one_die_each_and_three_at_most(table):
    assert len(table.rolls("comtech", 2, 2, 2, 2, 2, help=3).dice) == 5
    with pytest.raises(Malformed, match="Help must be at most 3"):
        table.rolls("comtech", help=4)


def test_a_push_keeps_the_sixes_and_adds_a_stress_die(table):
    table.set(stress=1)
    table.rolls("comtech", 6, 2, 4)
    pushed = table.pushes(3, 6, 5)
    assert (faces(pushed, "base"), faces(pushed, "stress")) == ([6, 3], [6, 5])
    assert (pushed.total, table.okafor.stress) == (2, 2)


def test_a_roll_is_pushed_only_once(table):
    table.rolls("comtech", 2, 2)
    table.pushes(3, 3, 3)
    with pytest.raises(Refusal, match="only once"):
        table.pushes()


def test_a_one_on_a_stress_die_forbids_a_push_and_one_on_a_base_die_does_not(table):
    table.set(stress=1)
    table.rolls("comtech", 1, 1, 2)
    assert not table.ines.offers(table.open_roll)["Push · stress 2"].refusal
    table.rolls("comtech", 2, 2, 1, 1)
    with pytest.raises(Refusal, match="A stress die shows a 1"):
        table.pushes()


def test_a_one_on_the_new_stress_die_brings_panic_at_the_raised_stress(table):
    table.rolls("comtech", 2, 2)
    pushed, panic = rolls_of(table.ines.does("push_roll", (3, 3, 1, 4), roll=table.open_roll))
    assert "Panic" in verdicts(pushed)
    assert str(panic.reckoning) == "Die 4 + stress 1"


def test_the_gm_pushing_an_older_roll_uses_that_roll_and_that_rollers_stress(table):
    table.rolls("comtech", 6, 2)
    table.tomas.does("roll_skill", (3, 3), character=table.brandt.id, skill="stamina")
    (pushed,) = rolls_of(table.gm.does("push_roll", (4, 5), roll=table.open_roll))
    assert (pushed.roller, [die.face for die in pushed.dice]) == ("Okafor", [6, 4, 5])
    assert (table.okafor.stress, table.brandt.stress) == (1, 0)


def test_nobody_else_pushes_or_rolls_for_a_character(table):
    table.rolls("comtech", 2, 2)
    with pytest.raises(NotAllowed, match="You do not play Okafor"):
        table.tomas.does("push_roll", roll=table.open_roll)
    with pytest.raises(NotAllowed):
        table.tomas.does("roll_skill", character=table.okafor.id, skill="comtech")


def test_rolling_again_closes_the_last_roll(table):
    table.rolls("comtech", 2, 2)
    first = table.open_roll
    table.rolls("stamina", 2, 2)
    with pytest.raises(NotFound):
        table.ines.does("push_roll", roll=first)


@pytest.mark.parametrize(("dice", "total"), [((2, 2), 1), ((6, 2), 2)])
def test_a_story_point_buys_one_more_six(table, dice, total):
    table.set(story_points=2)
    table.rolls("comtech", *dice)
    assert (table.spends_story_point().total, table.okafor.story_points) == (total, 1)


def test_a_story_point_must_be_held_and_only_the_gm_awards_one(table):
    table.rolls("comtech", 2, 2)
    with pytest.raises(Refusal, match="no story points"):
        table.spends_story_point()
    with pytest.raises(NotAllowed):
        table.acts("edit_character", changes={"story_points": 3})


@pytest.mark.parametrize(
    ("command", "fields"), [("roll_attribute", {"attribute": "wits"}), ("roll_armor", {})]
)
def test_bare_attributes_and_armor_take_no_stress_push_or_panic(table, command, fields):
    table.set(stress=4, armor=2)
    (roll,) = table.acts(command, 1, 1, **fields)
    assert (faces(roll, "base"), table.world.all(OpenRoll)) == ([1, 1], ())


@pytest.mark.parametrize("command", ["gain_stress", "roll_panic"])
def test_the_dead_gain_no_stress_and_never_panic(table, command):
    table.set(dead=True)
    with pytest.raises(NotAllowed, match="is dead"):
        table.acts(command)


def test_the_gms_characters_have_no_stress_and_never_push_or_panic(table):
    beast = table.cast("Beast")
    table.gm.does("roll_skill", (1, 1), character=beast, skill="mobility")
    assert table.world.all(OpenRoll) == ()
    for command in ("gain_stress", "roll_panic"):
        with pytest.raises(NotAllowed, match="have no stress"):
            table.gm.does(command, character=beast)


def test_any_damage_raises_stress_by_one(table):
    table.set(attributes={"strength": 4})
    table.acts("take_damage", amount=3)
    assert (table.okafor.health, table.okafor.stress) == (1, 1)


def test_a_wound_stays_the_same_wound_when_strength_changes(table):
    table.acts("take_damage")
    table.set(attributes={"strength": 5})
    assert table.okafor.health == 4


def test_stowed_gear_joins_a_roll_only_when_it_is_chosen(table):
    slate = table.gains("Slate", skill="comtech", bonus=2, in_hand=False)
    assert len(table.rolls("comtech", 2, 2).dice) == 2
    assert len(table.rolls("comtech", 2, 2, 2, 2, gear=[slate]).dice) == 4


def test_hand_entered_faces_need_the_table_option(table):
    with pytest.raises(Refusal, match="does not allow hand-entered dice"):
        table.rolls("comtech", faces=[6, 6])


@pytest.mark.parametrize(
    ("entered", "cause"),
    [([6], "more dice than the 1"), ([6, 6, 6], "this roll takes 2"), ([6, 7], "cannot show 7")],
)
def test_hand_entered_faces_must_fit_the_roll(entered, cause):
    with pytest.raises(Refusal, match=cause):
        Crew(hand_dice=True).rolls("comtech", faces=entered)


def test_a_players_panic_die_is_the_servers_but_the_gm_may_enter_it():
    table = Crew(hand_dice=True)
    table.set(stress=1)
    roll, panic = table.acts("roll_skill", 2, skill="comtech", faces=[3, 3, 1])
    assert (roll.by_hand, panic.by_hand, panic.total) == (True, False, 3)
    by_gm = table.gm.does(
        "roll_skill", character=table.okafor.id, skill="comtech", faces=[3, 3, 1, 4]
    )
    assert rolls_of(by_gm)[1].total == 5
