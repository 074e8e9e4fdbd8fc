import pytest

from rules.stress.scene.combatant import Combatant
from tests.rules.stress.conftest import Crew


@pytest.fixture
def table():
    table = Crew("A : B : C\nD\nE", seed=1)
    table.gm.does("draw_cards")
    return table


def used(table):
    """Okafor's slow and fast actions in this Round."""
    fighter = Combatant.of(table.world, table.okafor.id)
    return fighter.slow, fighter.fast


def test_a_sneak_is_slow_and_taking_cover_is_fast(table):
    table.acts("try", to="sneak")
    assert used(table) == (1, 0)

    table.acts("manoeuvre", move="take_cover")
    assert used(table) == (1, 1)


def test_a_skill_roll_from_the_sheet_is_no_action(table):
    table.rolls("observation")

    assert used(table) == (0, 0)


def test_a_run_costs_a_fast_action_for_each_zone(table):
    table.move(table.ines, "Okafor", "C")

    assert used(table) == (0, 2)


def test_peeking_through_a_door_and_propping_it_open_are_fast(table):
    door = table.border("A", "E")

    table.ines.does("peek", token=table.token("Okafor"), border=door)
    table.ines.does("set_door", border=door, state="propped")

    assert used(table) == (0, 2)


def test_it_costs_a_player_nothing_when_the_gm_moves_their_token_or_a_door(table):
    table.gm.does("set_door", border=table.border("A", "E"), state="propped")
    table.move(table.gm, "Okafor", "C")

    assert used(table) == (0, 0)
