from dataclasses import replace

import pytest

from rules.common.sides import SIDES
from rules.common.sides.consent import lapse_consent
from rules.common.sides.side import create_sides, in_command, seating_for
from rules.engine import NotAllowed, Prompt, Refusal, Seat
from rules.stress.sheet import Sheet
from rules.stress.tables.panic import PanicTable
from tests.rules.game import Game


def with_sides(*, under_way=True):
    """The main game stands in for a wargame: it has dice to undo and a table to edit."""
    game = Game(starter=True, seed=1)
    seating = seating_for(lambda world: under_way)
    game.system = replace(game.system, parts=(*game.system.parts, SIDES), seating=seating)
    game.world = game.world.changed()
    game.arrange(lambda play: create_sides(play, {"red": "Red", "blue": "Blue"}))
    return game


def facing(game):
    game.gm.does("take_side", side="red")
    game.ines.does("take_side", side="blue")
    return game


def answers(person, answer):
    (prompt,) = person.view.all(Prompt)
    person.does("answer_prompt", prompt=prompt.id, answer=[answer])


def edits_a_table(person):
    table = person.view.the(PanicTable)
    person.does("edit_row", table=table.id, row="twitch", changes={"name": "Flinch"})


def test_a_gm_sees_all_and_commands_both_sides_until_taking_one():
    game = with_sides()
    assert game.gm.seat.sees_all
    assert in_command(game.gm.seat, "blue")
    game.gm.does("take_side", side="red")
    assert (game.gm.seat.sees_all, game.gm.seat.side) == (False, "red")
    assert not in_command(game.gm.seat, "blue")


def test_a_side_has_one_holder_and_a_seat_one_side():
    game = with_sides()
    game.ines.does("take_side", side="blue")
    with pytest.raises(Refusal, match="Ines already holds Blue"):
        game.tomas.does("take_side", side="blue")
    with pytest.raises(NotAllowed, match="already hold a side"):
        game.ines.does("take_side", side="red")
    game.ines.does("leave_side", side="blue")
    game.tomas.does("take_side", side="blue")
    assert (game.ines.seat.side, game.tomas.seat.side) == (None, "blue")


def test_a_host_who_plays_edits_tables_only_with_consent():
    game = facing(with_sides())
    with pytest.raises(Refusal, match="opponent's consent") as refused:
        edits_a_table(game.gm)
    game.resolve(game.gm.seat, game.system.parse(dict(refused.value.remedy.command)))
    assert [prompt.own_request for prompt in game.gm.view.all(Prompt)] == [True]
    answers(game.ines, "yes")
    edits_a_table(game.gm)
    game.resolve(game.ines.seat, game.ines.offers()["Withdraw consent to edit stats"].command)
    assert not game.gm.seat.may("edit")


def test_consent_can_be_refused_and_lapses():
    game = facing(with_sides())
    game.gm.does("ask_consent", right="look")
    answers(game.ines, "no")
    assert not game.gm.seat.may("look")
    game.gm.does("ask_consent", right="look")
    answers(game.ines, "yes")
    assert game.gm.seat.may("look")
    game.arrange(lapse_consent)
    assert not game.gm.seat.may("look")


def test_outside_a_battle_the_host_needs_no_consent_to_edit():
    game = facing(with_sides(under_way=False))
    edits_a_table(game.gm)
    assert "Flinch" in [row.name for row in game.ines.view.the(PanicTable).rows]


def test_a_host_cannot_get_to_see_everything_by_leaving_or_by_undoing():
    game = facing(with_sides())
    with pytest.raises(Refusal, match="consent"):
        game.gm.does("leave_side", side="red")
    game = with_sides()
    game.ines.does("take_side", side="blue")
    game.gm.does("take_side", side="red")
    with pytest.raises(NotAllowed, match="show you the other side"):
        game.gm.does("undo")


def test_dice_are_undone_only_with_consent():
    game = facing(with_sides())
    ruth = game.named(Sheet, "Ruth Adeyemi").id
    game.ines.does("claim_character", character=ruth)
    roll = game.ines.does("roll_skill", character=ruth, skill="command")
    with pytest.raises(NotAllowed, match="need consent"):
        game.ines.does("undo")
    game.ines.does("ask_consent", right="undo")
    answers(game.gm, "yes")
    assert game.ines.does("undo").amends == (roll.seq,)


def test_a_player_cannot_ask_for_a_hosts_rights():
    with pytest.raises(NotAllowed, match="Only the GM"):
        facing(with_sides()).ines.does("ask_consent", right="look")


def test_the_computer_consents_to_everything_and_the_gm_can_relieve_it():
    game = with_sides()
    game.world = game.world.changed(put=[game.world.get(Seat, "ines").but(computer=True)])
    facing(game)
    assert game.gm.seat.granted == ("undo", "edit", "look")
    game.gm.does("leave_side", side="blue")
    assert game.ines.seat.side is None
