"""A question lives only as long as its cause."""

import pytest

from rules.common.requests import Request
from rules.engine import Prompt, Refusal, from_stored, to_stored
from rules.squad.missions.mission import Mission
from tests.rules.squad.conftest import MISS, PARTIAL, SUCCESS, rolls_of


def persuades(soldier):
    soldier.does("persuade_civilians", *SUCCESS, at="Odile", leverage="A way out")


def slips_ahead(soldier):
    soldier.trains_as("pathfinder")
    soldier.does("custom_move", *SUCCESS, move="slip-ahead")


ASKING = {
    "recon": lambda table: table.reyes.does("recon", *PARTIAL),
    "recon's answer": lambda table: (table.reyes.does("recon", *PARTIAL), table.reyes.picks("1")),
    "picks": lambda table: slips_ahead(table.reyes),
    "a miss": lambda table: table.reyes.shoots(*MISS),
    "a catch": lambda table: table.reyes.does("improvise", *PARTIAL, approach="endurance"),
    "a price": lambda table: persuades(table.reyes),
    "a pledge": lambda table: (persuades(table.reyes), table.gm_picks("leverage")),
    "a ward": lambda table: table.reyes.does("entrench", *SUCCESS),
    "hold": lambda table: (table.reyes.digs_in(), table.stalker_attacks("Reyes")),
    "an action": lambda table: table.reyes.does("go_into_overwatch"),
}


@pytest.mark.parametrize("topic", ASKING)
@pytest.mark.parametrize("end", ["the soldier dies", "the mission ends"])
def test_nothing_is_asked_about_the_dead_or_after_the_mission(table, topic, end):
    ASKING[topic](table)
    asked = table.world.the(Prompt)
    entry = table.set("Reyes", condition="dead") if "dies" in end else table.end_mission()
    assert (table.questions, rolls_of(entry)) == ([], [])
    table.gm.does("undo")
    assert table.world.the(Prompt) == asked


@pytest.mark.parametrize("topic", ASKING)
def test_a_question_stays_while_other_play_goes_on(table, okafor, topic):
    ASKING[topic](table)
    asked = table.world.the(Prompt)
    okafor.shoots(*SUCCESS, 1)
    assert table.world.the(Prompt) == asked


@pytest.mark.parametrize(("move", "dice"), [("shoots", PARTIAL), ("fights", SUCCESS)])
def test_a_hit_on_a_target_that_has_since_died_asks_nothing(table, reyes, okafor, move, dice):
    table.set("Stalker", threshold=2)
    getattr(reyes, move)(*dice)
    okafor.shoots(*SUCCESS, 2)
    assert (table.questions, reyes.ammo) == ([], 3)


def test_a_soldier_who_falls_has_no_cost_to_pick_and_the_shot_still_lands(table, reyes):
    reyes.shoots(*PARTIAL)
    reyes.falls(*SUCCESS, 4)
    assert (table.questions, table.stalker.threshold) == ([], 5)


def test_with_the_hold_lost_there_is_no_ward_to_name(table, reyes):
    reyes.does("entrench", *SUCCESS)
    reyes.does("leave_cover")
    assert table.questions == []


def test_the_dead_cannot_be_named_as_a_ward(table, reyes):
    reyes.does("entrench", *SUCCESS)
    for name in ("Okafor", "Odile"):
        table.set(name, condition="dead")
    assert reyes.choices == ["This position", "Send"]


def test_no_hold_is_spent_on_a_ward_who_has_since_died(table, reyes):
    reyes.digs_in(ward=table.contact("Odile"))
    table.stalker_attacks("Odile")
    assert rolls_of(table.set("Odile", threshold=0)) == []
    assert (table.questions, reyes.hold) == ([], 3)


def test_an_attack_on_the_ward_lands_if_the_guard_is_deleted(table, reyes, okafor):
    reyes.digs_in(ward=okafor.id)
    table.stalker_attacks("Okafor")
    table.gm.does("delete_character", [4], character=reyes.id)
    assert (table.questions, okafor.sheet.threshold) == ([], 6)


