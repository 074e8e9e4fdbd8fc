"""Writing lists, agreeing to them, painting the board and deploying."""

import random

import pytest

from rules.boards.hexes.grid import column_of
from rules.colonials.army.lists import Army
from rules.colonials.battle.state import Battle
from rules.colonials.battle.unit import Unit
from rules.colonials.board.ground import Board, ground_of
from rules.colonials.board.random_board import random_map
from rules.colonials.muster.fielding import Muster, muster_of
from rules.colonials.muster.scenarios import SCENARIOS
from rules.colonials.screen.advice import column_advice
from rules.common.sides.side import Side
from rules.engine import Malformed, NotAllowed, NotFound, Refusal
from tests.rules.game import Game


@pytest.fixture
def game():
    game = Game("colonials", seed=1)
    game.ines.does("take_side", side="olive")
    game.tomas.does("take_side", side="rust")
    game.tomas.does("field_army", side="rust", army="raiding-squad")
    return game


def new_list(person, **start):
    return person.does("create_army", **start).events[0].about


def both_ready(game, phase, dice=(), **fields):
    game.ines.does("declare_ready", side="olive", phase=phase, **fields)
    game.tomas.does("declare_ready", dice, side="rust", phase=phase, **fields)


def deployed(game):
    game.ines.does("field_army", side="olive", army="line-squad")
    both_ready(game, "muster")
    return game


def test_a_list_is_built_line_by_line_and_copied(game):
    army = new_list(game.ines, name="<b>田中</b>")
    game.ines.does("add_element", army=army, post="squad-1", unit_type="kettenkrad")
    game.ines.does("add_element", army=army, post="squad-1", unit_type="guderian")
    game.ines.does("edit_kit", army=army, element=3, kit=1, changes={"weapon": "gauss-smg"})
    game.ines.does("edit_element", army=army, element=3, changes={"design": "6"})
    copied = new_list(game.ines, copy_of=army)
    copy = game.ines.view.get(Army, copied)
    assert copy.name == "<b>田中</b> (copy)"
    assert [each.design for each in copy.elements] == ["left", "right", "6"]
    assert [kit.weapon for kit in copy.elements[2].kits] == [
        "gauss-cannon",
        "gauss-smg",
        "gauss-rifle",
    ]


@pytest.mark.parametrize(
    ("type", "fields", "complaint"),
    [
        ("edit_element", {"element": 9, "changes": {}}, "no such line"),
        ("edit_element", {"element": 1, "changes": {"type": "tiger"}}, "Only a line's post"),
        ("edit_element", {"element": 1, "changes": {"design": "7"}}, "cannot have the design"),
        ("edit_kit", {"element": 1, "kit": 4, "changes": {}}, "only 1 soldiers or slots"),
        ("edit_kit", {"element": 1, "kit": 0, "changes": {"weapon": None}}, "one weapon in each"),
    ],
)
def test_a_bad_edit_names_its_cause(game, type, fields, complaint):
    army = new_list(game.ines, text="squad-1: whippet")
    with pytest.raises((Malformed, NotFound), match=complaint):
        game.ines.does(type, army=army, **fields)


def test_lists_are_secret_even_once_fielded(game):
    army = new_list(game.ines, copy_of="line-squad")
    game.ines.does("field_army", side="olive", army=army)
    assert game.tomas.view.all(Army) == ()
    assert muster_of(game.tomas.view, "olive").as_json().keys() == {"kind", "id", "side", "faults"}
    with pytest.raises(NotFound):
        game.tomas.does("create_army", copy_of=army)
    with pytest.raises(NotAllowed):
        game.tomas.does("field_army", side="olive", army="line-squad")


def test_an_illegal_list_starts_a_battle_only_if_both_sides_agree(game):
    game.ines.does("field_army", side="olive", army=new_list(game.ines, text="squad-1: tiger"))
    assert (
        "First squad: A squad needs at least 1 Sergeant."
        in muster_of(game.tomas.view, "olive").faults
    )
    game.ines.does("declare_ready", side="olive", phase="muster", accept_faults=True)
    with pytest.raises(Refusal, match="both sides must agree"):
        game.tomas.does("declare_ready", side="rust", phase="muster")
    game.tomas.does("declare_ready", side="rust", phase="muster", accept_faults=True)
    assert game.world.the(Battle).phase == "deployment"


