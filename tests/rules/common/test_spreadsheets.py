import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.common.tables.columns import columns_of
from rules.common.tables.spreadsheet import as_csv, from_csv
from rules.common.tables.table import tables_in
from rules.engine import Malformed, NotAllowed
from tests.rules.game import GAMES, Game


def table_of(game, title):
    return next(table for table in tables_in(game.gm.view) if table.title == title)


def load(game, title, text):
    command, warnings = from_csv(game.gm.view, table_of(game, title), text)
    game.resolve(game.gm.seat, command)
    return table_of(game, title).rows, warnings


@pytest.mark.parametrize("system", GAMES)
def test_every_table_and_every_cell_reads_back_unchanged(system):
    game = Game(system, starter=True, seed=1)
    for table in tables_in(game.gm.view):
        assert load(game, table.title, as_csv(game.gm.view, table)) == (table.rows, [])
        for column in columns_of(game.gm.view, table):
            for row in table.rows:
                value = row.model_dump(mode="json")[column.name]
                assert column.value(column.cell(value)) == value


@settings(max_examples=25)
@given(st.text("=+-@'\", ;\t\né1", max_size=6).map(str.strip))
def test_a_cell_never_starts_a_formula_and_reads_back_in_another_campaign(text):
    old, new = Game(), Game()
    talents = table_of(old, "Talents")
    old.gm.does("edit_row", table=talents.id, row="dogged", changes={"text": text})

    file = as_csv(old.gm.view, table_of(old, "Talents"))

    cells = [cell for row in csv.reader(io.StringIO(file)) for cell in row if cell != "-2"]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
    assert load(new, "Talents", file)[0] == table_of(old, "Talents").rows


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_as_a_book_prints_it(delimiter):
    lines = (
        "My panic table||", "||", "EFFECT|Roll| name ", "Fine.|6 or less|steady", "",
        "Shakes.|7-9|Jitters", "Runs.|10–14|Bolt", "Stops.|15+|Blank", "From page 12||",
    )  # fmt: skip
    text = "\r".join(lines).replace("|", delimiter)

    rows, warnings = load(Game(), "Panic", text)

    assert [(row.least, row.effect) for row in rows] == [
        (0, "Fine."), (7, "Shakes."), (10, "Runs."), (15, "Stops."),
    ]  # fmt: skip
    assert rows[0].id == "steady"
    assert warnings[0] == "Row 9 holds only “From page 12”, and is passed over."
    assert "removed" in warnings[1]
    assert "Twitch" in warnings[1]


def test_a_column_that_the_file_lacks_keeps_its_values():
    text = "name;weight;Helps with;Price\nRivet pistol;0,5;Close Combat;40\n"
    (pistol,), warnings = load(Game(), "Gear", text)
    assert (pistol.weight, pistol.skill, pistol.reloads) == (0.5, "close_combat", 2)
    assert warnings[0] == "This table has no column “Price”, so it is left out."


def test_a_wrapped_name_is_one_line_and_a_blank_number_is_warned_of():
    (axe,), warnings = load(Game(), "Gear", 'Name,Weight,Damage\n"Fire\naxe",n/a,-\n')
    assert (axe.name, axe.weight, axe.damage) == ("Fire axe", 1, 0)
    assert warnings[0] == "“Weight” is blank in row 2, and so is 1."


def test_a_spreadsheets_total_is_no_row_unless_it_has_an_id():
    rows, warnings = load(Game(), "Gear", "Name,Weight,Id\nAxe,2,\nSaw,1,\nTotal:,3,\n")
    assert [row.name for row in rows] == ["Axe", "Saw"]
    assert warnings[0] == "Row 4 is taken for a total, and is passed over."
    rows, _ = load(Game(), "Gear", "Name,Weight,Id\nAxe,2,\nTotal,3,total\n")
    assert [row.name for row in rows] == ["Axe", "Total"]


def test_a_copied_line_is_a_new_row_and_links_go_by_name():
    lines = (
        "id,name,talents,attribute,skills",
        "pilot,Ace,,Wits,comtech",
        "pilot,Pilot,Dogged; back-door,wits,",
    )
    ace, pilot = load(Game(), "Careers", "\n".join(lines))[0]
    assert (pilot.id, pilot.talents) == ("pilot", ("dogged", "back-door"))
    assert ace.id != "pilot"


def test_rows_that_the_rules_name_can_only_change():
    game = Game("colonials", seed=1)
    before = table_of(game, "Terrain")

    rows, warnings = load(game, "Terrain", "Name,Cost\nRoad,3\n")

    assert [row.id for row in rows] == [row.id for row in before.rows]
    assert [row.cost for row in rows if row not in before.rows] == [3]
    assert "left as before" in warnings[0]
    with pytest.raises(Malformed, match=r"Row 2: .* none is called “Lava”"):
        load(game, "Terrain", "Name,Cost\nLava,3\n")
    with pytest.raises(NotAllowed):
        game.gm.does("replace_rows", table=before.id, rows=[rows[0].model_dump(mode="json")])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Name,Damage\n\nAxe,lots\n", "Row 3, column “Damage, if a weapon” has “lots”, and needs"),
        ("Name,Bonus\nAxe,9\n", "Row 2, column “Bonus dice” must be at most 5."),
        ("Name,Bonus\nAxe,1-2\n", "has “1-2”, and needs a number"),
        ("Name;Weight\nAxe;1,250\n", "could be thousands or a decimal"),
        ("Name,Skill\nAxe,chopping\n", "“chopping”, which is not one of: heavy machinery"),
        ("Name,Piercing\nAxe,maybe\n", "needs yes or no"),
        ("Name,Weight\nAxe,0,5\n", "Row 2 has more cells than there are headings"),
        ("Name,Bonus,Bonus dice\nAxe,1,2\n", "two columns for “Bonus dice”"),
        ('Name,Bonus\n"Axe', "Row 2 has an unmatched quote"),
        ("Name,Bonus,Damage\nAxe,1", "stops in the middle of row 2"),
        ("Name,Bonus,Damage\nAxe,1,1\nSa", "stops in the middle of row 3"),
        ("Name,Bonus\n", "no rows under them"),
        ("Name,Bonus\n" + "Axe,1\n" * 301, "at most 300 rows"),
        ("Name,Age\nAda,36\n", "No row of that file has the headings of Gear"),
        ("Name,Bonus,Extra load\nOx,0,2\n", "has the columns of Talents, not Gear"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(text, complaint):
    with pytest.raises(Malformed, match=re.escape(complaint)):
        load(Game(), "Gear", text)
