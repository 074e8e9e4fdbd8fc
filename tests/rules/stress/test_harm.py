import pytest

from rules.engine import Refusal
from tests.rules.stress.conftest import Crew, faces, verdicts


def breaks(table, tens, units, panic=1):
    return table.acts("take_damage", tens, units, panic, amount=2)


def tends(table, by, *dice):
    table.tomas.does("tend", dice, character=table.brandt.id, target=table.okafor.id, by=by)


def test_at_no_health_one_is_broken_rolls_an_injury_and_panics(table):
    injury, panic = breaks(table, 3, 2)

    assert (verdicts(injury), panic.title) == (["32: Cracked shin"], "Panic, at a critical injury")
    with pytest.raises(Refusal, match="is Broken"):
        table.rolls("comtech")


def test_each_further_hit_is_another_injury_and_their_penalties_add_up(table):
    breaks(table, 1, 6)
    breaks(table, 2, 2)
    table.set(health=1, stress=0)

    assert table.reckoning("roll_skill", skill="mobility") == (
        "Agility 2 − wrenched knee 1 − bruised ribs 1"
    )


def test_being_broken_ends_a_panic(table):
    table.set(stress=2)
    table.acts("roll_panic", 6)

    breaks(table, 1, 1)

    assert table.okafor.panic is None


@pytest.mark.parametrize("units", [3, 4, 5, 6])
def test_the_last_four_injuries_kill_at_once(table, units):
    table.acts("take_damage", 6, units, amount=2)

    assert table.okafor.dead


def test_first_aid_restores_health_equal_to_its_sixes(table):
    breaks(table, 1, 1)

    tends(table, "first_aid", 6, 6)

    assert table.okafor.health == 2


def test_first_aid_needs_the_same_zone():
    table = Crew("A : B")
    table.acts("take_damage")
    table.move(table.gm, "Brandt", "B")

    with pytest.raises(Refusal, match="same zone"):
        tends(table, "first_aid")


def test_a_fatal_injury_asks_a_death_roll_each_time_its_limit_runs_out(table):
    breaks(table, 5, 3)
    table.passes("round")
    assert table.ines.offers().get("Roll") is None

    table.passes("turn")
    (roll,) = table.answers(table.ines, "Roll", 6, 1)
    assert (faces(roll, "stress"), table.okafor.dead) == ([], False)

    table.passes("turn")
    table.answers(table.ines, "Roll", 1, 1)
    assert table.okafor.dead


def test_medical_aid_saves_a_life_and_the_injury_then_heals_in_days(table):
    breaks(table, 4, 6)
    tends(table, "save_life", 6, 2)
    table.gm.does("rest_together")

    for _ in range(4 * 5):
        table.passes("shift")
    assert [(each.name, each.days) for each in table.okafor.injuries] == [("Slow bleed", 1)]
    for _ in range(4):
        table.passes("shift")
    assert table.okafor.injuries == ()


def test_command_stops_a_panic(table):
    table.set(stress=2)
    table.acts("roll_panic", 6)

    tends(table, "calm", 6, 2)

    assert table.okafor.panic is None


def test_one_who_flees_cannot_attack(table):
    table.set(stress=7)
    table.acts("roll_panic", 6)

    with pytest.raises(Refusal, match="cannot attack"):
        table.attacks("Brandt")


def test_a_berserk_fit_ends_when_its_victim_is_broken(table):
    table.cast("Thug", health=1, stance={"asleep": True})
    table.gm.does("draw_cards", (1,), characters=[table.sheet("Thug").id])
    table.gm.does("edit_combatant", character=table.sheet("Thug").id, changes={"distance": "short"})
    table.set(stress=8)
    table.acts("roll_panic", 6)
    table.set(stress=0)

    table.attacks("Thug", 6, 2, 2, 2, 2, 1, 1)

    assert table.okafor.panic is None


def test_a_blast_rolls_its_power_against_each_person_in_the_zone():
    table = Crew("A : B")
    table.cast("Thug", zone="B")

    table.gm.does("hazard", (6, 2, 2, 2), zone=table.zone("A"), power=2)

    assert [table.sheet(name).health for name in ("Brandt", "Okafor", "Thug")] == [1, 2, 2]


def test_a_cluttered_zone_asks_for_mobility_and_a_failure_is_a_fall():
    table = Crew("A : B")
    table.gm.does("edit_zone", zone=table.zone("B"), changes={"cluttered": True})

    table.walk(table.ines, "Okafor", "B")
    table.answers(table.ines, "Roll", 2, 2)
    assert not table.okafor.stance.prone
    table.ines.does("close_roll", roll=table.open_roll)

    assert table.okafor.stance.prone
