"""What a phone shows of Colonials on every tab."""

from rules.colonials.battle.unit import Unit
from tests.rules.game import Game
from tests.rules.screens import bar, screen_of, turns


def battle():
    game = Game("colonials", starter=True)
    game.ines.does("take_side", side="olive")
    game.tomas.does("take_side", side="rust")
    return game


def test_the_bar_has_ones_side_and_the_order_is_the_phases_of_the_turn():
    game = battle()
    game.ines.does("end_phase", side="olive", phase="movement")

    assert (bar(game.tomas), turns(game.tomas)) == (
        (["Rust"], 0),
        ["Movement", "Combat*", "Support"],
    )
    assert screen_of(game.tomas).status.round == "Turn 1 of 8 · Olive"


def test_the_status_is_the_same_without_the_enemys_hidden_paratroops():
    game = battle()
    before = screen_of(game.ines).status
    hidden = [unit for unit in game.world.all(Unit) if unit.aloft and unit.side == "rust"]

    game.world = game.world.changed(removed=hidden)

    assert hidden
    assert screen_of(game.ines).status == before
