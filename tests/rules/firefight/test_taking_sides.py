"""Nobody comes to see a side by making or taking one of its characters."""

import pytest

from rules.engine import NotFound, Prompt, Refusal, from_stored, to_stored
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Token
from rules.firefight.parcels import UnpackFighter
from tests.rules.game import Game


@pytest.fixture
def game():
    return Game("firefight", starter=True, seed=1)


def test_a_guest_on_neither_side_can_neither_make_nor_import_a_character(game):
    parcel = UnpackFighter.pack(game.ines.view, game.named(Fighter, "Ada Quill").id)
    game.gm.does("set_two_sides", on=True)
    with pytest.raises(Refusal, match="Take a side first"):
        game.ines.does("create_character", name="Spy")
    with pytest.raises(Refusal, match="Take a side first"):
        game.resolve(game.ines.seat, parcel)
    assert game.ines.sees(Fighter) == []


def test_a_guest_who_was_given_one_of_red_makes_more_for_red(game):
    game.gm.does("set_two_sides", on=True)
    game.gm.does("assign_character", character=game.named(Fighter, "Picket Dorn").id, seat="ines")
    game.ines.does("create_character", name="Friend")
    assert game.named(Fighter, "Friend").side == "red"


def test_whoever_has_played_one_of_blue_needs_consent_to_take_red(game):
    game.ines.takes("Play Ada Quill")
    game.gm.does("set_two_sides", on=True)
    game.ines.takes("Leave free to take", game.named(Fighter, "Ada Quill").id)
    game.ines.does("take_side", side="red")
    assert game.ines.seat.side is None


def test_a_host_on_red_is_not_told_which_of_blue_is_asked_for(game):
    bram = game.named(Fighter, "Bram Okoro").id
    game.gm.does("edit_character", character=bram, changes={"notes": "Afraid"})
    game.ines.takes("Play Ada Quill")
    game.gm.does("set_two_sides", on=True)
    game.gm.does("take_side", side="red")
    game.ines.takes("Play Bram Okoro")
    (prompt,) = game.gm.view.all(Prompt)
    assert prompt.question == "May Ines play another character, and read their secrets?"


def test_whoever_takes_a_side_does_not_get_another_players_notes(game):
    bram, teo = (game.named(Fighter, name).id for name in ("Bram Okoro", "Teo Vance"))
    game.tomas.takes("Play Bram Okoro")
    game.tomas.does("edit_character", character=bram, changes={"notes": "I owe Red money"})
    game.gm.does("set_two_sides", on=True)
    game.ines.does("take_side", side="blue")

    assert not game.ines.view.get(Fighter, bram).shows("notes")
    with pytest.raises(Refusal, match="whoever plays Bram Okoro"):
        game.ines.does("edit_character", character=bram, changes={"notes": ""})
    for command in ("assign_character", "delete_character"):
        with pytest.raises(Refusal, match="take a character from their player"):
            game.ines.does(command, character=bram)

    game.ines.does("edit_character", character=bram, changes={"reactions": "always"})
    game.ines.does("edit_character", character=teo, changes={"notes": "Goes left"})
    assert game.ines.view.get(Fighter, teo).notes == "Goes left"
    assert game.tomas.view.get(Fighter, bram).notes == "I owe Red money"


@pytest.mark.parametrize("is_played", [False, True])
def test_with_a_gm_a_character_set_to_red_is_the_gms(game, is_played):
    ada = game.named(Fighter, "Ada Quill").id
    if is_played:
        game.ines.takes("Play Ada Quill")
    game.gm.does("edit_character", character=ada, changes={"side": "red"})
    with pytest.raises(NotFound):
        game.ines.does("claim_character", character=ada)
    assert "Stoker Hale" not in game.ines.sees(Token)

    game.gm.does("edit_character", character=ada, changes={"side": "blue", "npc": False})
    assert "Play Ada Quill" in game.ines.offers()


def test_a_played_character_that_was_stored_as_red_opens_as_the_gms(game):
    stored = to_stored(game.world.get(Fighter, game.named(Fighter, "Ada Quill").id))
    stored["data"] |= {"side": "red", "seat": "ines"}
    ada = from_stored(game.system, stored)
    assert (ada.npc, ada.seat) == (True, None)
