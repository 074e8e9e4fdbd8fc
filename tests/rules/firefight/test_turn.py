"""Phases, actions and the end of a fight."""

import pytest

from rules.engine import Malformed, NotAllowed, Refusal
from rules.firefight.fight import Fight
from rules.firefight.ground.pieces import Token
from tests.rules.firefight.conftest import at, card


def order(table):
    return [table.gm.view.get(Token, id).name for id in table.fight.queue]


def restart(table, *dice):
    table.gm.does("end_fight")
    table.gm.does("start_fight", dice)


def test_a_turn_has_three_phases_and_each_character_acts_once_in_each(table):
    played = []
    for _ in range(7):
        played.append((table.fight.turn, table.fight.phase, order(table)[0]))
        table.gm.does("wait", token=table.fight.queue[0])

    phases = [(1, phase, name) for phase in (1, 2, 3) for name in ("Ada", "Rook")]
    assert played == [*phases, (2, 1, "Ada")]


def test_nobody_acts_out_of_order_twice_or_for_someone_else(table):
    ada, rook = table.token("Ada").id, table.token("Rook").id
    with pytest.raises(Refusal, match="It is not yet Rook's action"):
        table.gm.does("wait", token=rook)
    with pytest.raises(NotAllowed, match="You do not play Ada"):
        table.tomas.does("wait", token=ada)
    table.ines.does("wait", token=ada)
    with pytest.raises(Refusal, match="Ada has no action left in this phase"):
        table.ines.does("wait", token=ada)


def test_the_order_is_by_cool_then_intuition_then_a_die(table):
    table.add("Seer", "red", at(5, 20), core={"intuition": 6})
    table.add("Pawn", "red", at(9, 20))

    restart(table, 2, 2, 1, 5)

    assert order(table) == ["Ada", "Seer", "Rook", "Pawn"]
    assert "Dice for order: Pawn 1, Rook 5." in table.ines.heard


def test_a_combat_skins_cool_counts_for_the_order(table):
    table.set("Rook", skin={"cool_bonus": 2})

    restart(table)

    assert order(table) == ["Rook", "Ada"]
    assert table.sheet("Rook").core.cool == 3


@pytest.mark.parametrize(("pace", "most"), [("crawl", 2), ("walk", 4), ("trot", 8), ("sprint", 14)])
def test_each_pace_covers_its_metres_and_turns_the_mover(table, pace, most):
    with pytest.raises(Refusal, match=f"and a {pace} covers {most} m"):
        table.moves("Ada", pace, at(most + 0.1, 0))

    table.moves("Ada", pace, at(most, 0))

    assert (list(table.token("Ada").at), table.token("Ada").facing) == (at(most, 0), 90)


def test_a_move_goes_round_walls_and_over_cover(table):
    table.draw((-3, 1), (3, 1))
    table.draw((-9, 1.5), (9, 1.5), "chest-high")

    with pytest.raises(Refusal, match="A wall is in the way, and a walk covers 4 m"):
        table.moves("Ada", "walk", at(0, 2))
    with pytest.raises(Refusal, match="inside a wall"):
        table.moves("Ada", "walk", at(0, 1))
    table.moves("Ada", "trot", at(0, 2))

    assert "Ada trots 7.5 m north." in table.ines.heard


def test_a_move_cannot_end_on_someone_seen_and_someone_hidden_is_no_reason(table):
    table.stand("Rook", at(0, 3))
    with pytest.raises(Refusal, match="Rook is standing there"):
        table.moves("Ada", "walk", at(0, 2.8))

    table.gm.does("hide_token", token=table.token("Rook").id)
    table.moves("Ada", "walk", at(0, 2.8))

    assert list(table.token("Ada").at) == at(0, 2.8)


def test_a_move_stays_on_the_ground(table):
    table.stand("Ada", [1, 1])

    with pytest.raises(Refusal, match="off the ground"):
        table.moves("Ada", "walk", [-1, 1])


def test_an_assault_is_a_trot_and_one_snap_at_minus_one_from_where_it_ends(table):
    table.stand("Rook", at(0, 30))

    entry = table.moves("Ada", "trot", at(0, 8), 1, 7, target="Rook")

    assert str(entry.events[-1].roll.reckoning) == "Snap at CQB: 3 − assault 1"
    assert "Range 22 m" in card(entry)
    assert table.wounds() == {"chest": 5}
    with pytest.raises(Malformed, match="made at a trot"):
        table.moves("Ada", "sprint", at(0, 12), target="Rook")


