"""What a phone shows of Squad Moves on every tab, and keeps under the thumb."""

import pytest

from rules.engine import Gauge
from tests.rules.screens import bar, likely, screen_of
from tests.rules.squad.conftest import Squad


def test_a_soldiers_vitals_are_their_threshold_and_ammo_and_wounds_bring_strain(table):
    table.gm.does("suffer_damage", character=table.id("Reyes"), amount=5)

    okafor, reyes = screen_of(table.ines).status.party
    assert (reyes.health, reyes.full_health, reyes.gauges) == (5, 10, (Gauge("Ammo", "3"),))
    assert (okafor.mine, bar(table.ines)) == (False, (["Reyes"], 2))


def test_the_likeliest_move_is_a_shot_with_the_chance_of_7_or_more(table):
    row = likely(table.ines)

    assert (row.first.label, row.target) == ("Shoot", "Stalker")
    assert row.first.chance == pytest.approx(30 / 36)
    assert "Entrench" in [offer.label for offer in row.more]


def test_with_no_alien_in_sight_no_move_is_likely():
    assert likely(Squad("A D B").ines) is None
