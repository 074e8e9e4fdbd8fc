import pytest

from rules.common.tables.table import table_in, tables_in
from rules.engine import Malformed, NotAllowed
from rules.stress.tables.panic import PanicTable
from tests.rules.game import GAMES, Game


@pytest.fixture
def game():
    game = Game()
    game.panic = lambda: game.world.the(PanicTable)
    return game


def test_an_edited_row_is_what_the_rules_read(game):
    game.gm.does("edit_row", table=game.panic().id, row="twitch", changes={"least": 5})

    assert [game.panic().row_for(total).name for total in (4, 5)] == ["Steady", "Twitch"]
    assert game.gm.heard[-1] == "Mara changes Twitch in Panic."


def test_a_new_row_starts_as_a_copy_and_follows_its_model(game):
    entry = game.gm.does("add_row", table=game.panic().id, row="steady", changes={"least": 3})

    assert entry.events[0].about == game.panic().rows[1].id
    assert game.panic().rows[1].name == game.panic().row_for(3).name == "Steady (copy)"


def test_a_table_keeps_at_least_one_row(game):
    *others, last = game.panic().rows
    for row in others:
        game.gm.does("remove_row", table=game.panic().id, row=row.id)

    with pytest.raises(Malformed, match="at least one row"):
        game.gm.does("remove_row", table=game.panic().id, row=last.id)
    assert game.panic().row_for(1) == last


def test_only_the_gm_edits_and_only_to_values_that_fit(game):
    edit = {"table": game.panic().id, "row": "twitch"}

    with pytest.raises(NotAllowed):
        game.ines.does("edit_row", changes={"least": 5}, **edit)
    with pytest.raises(Malformed, match="Lasts must be one of"):
        game.gm.does("edit_row", changes={"lasts": "ever"}, **edit)


@pytest.mark.parametrize("slug", GAMES)
def test_every_table_that_can_grow_takes_a_blank_row(slug):
    game = Game(slug)
    for old in (table for table in tables_in(game.gm.view) if not table.fixed):
        id = game.gm.takes("New row", old.id).events[0].about
        *others, row = table_in(game.gm.view, old.id).rows
        assert (tuple(others), row.id, row.name, row.house) == (old.rows, id, "New row", True)


def test_a_blank_row_takes_nothing_from_the_last_but_what_it_must_have():
    game = Game()
    last = game.world.the(PanicTable).rows[-1]
    game.gm.does("add_row", table=game.world.the(PanicTable).id)
    row = game.world.the(PanicTable).rows[-1]
    assert (last.helpless, row.helpless, row.effect, row.least) == (True, False, "", last.least + 1)
