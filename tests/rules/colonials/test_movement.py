import pytest

from rules.boards.hexes.grid import distance
from rules.colonials.turn.phases import yet_to_act
from rules.engine import NotAllowed, Refusal
from tests.rules.colonials.skirmish import verdicts


def column(number):
    return [f"{number:02}{row:02}" for row in range(23)]


def furthest(battle, name):
    return max(distance(battle[name].hex, hex) for hex in battle.reach(name))


def test_a_unit_moves_once_up_to_its_speed_and_faces_the_way_it_went(movement):
    movement.olive("ada", "trooper", "1010")
    with pytest.raises(Refusal, match="cannot reach 1015 with 4 movement points"):
        movement.order("move_unit", "ada", to="1015")
    movement.order("move_unit", "ada", to="1014")
    assert (movement["ada"].hex, movement["ada"].facing) == ("1014", 3)
    with pytest.raises(Refusal, match="already moved"):
        movement.order("move_unit", "ada", to="1013")
    movement.order("turn_unit", "ada", facing=1)
    assert movement["ada"].facing == 1


@pytest.mark.parametrize(
    ("terrain", "on_foot", "driving"),
    [
        *(("road", 2, 2), ("bridge", 2, 2), ("trees", 4, 4), ("swamp", 4, 4)),
        *(("building", 4, None), ("river", 4, None), ("shallow", 4, None)),
        *(("rapids", None, None), ("deep", None, None)),
    ],
)
def test_terrain_costs_in_half_points(movement, terrain, on_foot, driving):
    movement.paint(terrain, "1011")
    for type, cost in (("trooper", on_foot), ("rommel", driving)):
        movement.olive("mover", type, "1010")
        route = movement.reach("mover").get("1011")
        assert (route and route.cost) == cost


def test_a_medium_weapon_slows_anyone_but_marcinko(movement):
    for type, lost in (("trooper", 1), ("seal", 1), ("marcinko", 0)):
        movement.olive("light", type, "1010", "gauss-rifle")
        unburdened = furthest(movement, "light")
        movement.olive("light", type, "1010", "rpg")
        assert furthest(movement, "light") == unburdened - lost


def test_a_whippet_pays_half_a_point_to_enter_any_road_hex(movement):
    movement.paint("road", *column(10))
    movement.olive("car", "whippet", "1000")
    assert furthest(movement, "car") == 16
    movement.olive("car", "whippet", "0900")
    assert movement.reach("car")["1000"].cost == 1
    assert movement.reach("car")["0800"].cost == 2
    movement.olive("car", "rommel", "1000")
    assert furthest(movement, "car") == 6


def test_entering_a_zone_of_control_ends_the_move_except_for_seals(movement):
    movement.paint("deep", *column(9), *column(11))
    movement.rust("guard", "trooper", "1111")
    for type, gets_past in (("trooper", False), ("seal", True), ("marcinko", True)):
        movement.olive("mover", type, "1009")
        assert "1011" in movement.reach("mover")
        assert ("1013" in movement.reach("mover")) == gets_past
    movement.olive("mover", "trooper", "1009")
    movement.set("guard", wounded=True)
    assert "1013" in movement.reach("mover")


def test_one_soldier_to_a_hex_but_medics_and_mechanics_may_share(movement):
    movement.olive("ada", "trooper", "1010")
    movement.olive("bo", "trooper", "1011")
    movement.olive("doc", "medic", "1009")
    with pytest.raises(Refusal, match="bo is in 1011"):
        movement.order("move_unit", "ada", to="1011")
    assert movement.reach("ada")["1012"].cost == 4
    movement.order("move_unit", "doc", to="1011")


def test_the_shaken_do_not_advance(movement):
    movement.olive("ada", "trooper", "1010", shaken=True)
    movement.rust("foe", "trooper", "1018")
    with pytest.raises(Refusal, match="shaken"):
        movement.order("move_unit", "ada", to="1011")
    movement.order("move_unit", "ada", to="1008")


