"""A creature is made and changed as one thing, although two tables hold it."""

from collections import Counter

import pytest

from rules.common.cast.species import SpeciesPicture
from rules.common.tables.spreadsheet import as_csv, from_csv
from rules.engine import Refusal
from rules.stress.tables.creatures import AttackTable, CreatureTable
from tests.rules.stress.conftest import rolls_of


def attacks(count):
    return [{"name": f"Attack {number}"} for number in range(1, count + 1)]


def make(table, count=6, **fields):
    fields = {"name": "Mite", "attacks": attacks(count), **fields}
    return table.gm.does("save_creature", **fields).events[0].about


def test_one_command_makes_a_creature_and_one_undo_takes_all_of_it_back(table):
    before = list(table.world)

    mite = make(table, health=7, portrait="mite")

    assert table.world.the(CreatureTable).row(mite).health == 7
    assert [row.least for row in table.world.the(AttackTable).of(mite)] == [1, 2, 3, 4, 5, 6]
    assert "Mite" not in str(table.ines.heard)
    assert not table.ines.view.all(SpeciesPicture)
    table.gm.does("undo")
    assert list(table.world) == before


@pytest.mark.parametrize(
    ("count", "sides"),
    [(1, 6), (2, 6), (4, 6), (5, 6), (7, 8), (9, 10), (12, 12), (13, 20), (20, 20)],
)
def test_any_number_of_attacks_share_a_die_evenly(table, count, sides):
    table.gm.does("add_creature", species=make(table, count))
    mite = table.sheet("Mite").id
    table.gm.does("edit_character", character=table.okafor.id, changes={"android": True})
    table.arrange(lambda play: play.change(table.sheet("Mite"), engaged=(table.okafor.id,)))
    table.arrange(lambda play: play.change(table.okafor, engaged=(mite,)))
    start, chosen = table.world, Counter()

    for face in range(1, sides + 1):
        table.world = start
        strike = table.gm.does("creature_attack", [face], character=mite, target=table.at("Okafor"))
        roll = rolls_of(strike)[0]
        assert roll.dice[0].sides == sides
        chosen[roll.verdicts[0].text] += 1

    assert list(chosen) == [attack["name"] for attack in attacks(count)]
    assert max(chosen.values()) - min(chosen.values()) <= 1


def test_the_preview_says_which_faces_give_each_attack(table):
    command = table.system.parse({"type": "save_creature", "name": "Mite", "attacks": attacks(4)})

    summary = "On a d6: 1–2 Attack 1, 3 Attack 2, 4–5 Attack 3, 6 Attack 4."
    assert command.preview(table.gm.view).summary == summary


def test_a_change_keeps_what_it_leaves_out_and_the_ids_and_faces_of_its_attacks(table):
    mite = make(table, attacks=[{"name": "Nip", "least": 1}, {"name": "Gulp", "least": 6}], speed=3)
    nip, gulp = table.world.the(AttackTable).of(mite)

    table.gm.does("save_creature", species=mite, health=9)
    assert table.world.the(AttackTable).of(mite) == [nip, gulp]
    changed = [{"id": nip.id, "name": "Nip", "dice": 3}, {"id": "tallyman-1", "name": "Gnaw"}]
    table.gm.does("save_creature", species=mite, attacks=changed)

    row, (first, second) = (
        table.world.the(CreatureTable).row(mite),
        table.world.the(AttackTable).of(mite),
    )
    assert (row.name, row.speed, row.health) == ("Mite", 3, 9)
    assert (first, second.name, second.least) == (nip.but(dice=3), "Gnaw", 6)
    assert len(table.world.the(AttackTable).of("tallyman")) == 6


def test_creatures_in_the_cast_follow_their_kind_except_where_their_sheets_were_edited(table):
    mite = make(table, health=4, armor=1, portrait="old")
    for _ in range(2):
        table.gm.does("add_creature", species=mite)
    table.set("Mite 2", armor=9, portrait="own", health=1)

    table.gm.does("save_creature", species=mite, health=6, armor=2, portrait="new")

    plain, edited = table.sheet("Mite"), table.sheet("Mite 2")
    assert (plain.health, plain.armor, plain.portrait) == (6, 2, "new")
    assert (edited.health, edited.full_health, edited.armor, edited.portrait) == (3, 6, 9, "own")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": None}, "A new creature needs a name"),
        ({"name": "the tallyman"}, "Creatures already has The Tallyman"),
        ({"species": "ghost"}, "no such row"),
        ({"speed": 6}, "Speed must be at most 5"),
        ({"attacks": attacks(21)}, "Attacks can have at most 20"),
        ({"attacks": [{"dice": 3}]}, "Attacks each need a name"),
        ({"attacks": [{"name": "A", "least": 2}, {"name": "B"}]}, "a lowest face of its own"),
        ({"attacks": [{"name": "A", "injury": "hiccups"}]}, "no such row"),
    ],
)
def test_a_bad_creature_is_refused_with_the_cause(table, fields, reason):
    with pytest.raises(Refusal, match=reason):
        make(table, **fields)


def test_the_table_of_attacks_has_a_limit(table):
    for number in range(14):
        make(table, 20, name=f"Mite {number}")

    with pytest.raises(Refusal, match="at most 300 attacks between them"):
        make(table, 3)


def test_deleting_a_kind_takes_its_attacks_and_picture_but_not_from_under_a_living_creature(table):
    before, mite = table.world.the(AttackTable), make(table, portrait="mite")
    table.gm.does("add_creature", species=mite)
    with pytest.raises(Refusal, match="First delete Mite from the cast"):
        table.gm.does("delete_creature", species=mite)
    table.set("Mite", dead=True)

    table.gm.does("delete_creature", species=mite)

    assert (table.world.the(AttackTable), table.world.all(SpeciesPicture)) == (before, ())


def test_a_spreadsheet_with_the_old_heading_for_faces_still_loads(table):
    make(table, 8)
    view, rows = table.gm.view, table.world.the(AttackTable)
    text = as_csv(view, rows).replace("From roll", "From d6")

    command, warnings = from_csv(view, rows, text)

    assert ([row["least"] for row in command.rows], warnings) == (
        [row.least for row in rows.rows],
        [],
    )
