"""Bookkeeping, and the GM's preparation, which no player is told of."""

import pytest

from rules.common.characters.character import Character
from rules.common.tables.table import RuleTable
from rules.engine import System
from tests.rules.game import GAMES, Game


@pytest.fixture
def game():
    game = Game("stress", starter=True)
    game.ruth, game.jun = (
        game.named(Character, name).id for name in ("Ruth Adeyemi", "Jun Takeda")
    )
    game.ines.does("claim_character", character=game.ruth)
    return game


def told(game, entry):
    return [person.id for person in game.people if entry.events_for(person.seat)]


def test_the_gm_changes_a_sheet_and_no_player_gets_the_line(game):
    entry = game.gm.does("edit_character", character=game.ruth, changes={"armor": 3})

    assert game.gm.heard[-1] == "Ruth Adeyemi: armor 0 → 3."
    assert told(game, entry) == ["gm"]
    assert entry.edited_for(game.gm.seat) == "the cast"
    assert told(game, game.gm.does("undo")) == ["gm"]


def test_a_player_changes_her_own_sheet_in_the_open(game):
    entry = game.ines.does("edit_character", character=game.ruth, changes={"armor": 3})

    assert game.tomas.heard[-1] == "Ruth Adeyemi: armor 0 → 3."
    assert entry.edited_for(game.tomas.seat) == "the cast"


def test_what_follows_from_an_edit_is_told_and_is_not_folded(game):
    entry = game.gm.does("edit_character", character=game.ruth, changes={"health": 0})

    assert [event.text({}) for event in entry.events_for(game.ines.seat)] == [
        "Ruth Adeyemi is Broken."
    ]
    assert entry.edited_for(game.gm.seat) == ""


def test_gear_is_news_only_for_a_character_that_somebody_plays(game):
    prepared = game.gm.does("add_gear", character=game.jun, name="Flare")
    given = game.gm.does("add_gear", character=game.ruth, name="Flare")

    assert told(game, prepared) == ["gm"]
    assert game.ines.heard[-1] == "Ruth Adeyemi gains Flare."
    assert given.edited_for(game.ines.seat) == ""


def test_a_deleted_character_is_news_only_if_somebody_played_it(game):
    assert told(game, game.gm.does("delete_character", character=game.jun)) == ["gm"]
    game.gm.does("delete_character", character=game.ruth)

    assert game.ines.heard[-1] == "Mara deletes Ruth Adeyemi."


@pytest.mark.parametrize("slug", GAMES)
def test_in_every_game_a_table_is_changed_unheard(slug):
    game = Game(slug, starter=True, seed=1)
    kind = next(each for each in System.of(game.gm.view).kinds if issubclass(each, RuleTable))
    table = game.gm.view.the(kind)

    entry = game.gm.does("edit_row", table=table.id, row=table.rows[0].id, changes={"name": "New"})

    assert told(game, entry) == ["gm"]


def test_a_gm_who_plays_a_side_edits_in_the_open():
    game = Game("firefight", starter=True, seed=1)
    game.gm.does("set_two_sides", on=True)
    game.gm.does("take_side", side="blue")

    entry = game.gm.does("edit_ground", changes={"name": "The yard"})

    assert "ines" in told(game, entry)