def test_the_shaken_do_not_advance_with_their_team_or_by_boarding(movement):
    movement.olive("ada", "trooper", "1010", team="A", shaken=True)
    movement.olive("bo", "trooper", "1012", team="A")
    movement.olive("truck", "rommel", "1011")
    movement.rust("foe", "trooper", "1018")
    with pytest.raises(Refusal, match="shaken"):
        movement.order("board_vehicle", "ada", vehicle="truck")
    before = movement.game.world
    movement.order("board_vehicle", "bo", vehicle="truck", with_team=True)
    assert (movement["ada"].carrier, movement["bo"].carrier) == (None, "truck")
    movement.game.world = before
    movement.order("move_team", "bo", to="1015")
    assert distance(movement["ada"].hex, "1018") == 8


def test_a_whole_team_moves_at_once_and_leaves_the_list_of_those_yet_to_act(movement):
    for index, hex in enumerate(("1010", "1009", "0909", "1109")):
        movement.olive(f"a{index}", "trooper", hex, team="A")
    movement.order("move_team", "a0", to="1013")
    assert [distance(movement[f"a{index}"].hex, "1013") for index in range(4)] == [0, 1, 1, 1]
    assert [unit.id for unit in yet_to_act(movement.field)] == ["reserve"]
    movement.order("hold", "reserve")
    assert list(yet_to_act(movement.field)) == []


def test_a_move_can_be_taken_back_until_dice_are_rolled_or_the_opponent_plays(movement):
    ines, tomas = movement.game.ines, movement.game.tomas
    ines.does("take_side", side="olive")
    tomas.does("take_side", side="rust")
    movement.olive("ada", "trooper", "1010")
    movement.rust("foe", "trooper", "1016")
    ines.does("move_unit", unit="ada", to="1012")
    ines.does("undo")
    assert (movement["ada"].hex, movement["ada"].has_moved) == ("1010", False)
    with pytest.raises(NotAllowed):
        tomas.does("move_unit", unit="ada", to="1012")
    ines.does("end_phase", side="olive", phase="movement")
    ines.does("attack", [1], unit="ada", gun="0-gauss-rifle", targets=["foe"])
    with pytest.raises(NotAllowed, match="rolled dice"):
        ines.does("undo")
    ines.does("end_phase", side="olive", phase="combat")
    tomas.does("move_unit", unit="foe", to="1015")
    with pytest.raises(NotAllowed, match="opponent has played since"):
        ines.does("undo")


def test_a_tiger_fords_a_river_at_one_hex_a_turn(movement):
    movement.paint("river", *column(11), "1123")
    movement.paint("rapids", "1109")
    movement.olive("tiger", "tiger", "1010")
    assert max(hex[:2] for hex in movement.reach("tiger")) == "11"
    assert "1109" not in movement.reach("tiger")
    movement.olive("tiger", "tiger", "1110")
    assert furthest(movement, "tiger") == 1


def test_an_amphibious_guderian_swims_at_one_hex_a_turn(movement):
    movement.paint("deep", "1011", "1012")
    movement.olive("tank", "guderian", "1010", design="10")
    assert "1011" in movement.reach("tank")
    movement.olive("tank", "guderian", "1011", design="10")
    assert furthest(movement, "tank") == 1
    movement.olive("tank", "guderian", "1010", design="1")
    assert "1011" not in movement.reach("tank")


@pytest.mark.parametrize("face", range(1, 7))
def test_a_bridge_collapses_under_a_tiger_on_1_or_2(movement, face):
    bridged(movement, "1011", "1012")
    movement.olive("rider", "trooper", None, carrier="tiger")
    move = movement.game.system.parse({"type": "move_unit", "unit": "tiger", "to": "1013"})
    assert move.preview(movement.game.gm.view).odds[0].chance == pytest.approx(1 / 3)
    movement.order("move_unit", "tiger", [face], to="1013")
    collapsed = face <= 2
    assert movement["tiger"].lost == movement["rider"].lost == collapsed
    assert movement.field.ground["1011"].id == ("river" if collapsed else "bridge")