def test_an_assault_that_loses_an_arm_on_the_way_arrives_without_its_shot(table):
    table.set("Rook", reactions="always")
    table.acts("Rook", "cover_zone", toward=at(0, 0))

    table.moves("Ada", "trot", at(0, 8), 1, 3, target="Rook")

    assert table.ines.heard[-2:] == [
        "Ada trots on 8 m north.",
        "Ada can no longer take the assault's shot.",
    ]


def test_reloading_is_one_action(table):
    table.set("Ada", weapon={"spent": 24})

    table.acts("Ada", "reload")

    assert (table.sheet("Ada").weapon.spent, order(table)) == (0, ["Rook"])
    with pytest.raises(Refusal, match="Rifle is full"):
        table.acts("Ada", "reload")


def test_an_interaction_is_recorded_and_put_to_the_gm(table):
    table.acts("Ada", "interact", deed="Shuts the valve")
    assert (table.prompt.seat, order(table)) == (None, ["Rook"])

    table.answers(table.gm, "It works")

    assert table.tomas.heard[-2:] == ["Ada interacts: “Shuts the valve”.", "Ada succeeds."]


def test_turning_is_free_just_before_and_after_ones_action(table):
    table.add("Pawn", "red", at(9, 20))
    ada = table.token("Ada").id
    table.acts("Ada", "face", toward=at(5, 0))
    table.ines.does("wait", token=ada)
    table.ines.does("face", token=ada, toward=at(0, -5))
    table.gm.does("wait", token=table.fight.queue[0])

    with pytest.raises(Refusal, match="only just before or after"):
        table.ines.does("face", token=ada, toward=at(0, 5))
    assert table.token("Ada").facing == 180


def test_a_fight_ends_when_only_one_side_has_anyone_standing(table):
    table.add("Pawn", "red", at(9, 20))
    table.fires("snap", 1, 10)
    assert (table.fight.on, table.gm.view.the(Fight).up) == (True, table.token("Pawn").id)

    table.acts("Ada", "fire", 1, 10, target="Pawn")

    assert (table.fight.on, table.fight.result) == (False, "Blue holds the ground.")
    with pytest.raises(Refusal, match="Red has nobody standing"):
        table.gm.does("start_fight")


def test_a_fight_with_nobody_on_the_other_side_does_not_start_and_nobody_wins(table):
    table.gm.does("end_fight")
    table.gm.does("remove_token", token=table.token("Rook").id)
    table.gm.does("set_two_sides", on=True)
    table.ines.does("take_side", side="blue")

    table.ines.does("start_fight")

    assert (table.fight.on, table.fight.result) == (False, "The GM has called it.")
    assert table.ines.heard[-1] == "Red has nobody standing on the ground, so no fight starts."


def test_a_side_concedes_or_the_gm_calls_it(table):
    for command in ({"type": "concede", "side": "red"}, {"type": "end_fight"}):
        with pytest.raises(NotAllowed):
            table.ines.does(command.pop("type"), **command)
    table.gm.does("concede", side="blue")
    assert table.fight.result == "Blue concedes, and Red holds the ground."

    table.gm.does("start_fight")
    table.gm.does("end_fight")
    assert (table.fight.on, table.fight.result) == (False, "The GM has called it.")


def test_players_place_their_own_tokens_only_between_fights(table):
    place = {"character": table.sheet("Ada").id, "at": at(50, 0)}
    with pytest.raises(NotAllowed, match="during a fight"):
        table.ines.does("place_token", **place)

    table.gm.does("end_fight")
    table.ines.does("place_token", **place)

    assert list(table.token("Ada").at) == at(50, 0)


def test_a_player_can_take_back_a_move_unless_it_showed_them_something(table):
    table.draw((-9, 5), (2, 5))
    table.moves("Ada", "walk", at(-2, 0))
    table.ines.does("undo")
    assert order(table) == ["Ada", "Rook"]

    table.moves("Ada", "walk", at(4, 0))
    with pytest.raises(NotAllowed, match="changed what you can see"):
        table.ines.does("undo")


@pytest.mark.parametrize("place", [[float("nan"), 1], [1e9, 1], [1], "north"])
def test_a_place_that_is_no_place_is_refused(table, place):
    with pytest.raises(Malformed):
        table.moves("Ada", "walk", place)


def test_the_ground_cannot_shrink_from_under_a_token(table):
    with pytest.raises(Refusal, match="off the ground"):
        table.gm.does("edit_ground", changes={"depth": 50})
