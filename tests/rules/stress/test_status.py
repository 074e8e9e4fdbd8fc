"""What a phone shows of Stress Dice on every tab, and keeps under the thumb."""

import pytest

from tests.rules.screens import bar, likely, screen_of, turns
from tests.rules.stress.conftest import Crew


@pytest.fixture
def table():
    """Okafor with a pistol, Brandt, and a thug in the next zone, with cards 2, 5 and 10."""
    table = Crew("A : B D C")
    table.cast("Thug", zone="B")
    table.takes("rivet-pistol")
    table.gm.does("draw_cards", (5, 2, 8))
    return table


@pytest.mark.parametrize(("stress", "strain"), [(1, 0), (2, 1), (5, 2), (6, 3), (9, 3)])
def test_strain_rises_with_ones_own_stress_alone(table, stress, strain):
    table.set(stress=stress)

    assert (bar(table.ines), bar(table.tomas)) == ((["Okafor"], strain), (["Brandt"], 0))


def test_the_bar_has_the_living_and_else_the_dead_and_nobody_for_the_gm(table):
    table.set(stress=6, dead=True)
    assert bar(table.ines) == (["Okafor"], 0)

    table.cast("Pell", table.ines, "A")
    table.cast("Quill", table.ines, "A")
    assert (bar(table.ines), bar(table.gm)) == ((["Pell", "Quill"], 0), ([], 0))


def test_the_order_calls_ones_only_character_you(table):
    assert turns(table.ines) == ["You*", "Brandt", "Thug"]
    assert turns(table.tomas) == ["Okafor*", "You", "Thug"]


def test_an_unseen_creature_changes_neither_the_status_nor_the_likely_actions(table):
    before = screen_of(table.ines)

    table.gm.does("add_creature", species="tallyman", zone=table.zone("C"))
    table.gm.does("draw_cards", (1, 1), characters=[table.sheet("The Tallyman").id])

    after = screen_of(table.ines)
    assert turns(table.gm)[0] == "The Tallyman*"
    assert (after.status, after.likely) == (before.status, before.likely)


def test_the_likeliest_action_is_a_shot_at_the_nearest_foe_with_its_odds(table):
    row = likely(table.ines)

    assert (row.first.label, row.target, row.detail) == ("Shoot", "Thug", "medium range")
    assert row.first.chance == pytest.approx(1 - (5 / 6) ** 2)  # 2 + 1 for the gun - 1 for range.
    assert (row.end.label, likely(table.tomas).end) == ("End turn", None)


def test_another_foe_can_be_aimed_at(table):
    table.cast("Brute", zone="A")
    (other,) = likely(table.ines).other_targets

    assert (likely(table.ines).target, other.focus) == ("Brute", f"aim={table.at('Thug')}")
    assert likely(table.ines, aim=table.at("Thug")).target == "Thug"


def test_an_attack_that_cannot_be_made_keeps_its_place_and_says_why(table):
    first = likely(table.tomas).first

    assert (first.label, first.chance) == ("Strike", None)
    assert first.offer.refusal == "Brandt must be in the same zone as Thug."


def test_a_tracker_has_a_button_of_its_own(table):
    table.takes("motion-tracker")

    assert [action.label for action in likely(table.ines).quick] == ["Tracker"]


def test_a_fight_with_no_map_has_likely_actions_but_no_move():
    table = Crew()
    table.cast("Thug")
    table.takes("rivet-pistol")
    assert likely(table.ines) is None

    everyone = [table.sheet(name).id for name in ("Okafor", "Thug")]
    table.gm.does("draw_cards", (2, 8), characters=everyone)

    row = likely(table.ines)
    assert (row.first.label, row.target, row.mover) == ("Shoot", "Thug", "")


def test_the_gm_acts_for_whoever_has_no_player_and_then_starts_the_next_round(table):
    assert likely(table.gm) is None

    for name in ("Okafor", "Brandt"):
        table.gm.does("end_turn", character=table.sheet(name).id)
    assert likely(table.gm).actor == "Thug"

    table.gm.does("end_turn", character=table.sheet("Thug").id)
    assert likely(table.gm).first.label == "Next Round"