def test_a_list_over_the_points_limit_is_a_fault_too(game):
    game.gm.does("set_terms", changes={"points": 149})
    assert game.gm.view.the(Muster).faults == ("The list costs 150 points, and the limit is 149.",)


def test_a_change_after_one_side_agrees_needs_its_agreement_again(game):
    game.ines.does("field_army", side="olive", army="line-squad")
    game.ines.does("declare_ready", side="olive", phase="muster")
    game.tomas.does("field_army", side="rust", army="tiger-platoon")
    assert game.world.the(Battle).ready == ()


def fielded_without_a_sergeant(game):
    army = new_list(game.ines, text="squad-1: trooper; squad-1: trooper; squad-1: ranger")
    game.ines.does("field_army", side="olive", army=army)
    return army


def add_a_sergeant(person, army):
    person.does("add_element", army=army, post="squad-1", unit_type="sergeant")


def test_a_list_mended_after_fielding_is_fielded_as_mended(game):
    army = fielded_without_a_sergeant(game)
    game.tomas.does("declare_ready", side="rust", phase="muster", accept_faults=True)
    game.ines.does(
        "rename_army", army=army, name="Mine", typed={"field": "name", "was": "New list"}
    )
    assert (muster_of(game.world, "olive").name, game.world.the(Battle).ready) == (
        "Mine",
        ("rust",),
    )
    add_a_sergeant(game.ines, army)
    assert (muster_of(game.tomas.view, "olive").faults, game.world.the(Battle).ready) == ((), ())
    assert game.tomas.heard[-1] == "Olive's army has changed, so nobody is ready."
    both_ready(game, "muster")
    assert game.named(Unit, "Olive Sergeant 1").hex


def test_an_edit_to_a_fielded_list_is_undone_in_the_army_too_and_needs_agreement_again(game):
    add_a_sergeant(game.ines, fielded_without_a_sergeant(game))
    game.tomas.does("declare_ready", side="rust", phase="muster")
    game.ines.does("undo")
    assert len(muster_of(game.world, "olive").elements) == 3
    assert game.world.the(Battle).ready == ()


def test_the_rules_that_a_list_breaks_while_it_is_edited_are_a_secret(game):
    army = new_list(game.ines, copy_of="raiding-squad")
    game.ines.does("field_army", side="olive", army=army)
    before = [muster_of(each.view, "olive") for each in (game.tomas, game.watcher)]
    game.ines.does("add_element", army=army, post="squad-1", unit_type="seal")
    assert "only 1 Seal team" in " ".join(muster_of(game.ines.view, "olive").faults)
    assert [muster_of(each.view, "olive") for each in (game.tomas, game.watcher)] == before


@pytest.mark.parametrize("deployed", [False, True])
def test_bringing_back_a_struck_line_gives_nothing_away(game, deployed):
    army = new_list(game.ines, copy_of="raiding-squad")
    game.ines.does("field_army", side="olive", army=army)
    game.ines.does("add_element", army=army, post="squad-1", unit_type="seal")
    last = game.world.get(Army, army).elements[-1]
    struck = game.ines.does("remove_element", army=army, element=last.number)
    game.ines.does("declare_ready", side="olive", phase="muster")
    if deployed:
        game.tomas.does("declare_ready", side="rust", phase="muster")
    game.ines.does("undo", seq=struck.seq)
    assert game.world.get(Army, army).elements[-1] == last
    assert muster_of(game.tomas.view, "olive").faults == ()


def test_a_side_that_an_undo_leaves_ready_shows_its_faults(game):
    army = fielded_without_a_sergeant(game)
    game.ines.does("declare_ready", side="olive", phase="muster", accept_faults=True)
    add_a_sergeant(game.ines, army)
    game.ines.does("undo")
    assert game.world.the(Battle).ready == ("olive",)
    with pytest.raises(Refusal, match="both sides must agree"):
        game.tomas.does("declare_ready", side="rust", phase="muster")


