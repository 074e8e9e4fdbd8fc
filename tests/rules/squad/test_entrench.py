import pytest

from rules.common.zones.token import Token
from rules.engine import Prompt, Refusal
from rules.squad.fight.positions import Hold, Watch
from tests.rules.squad.conftest import MISS, PARTIAL, SUCCESS, Squad, damage_die, roll_of, rolls_of


@pytest.mark.parametrize(("dice", "hold"), [(SUCCESS, 3), (PARTIAL, 1)])
def test_entrench_holds_three_or_one(table, reyes, okafor, dice, hold):
    reyes.digs_in(dice, okafor.id)
    assert table.watcher.view.the(Hold).text == f"Hold {hold} guarding Okafor, from Entrench"


def test_a_new_entrench_replaces_the_old_hold(reyes):
    reyes.digs_in(SUCCESS)
    reyes.digs_in(PARTIAL)
    assert reyes.hold == 1
    reyes.does("entrench", *MISS)
    assert reyes.hold == 0


@pytest.mark.parametrize("victim", ["Reyes", "Okafor"])
def test_the_holder_is_asked_before_damage_is_rolled_and_may_keep_the_hold(table, reyes, victim):
    reyes.digs_in(ward=table.okafor.id)
    assert rolls_of(table.stalker_attacks(victim)) == []
    assert reyes.question.question == f"Stalker attacks {victim} for d8 damage. Reyes has 3 hold."
    reyes.picks("pass", dice=[4])
    assert (table.sheet(victim).threshold, reyes.hold) == (6, 3)


def test_hold_is_spent_only_in_answer_to_an_attack_on_the_soldier_or_the_ward(table, reyes):
    reyes.digs_in()
    table.stalker_attacks("Okafor", 4)
    with pytest.raises(Refusal, match="only in answer to an attack"):
        reyes.spends("downgrade")


def test_with_no_hold_nothing_is_offered_and_spending_is_refused(table, reyes):
    reyes.digs_in(PARTIAL)
    table.stalker_attacks("Reyes")
    reyes.spends("downgrade", 1)
    table.stalker_attacks("Reyes", 1)
    assert table.questions == []
    with pytest.raises(Refusal, match="Reyes has no hold"):
        reyes.spends("downgrade")


def test_a_redirect_draws_the_attack_off_the_ward_and_a_downgrade_may_follow(table, reyes, okafor):
    reyes.digs_in(ward=okafor.id)
    table.stalker_attacks("Okafor")
    reyes.spends("redirect")
    assert reyes.hold == 2
    assert reyes.choices == ["Downgrade it a step", "Open it up to a squadmate…", "Keep the hold"]
    reyes.spends("downgrade")
    assert damage_die(reyes.picks("pass", dice=[5])) == 6
    assert (reyes.sheet.threshold, okafor.sheet.threshold, reyes.hold) == (5, 10, 1)


def test_an_attack_on_the_holder_cannot_be_redirected(table, reyes, okafor):
    reyes.digs_in(ward=okafor.id)
    table.stalker_attacks("Reyes")
    with pytest.raises(Refusal, match="Only an attack on the ward"):
        reyes.spends("redirect")


def test_downgrades_repeat_down_to_a_flat_one(table, reyes):
    reyes.digs_in()
    table.stalker_attacks("Reyes")
    reyes.spends("downgrade")
    reyes.spends("downgrade")
    assert damage_die(reyes.spends("downgrade")) is None
    assert (reyes.sheet.threshold, reyes.hold) == (9, 0)


def test_hold_is_not_wasted_on_damage_that_can_go_no_lower(table, reyes):
    table.set("Stalker", damage="d4")
    reyes.digs_in()
    table.stalker_attacks("Reyes")
    reyes.spends("downgrade")
    with pytest.raises(Refusal, match="as low as it goes"):
        reyes.spends("downgrade")


def test_an_opening_gives_a_squadmate_plus_one_against_that_attacker(table, reyes, okafor):
    reyes.digs_in()
    table.stalker_attacks("Reyes")
    with pytest.raises(Refusal, match="only to another soldier"):
        reyes.spends("open_up", to=reyes.id)
    reyes.spends("open_up", to=okafor.id)
    assert (okafor.forwards, reyes.hold) == (["+1 against Stalker, from Reyes"], 2)
    assert roll_of(okafor.does("shoot_to_kill", *SUCCESS, 1, at="Odile")).total == 12
    assert roll_of(okafor.shoots(*SUCCESS, 1)).total == 13