@pytest.mark.parametrize(("move", "dice"), [("shoots", PARTIAL), ("fights", SUCCESS)])
def test_a_hit_that_waits_on_a_choice_lands_if_its_soldier_is_deleted(table, reyes, move, dice):
    getattr(reyes, move)(*dice)
    table.gm.does("delete_character", [4], character=reyes.id)
    assert (table.questions, table.stalker.threshold) == ([], 5)

    table.gm.does("undo")
    assert (len(table.questions), table.stalker.threshold) == (1, 9)


def test_an_entrench_cannot_be_undone_from_under_an_attack(table, reyes):
    dug_in = reyes.does("entrench", *SUCCESS)
    reyes.picks("here")
    table.stalker_attacks("Reyes")
    table.gm.does("undo", seq=dug_in.seq, rewind=True)
    assert (table.questions, reyes.sheet.threshold) == ([], 10)


def test_an_enemy_who_dies_before_the_gm_answers_a_miss_cannot_attack(table, reyes):
    reyes.shoots(*MISS)
    table.set("Stalker", threshold=0)
    with pytest.raises(Refusal, match="can no longer attack"):
        table.gm_picks("strike")
    table.gm_writes("The noise draws others.")


def test_a_counterattack_waits_for_the_price_of_cheating_death(table, reyes):
    reyes.fights(*PARTIAL, 1)
    reyes.falls(*PARTIAL)
    with pytest.raises(Refusal, match="yet to choose"):
        table.gm_picks("strike")
    reyes.picks("last_stand")
    table.gm_picks("strike", dice=[1])
    assert reyes.sheet.threshold == 1


@pytest.mark.parametrize("topic", ["a price", "a pledge"])
@pytest.mark.parametrize("fate", ["dies", "is deleted"])
def test_no_bargain_is_struck_with_a_civilian_who_is_gone(table, topic, fate):
    ASKING[topic](table)
    if fate == "dies":
        table.set("Odile", threshold=0)
    else:
        table.gm.does("delete_character", character=table.id("Odile"))
    assert table.questions == []


def test_a_healed_soldier_pays_no_price_for_cheating_death(table, reyes):
    reyes.falls(*PARTIAL)
    table.set("Reyes", threshold=4)
    assert (table.questions, reyes.sheet.condition) == ([], "standing")


def test_the_gm_is_told_of_damage_that_the_end_of_the_mission_would_drop(table, reyes):
    reyes.shoots(*PARTIAL)
    end = table.gm.offers(table.world.the(Mission).id)["End the mission…"]
    assert end.preview.warning.endswith("still waits for an answer will not be dealt.")


def test_a_request_for_a_character_outlasts_the_mission(table, okafor):
    table.set("Okafor", notes="A secret.")
    table.gm.does("assign_character", character=okafor.id, seat=None)
    table.ines.does("claim_character", character=okafor.id)
    table.end_mission()
    assert isinstance(table.world.the(Prompt), Request)


def as_first_released(table, *new_fields, **old_values):
    """Load the open question again from what the first release would have stored."""
    stored = to_stored(table.world.the(Prompt))
    data = {**stored["data"], **old_values}
    for field in ("queue_number", *new_fields):
        del data[field]
    old = from_stored(table.system, {**stored, "version": 1, "data": data})
    table.world = table.world.changed(put=[old])


def test_an_old_question_of_hold_still_works_and_allows_another_opening(table, reyes, okafor):
    reyes.digs_in()
    table.stalker_attacks("Reyes")
    attack = {"attacker": table.stalker.id, "blow": {"die": "d8"}, "victim": reyes.id}
    as_first_released(table, "hold", attack={**attack, "asked": [reyes.id]}, options=["downgrade"])
    okafor.shoots(*SUCCESS, 1)
    reyes.spends("open_up", to=okafor.id)
    reyes.picks("pass", dice=[3])
    assert (reyes.hold, reyes.sheet.threshold) == (2, 7)


def test_an_old_bargain_still_ends_in_a_promise(table, reyes, okafor):
    persuades(reyes)
    as_first_released(table, "civilian")
    okafor.shoots(*SUCCESS, 1)
    table.gm_picks("leverage")
    reyes.picks("promise")
    assert table.ines.heard[-1] == "Reyes promises “A way out”, and they comply."
