import re
from dataclasses import replace
from itertools import chain

from rules.engine import Refusal, check_command

from ..rules.game import CAST, Game
from .binder import binder_examples
from .dossiers import dossier
from .random_play import RandomPlay

ABOUT_THE_LOG = {
    "undo",
    "redo",
    "edit_post",
    "delete_post",
    "purge_post",
    "pin_post",
    "remove_post",
}


def of_the_game(entities):
    """What talk keeps for people is beyond the reach of an undo."""
    return [entity for entity in entities if entity.kind not in ("desk", "summons")]


def undoable(world):
    return [entity for entity in world if not entity.outlives_undo]


def is_admitted(person, command):
    try:
        check_command(person.view, command)
    except Refusal:
        return False
    return True


def assert_kept_from_those_it_is_not_for(game, command):
    """A command's description, which is the API's, says "(GM)" if it is the GM's alone."""
    assert command.is_talk or not is_admitted(game.watcher, command), command
    if re.search(r"\(GM\)\.$", command.__doc__.splitlines()[0]):
        assert not any(is_admitted(each, command) for each in game.people[1:]), command


def test_every_command_undoes_and_redoes_and_is_kept_from_other_seats(system):
    game, player = Game(system, starter=True, seed=1), RandomPlay(1)
    untried = set(game.system.commands) - ABOUT_THE_LOG

    def try_out(person, command):
        assert_kept_from_those_it_is_not_for(game, game.system.parse(command))
        before = undoable(game.world)
        entry = game.resolve(person.seat, game.system.parse(command))
        after = undoable(game.world)
        if entry.undoable:
            # A seat that sees everything, which a game with sides does not otherwise have.
            rules, game.system = game.system, replace(game.system, seating=lambda _, seat: seat)
            game.resolve(CAST[0], rules.parse({"type": "undo"}))
            assert undoable(game.world) == before, command
            game.resolve(CAST[0], rules.parse({"type": "redo"}))
            assert undoable(game.world) == after, command
            game.system = rules
        else:
            assert of_the_game(after) == of_the_game(before), command
        untried.discard(command["type"])

    for person, command in chain(dossier(system).examples(game), binder_examples(game)):
        try_out(person, command)
    try_out(game.ines, {"type": "save_roll", "name": "Luck", "notation": "d6"})
    try_out(game.ines, {"type": "remove_saved_roll", "name": "Luck"})
    if "add_recording" in untried:
        try_out(game.gm, {"type": "add_recording", "name": "Roar", "file": "roar", "seconds": 2})
    for _ in range(400):
        views = [person.view for person in game.people]
        # Whatever destroys something waits, since other commands may need that thing.
        gentle = {type for type in untried if not type.startswith(("delete_", "remove_"))}
        index, command = player.choose(views, gentle or untried - {"delete_map"} or untried)
        try_out(game.people[index], command)
        if not untried:
            break
    assert not untried, "These commands need an example in the game's dossier."
