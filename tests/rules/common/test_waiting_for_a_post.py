import pytest

from rules.engine import waiting_on_me
from tests.rules.deck import Deck
from tests.rules.game import GAMES, Game

WAITING = ("the GM asks for a post",)


def all_known_to(*people):
    return [([each.as_json() for each in person.view], person.heard) for person in people]


@pytest.fixture(params=GAMES)
def game(request):
    game = Game(request.param)
    game.gm.does("wait_for", seats=["ines", "tomas"])
    return game


def test_the_gm_waits_for_a_player_until_they_post(game):
    assert waiting_on_me(game.ines.view) == WAITING

    game.ines.does("say", text="I open it.")

    assert (waiting_on_me(game.ines.view), waiting_on_me(game.tomas.view)) == ((), WAITING)


@pytest.mark.parametrize("post", [{"text": "/w gm I hide."}, {"text": "I hide.", "to": ["gm"]}])
def test_a_whisper_to_the_gm_is_an_answer_of_which_nobody_else_learns(game, post):
    before = all_known_to(game.tomas, game.watcher)

    game.ines.does("say", **post)
    game.ines.does("say", **post)

    assert waiting_on_me(game.ines.view) == ()
    assert all_known_to(game.tomas, game.watcher) == before


def test_a_whisper_that_the_gm_does_not_get_is_no_answer(game):
    before = all_known_to(game.gm)

    game.ines.does("say", text="/w Tomas You first.")

    assert waiting_on_me(game.ines.view) == WAITING
    assert all_known_to(game.gm) == before


def test_the_gm_can_wait_again_after_a_whisper(game):
    game.ines.does("say", text="/w gm I hide.")

    game.gm.does("wait_for", seats=["ines"])

    assert waiting_on_me(game.ines.view) == WAITING


def test_those_out_of_earshot_do_not_learn_of_an_answer():
    deck = Deck("A | B")
    ruth = deck.cast("Ruth", deck.ines, "A")
    deck.cast("Kas", deck.tomas, "B")
    deck.gm.does("wait_for", seats=["ines"])
    before = all_known_to(deck.tomas)

    deck.ines.does("say", text="Anyone there?", speaker=ruth, nearby=True)

    assert waiting_on_me(deck.ines.view) == ()
    assert all_known_to(deck.tomas) == before
