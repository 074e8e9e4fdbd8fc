"""The house values keep every ordering that the source gives."""

from rules.colonials.tables.stats import TABLES
from rules.colonials.tables.vehicles import DESIGNS
from rules.colonials.tables.weapons import OF_SIZE, WeaponTable
from tests.rules.game import Game


def test_every_type_in_the_source_has_a_row(stats):
    assert [row.name for row in stats.soldiers.values()] == [
        *("Trooper", "Gunner", "Ranger", "Seal", "Paratroop", "Medic", "Mechanic"),
        *("Sergeant", "Lieutenant", "CPO Marcinko", "Sgt Edson", "Sgt Ridgway"),
    ]
    assert {row.name: row.size for row in stats.vehicles.values()} == {
        "Kettenkrad": "small",
        "Whippet": "small",
        "Rommel": "large",
        "SPG": "large",
        "Guderian": "large",
        "Tiger IV": "supertank",
    }
    assert {size: len(ids) for size, ids in OF_SIZE.items()} == {
        "grenade": 1,
        "hand": 4,
        "light": 4,
        "medium": 4,
        "heavy": 4,
    }


def test_every_row_is_marked_as_a_house_value():
    world = Game("colonials").world
    assert all(row.house for kind in TABLES for row in world.the(kind).rows)


def test_gunners_are_slower_than_troopers(stats):
    assert stats.soldiers["gunner"].speed < stats.soldiers["trooper"].speed


def test_rangers_wear_a_troopers_armor_but_are_tougher_and_steadier(stats):
    trooper = stats.soldiers["trooper"]
    for ranger in (stats.soldiers["ranger"], stats.soldiers["edson"]):
        assert ranger.armor == trooper.armor
        assert ranger.toughness > trooper.toughness
        assert ranger.morale > trooper.morale


def test_paratroops_are_troopers_with_higher_morale(stats):
    trooper, para = stats.soldiers["trooper"], stats.soldiers["paratroop"]
    assert para.morale > trooper.morale
    assert (
        para.but(id="trooper", name="Trooper", cost=trooper.cost, morale=trooper.morale) == trooper
    )


def test_the_pistol_is_weaker_than_the_rifle_and_the_smg_lies_between(stats):
    pistol, smg, rifle = (stats.weapons[f"gauss-{each}"] for each in ("pistol", "smg", "rifle"))
    assert pistol.power < rifle.power
    assert pistol.reach < smg.reach < rifle.reach


def test_weapons_reach_as_far_as_the_source_describes(stats):
    reach = {id: row.reach for id, row in stats.weapons.items()}
    medium = [reach[id] for id in ("gauss-rifle", "grenade-launcher", "rpg")]
    assert reach["monomol-sword"] == reach["shock-glove"] == 1
    assert reach["flame-thrower"] < reach["hand-grenade"] < min(medium)
    assert max(medium) < reach["scatterpack"] < reach["missile-launcher"] == max(reach.values())


def test_the_launcher_fires_hand_grenades_and_the_autogun_is_a_rifle(stats):
    rows = stats.weapons
    assert rows["grenade-launcher"].power == rows["hand-grenade"].power
    for like in (rows["autogun"], rows["over-under"]):
        columns = ("aim", "short", "reach", "power")
        assert all(getattr(like, each) == getattr(rows["gauss-rifle"], each) for each in columns)


def test_lasers_fade_with_range_and_the_cannon_is_the_most_accurate(stats):
    rifle, cannon = stats.weapons["laser-rifle"], stats.weapons["laser-cannon"]
    assert all(each.power_at(each.reach) < each.power_at(1) for each in (rifle, cannon))
    assert rifle.short == rifle.reach > stats.weapons["gauss-rifle"].reach
    assert all(cannon.aim < row.aim for row in stats.weapons.values() if row is not cannon)


def test_the_sword_and_a_close_laser_can_pierce_any_vehicle(stats):
    thickest = max(row.armor for row in stats.vehicles.values())
    for id in ("monomol-sword", "laser-rifle", "rpg", "gauss-cannon", "missile-launcher"):
        assert 6 + stats.weapons[id].power_at(1) >= thickest + 3
    assert 6 + stats.weapons["gauss-rifle"].power < thickest + 3


def test_the_whippet_is_the_fastest_and_the_spg_better_armored_than_the_rommel(stats):
    others = [
        row.speed
        for row in (*stats.soldiers.values(), *stats.vehicles.values())
        if row.id != "whippet"
    ]
    fast_guderian = stats.vehicles["guderian"].speed + DESIGNS["guderian"]["4"].speed
    assert stats.vehicles["whippet"].speed > max(*others, fast_guderian)
    assert stats.vehicles["spg"].armor > stats.vehicles["rommel"].armor


def test_the_hosts_edit_reaches_the_battle(combat):
    combat.olive("ada", "trooper", "0505")
    combat.rust("bo", "trooper", "0508")
    table = combat.game.world.the(WeaponTable).id
    combat.game.gm.does("edit_row", table=table, row="gauss-rifle", changes={"aim": 5})
    assert combat.needs("ada", "bo") == 5
