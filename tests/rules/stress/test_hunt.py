import pytest

from rules.engine import Malformed, Refusal
from rules.stress.hunt.tracker import Echo
from rules.stress.sheet import Sheet
from tests.rules.stress.conftest import Crew, rolls_of


def haunted(zone, species="tallyman"):
    table = Crew("A | B | C | D | E | F")
    entry = table.gm.does("add_creature", species=species, zone=table.zone(zone))
    table.beast = entry.events[0].about
    table.name = table.world.get(Sheet, table.beast).name
    table.tracker = table.takes("motion-tracker")
    return table


def strikes(table, *dice):
    target = table.okafor.id
    return rolls_of(table.gm.does("creature_attack", dice, character=table.beast, target=target))


def sweeps(table):
    table.acts("use_tracker", *[2] * 5, item=table.tracker)
    return [echo.where for echo in table.tomas.view.all(Echo)]


def test_a_creature_attacks_from_its_table_and_the_first_time_calls_for_panic():
    table = haunted("A", "counted")

    first = strikes(table, 1, 2)
    second = strikes(table, 1)

    assert [roll.title for roll in first] == [
        "Attack table",
        "Panic, at an unknown creature's attack",
    ]
    assert (len(second), table.okafor.stress) == (1, 2)
    assert "Attack table" not in str(table.ines.heard)


def test_a_creatures_stunts_go_to_damage_once_its_victim_has_chosen_not_to_block():
    table = haunted("A", "counted")
    table.set(attributes={"strength": 5})

    strikes(table, 4, 6, 6, 6, 2, 2, 1)
    table.answers(table.ines, "Take it")

    assert (table.okafor.health, table.okafor.stress) == (2, 1)


def test_a_creatures_attack_names_its_target_and_a_hit_is_bad_news():
    table = haunted("A", "counted")

    hit = strikes(table, 4, 6, 2, 2, 2, 2, 1)[1]

    assert hit.title.endswith(" at Okafor")
    assert [(each.text, each.tone) for each in hit.verdicts] == [("Success", "harm")]


def test_a_grab_holds_until_its_victim_breaks_free():
    table = haunted("A", "clinker")
    table.gm.does("set_wall", border=table.border("A", "B"), to="open")
    strikes(table, 3, 6, 2, 2, 2, 2, 1)
    table.answers(table.ines, "Take it")

    with pytest.raises(Refusal, match="held fast"):
        table.walk(table.ines, "Okafor", "B")
    table.acts("try", 6, 2, to="break_free")
    table.walk(table.ines, "Okafor", "B")


def test_an_attack_can_give_a_set_injury():
    table = haunted("A")
    strikes(table, 5, 6, 2, 2, 2, 2, 2, 1)

    table.answers(table.ines, "Take it", 1)

    assert [injury.name for injury in table.okafor.injuries] == ["Snapped collarbone"]


def test_a_creature_dies_at_no_health_and_deleting_it_can_be_undone_wounds_and_all():
    table = haunted("A")
    table.gm.does("take_damage", character=table.beast, amount=3)
    table.gm.does("delete_character", character=table.beast)
    table.gm.does("undo")
    assert table.sheet(table.name).health == 5

    table.gm.does("take_damage", character=table.beast, amount=5)

    assert table.ines.heard[-1] == "The Tallyman dies."


def test_the_tracker_reaches_four_zones_through_walls_and_names_nothing():
    table = haunted("D")
    for zone in "EF":
        table.move(table.gm, table.name, zone)

    assert sweeps(table) == ["4 zones east"]
    assert table.zone("E") not in str([each.as_json() for each in table.ines.view])


def test_the_tracker_shows_only_what_moved_this_turn_or_the_last():
    table = haunted("D")
    assert sweeps(table) == []
    table.move(table.gm, table.name, "C")

    found = []
    for _ in range(2):
        table.passes("turn")
        found.append(sweeps(table))

    assert found == [["2 zones east"], []]


def test_the_tracker_misses_small_things_costs_power_and_works_once_a_turn():
    table = haunted("C", "clinker")
    table.move(table.gm, table.name, "B")

    table.acts("use_tracker", 1, 2, 2, 2, 2, item=table.tracker)

    assert (table.world.all(Echo), table.okafor.gear[0].power) == ((), 4)
    with pytest.raises(Refusal, match="only once in a Turn"):
        sweeps(table)


def test_stealth_warns_past_two_zones_a_turn_or_twice_a_creatures_speed():
    table = Crew("A : B : C : D : E : F")
    table.gm.does("add_creature", species="tallyman", zone=table.zone("F"))
    table.gm.does("set_clock", changes={"stealth": True})

    table.move(table.ines, "Okafor", "C")
    table.move(table.gm, "The Tallyman", "B")

    step = table.ines.offers(table.token("Okafor"))["Go: D"]
    assert step.preview.warning == "Okafor can move only 2 zones in a Turn."
    assert "only 4 zones" in table.gm.offers(table.token("The Tallyman"))["Go: A"].preview.warning


def test_what_is_near_opposes_a_sneak_and_only_the_gm_learns_the_result():
    table = Crew("A D B")
    table.gm.does("add_creature", species="counted", zone=table.zone("B"))

    table.acts("try", 6, 2, 6, 2, 2, to="sneak")

    assert table.gm.heard[-1] == "One of the Counted notices Okafor."
    assert table.ines.heard[-1] == "Okafor rolls Sneak. Success."


def test_an_android_has_no_stress_push_or_supplies_and_attributes_up_to_eight(table):
    with pytest.raises(Malformed, match="at most 5"):
        table.set(attributes={"strength": 8})
    table.set(android=True, attributes={"strength": 8}, supplies={"air": 0})

    table.acts("take_damage")
    table.rolls("comtech", 2, 2)

    assert (table.okafor.stress, table.okafor.conditions, table.passes("round")) == (0, (), [])
    table.rolls("comtech", 2, 2)
    with pytest.raises(Refusal, match="cannot push"):
        table.pushes()


def test_a_secret_android_looks_human_to_others_even_at_air_roll_time():
    seen = []
    for is_android in (False, True):
        table = Crew()
        table.set(secret_android=is_android, supplies={"air": 1}, stress=1)
        table.passes("turn")
        table.answers(table.ines, "Roll", 1)
        seen.append((list(table.tomas.view), table.tomas.heard))

    assert seen[0] == seen[1]


def test_an_android_that_is_unmasked_stresses_those_who_see_it():
    table = Crew("A | B")
    table.cast("Lindqvist", table.tomas, "B")
    table.set(secret_android=True, stress=2)

    table.acts("reveal_android")

    stress = [table.sheet(name).stress for name in ("Okafor", "Brandt", "Lindqvist")]
    assert (table.okafor.android, stress) == (True, [0, 1, 0])
