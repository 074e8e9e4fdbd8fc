import pytest

from rules.engine import Prompt, Refusal
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.gear.supplies import GroupSupplies
from rules.stress.scene.clock import Clock
from rules.stress.time.countdowns import Countdown
from tests.rules.stress.conftest import Crew


@pytest.fixture
def table(table):
    """The server makes the rolls that fall due. Brandt sleeps, and so never needs any."""
    table.gm.does("set_clock", changes={"rolls_for_players": True})
    table.set("Brandt", stance={"resting": True})
    return table


def conditions(table):
    return [each.name for each in table.okafor.conditions]


def suffers(table, condition, **fields):
    table.gm.does("set_condition", character=table.okafor.id, condition=condition, **fields)


def test_a_day_has_four_shifts(table):
    table.acts("rest")
    readings = []
    for _ in range(4):
        table.passes("shift")
        readings.append(table.world.the(Clock).reading.split(" Shift")[0])

    assert readings == ["Day 1, Day", "Day 1, Evening", "Day 1, Night", "Day 2, Morning"]


def test_air_is_rolled_each_turn_and_food_and_water_each_day(table):
    table.set(supplies={"air": 1, "water": 1, "food": 1})
    table.gm.does("set_clock", changes={"shift": "night"})

    assert table.passes("round") == []
    assert [roll.title for roll in table.passes("turn", 2)] == ["Air supply"]
    assert len(table.passes("shift", 2, 2, 2)) == 3


def test_players_are_asked_for_their_rolls_and_what_they_leave_is_rolled_for_them():
    table = Crew()
    table.set(supplies={"air": 2})

    assert table.passes("turn") == []
    assert table.tomas.view.all(Prompt) == ()
    table.answers(table.ines, "Roll", 1, 2)
    table.passes("turn")
    table.passes("round", 1)

    assert (table.okafor.supplies.air, table.world.all(Prompt)) == (0, ())


def test_a_groups_supply_is_rolled_once(table):
    table.gm.does("set_group_supply", supply="air", rating=2)

    table.passes("turn", 1, 2)

    assert table.world.the(GroupSupplies).ratings.air == 1


def test_time_closes_open_rolls(table):
    table.rolls("comtech", 2, 2)

    table.passes("round")

    assert table.world.all(OpenRoll) == ()


@pytest.mark.parametrize(("stress", "after_a_round"), [(2, "Tremble"), (5, None)])
def test_a_panic_lasts_a_round_or_until_a_turn_passes(table, stress, after_a_round):
    table.set(stress=stress)
    table.acts("roll_panic", 6)

    table.passes("round")
    assert (table.okafor.panic and table.okafor.panic.name) == after_a_round
    table.passes("turn")
    assert table.okafor.panic is None


def test_each_full_turn_of_rest_removes_a_stress_and_restores_a_health(table):
    table.set(stress=3, health=1)
    table.acts("rest")

    table.passes("round")
    assert table.okafor.stress == 3
    table.passes("turn")
    assert (table.okafor.stress, table.okafor.health) == (2, 2)


def test_a_rest_that_a_skill_roll_interrupts_counts_for_nothing(table):
    table.set(stress=1)
    table.acts("rest")
    table.rolls("comtech", 2, 2, 2)

    table.passes("turn")

    assert table.okafor.stress == 1


def test_out_of_air_stamina_gets_harder_each_turn_and_then_death_rolls_come_each_round(table):
    table.set(supplies={"air": 1})
    table.passes("turn", 1)
    assert conditions(table) == ["suffocating"]

    table.passes("turn", 6, 2)
    (second,) = table.passes("turn", 2)
    assert (str(second.reckoning), table.okafor.health) == ("Strength 2 − modifier 1", 0)
    assert table.passes("round", 6, 2)[0].title == "Death roll"

    table.set(supplies={"air": 3})
    assert (conditions(table), table.passes("round")) == ([], [])


def test_a_day_without_water_brings_stress_and_then_damage_each_shift(table):
    table.set(supplies={"water": 0}, attributes={"strength": 5})
    for _ in range(4):
        assert conditions(table) == []
        table.set(stance={"resting": True})
        table.passes("shift")
    assert (conditions(table), table.okafor.stress) == (["dehydrated"], 1)

    table.passes("shift")

    assert (table.okafor.health, table.okafor.stress) == (4, 2)


def test_starving_asks_stamina_daily_and_blocks_healing_and_stress_relief(table):
    suffers(table, "starving")
    table.gm.does("set_clock", changes={"shift": "night"})

    table.passes("shift", 2, 2, 2)
    table.acts("rest")
    table.passes("turn")

    assert (table.okafor.health, table.okafor.stress) == (1, 2)
    for deed in ("heal", "relieve_stress"):
        with pytest.raises(Refusal, match="is starving"):
            table.acts(deed)


def test_a_day_awake_exhausts_and_a_failed_stamina_roll_is_sleep_which_cures_it(table):
    for _ in range(7):
        table.passes("shift")
    assert conditions(table) == ["exhausted"]

    (roll,) = table.passes("shift", 2, 2)
    assert (str(roll.reckoning), table.okafor.stance.asleep) == (
        "Strength 2 − modifier 1 + stress 1",
        True,
    )

    table.passes("shift")
    assert (conditions(table), table.okafor.why_helpless) == ([], "")


def test_the_gm_picks_how_often_the_cold_bites(table):
    suffers(table, "freezing", every="turn")

    table.passes("turn", 2, 2)

    assert (table.okafor.health, table.okafor.stress) == (1, 1)


def test_a_countdown_runs_out_and_a_secret_one_is_the_gms_alone(table):
    table.gm.does("start_countdown", name="Reactor", left=2)
    table.gm.does("start_countdown", name="Hatching", left=9, of="round", secret=True)

    table.passes("round")
    assert (table.ines.sees(Countdown), table.named(Countdown, "Reactor").left) == (["Reactor"], 2)
    table.passes("turn")
    table.passes("turn")

    assert table.ines.heard[-1] == "Reactor: time is up."
    assert "Hatching: time is up." in table.gm.heard
    assert "Hatching" not in str(table.ines.heard)