@pytest.mark.parametrize("rust_is_first", [True, False])
def test_a_list_that_an_edit_made_illegal_still_needs_both_sides_to_agree(game, rust_is_first):
    army = new_list(game.ines, copy_of="line-squad")
    game.ines.does("field_army", side="olive", army=army)
    game.ines.does("add_element", army=army, post="squad-1", unit_type="tiger")
    if rust_is_first:
        game.tomas.does("declare_ready", side="rust", phase="muster")
    game.ines.does("declare_ready", side="olive", phase="muster", accept_faults=True)
    assert muster_of(game.tomas.view, "olive").faults
    with pytest.raises(Refusal, match="both sides must agree"):
        game.tomas.does("declare_ready", side="rust", phase="muster")
    game.tomas.does("declare_ready", side="rust", phase="muster", accept_faults=True)
    assert game.world.the(Battle).phase == "deployment"


def test_a_list_mended_in_a_battle_waits_for_the_next_muster(game):
    army = fielded_without_a_sergeant(game)
    both_ready(game, "muster", accept_faults=True)
    add_a_sergeant(game.ines, army)
    assert len(muster_of(game.world, "olive").elements) == 3
    game.gm.does("new_battle")
    assert len(muster_of(game.world, "olive").elements) == 4


def test_an_author_who_has_left_the_side_no_longer_changes_its_army(game):
    army = fielded_without_a_sergeant(game)
    game.ines.does("leave_side", side="olive")
    add_a_sergeant(game.ines, army)
    game.gm.does("new_battle")
    assert len(muster_of(game.world, "olive").elements) == 3


def test_a_fielded_army_outlasts_its_list_but_cannot_fight_empty(game):
    game.ines.does("delete_army", army=fielded_without_a_sergeant(game))
    assert len(muster_of(game.world, "olive").elements) == 3
    army = new_list(game.ines, text="squad-1: tiger")
    game.ines.does("field_army", side="olive", army=army)
    game.ines.does("remove_element", army=army, element=1)
    with pytest.raises(Refusal, match="Your list is empty"):
        game.ines.does("declare_ready", side="olive", phase="muster", accept_faults=True)


def test_an_agreement_does_not_cover_faults_that_an_edited_table_adds(game):
    game.ines.does("field_army", side="olive", army="line-squad")
    game.ines.does("declare_ready", side="olive", phase="muster")
    table = next(each for each in game.world if each.kind == "soldier_table")
    game.gm.does("edit_row", table=table.id, row="seal", changes={"cost": 90})
    assert game.world.the(Battle).ready == ()


def test_sides_deploy_in_their_own_zones_and_a_die_decides_who_goes_first(game):
    deployed(game)
    sergeant = game.named(Unit, "Olive Sergeant 1").id
    with pytest.raises(Refusal, match="columns 00 to 02"):
        game.ines.does("deploy_unit", unit=sergeant, to="0300")
    game.ines.does("deploy_unit", unit=sergeant, to="0000")
    with pytest.raises(Refusal, match="start off the board"):
        game.ines.does("deploy_unit", unit=game.named(Unit, "Paratroop C1").id, to="0001")
    both_ready(game, "deployment", dice=[4])
    battle = game.world.the(Battle)
    assert (battle.phase, battle.turn, battle.side) == ("movement", 1, "rust")


def test_deployment_comes_as_a_caption_and_the_column_says_where_to_go_on(game):
    game.ines.does("field_army", side="olive", army="line-squad")
    game.ines.does("declare_ready", side="olive", phase="muster")
    entry = game.tomas.does("declare_ready", side="rust", phase="muster")
    game.tomas.does("declare_ready", side="rust", phase="deployment")

    assert entry.events[-1].moment_for(game.ines.seat).heading == "Deployment"
    assert column_advice(game.ines.view).startswith("Rearrange your zone on the map")
    assert column_advice(game.tomas.view) == ""


