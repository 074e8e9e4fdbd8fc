"""Dice that are met during a move, entered by hand. Rook fires due south, and Ada runs east."""

import pytest

from rules.engine import FACES, Malformed, NotFound, Offer, Refusal, checked_offer
from tests.rules.firefight.conftest import Range, at

MISSES = (1, 1, 1)
"""For a rifle's lane of three dice."""


@pytest.fixture
def table():
    table = Range(hand_dice=True)
    table.stand("Ada", at(-6, 0))
    return table


def lay_lane(table, name="Rook", east=0):
    table.acts(name, "suppress", toward=at(east, 0))


def add_lurker(table, deed, **sheet):
    """Someone hidden, who fires due south at 3 m west of Rook."""
    table.add("Lurker", "red", at(-3, 20), **sheet)
    table.acts("Lurker", deed, toward=at(-3, 0))
    table.gm.does("hide_token", token=table.token("Lurker").id)


def offer(table, pace="sprint", east=7, **fields):
    ada = table.token("Ada").id
    table.arrange(lambda play: play.change(table.fight, queue=(ada,)))
    move = {"type": "move_token", "token": ada, "to": at(east, 0), "pace": pace, **fields}
    return checked_offer(table.ines.view, Offer("Move", table.system.parse(move)))


def dice(entry):
    rolls = (event.roll for event in entry.events if event.roll)
    return [[(die.face, die.by_hand) for die in roll.dice] for roll in rolls]


def by_hand(*faces):
    return [(face, True) for face in faces]


def test_the_dice_of_a_fire_lane_are_entered_with_the_move_and_its_locations_are_rolled(table):
    lay_lane(table)

    entry = table.moves("Ada", "sprint", at(7, 0), 7, faces=[6, 1, 2])

    assert dice(entry) == [[*by_hand(6, 1, 2), (7, False)]]
    assert table.wounds("Ada") == {"chest": 5}


def test_the_gm_can_add_spare_faces_for_the_locations(table):
    table.acts("Ada", "suppress", toward=at(-6, 10))

    entry = table.moves("Rook", "trot", at(-8, 20), faces=[6, 1, 2, 7])

    assert dice(entry) == [by_hand(6, 1, 2, 7)]


def test_a_move_takes_its_cool_test_then_the_lane_and_then_its_assault(table):
    table.gm.does("edit_house_rules", changes={"cool_test": True})
    lay_lane(table)
    assert offer(table, "trot", 2, target=table.token("Rook").id).preview.dice == (
        "1d6 for cool; then Rook's fire lane: 3d6, hits on 6; then 1d6, hits on 1"
    )

    entry = table.moves("Ada", "trot", at(2, 0), target="Rook", faces=[4, 1, 2, 3, 5])

    assert dice(entry) == [by_hand(4), by_hand(1, 2, 3), by_hand(5)]


@pytest.mark.parametrize(
    ("faces", "why"),
    [
        ([1, 1], "more dice than the 2 you entered"),
        ([1, 1, 1, 1], "You entered 4 faces, and this roll takes 3"),
        ([1, 1, 7], "A d6 cannot show 7"),
    ],
)
def test_the_wrong_faces_are_refused(table, faces, why):
    lay_lane(table)

    with pytest.raises(Refusal, match=why):
        table.moves("Ada", "sprint", at(7, 0), faces=faces)


def test_only_a_move_that_is_seen_to_meet_dice_asks_for_faces(table):
    unopposed = offer(table)
    add_lurker(table, "suppress")
    assert (offer(table), unopposed.needs) == (unopposed, ())

    lay_lane(table)

    assert offer(table).needs == (FACES,)


def test_a_hidden_lane_takes_none_of_the_faces(table):
    lay_lane(table)
    add_lurker(table, "suppress")

    entry = table.moves("Ada", "sprint", at(7, 0), *MISSES, faces=[2, 3, 4])

    assert dice(entry) == [[(1, False)] * 3, by_hand(2, 3, 4)]


def test_faces_for_a_hidden_lane_are_refused_as_they_are_where_there_is_none(table):
    add_lurker(table, "suppress")

    with pytest.raises(Refusal, match="You entered 3 faces, and this roll takes 0"):
        table.moves("Ada", "sprint", at(7, 0), *MISSES, faces=MISSES)


def test_a_mover_felled_by_someone_hidden_is_not_refused_for_the_faces_left_over(table):
    lay_lane(table)
    add_lurker(table, "cover_zone", reactions="always")

    entry = table.moves("Ada", "sprint", at(7, 0), 1, 10, faces=MISSES)

    assert dice(entry) == [[(1, False), (10, False)]]
    assert table.sheet("Ada").skin.is_down


def test_a_watcher_enters_the_dice_of_a_snap_and_the_move_keeps_its_own_for_later(table):
    lay_lane(table)
    table.acts("Rook", "cover_zone", toward=at(0, 0))
    table.moves("Ada", "sprint", at(7, 0), faces=[2, 3, 4])
    assert table.gm.offers()["Snap with real dice…"].preview.dice == "1d6, hits on 1"
    with pytest.raises(NotFound):
        table.ines.does("take_snap", prompt=table.prompt.id, faces=[6])

    entry = table.gm.takes("Snap with real dice…", faces=[5])

    assert dice(entry) == [by_hand(5), by_hand(2, 3, 4)]
    assert list(table.token("Ada").at) == at(7, 0)


def test_an_unseen_watcher_enters_the_dice_of_a_snap(table):
    add_lurker(table, "cover_zone")
    table.moves("Ada", "sprint", at(7, 0))

    assert dice(table.gm.takes("Snap with real dice…", faces=[1, 7])) == [by_hand(1, 7)]
    assert table.wounds("Ada") == {"chest": 5}


def test_no_other_question_is_answered_by_a_snap(table):
    table.acts("Ada", "interact", deed="Shuts the valve")

    with pytest.raises(Malformed, match="not about a snap"):
        table.gm.does("take_snap", prompt=table.prompt.id)
