"""Questions reach people in the order in which they were asked."""

from dataclasses import replace

import pytest

from rules.engine import Part, Prompt, World, from_stored, to_stored, waiting_on_me
from tests.rules.game import Game

QUESTIONS = ("Who?", "What?", "Where?", "When?", "Why?", "How?")


class Riddle(Prompt):
    topic = "riddle"

    def resume(self, play, answer):
        play.tell("Answered.")


@pytest.fixture
def game():
    game = Game("squad")
    game.system = replace(game.system, parts=(*game.system.parts, Part(kinds=(Riddle,))))
    ask(game, *QUESTIONS)
    return game


def ask(game, *questions, seat="ines"):
    game.arrange(
        lambda play: [play.create(Riddle, question=q, choices=(), seat=seat) for q in questions]
    )


def put_to(person):
    return tuple(prompt.question for prompt in person.view.all(Prompt))


def test_those_of_one_command_keep_their_order_also_when_loaded_afresh(game):
    assert put_to(game.ines) == put_to(game.gm) == waiting_on_me(game.ines.view) == QUESTIONS
    prompts = [from_stored(game.system, to_stored(each)) for each in game.world.all(Prompt)]
    game.world = World([*prompts, *(each for each in game.world if each.kind != "prompt")])
    assert put_to(game.ines) == QUESTIONS


def test_a_later_one_comes_last_and_an_undo_puts_one_back_in_its_place(game):
    game.gm.does("dismiss_prompt", prompt=game.ines.view.all(Prompt)[1].id)
    ask(game, "And then?")
    game.gm.does("undo")
    assert put_to(game.ines) == (*QUESTIONS, "And then?")


def test_one_stored_before_questions_were_numbered_comes_first(game):
    data = {"id": "zzzz", "question": "Whence?", "choices": [], "seat": "ines"}
    old = from_stored(game.system, {"kind": "prompt:riddle", "version": 1, "data": data})
    game.world = game.world.changed(put=[old])
    assert put_to(game.ines) == ("Whence?", *QUESTIONS)


def test_nobody_can_count_the_questions_put_to_others(game):
    ask(game, "Whither?", seat="tomas")
    assert "queue_number" not in game.tomas.view.the(Prompt).as_json()