def bridged(battle, *bridges):
    """A Tiger on a causeway, in the hands of a player who rolls her own dice."""
    battle.paint("deep", *column(9), *column(11))
    battle.paint("bridge", *bridges)
    battle.olive("tiger", "tiger", "1010")
    battle.game.ines.does("take_side", side="olive")
    return battle.game.ines


@pytest.mark.parametrize(("faces", "lost"), [([3, 6], False), ([2, 6], True), ([6, 1], True)])
def test_the_die_for_each_bridge_can_be_entered_by_hand(movement, faces, lost):
    ines = bridged(movement, "1011", "1013")
    with pytest.raises(Refusal, match="more dice than the 1 you entered"):
        ines.does("move_unit", unit="tiger", to="1014", faces=[6])
    entry = ines.does("move_unit", unit="tiger", to="1014", faces=faces)
    assert movement["tiger"].lost == lost
    assert all(die.by_hand for each in entry.events if each.roll for die in each.roll.dice)


def test_only_a_tiger_with_a_bridge_in_reach_is_asked_for_faces(movement):
    ines = bridged(movement, "1009")
    movement.olive("far", "tiger", "2010")
    needs = {
        name: [need.field for need in ines.offers(name)["Move to…"].needs]
        for name in ("tiger", "far", "reserve")
    }
    assert needs == {"tiger": ["to", "faces"], "far": ["to"], "reserve": ["to"]}


@pytest.mark.parametrize(
    ("faces", "results"), [([3, 1], ["It holds", "Miss"]), ([2, 6], ["It collapses"])]
)
def test_an_overrun_rolls_for_the_bridge_and_then_to_hit(movement, faces, results):
    ines = bridged(movement, "1011")
    movement.rust("foe", "trooper", "1012")
    assert verdicts(ines.does("overrun", unit="tiger", target="foe", faces=faces)) == results


@pytest.mark.parametrize(("bridge", "harm"), [("1011", "28%"), ("1012", "61%")])
def test_an_overruns_odds_allow_for_the_bridge(movement, bridge, harm):
    ines = bridged(movement, bridge)
    movement.rust("foe", "trooper", "1012")
    preview = ines.offers("tiger")["Overrun foe"].preview
    assert preview.hint == f"33% collapse · 33% hit · {harm} harm"
    assert "collapses under a Tiger" in preview.warning


def test_a_tiger_goes_round_a_bridge_that_it_need_not_cross(movement):
    movement.paint("bridge", "1011")
    movement.olive("tiger", "tiger", "1010")
    assert "1011" in movement.reach("tiger")["1014"].hexes, "There is no other way so far."
    assert not movement.order("move_unit", "tiger", to="1012").rolled
    assert movement["tiger"].turn.hexes == 3


@pytest.mark.parametrize(
    ("foe", "dice", "results"), [("1012", [1], ["Miss"]), ("1013", [3, 1], ["It holds", "Miss"])]
)
def test_an_overrun_takes_a_bridge_only_if_it_must(movement, foe, dice, results):
    movement.paint("bridge", "1011")
    movement.olive("tiger", "tiger", "1010")
    movement.rust("foe", "trooper", foe)
    assert verdicts(movement.order("overrun", "tiger", dice, target="foe")) == results


def test_no_other_vehicle_rolls_for_a_bridge(movement):
    movement.paint("bridge", "1011")
    movement.olive("tank", "guderian", "1010")
    assert not movement.order("move_unit", "tank", to="1012").rolled


def test_damage_halves_speed_and_then_stops_a_vehicle(movement):
    movement.olive("tank", "rommel", "1010", damage=[1])
    assert furthest(movement, "tank") == 3
    movement.set("tank", damage=[2])
    with pytest.raises(Refusal, match="immobile"):
        movement.order("move_unit", "tank", to="1011")


