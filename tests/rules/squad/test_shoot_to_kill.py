import pytest

from rules.engine import Malformed, NotAllowed, Refusal
from tests.rules.squad.conftest import PARTIAL, SUCCESS, damage_die, rolls_of


def spend_ammo(table, spent):
    table.gm.does(
        "alter_weapon", character=table.reyes.id, weapon="rifle", changes={"spent": spent}
    )


def test_a_clear_shot_deals_damage_at_no_cost(table, reyes):
    assert damage_die(reyes.shoots(*SUCCESS, 5)) == 8
    assert (table.stalker.threshold, reyes.ammo, table.questions) == (4, 3, [])


def test_a_shot_with_a_catch_asks_for_exactly_one_of_three_costs_before_any_damage(table, reyes):
    assert len(rolls_of(reyes.shoots(*PARTIAL))) == 1
    assert reyes.choices == [
        "Move into danger: d8 damage",
        "Settle for a worse shot: d6 damage",
        "Spend 1 ammo: d8 damage",
    ]
    for answer in ((), ("danger", "ammo")):
        with pytest.raises(Malformed, match="exactly one"):
            reyes.picks(*answer)


@pytest.mark.parametrize(
    ("cost", "sides", "ammo", "for_the_gm"),
    [
        ("danger", 8, 3, ["What danger has Reyes moved into?"]),
        ("downgrade", 6, 3, []),
        ("ammo", 8, 2, []),
    ],
)
def test_damage_is_dealt_whichever_cost_is_paid(table, reyes, cost, sides, ammo, for_the_gm):
    reyes.shoots(*PARTIAL)
    assert damage_die(reyes.picks(cost, dice=[3])) == sides
    assert (table.stalker.threshold, reyes.ammo, table.questions) == (6, ammo, for_the_gm)


def test_a_downgrade_lasts_one_attack(reyes):
    reyes.shoots(*PARTIAL)
    reyes.picks("downgrade", dice=[1])
    assert damage_die(reyes.shoots(*SUCCESS, 1)) == 8


def test_below_the_ladder_a_shot_still_deals_one(table, reyes):
    reyes.does("alter_weapon", weapon="rifle", changes={"damage": "d4"})
    reyes.shoots(*PARTIAL)
    assert damage_die(reyes.picks("downgrade")) is None
    assert table.stalker.threshold == 8


def test_the_cost_cannot_be_dodged_by_shooting_again(reyes):
    reyes.shoots(*PARTIAL)
    with pytest.raises(Refusal, match="Reyes has a choice to make first"):
        reyes.shoots()


def test_an_empty_weapon_cannot_shoot_until_the_gm_refills_it(table, reyes):
    spend_ammo(table, 3)
    assert table.ines.offers(reyes.id)["Shoot to Kill: Stalker"].refusal == "Rifle is out of ammo."
    with pytest.raises(Refusal, match="Rifle is out of ammo"):
        reyes.shoots()
    with pytest.raises(NotAllowed, match="Only the GM"):
        reyes.does("refill_ammo", weapon="rifle")
    with pytest.raises(NotAllowed, match="Only the GM"):
        reyes.does("alter_weapon", weapon="rifle", changes={"spent": 0})
    table.gm.does("refill_ammo", character=reyes.id, weapon="rifle")
    assert reyes.ammo == 3


def test_with_one_weapon_empty_the_next_is_used(table, reyes):
    reyes.does("issue_weapon", name="Pistol", damage="d6", max_ammo=2)
    spend_ammo(table, 3)
    assert damage_die(reyes.shoots(*SUCCESS, 1)) == 6


def test_a_weapon_that_takes_no_ammo_does_not_offer_to_spend_any(reyes):
    reyes.does("issue_weapon", name="Laser")
    reyes.shoots(*PARTIAL, weapon=reyes.sheet.weapons[-1].id)
    assert [choice.value for choice in reyes.question.choices] == ["danger", "downgrade"]
    with pytest.raises(Refusal, match="no ammo to spend"):
        reyes.picks("ammo")


def test_ammo_that_runs_out_while_the_question_is_open_is_no_longer_offered(table, reyes):
    reyes.shoots(*PARTIAL)
    spend_ammo(table, 3)
    assert "Spend 1 ammo: d8 damage" not in reyes.choices


def test_each_weapon_is_for_its_own_range(reyes):
    with pytest.raises(Refusal, match="Knife is for close quarters"):
        reyes.shoots(weapon="knife")
    with pytest.raises(Refusal, match="Rifle is not for close quarters"):
        reyes.fights(weapon="rifle")


def test_an_alien_dies_at_zero_and_is_no_longer_a_target(table, reyes):
    table.set("Stalker", threshold=2)
    reyes.shoots(*SUCCESS, 8)
    assert (table.stalker.threshold, table.ines.heard[-1]) == (0, "Stalker dies.")
    assert "Shoot to Kill: Stalker" not in table.ines.offers(reyes.id)
    with pytest.raises(Refusal, match="already dead"):
        reyes.shoots()


def test_a_shot_at_no_target_rolls_damage_for_the_gm_to_use(table, reyes):
    assert rolls_of(reyes.does("shoot_to_kill", *SUCCESS, 7))[1].total == 7
    assert table.stalker.threshold == 9


def test_a_dismissed_cost_still_deals_the_damage(table, reyes):
    reyes.shoots(*PARTIAL)
    table.gm.does("dismiss_prompt", [4], prompt=reyes.question.id)
    assert (table.stalker.threshold, reyes.ammo) == (5, 3)
