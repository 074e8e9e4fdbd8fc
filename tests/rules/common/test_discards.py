"""Whatever a player can throw away in one tap, they can bring back."""

import pytest

from rules.engine import NotAllowed
from tests.contract.random_play import open_offers
from tests.rules.game import Game

DISCARDS = {
    "stress": {"delete_character", "remove_gear"},
    "squad": {"delete_character", "remove_soldier_weapon"},
    "firefight": {"delete_character", "remove_skin"},
    "colonials": {"delete_army", "remove_element"},
}


def playing(system):
    game = Game(system, starter=True, seed=1)
    if system == "firefight":
        game.gm.does("set_two_sides", on=True)
    game.ines.takes(next(label for label in game.ines.offers() if label.startswith("Play ")))
    if system == "colonials":
        game.ines.takes("Copy a list…")
    return game


def of_the_game(world):
    return [entity for entity in world if not entity.outlives_undo]


@pytest.mark.parametrize("system", DISCARDS)
def test_a_player_undoes_each_of_their_discards(system):
    game = playing(system)
    before = of_the_game(game.world)
    discards = [offer.command for offer in open_offers(game.ines.view) if offer.command.discards]
    assert {command.type for command in discards} == DISCARDS[system]
    for command in discards:
        entry = game.resolve(game.ines.seat, command)
        assert of_the_game(game.world) != before
        game.tomas.does("say", text="Oh no.")
        game.ines.does("undo", seq=entry.seq)
        assert of_the_game(game.world) == before, command


@pytest.mark.parametrize("actions", [5, 6])
def test_a_deletion_can_be_undone_for_five_more_actions(actions):
    game = Game(starter=True, seed=1)
    ruth = game.ines.takes("Play Ruth Adeyemi").events[0].about
    entry = game.ines.does("delete_character", character=ruth)
    for _ in range(actions):
        game.ines.does("create_character", name="Stand-in")
    if actions > 5:
        with pytest.raises(NotAllowed, match="The GM can undo any"):
            game.ines.does("undo", seq=entry.seq)
    else:
        game.ines.does("undo", seq=entry.seq)
        assert game.ines.view.anything(ruth).mine


def test_only_the_gm_undoes_another_players_discard():
    game = playing("stress")
    entry = game.tomas.does("create_character", name="Zhou")
    entry = game.tomas.does("delete_character", character=entry.events[0].about)
    with pytest.raises(NotAllowed):
        game.ines.does("undo", seq=entry.seq)
