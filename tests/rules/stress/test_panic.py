import pytest

from rules.engine import NotAllowed, Prompt, Refusal
from tests.rules.stress.conftest import Crew, faces, rolls_of, verdicts

CORRIDOR = """
    A : B : C
    |
    D
"""


def panics(table, total, *more_dice):
    table.set(stress=total - 3)
    return table.acts("roll_panic", 3, *more_dice)


@pytest.mark.parametrize(
    ("total", "name", "own", "friend", "lasts", "friend_rolls"),
    [
        (6, "Steady", 0, 0, None, False),
        (7, "Twitch", +1, +1, None, False),
        (8, "Tremble", 0, 0, "until stopped", False),
        (9, "Drop item", +1, 0, None, False),
        (10, "Freeze", +1, +1, "a Round", False),
        (11, "Seek cover", -1, +1, "a Round", False),
        (12, "Scream", -1, 0, "a Round", True),
        (13, "Flee", -1, 0, "until stopped", True),
        (14, "Berserk", 0, 0, "until stopped", True),
        (15, "Catatonic", 0, 0, "until stopped", False),
        (30, "Catatonic", 0, 0, "until stopped", False),
    ],
)
def test_the_panic_table(total, name, own, friend, lasts, friend_rolls):
    table = Crew(CORRIDOR)
    first, *others = panics(table, total, *[1] * friend_rolls)
    assert verdicts(first) == [f"{total}: {name}"]
    assert (table.okafor.stress, table.brandt.stress) == (total - 3 + own, friend)
    assert (table.okafor.panic and table.okafor.panic.lasts) == lasts
    assert [roll.roller for roll in others] == ["Brandt"] * friend_rolls


def test_several_ones_give_one_panic_roll_in_the_same_entry(table):
    table.set(stress=3)
    titles = [roll.title for roll in table.acts("roll_skill", 2, 2, 1, 1, 1, 2, skill="comtech")]
    assert titles == ["Comtech", "Panic"]


@pytest.mark.parametrize(("die", "outcome"), [(5, "Success, 1 stunt"), (6, "The action fails")])
def test_at_ten_or_more_the_action_fails_whatever_its_sixes(table, die, outcome):
    table.set(stress=4)
    assert verdicts(table.rolls("comtech", 6, 6, 1, 2, 2, 2, die)) == [outcome, "Panic"]


def test_a_story_point_cannot_save_an_action_that_panic_has_ruined(table):
    table.set(stress=4, story_points=1)
    table.rolls("comtech", 6, 6, 1, 2, 2, 2, 6)
    with pytest.raises(Refusal, match="cannot save it"):
        table.spends_story_point()


def test_a_lower_total_while_an_effect_lasts_becomes_the_old_one_plus_one(table):
    panics(table, 8)
    table.set(stress=0)
    assert verdicts(table.acts("roll_panic", 1)[0]) == ["9: Drop item"]
    assert table.okafor.panic is None


def test_the_raised_total_decides_whether_the_action_fails(table):
    panics(table, 10)
    table.set(stress=1)
    assert verdicts(table.rolls("comtech", 6, 6, 1, 1))[0] == "The action fails"


def test_a_talent_lowers_the_panic_total_and_not_the_pool(table):
    table.set(stress=2, panic_modifier=-2)
    roll, panic = table.acts("roll_skill", 2, 2, 1, 2, 6, skill="comtech")
    assert (len(faces(roll, "stress")), panic.total) == (2, 6)


def test_trembling_costs_two_dice_on_agility_skills_until_the_gm_ends_it(table):
    panics(table, 8)
    table.set(stress=0, attributes={"agility": 3})
    assert len(table.rolls("mobility", 2).dice) == 1
    assert len(table.rolls("comtech", 2, 2).dice) == 2
    with pytest.raises(NotAllowed):
        table.acts("end_panic")
    table.gm.does("end_panic", character=table.okafor.id)
    assert len(table.rolls("mobility", 2, 2, 2).dice) == 3


def test_the_catatonic_cannot_roll(table):
    panics(table, 15)
    with pytest.raises(Refusal, match="helpless"):
        table.rolls("comtech")


def test_the_gm_picks_what_is_dropped(table):
    table.gains("Lamp")
    slate = table.gains("Slate", skill="comtech", bonus=1)
    panics(table, 9)
    assert table.ines.view.all(Prompt) == ()
    table.gm.does("answer_prompt", prompt=table.world.the(Prompt).id, answer=[slate])
    assert [item.dropped for item in table.okafor.gear] == [False, True]
    with pytest.raises(Refusal, match="Slate has been dropped"):
        table.rolls("comtech", gear=[slate])


@pytest.mark.parametrize(
    ("total", "zone", "reached"),
    [(12, "B", True), (12, "D", True), (12, "C", False), (13, "C", True), (13, "D", False)],
)
def test_a_scream_is_heard_next_door_and_flight_is_seen_along_sight(total, zone, reached):
    table = Crew(CORRIDOR)
    table.move(table.gm, "Brandt", zone)
    assert len(panics(table, total, *[1] * reached)) == 1 + reached


def test_a_twitch_stays_in_its_zone():
    table = Crew(CORRIDOR)
    table.move(table.gm, "Brandt", "B")
    panics(table, 7)
    assert table.brandt.stress == 0


def test_each_character_rolls_at_most_once_in_a_cascade():
    table = Crew(CORRIDOR)
    table.set("Brandt", stress=9)
    assert [verdicts(roll) for roll in panics(table, 12, 3)] == [["12: Scream"], ["12: Scream"]]


def test_with_no_map_the_gm_ticks_who_hears(table):
    table.set("Brandt", stress=9)
    panics(table, 12)
    prompt = table.world.the(Prompt)
    assert prompt.question == "Who hears Okafor?"
    answered = table.gm.does("answer_prompt", [3], prompt=prompt.id, answer=[table.brandt.id])
    assert [roll.roller for roll in rolls_of(answered)] == ["Brandt"]
    assert table.world.all(Prompt) == ()