def test_boarding_and_leaving_each_take_a_soldiers_whole_move(movement):
    movement.olive("truck", "rommel", "1010")
    for name, hex in (("ada", "1011"), ("bo", "1009"), ("far", "1013")):
        movement.olive(name, "trooper", hex, team="A")
    movement.order("board_vehicle", "ada", vehicle="truck", with_team=True)
    assert [each.id for each in movement.field.passengers(movement["truck"])] == ["ada", "bo"]
    movement.order("move_unit", "truck", to="1016")
    assert movement.reach("ada") == {}
    movement.set("ada", turn={})
    with pytest.raises(Refusal, match="beside the vehicle"):
        movement.order("move_unit", "ada", to="1018")
    movement.order("move_unit", "ada", to="1017")
    movement.skip_to("combat")
    with pytest.raises(Refusal, match="Passengers cannot fire"):
        movement.attack("bo", "rearguard")


@pytest.mark.parametrize(
    ("type", "design", "aboard", "boarder", "refusal"),
    [
        ("rommel", "carrier", ["A", "sergeant", "medic"], "B", ""),
        ("rommel", "carrier", ["A", "B"], "C", "at most 2 fire teams"),
        ("rommel", "armed", ["A"], "B", "at most 1 fire team"),
        ("rommel", "armed", ["A", "medic"], "sergeant", "room for 1 soldier"),
        ("guderian", "7", [], "A", ""),
        ("guderian", "1", [], "A", "carries no passengers"),
        ("tiger", "", ["sergeant"], "A", ""),
        ("tiger", "", [], "mechanic", ""),
        ("tiger", "", ["A"], "mechanic", "never both"),
        ("tiger", "", ["mechanic"], "A", "never both"),
    ],
)
def test_who_fits_in_a_vehicle(movement, type, design, aboard, boarder, refusal):
    def soldier(who, hex, **fields):
        is_team = len(who) == 1
        movement.olive(who, "trooper" if is_team else who, hex, team=who * is_team, **fields)

    movement.olive("ride", type, "1010", design=design)
    for who in aboard:
        soldier(who, None, carrier="ride")
    soldier(boarder, "1011")
    assert refusal in _refusal_of(lambda: movement.order("board_vehicle", boarder, vehicle="ride"))
    assert (movement[boarder].carrier is None) == bool(refusal)


def _refusal_of(deed):
    try:
        deed()
    except Refusal as refusal:
        return str(refusal)
    return ""


def test_a_vehicle_overruns_a_soldier_and_ends_beyond_him(movement):
    movement.olive("tank", "guderian", "1010")
    movement.rust("foe", "trooper", "1013")
    entry = movement.order("overrun", "tank", [4, 2, 1], target="foe")
    assert (movement["tank"].hex, verdicts(entry)) == ("1014", ["Wounded"])


def test_an_overrun_needs_the_movement_to_get_out_again(movement):
    movement.olive("tank", "guderian", "1010")
    movement.rust("foe", "trooper", "1015")
    movement.rust("truck", "rommel", "1008")
    with pytest.raises(Refusal, match="cannot get through"):
        movement.order("overrun", "tank", target="foe")
    with pytest.raises(Refusal, match="only a soldier can be overrun"):
        movement.order("overrun", "tank", target="truck")


def test_a_move_too_far_blames_zones_of_control_only_where_the_unit_meets_one(movement):
    movement.olive("ames", "trooper", "1010")
    with pytest.raises(Refusal, match=r"with 4 movement points\.$"):
        movement.order("move_unit", "ames", to="1015")
    movement.rust("picket", "trooper", "1012")
    with pytest.raises(Refusal, match="Coming next to an enemy ends a move"):
        movement.order("move_unit", "ames", to="1014")
