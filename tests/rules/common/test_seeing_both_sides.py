"""In both games with sides, nobody comes to know the two without consent or notice."""

import pytest

from rules.common.sides.side import both_sides
from rules.engine import NotAllowed, Prompt, Refusal, Seat
from rules.firefight.fighter import Fighter
from tests.rules.common.test_sides import answers
from tests.rules.game import Game


@pytest.fixture(params=["colonials", "firefight"])
def game(request):
    """No battle is on, and both sides are free."""
    game = Game(request.param, seed=1)
    if request.param == "firefight":
        game.gm.does("set_two_sides", on=True)
    game.first, game.second = (side.key for side in both_sides(game.world))
    return game


def makes_a_secret(person):
    is_colonials = person.game.system.slug == "colonials"
    person.does("create_army" if is_colonials else "create_character", name="Night raid")


def facing(game):
    game.gm.does("take_side", side=game.first)
    game.ines.does("take_side", side=game.second)
    makes_a_secret(game.ines)


def test_outside_a_battle_the_host_still_needs_consent_to_look(game):
    facing(game)
    assert game.gm.seat.granted == ("edit",)
    with pytest.raises(Refusal, match="consent"):
        game.gm.does("leave_side", side=game.first)
    game.gm.does("ask_consent", right="look")
    answers(game.ines, "yes")
    assert game.gm.seat.may("look")


def test_consent_to_look_does_not_last_into_the_next_battle(game):
    facing(game)
    game.gm.does("ask_consent", right="look")
    answers(game.ines, "yes")
    if game.system.slug == "colonials":
        game.gm.does("new_battle")
    else:
        fighter = game.gm.does("create_character", name="Point").events[0].about
        game.gm.does("place_token", character=fighter, at=[5, 5])
        opponent = game.ines.view.the(Fighter).id
        game.ines.does("place_token", character=opponent, at=[25, 5])
        game.gm.does("start_fight")
    assert not game.gm.seat.may("look")


def test_a_host_who_has_watched_the_opponent_prepare_asks_before_taking_a_side(game):
    game.ines.does("take_side", side=game.second)
    makes_a_secret(game.ines)
    game.gm.does("take_side", side=game.first)
    assert game.gm.seat.side is None
    with pytest.raises(NotAllowed, match="your own request"):
        answers(game.gm, "yes")
    answers(game.ines, "yes")
    assert game.gm.seat.side == game.first


def test_with_no_opponent_to_ask_the_table_is_told_what_the_host_could_see(game):
    game.ines.does("take_side", side=game.second)
    makes_a_secret(game.ines)
    game.ines.does("leave_side", side=game.second)
    game.gm.does("take_side", side=game.first)
    assert game.ines.heard[-1] == "Mara could see everything until now."


def test_a_host_takes_a_side_at_once_if_the_opponent_has_only_sat_down(game):
    game.ines.does("take_side", side=game.second)
    game.ines.does("say", text="Ready when you are.")
    game.gm.does("take_side", side=game.first)
    assert game.gm.seat.side == game.first


@pytest.mark.parametrize("then", ["nobody", "the computer"])
def test_a_host_does_not_get_to_look_by_unseating_the_opponent(game, then):
    facing(game)
    game.arrange(lambda play: play.drop_references_to(play.get(Seat, "ines")))
    if then == "the computer":
        game.world = game.world.changed(put=[game.world.get(Seat, "tomas").but(computer=True)])
        game.tomas.does("take_side", side=game.second)
    assert not game.gm.seat.may("look")
    assert "Night raid" not in str([each.as_json() for each in game.gm.view])

    game.gm.does("leave_side", side=game.first)
    assert game.ines.heard[-1] == "Mara now sees both sides."


@pytest.mark.parametrize("way_out", ["leave_side", "undo"])
def test_a_seat_that_has_held_one_side_asks_the_gm_for_the_other(game, way_out):
    game.ines.does("take_side", side=game.first)
    game.gm.does("undo") if way_out == "undo" else game.ines.does(way_out, side=game.first)
    game.ines.does("take_side", side=game.second)
    assert game.ines.seat.side is None
    answers(game.gm, "no")
    game.ines.does("take_side", side=game.first)
    assert game.ines.seat.side == game.first


def test_it_is_whoever_holds_the_side_that_was_seen_who_is_asked(game):
    game.ines.does("take_side", side=game.first)
    game.ines.does("leave_side", side=game.first)
    game.ines.does("take_side", side=game.second)
    game.tomas.does("take_side", side=game.first)
    assert game.world.all(Prompt) == ()

    game.ines.does("take_side", side=game.second)
    answers(game.tomas, "yes")
    assert game.ines.seat.side == game.second


def test_whoever_asks_for_consent_sees_the_question_and_can_only_withdraw_it(game):
    facing(game)
    game.gm.does("ask_consent", right="look")
    (prompt,) = game.gm.view.all(Prompt)
    assert prompt.question == f"May {game.gm.seat.name} see both sides?"
    with pytest.raises(NotAllowed, match="your own request"):
        game.gm.does("answer_prompt", prompt=prompt.id, answer=["yes"])
    game.gm.does("dismiss_prompt", prompt=prompt.id)
    assert game.ines.view.all(Prompt) == ()


def test_a_question_of_consent_goes_when_the_opponent_loses_their_side(game):
    facing(game)
    game.gm.does("ask_consent", right="look")
    game.arrange(lambda play: play.drop_references_to(game.ines.seat))
    game.tomas.does("take_side", side=game.second)
    assert game.world.all(Prompt) == ()
