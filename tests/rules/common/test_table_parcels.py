"""Rule tables, and the creatures that are rows of them, carried to another campaign."""

import pytest

from rules.common.cast.species import picture_of
from rules.common.parcels.parcel import subject_of
from rules.engine import Malformed, NotAllowed
from rules.stress.sheet import Sheet
from rules.stress.tables.acts import ActTable
from rules.stress.tables.careers import CareerTable
from rules.stress.tables.creatures import AttackTable, CreatureTable
from rules.stress.tables.talents import TalentTable
from tests.rules.game import Game


@pytest.fixture
def old():
    return Game(seed=1)


@pytest.fixture
def new():
    return Game(seed=2)


def parcel_of(game, id):
    return subject_of(game.gm.view, id)[0].pack(game.gm.view, id)


def carry(old, id, new):
    """Gives the id of what arrives, and the warnings."""
    parcel = parcel_of(old, id)
    warnings = parcel.dry_run(new.gm.view).warnings
    return new.resolve(new.gm.seat, parcel).events[0].about, warnings


def add_row(game, kind, name, **columns):
    table = game.world.the(kind)
    changes = {"name": name, **columns}
    entry = game.gm.does("add_row", table=table.id, row=table.rows[0].id, changes=changes)
    return entry.events[0].about


def husk(game):
    attacks = [{"name": "Bite", "dice": 5}]
    entry = game.gm.does("save_creature", name="Husk", attacks=attacks, portrait="face")
    return entry.events[0].about


def attacks_of(game, species):
    return [row.name for row in game.world.the(AttackTable).of(species)]


def test_a_table_takes_the_place_of_the_campaigns_own_whose_rows_keep_their_ids(old, new):
    add_row(old, TalentTable, "Night owl", text="Theirs")
    own = add_row(new, TalentTable, "NIGHT OWL")
    add_row(new, TalentTable, "Only here")

    id, warnings = carry(old, old.world.the(TalentTable).id, new)

    table = new.world.get(TalentTable, id)
    assert (table.row(own).text, table.named("Only here")) == ("Theirs", None)
    assert warnings == ["Removed from Talents (an undo brings them back): Only here."]


def test_a_row_of_another_table_is_found_by_its_name_or_warned_of(old, new):
    talents = [add_row(old, TalentTable, name) for name in ("Night owl", "Rare")]
    add_row(old, CareerTable, "Watchman", talents=talents)
    own = add_row(new, TalentTable, "Night owl")

    _, warnings = carry(old, old.world.the(CareerTable).id, new)

    assert new.world.the(CareerTable).named("Watchman").talents == (own, talents[1])
    assert warnings == ["It names “Rare”, which is not in this campaign's tables."]


def test_a_table_whose_rows_the_rules_name_gains_and_loses_none(old, new):
    table = old.world.the(ActTable)
    first, second, _ = table.rows
    rows = [second.but(name="The count"), first.but(id="extra", name="Prologue")]
    old.arrange(lambda play: play.change(table, rows=rows))

    _, warnings = carry(old, table.id, new)

    names = [row.name for row in new.world.the(ActTable).rows]
    assert names == ["The beginning", "The count", "The end"]
    assert warnings == ["The rules have no such rows, so these are left out: Prologue."]


def test_the_table_of_creatures_brings_their_pictures(old, new):
    husk(old)
    own = add_row(new, CreatureTable, "Husk")

    carry(old, old.world.the(CreatureTable).id, new)

    assert picture_of(new.world, own) == "face"


def test_a_creature_never_replaces_one_with_its_name(old, new):
    before = attacks_of(new, "tallyman")
    old.gm.does("save_creature", species="tallyman", attacks=[{"name": "Tap"}])

    id, warnings = carry(old, "tallyman", new)

    assert (attacks_of(new, "tallyman"), attacks_of(new, id)) == (before, ["Tap"])
    assert warnings == ["Creatures has The Tallyman already, so this is The Tallyman 2."]


def test_a_creature_does_not_inherit_the_attacks_of_a_removed_row(old, new):
    new.gm.does("remove_row", table=new.world.the(CreatureTable).id, row="tallyman")

    id, _ = carry(old, "tallyman", new)

    assert attacks_of(new, id) == attacks_of(old, "tallyman")


def test_a_creatures_sheet_brings_its_kind_once(old, new):
    sheet = old.gm.does("add_creature", species=husk(old)).events[0].about

    arrivals = [carry(old, sheet, new) for _ in range(2)]

    (row,) = (row for row in new.world.the(CreatureTable).rows if "Husk" in row.name)
    assert {new.world.get(Sheet, id).beast.species for id, _ in arrivals} == {row.id}
    assert (attacks_of(new, row.id), picture_of(new.world, row.id)) == (["Bite"], "face")
    assert [warnings for _, warnings in arrivals] == [[], []]


def test_a_file_of_one_creature_holds_one_and_is_for_the_gm(old, new):
    with pytest.raises(NotAllowed):
        new.resolve(new.ines.seat, parcel_of(old, "tallyman"))
    whole = parcel_of(old, old.world.the(CreatureTable).id).as_json()["entities"]
    with pytest.raises(Malformed, match="one creature, and it holds 3"):
        new.gm.does("unpack_creature", entities=whole)
