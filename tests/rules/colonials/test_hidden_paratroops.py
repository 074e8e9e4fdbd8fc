"""Until they jump, paratroops change nothing that the other side can tell."""

from rules.colonials.battle.state import Battle
from rules.colonials.battle.unit import Unit
from rules.colonials.computer import next_command
from rules.engine import view_of, waits_in
from tests.rules.game import Game

TURNS = 3


def experience(*, with_paratroops):
    """What Ines knows after each command of a battle that the computer plays for both."""
    game = Game("colonials", starter=True, seed=2)
    game.ines.does("take_side", side="olive")
    game.tomas.does("take_side", side="rust")
    aloft = [unit for unit in game.world.all(Unit) if unit.aloft]
    hidden = [unit for unit in aloft if unit.side == "rust"]
    assert hidden
    if not with_paratroops:
        game.world = game.world.changed(removed=hidden)
    while (battle := game.world.the(Battle)).turn <= TURNS and battle.phase != "over":
        # It chooses as if they were not there, so that they never jump.
        blind = game.world.changed(removed=hidden)
        for person in (game.ines, game.tomas):
            if command := next_command(view_of(game.system, blind, person.seat)):
                game.resolve(person.seat, command)
                break
        view = game.ines.view
        yield [each.as_json() for each in view], game.ines.heard[-5:], waits_in(view)


def test_the_other_side_sees_hears_and_waits_the_same_with_or_without_them():
    worlds = (experience(with_paratroops=each) for each in (True, False))
    steps = [one == other for one, other in zip(*worlds, strict=True)]
    assert len(steps) > 20
    assert all(steps)
