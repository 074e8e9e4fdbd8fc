"""A question lives only as long as its cause."""

from dataclasses import replace

import pytest

from rules.engine import Options, Part, Prompt
from tests.rules.game import Game


class WhichDice(Prompt):
    topic = "which_dice"

    def resume(self, play, answer):
        play.tell("Answered.")

    def is_needed(self, world):
        return world.the(Options).hand_dice

    def dismiss(self, play):
        play.tell("Play goes on.")


def forbid_hand_dice(play):
    if any(event.sentence == ("Someone joins.",) for event in play.events):
        play.change(play.world.the(Options), hand_dice=False)


@pytest.fixture
def game():
    game = Game("toy", hand_dice=True)
    asking = Part(kinds=(WhichDice,), upkeep=(forbid_hand_dice,))
    game.system = replace(game.system, parts=(*game.system.parts, asking))
    game.arrange(lambda play: play.create(WhichDice, question="Which dice?", choices=()))
    return game


def test_it_goes_with_its_cause_and_comes_back_with_an_undo(game):
    asked = game.world.all(Prompt)
    game.gm.does("set_options", hand_dice=False)
    assert game.world.all(Prompt) == ()
    assert game.gm.heard[-1] == "Play goes on."

    game.gm.does("undo")
    assert game.world.all(Prompt) == asked != ()


def test_it_goes_when_upkeep_takes_the_cause_away(game):
    def arrive(play):
        play.tell("Someone joins.")
        play.change(play.world.all(Prompt)[0], question="Whose dice?")

    game.arrange(arrive)
    assert game.world.all(Prompt) == ()
