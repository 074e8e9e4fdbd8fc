import pytest

from rules.engine import Refusal
from tests.rules.squad.conftest import PARTIAL, SUCCESS, Squad, damage_die


def test_a_clean_blow_deals_damage_and_suffers_no_attack(table, reyes):
    reyes.fights(*SUCCESS)
    assert damage_die(reyes.picks("stay_clear", dice=[4])) == 6
    assert (table.stalker.threshold, table.questions) == (5, [])


def test_pressing_the_attack_upgrades_the_damage_and_invites_the_enemys(table, reyes):
    reyes.fights(*SUCCESS)
    assert damage_die(reyes.picks("press", dice=[7])) == 8
    table.gm_picks("strike", dice=[4])
    assert (table.stalker.threshold, reyes.sheet.threshold) == (2, 6)


def test_a_blow_with_a_catch_deals_damage_and_the_enemy_attacks(table, reyes):
    assert damage_die(reyes.fights(*PARTIAL, 2)) == 6
    assert table.questions == ["Stalker strikes back at Reyes."]
    assert damage_die(table.gm_picks("strike", dice=[5])) == 8
    assert (table.stalker.threshold, reyes.sheet.threshold) == (7, 5)


def test_an_enemy_slain_in_the_exchange_still_strikes_back(table, reyes):
    table.set("Stalker", threshold=1)
    reyes.fights(*PARTIAL, 2)
    table.gm_picks("strike", dice=[5])
    assert (table.stalker.is_dead, reyes.sheet.threshold) == (True, 5)


def test_bare_hands_deal_the_lowest_die(reyes):
    reyes.does("remove_soldier_weapon", weapon="knife")
    assert damage_die(reyes.fights(*PARTIAL, 2)) == 4


def test_on_a_map_a_shot_needs_sight_and_a_blow_needs_the_same_zone():
    table = Squad("A : B D C", at="ACBA")
    with pytest.raises(Refusal, match="Stalker is out of reach"):
        table.reyes.fights()
    with pytest.raises(Refusal, match="Okafor cannot see Stalker"):
        table.gm.does("shoot_to_kill", character=table.okafor.id, target=table.contact("Stalker"))
    table.reyes.shoots(*SUCCESS, 1)
    table.move(table.ines, "Reyes", "B")
    table.reyes.fights(*PARTIAL, 1)
    assert table.stalker.threshold == 7