def test_a_side_that_is_ready_can_no_longer_rearrange_its_zone(game):
    deployed(game).ines.does("declare_ready", side="olive", phase="deployment")
    unit = game.named(Unit, "Trooper A1").id
    for type, fields in (
        ("deploy_unit", {"to": "0000"}),
        ("turn_unit", {"facing": 0}),
        ("board_vehicle", {"vehicle": unit, "with_team": True}),
    ):
        with pytest.raises(Refusal, match="finished deploying"):
            game.ines.does(type, unit=unit, **fields)


def test_an_army_that_its_half_of_the_board_cannot_hold_is_told_so(game):
    game.gm.does("new_board", columns=8, rows=8, ground="blank")
    game.ines.does("field_army", side="olive", army="tiger-platoon")
    with pytest.raises(Refusal, match="needs 45 hexes, and your half of the board has 32"):
        game.ines.does("declare_ready", side="olive", phase="muster", accept_faults=True)


def test_a_host_who_plays_does_not_see_the_other_sides_paratroops_or_plans(game):
    game.tomas.does("leave_side", side="rust")
    game.gm.does("take_side", side="rust")
    game.ines.does("field_army", side="olive", army="line-squad")
    game.gm.does("declare_ready", side="rust", phase="muster")
    game.ines.does("declare_ready", side="olive", phase="muster")
    jumper = next(unit for unit in game.ines.view.all(Unit) if unit.aloft)
    game.ines.does("plan_drop", unit=jumper.id, hex="0907")
    assert {unit.side for unit in game.gm.view.all(Unit) if unit.aloft} == {"rust"}
    for outsider in (game.gm, game.watcher):
        assert "0907" not in str([each.as_json() for each in outsider.view if each.kind != "map"])
        assert not any("0907" in line for line in outsider.heard)
    assert "Team C plans to drop south from 0907." in game.ines.heard


def test_the_board_is_painted_only_by_the_gm_and_only_before_the_battle(game):
    game.gm.does("new_board", columns=10, rows=8, ground="blank")
    game.gm.does("paint_hexes", hexes=["0401", "0501"], terrain="trees")
    game.gm.does("mark_objective", hex="0404")
    board = game.world.the(Board)
    assert (board.terrain[1], board.objectives) == ("....TT....", ("0404",))
    with pytest.raises(Refusal, match="1000 is off the board"):
        game.gm.does("paint_hexes", hexes=["1000"], terrain="trees")
    with pytest.raises(Malformed, match="at most 100"):
        game.gm.does("new_board", columns=101, rows=8)
    with pytest.raises(NotAllowed):
        game.ines.does("mark_objective", hex="0404")
    with pytest.raises(Refusal, match="only while the armies muster"):
        deployed(game).gm.does("mark_objective", hex="0404")


@pytest.mark.parametrize(("columns", "rows"), [(8, 8), (9, 11), (24, 16), (100, 100)])
def test_a_random_board_is_whole_and_the_same_from_both_ends(columns, rows, seed):
    luck = random.Random(seed)
    terrain, objectives = random_map(columns, rows, lambda sides: luck.randint(1, sides))
    board = Board(id="board", name="Board", terrain=terrain, objectives=objectives)
    assert (board.columns, board.rows, len(objectives)) == (columns, rows, 4)
    assert "".join(terrain) == "".join(terrain)[::-1]


@pytest.mark.parametrize("key", SCENARIOS)
def test_each_scenario_deploys_legal_armies_in_their_zones(game, key):
    game.gm.does("new_battle", scenario=key)
    both_ready(game, "muster")
    ground, placed = ground_of(game.world), [unit for unit in game.world.all(Unit) if unit.hex]
    assert all(column_of(unit.hex) in ground.board.zone(unit.side) for unit in placed)
    assert len({unit.hex for unit in placed}) == len({unit.name for unit in placed}) == len(placed)
    assert {ground[hex].id for hex in ground.board.objectives} == {"building"}


def test_the_starter_is_ready_for_its_first_move_with_both_sides_free():
    game = Game("colonials", starter=True)
    assert [side.seat for side in game.world.all(Side)] == [None, None]
    game.ines.does("take_side", side="olive")
    assert not game.ines.offers(game.named(Unit, "Trooper A1").id)["Move team to…"].refusal
