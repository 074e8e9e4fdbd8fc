from collections import Counter

import pytest

from rules.firefight.fight import Fight
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Token
from tests.rules.firefight.skirmish import Skirmisher
from tests.rules.game import Game
from tests.rules.significance import is_shown_below

LONGEST = 3_000


def test_the_starter_is_ready_for_its_first_action_with_two_enemies_out_of_sight():
    game = Game("firefight", starter=True)
    game.ines.does("claim_character", character=game.named(Fighter, "Ada Quill").id)

    enemies = [token.name for token in game.ines.view.all(Token) if token.side == "red"]

    assert sorted(enemies) == ["Picket Dorn", "Warden Kroll"]
    assert not game.ines.offers()["Aim at Warden Kroll"].refusal


def result_of_a_fight(seed, *, two_sides):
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
    return game.world.the(Fight).result


@pytest.mark.parametrize("two_sides", [False, True], ids=["GM and players", "two sides"])
def test_the_starter_plays_to_a_finish(seed, two_sides):
    assert result_of_a_fight(seed, two_sides=two_sides).endswith("holds the ground.")


@pytest.mark.soak
def test_neither_side_wins_the_starter_over_three_times_in_four():
    """Neither may win over 139 of 200. It takes that many fights to tell 65% from 75% reliably."""
    fights = 200
    results = Counter(result_of_a_fight(seed, two_sides=True) for seed in range(fights))

    print(results)
    for side in ("Blue", "Red"):
        wins = results[f"{side} holds the ground."]
        assert wins > 0
        assert is_shown_below(3 / 4, wins, fights)
