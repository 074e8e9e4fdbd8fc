import pytest

from rules.engine import Malformed, NotAllowed, NotFound
from rules.squad.characters.training import class_of
from rules.squad.tables.default_playbook import CLASSES
from rules.squad.tables.ladder import Ladder
from rules.squad.tables.playbook import Classes, Moves
from tests.rules.squad.conftest import PARTIAL, SUCCESS, damage_die, roll_of
from tests.rules.squad.test_overwatch import ambush

BASIC_MOVES = {
    *("shoot_to_kill", "close_quarters", "go_into_overwatch", "recon"),
    *("persuade_civilians", "cheat_death", "entrench", "improvise"),
}


def edit(table, kind, row, command="edit_row", **changes):
    """Change or copy a row, and return the id of the row that follows it."""
    table.gm.does(command, table=table.world.the(kind).id, row=row, changes=changes)
    ids = [each.id for each in table.world.the(kind).rows] * 2
    return ids[ids.index(row) + 1]


@pytest.mark.parametrize("soldier_class", [row.id for row in CLASSES])
def test_every_class_has_all_eight_basic_moves(table, reyes, soldier_class):
    reyes.trains_as(soldier_class)
    offers = table.ines.offers(reyes.id).values()
    assert {offer.command.type for offer in offers if not offer.refusal} >= BASIC_MOVES


def test_only_the_soldier_is_not_a_house_class():
    assert [row.name for row in CLASSES if not row.house] == ["Soldier"]


def test_a_marksman_hits_a_step_harder_and_reacts_without_penalty(table, reyes, okafor):
    reyes.trains_as("marksman")
    assert damage_die(reyes.shoots(*SUCCESS, 1)) == 10
    assert damage_die(okafor.shoots(*SUCCESS, 1)) == 8
    with pytest.raises(NotFound, match="Okafor has no such move"):
        okafor.shoots(move="dead-centre")
    ambush(table, reyes)
    assert roll_of(reyes.shoots(*PARTIAL)).total == 9
    assert "Spend 1 ammo: d8 damage" in reyes.choices


def test_a_vanguard_fights_with_def_and_holds_one_more(table, reyes):
    reyes.trains_as("vanguard")
    table.set("Reyes", defense=1)
    assert str(roll_of(reyes.fights(*PARTIAL, 1)).reckoning) == "Dice 7 + DEF 1"
    reyes.digs_in(SUCCESS)
    assert reyes.hold == 4


def test_a_pathfinder_asks_more_and_has_a_move_that_others_lack(table, reyes, okafor):
    reyes.trains_as("pathfinder")
    reyes.does("recon", *PARTIAL)
    reyes.picks("1", "2")
    reyes.does("custom_move", *SUCCESS, move="slip-ahead")
    reyes.picks("1", "3")
    assert table.tomas.heard[-1] == "Reyes picks: You are back before it matters."
    assert "Slip Ahead" not in table.tomas.offers(okafor.id)


def test_the_gm_writes_a_new_move_and_a_class_that_has_it(table, reyes):
    rally = {"name": "Rally", "attribute": "will", "bonus": 1, "options": "", "forward": 2}
    move = edit(table, Moves, "slip-ahead", "add_row", on_success="They listen.", **rally)
    reyes.trains_as(edit(table, Classes, "soldier", "add_row", name="Sergeant", moves=[move]))
    roll = roll_of(reyes.does("custom_move", *SUCCESS, move=move))
    assert (str(roll.reckoning), roll.note) == ("Dice 10 + WILL 1 + Rally 1", "They listen.")
    assert reyes.forwards == ["+2 on the next roll, from Rally"]


def test_a_version_of_a_move_can_change_its_options(table, reyes):
    edit(table, Moves, "shoot", costs=["ammo"])
    reyes.shoots(*PARTIAL)
    assert reyes.choices == ["Spend 1 ammo: d8 damage"]


def test_the_ladder_can_be_changed(table, reyes):
    edit(table, Ladder, "solid", die="d7")
    reyes.shoots(*PARTIAL)
    assert damage_die(reyes.picks("downgrade", dice=[7])) == 7
    with pytest.raises(Malformed, match="Die must be one die"):
        edit(table, Ladder, "solid", die="2d6")


def test_no_edit_can_take_a_basic_move_or_the_basic_class_away(table):
    with pytest.raises(Malformed, match="no recon move"):
        edit(table, Moves, "recon", everyone=False)
    with pytest.raises(Malformed, match="must keep the class"):
        table.gm.does("remove_row", table=table.world.the(Classes).id, row="soldier")
    with pytest.raises(NotAllowed, match="Only the GM"):
        table.ines.does("edit_row", table=table.world.the(Moves).id, row="recon", changes={})


def test_a_soldier_whose_class_is_removed_is_a_soldier_again(table, reyes):
    reyes.trains_as("marksman")
    table.gm.does("remove_row", table=table.world.the(Classes).id, row="marksman")
    assert class_of(table.world, reyes.sheet).name == "Soldier"
    assert damage_die(reyes.shoots(*SUCCESS, 1)) == 8