def test_an_attacker_can_be_opened_up_to_several_squadmates(table, reyes, okafor):
    park = table.recruit("Park")
    reyes.digs_in()
    table.stalker_attacks("Reyes")
    reyes.spends("open_up", to=okafor.id)
    reyes.spends("open_up", to=park.id)
    assert okafor.forwards == park.forwards == ["+1 against Stalker, from Reyes"]
    assert reyes.hold == 1


def test_hold_is_not_wasted_on_opening_up_the_dead(table, reyes, okafor):
    reyes.digs_in()
    table.set("Stalker", threshold=1)
    reyes.fights(*PARTIAL, 1)
    table.gm_picks("strike")
    with pytest.raises(Refusal, match="takes a living enemy"):
        reyes.spends("open_up", to=okafor.id)


def test_a_civilian_can_be_the_ward(table, reyes):
    reyes.digs_in(PARTIAL, table.contact("Odile"))
    table.stalker_attacks("Odile")
    reyes.spends("redirect", 6)
    assert (table.sheet("Odile").threshold, reyes.sheet.threshold) == (4, 4)


def test_a_place_or_a_thing_can_be_the_ward(table, reyes):
    reyes.does("entrench", *SUCCESS)
    reyes.writes("the radio")
    table.gm.does("alien_acts", alien=table.stalker.id, target=table.world.the(Hold).id)
    assert "Redirect it to Reyes" in reyes.choices
    reyes.picks("pass", dice=[6])
    assert table.ines.heard[-1] == "The attack deals 6 damage to the radio."
    assert reyes.sheet.threshold == 10


def test_a_guard_is_asked_before_an_entrenched_ward_and_their_downgrades_add(table, reyes, okafor):
    okafor.digs_in(PARTIAL)
    reyes.digs_in(PARTIAL, okafor.id)
    table.stalker_attacks("Okafor")
    assert table.tomas.view.all(Prompt) == ()
    reyes.spends("downgrade")
    assert damage_die(okafor.spends("downgrade", 2)) == 4


def test_a_counterattack_is_an_attack_like_any_other(table, reyes):
    reyes.digs_in(PARTIAL)
    reyes.fights(*PARTIAL, 1)
    table.gm_picks("strike")
    assert damage_die(reyes.spends("downgrade", 2)) == 6


@pytest.mark.parametrize("how", ["says so", "walks", "moves for a shot", "falls"])
def test_hold_is_lost_on_leaving_cover_or_falling(how):
    table = Squad("A : B")
    reyes = table.reyes
    reyes.digs_in()
    {
        "says so": lambda: reyes.does("leave_cover"),
        "walks": lambda: table.move(table.ines, "Reyes", "B"),
        "moves for a shot": lambda: (reyes.shoots(*PARTIAL), reyes.picks("danger", dice=[1])),
        "falls": lambda: reyes.falls(*SUCCESS),
    }[how]()
    assert reyes.hold == 0
    assert "Reyes is out of cover, and loses 3 hold." in table.tomas.heard


def test_hold_does_not_survive_leaving_cover_by_way_of_off_the_map():
    table = Squad("A : B")
    reyes = table.reyes
    reyes.digs_in()
    table.gm.does("remove_token", token=Token.of(table.world, reyes.id).id)
    assert reyes.hold == 0

    reyes.digs_in()
    reyes.does("go_into_overwatch")
    table.gm.does("place_token", character=reyes.id, zone=table.zone("B"))
    assert (reyes.hold, table.world.all(Watch)) == (0, ())


def test_a_soldier_whose_zone_is_merged_into_another_has_not_left_cover():
    table = Squad("A : B : C")
    table.reyes.digs_in()
    table.gm.does("merge_zones", zones=[table.zone("B"), table.zone("A")])
    assert (table.where("Reyes"), table.reyes.hold) == ("B", 3)
    table.move(table.ines, "Reyes", "C")
    assert table.reyes.hold == 0


def test_an_attack_lands_if_the_holder_leaves_cover_instead_of_answering(table, reyes):
    reyes.digs_in()
    table.stalker_attacks("Reyes")
    reyes.does("leave_cover", 4)
    assert (table.questions, reyes.sheet.threshold) == ([], 6)


def test_an_open_question_follows_the_soldier_to_a_new_player(table, reyes):
    reyes.digs_in()
    table.stalker_attacks("Reyes")
    table.gm.does("assign_character", character=reyes.id, seat="tomas")
    assert (len(table.ines.view.all(Prompt)), len(table.tomas.view.all(Prompt))) == (0, 1)
