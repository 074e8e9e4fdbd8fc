import pytest

from rules.engine import NotFound, Refusal
from tests.rules.firefight.conftest import at, card

HIT = 1


def test_aiming_at_a_stationary_target_offers_a_re_roll_after_the_die_is_seen(table):
    table.aims(rerolls="ask")

    table.fires("aimed", HIT, 1)

    assert table.wounds() == {}
    assert list(table.ines.offers(table.prompt.id)) == ["Re-roll 1: right leg, 5 damage", "Keep"]
    table.answers(table.ines, "Keep")
    assert table.wounds() == {"right_leg": 5}


def test_the_re_roll_must_be_taken_even_if_it_is_worse(table):
    table.set("Rook", armor={"chest": "plate"})
    table.aims(rerolls="ask")
    table.fires("aimed", HIT, 1)

    entry = table.answers(table.ines, "Re-roll", 7)

    assert (table.wounds(), table.prompt) == ({"chest": 1}, None)
    assert "re-rolled from 1 (aim)" in card(entry)


def test_an_aim_re_rolls_one_location_die_of_an_attack(table):
    table.aims(rerolls="ask")
    table.fires("burst", HIT, HIT, 6, 1, 2)

    table.answers(table.ines, "Re-roll 2", 7)

    assert (table.wounds(), table.prompt) == ({"right_leg": 5, "chest": 5}, None)


@pytest.mark.parametrize(
    ("pace", "asked"), [("crawl", True), ("walk", False), ("trot", False), ("sprint", False)]
)
def test_a_target_that_last_walked_trotted_or_sprinted_is_not_stationary(table, pace, asked):
    table.aims(rerolls="ask")
    table.moves("Rook", pace, at(0, 19))

    table.fires("aimed", HIT, 1)

    assert (table.prompt is not None) == asked


def test_a_target_is_stationary_again_after_any_other_action(table):
    table.moves("Rook", "sprint", at(0, 19))
    table.acts("Rook", "wait")
    table.aims(rerolls="ask")

    assert table.preview("aimed").dice == "1d6, hits on 1–4, 1 location re-roll"


def test_fire_without_an_aim_has_no_re_roll(table):
    table.fires("snap", HIT, 1)

    assert (table.wounds(), table.prompt) == ({"right_leg": 5}, None)


@pytest.mark.parametrize(
    ("card_id", "sniper", "call", "rerolls"),
    [
        ("rifle", 0, "head", 1),
        ("sniper-system", 0, "head", 2),
        ("rifle", 1, "head", 2),
        ("sniper-system", 2, "head", 3),
        ("sniper-system", 1, None, 1),
        ("sniper-system", 1, "legs", 1),
    ],
)
def test_a_scope_and_the_sniper_skill_each_add_a_re_roll_to_a_called_shot(
    table, card_id, sniper, call, rerolls
):
    table.arm(card_id)
    table.set("Ada", core={"skills": {"sniper": sniper}})
    table.aims(rerolls="ask")
    table.fires("aimed", HIT, 7, call=call)

    taken = 0
    while table.prompt:
        table.answers(table.ines, "Re-roll", 7)
        taken += 1

    assert taken == rerolls


def test_a_standing_preference_re_rolls_wasted_dice_until_one_lands(table):
    table.arm("sniper-system")
    table.set("Ada", core={"skills": {"sniper": 1}})
    table.aims(rerolls="always")

    entry = table.fires("aimed", HIT, 1, 7, 10, call="head")

    assert "re-rolled from 1 (aim) and 7 (scope)" in card(entry)
    assert table.sheet("Rook").skin.is_down


def test_the_fight_waits_for_the_answer_and_only_the_shooter_or_the_gm_gives_it(table):
    table.aims(rerolls="ask")
    table.fires("aimed", HIT, 1)

    with pytest.raises(Refusal, match="A question must be answered first"):
        table.acts("Rook", "wait")
    with pytest.raises(NotFound):
        table.tomas.does("answer_prompt", prompt=table.prompt.id, answer=["keep"])
    table.gm.does("dismiss_prompt", prompt=table.prompt.id)

    assert table.wounds() == {"right_leg": 5}
