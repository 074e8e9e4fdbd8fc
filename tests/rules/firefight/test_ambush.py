"""Someone who is hidden changes nothing that a player can tell, until they fire."""

import pytest

from rules.common.sides.side import side_of
from rules.engine import waits_in
from rules.firefight.ground.pieces import Token
from tests.rules.firefight.conftest import Range, at, card


def watched(*, covering=True):
    """Ada stands west of the arc of Rook, who is hidden. Bram has the action after hers."""
    table = Range(seed=1)
    table.add("Bram", "blue", at(-20, 0), seat="tomas", core={"cool": 2})
    table.stand("Ada", at(-7, 0))
    table.gm.does("hide_token", token=table.token("Rook").id)
    table.acts("Rook", *(("cover_zone",) if covering else ("face",)), toward=at(0, 0))
    return table


def sprints(table):
    return table.moves("Ada", "sprint", at(7, 0))


def known_to(person):
    return (
        [each.as_json() for each in person.view],
        person.heard,
        waits_in(person.view),
        [*person.offers()],
    )


@pytest.mark.parametrize("answer", [None, "Hold fire"])
def test_a_hidden_watcher_who_does_not_fire_leaves_no_trace(answer):
    quiet, table = watched(covering=False), watched()
    sprints(quiet), sprints(table)
    assert table.prompt.question == "Rook, unseen, has a snap at Ada."
    if answer:
        table.answers(table.gm, answer)

    assert table.ines.heard[-1] == "Ada sprints 14 m east."
    for mine, theirs in zip(quiet.people[1:], table.people[1:], strict=True):
        assert known_to(mine) == known_to(theirs)


def test_holding_fire_does_not_stand_in_the_way_of_the_movers_undo():
    table = watched()
    sprints(table)
    table.answers(table.gm, "Hold fire")
    table.ines.does("undo")
    assert list(table.token("Ada").at) == at(-7, 0)


def test_the_snap_is_fired_where_the_mover_entered_the_arc_and_a_miss_lets_the_move_stand():
    table = watched()
    sprints(table)
    entry = table.answers(table.gm, "Snap", 6)
    assert "Range 20.7 m" in card(entry)
    assert "from the left" in card(entry)
    assert list(table.token("Ada").at) == at(7, 0)
    assert "Rook" in table.ines.sees(Token)


def test_a_mover_who_is_felled_lies_where_they_were_shot():
    table = watched()
    table.set("Ada", skin={"wounds": {"head": 3}})
    sprints(table)
    table.answers(table.gm, "Snap", 1, 10)
    assert table.sheet("Ada").skin.is_down
    assert table.token("Ada").at == pytest.approx(at(-5.36, 0), abs=0.1)


@pytest.mark.parametrize(("name", "is_open"), [("Ada", False), ("Rook", False), ("Bram", True)])
def test_the_chance_lasts_until_either_of_the_two_acts_again(name, is_open):
    table = watched()
    sprints(table)
    table.tomas.does("assign_character", character=table.sheet("Bram").id)
    table.acts(name, "wait")
    assert (table.prompt is not None) == is_open


def test_an_ambush_does_not_fall_to_the_opposing_host_when_its_side_is_left():
    table = watched()
    table.gm.does("set_two_sides", on=True)
    table.gm.does("take_side", side="blue")
    table.arrange(lambda play: play.change(side_of(play.world, "red"), seat="tomas"))
    sprints(table)

    table.tomas.does("leave_side", side="red")
    assert "Rook" not in str(known_to(table.gm))

    table.arrange(lambda play: play.change(side_of(play.world, "red"), seat="tomas"))
    assert "Hold fire" in table.tomas.offers()


def test_a_hidden_rival_for_the_order_does_not_hide_the_others_dice(table):
    table.add("Pawn", "red", at(5, 20))
    table.add("Lurker", "red", at(9, 20))
    table.stand("Lurker", hidden=True)
    table.gm.does("end_fight")
    table.gm.does("start_fight", dice=(3, 1, 5))
    assert table.ines.heard[-1] == "Dice for order: Pawn 1, Rook 5."


def test_the_token_of_the_gms_ally_does_not_carry_its_hidden_sheets_id(table):
    table.set("Rook", side="blue")
    assert table.ines.sees(Token) == ["Ada", "Rook"]
    assert table.sheet("Rook").id not in str(known_to(table.ines))
