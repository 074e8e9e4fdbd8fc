import pytest

from rules.firefight.fight import Fight
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Token
from tests.rules.firefight.skirmish import Skirmisher
from tests.rules.game import Game

LONGEST = 3_000


def test_the_starter_is_ready_for_its_first_action_with_two_enemies_out_of_sight():
    game = Game("firefight", starter=True)
    game.ines.does("claim_character", character=game.named(Fighter, "Ada Quill").id)

    enemies = [token.name for token in game.ines.view.all(Token) if token.side == "red"]

    assert sorted(enemies) == ["Picket Dorn", "Warden Kroll"]
    assert not game.ines.offers()["Aim at Warden Kroll"].refusal


@pytest.mark.parametrize("two_sides", [False, True], ids=["GM and players", "two sides"])
def test_the_starter_plays_to_a_finish(seed, two_sides):
    game, player = Game("firefight", starter=True, seed=seed), Skirmisher(seed)
    if two_sides:
        game.gm.does("set_two_sides", on=True)
        game.gm.does("take_side", side="red")
        game.ines.does("take_side", side="blue")
    else:
        for fighter in game.ines.view.all(Fighter):
            game.ines.does("claim_character", character=fighter.id)

    while game.world.the(Fight).on and len(game.log) < LONGEST:
        person = game.ines
        if (command := player.choose(person.view)) is None:
            person, command = game.gm, player.choose(game.gm.view)
        game.resolve(person.seat, command)

    assert game.world.the(Fight).result.endswith("holds the ground.")
