"""Weapon cards, to-hit numbers and the five modes."""

import pytest

from rules.engine import Malformed, NotAllowed, Refusal
from rules.firefight.ground.threats import Aim
from rules.firefight.tables.weapons import BANDS, DAMAGE_TYPES, HOUSE_WEAPONS, MODES
from tests.rules.firefight.conftest import at, card

CARDS = {weapon.id: weapon for weapon in HOUSE_WEAPONS}


def hits(entry):
    return [event.roll.total for event in entry.events if event.roll][-1]


@pytest.mark.parametrize(
    ("metres", "band", "to_hit"),
    [
        (25, "CQB", 7),
        (25.1, "100 m", 6),
        (100, "100 m", 6),
        (300, "300 m", 5),
        (600, "600 m", 4),
        (1000, "1000 m", 3),
        (2000, "2000 m", 2),
    ],
)
def test_the_base_to_hit_comes_from_the_card_and_the_band(table, metres, band, to_hit):
    table.arm("rifle", snap="7 6 5 4 3 2")
    table.stand("Rook", at(0, metres))

    assert str(table.preview("snap").reckoning) == f"Snap at {band}: {to_hit}"


@pytest.mark.parametrize(
    ("to_hit", "face", "count"), [(4, 3, 1), (4, 4, 0), (1, 1, 0), (7, 6, 1), (6, 6, 0)]
)
def test_a_die_hits_only_strictly_below_the_to_hit_number(table, to_hit, face, count):
    table.arm("rifle", snap=str(to_hit))

    assert hits(table.fires("snap", face, *[1] * count)) == count


def test_one_die_is_rolled_and_one_round_used_for_each_shot(table):
    table.arm("rifle", shots=2)

    assert hits(table.fires("snap", 1, 6, 7)) == 1
    assert table.sheet("Ada").weapon.spent == 2


def test_the_modifiers_are_itemised(table):
    table.set("Ada", core={"skills": {"rifles": 1}})
    table.set("Ada", skin={"skill_bonuses": {"rifles": 1}, "wounds": {"left_arm": 1}})
    table.moves("Rook", "sprint", at(0, 10))

    reckoning = table.preview("snap").reckoning

    assert str(reckoning) == "Snap at CQB: 3 + rifles 2 − target sprinting 1 − wounded arm 1"
    assert "to-hit 3, hits on 1–2" in card(table.fires("snap", 3))


@pytest.mark.parametrize(
    ("mode", "weapon", "metres", "reason"),
    [
        ("rake", {}, 20, "Rifle has no rake mode."),
        ("snap", {}, 301, "Out of range at 301 m: Rifle has no snap fire in the 600 m band."),
        ("snap", {}, 2001, "Out of range at 2001 m: Rifle has no snap fire beyond 2000 m."),
        ("snap", {"spent": 24}, 20, "Rifle is empty. Reload it first."),
        ("full_auto", {"spent": 20}, 20, "Full-auto takes 6 rounds, and Rifle has 4."),
        ("aimed", {}, 20, "Ada must aim at Rook first."),
        ("burst", {}, 20, "Ada must aim at Rook first."),
        ("snap", {"card": None}, 20, "Ada has no weapon in hand."),
    ],
)
def test_an_illegal_shot_says_why_and_spends_nothing(table, mode, weapon, metres, reason):
    table.set("Ada", weapon=weapon)
    table.stand("Rook", at(0, metres))
    before = list(table.world)

    with pytest.raises(Refusal) as refusal:
        table.fires(mode)

    assert str(refusal.value) == reason
    assert list(table.world) == before


def test_nobody_fires_at_a_friend_or_through_a_wall(table):
    table.add("Bram", "blue", at(15, 0))
    table.draw((-2, 10), (2, 10))

    with pytest.raises(Refusal, match="Bram is on Ada's own side"):
        table.acts("Ada", "fire", target="Bram")
    with pytest.raises(Refusal, match="Ada has no line of sight to Rook"):
        table.fires("snap")


def test_an_aim_tracks_its_target_as_it_moves_for_a_later_action(table):
    table.aims()
    table.moves("Rook", "trot", at(8, 20))

    assert hits(table.fires("aimed", 4, 7)) == 1
    assert hits(table.fires("aimed", 5)) == 0


@pytest.mark.parametrize(("east", "is_kept"), [(5, True), (6, False)])
def test_an_aim_is_for_one_target_and_outlasts_a_snap_only_within_its_arc(table, east, is_kept):
    table.add("Pawn", "red", at(east, 20))
    table.aims()

    with pytest.raises(Refusal, match="must aim at Pawn first"):
        table.acts("Ada", "fire", target="Pawn", mode="aimed")
    table.acts("Ada", "fire", 6, target="Pawn")

    assert bool(table.world.all(Aim)) == is_kept


def test_an_aim_is_lost_on_moving(table):
    table.aims()
    table.moves("Ada", "crawl", at(1, 0))

    assert not table.world.all(Aim)


def test_an_aim_is_lost_with_sight_of_the_target(table):
    table.draw((2, 18), (9, 18))
    table.aims()
    table.moves("Rook", "trot", at(6, 20))

    assert not table.world.all(Aim)


def test_aiming_in_the_last_phase_is_warned_of(table):
    def warning():
        return table.ines.offers()["Aim at Rook"].preview.warning

    assert warning() == ""
    table.arrange(lambda play: play.change(table.fight, phase=3))
    assert "an aim is lost when the turn ends" in warning()


def test_a_burst_is_aimed_at_normal_chances_and_lays_no_lane(table):
    table.aims()

    assert hits(table.fires("burst", 3, 4, 6, 7)) == 1
    assert (table.sheet("Ada").weapon.spent, table.lanes) == (3, [])


def test_full_auto_rolls_the_rate_of_fire_and_hits_on_sixes_whatever_the_skill(table):
    table.set("Ada", core={"skills": {"rifles": 3}})

    assert hits(table.fires("full_auto", 1, 2, 3, 4, 5, 6, 7)) == 1
    assert table.sheet("Ada").weapon.spent == 6


def test_the_number_that_full_auto_hits_on_depends_on_the_weapon_and_band(table):
    table.arm("machine-gun")
    assert table.preview("full_auto").dice == "10d6, hits on 5–6"
    table.stand("Rook", at(0, 50))
    assert table.preview("full_auto").dice == "10d6, hits on 6"


def test_rake_is_the_full_auto_of_energy_weapons_alone(table):
    table.arm("beam-carbine")

    assert hits(table.fires("rake", 1, 2, 3, 4, 4, 5, 7)) == 1
    assert table.lanes == [2]
    with pytest.raises(Malformed, match="not an energy weapon, so it cannot rake"):
        table.arm("rifle", rake="6")


def test_the_house_cards_use_every_mode_and_damage_type():
    assert {mode for weapon in HOUSE_WEAPONS for mode in weapon.modes} == set(MODES)
    assert {weapon.damage_type for weapon in HOUSE_WEAPONS} == set(DAMAGE_TYPES)


def test_shrapnel_is_low_penetration_low_damage_and_many_hits():
    frag = CARDS["frag-launcher"]

    assert frag.penetration == min(weapon.penetration for weapon in HOUSE_WEAPONS)
    assert frag.damage == min(weapon.damage for weapon in HOUSE_WEAPONS)
    assert frag.cell("locations", "CQB") == 5


def test_a_shotguns_snap_is_almost_as_good_as_its_aimed_shot():
    def loss(weapon, band):
        return CARDS[weapon].cell("aimed", band) - CARDS[weapon].cell("snap", band)

    assert all(loss("shotgun", band) <= 1 < loss("rifle", band) for band in BANDS[:2])


def test_a_sniper_system_loses_less_with_range():
    def loss(weapon, band):
        return CARDS[weapon].cell("aimed", "CQB") - (CARDS[weapon].cell("aimed", band) or 0)

    assert all(loss("sniper-system", band) < loss("rifle", band) for band in BANDS[1:])


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"snap": "3 8"}, "Snap takes a number from 1 to 7"),
        ({"snap": "three"}, "Snap takes a number from 1 to 7"),
        ({"aimed": "1 1 1 1 1 1 1"}, "more numbers than the 6 range bands"),
        ({"full_auto": "6 6 6"}, "needs a beaten zone at 300 m"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused(table, changes, reason):
    with pytest.raises(Malformed, match=reason):
        table.arm("rifle", **changes)


def test_a_blank_cell_cannot_be_fired(table):
    table.arm("rifle", snap="–, 4")

    with pytest.raises(Refusal, match="no snap fire in the CQB band"):
        table.fires("snap")


def test_the_gm_overrules_band_aspect_cover_and_to_hit_until_either_moves(table):
    ids = {"token": table.token("Ada").id, "target": table.token("Rook").id}
    with pytest.raises(NotAllowed):
        table.ines.does("overrule", **ids, cover="none")

    table.gm.does("overrule", **ids, band="100 m", aspect="left", cover="low-wall", modifier=2)
    told = card(table.fires("snap", 6))
    table.moves("Rook", "crawl", at(0, 19))

    assert "to-hit 4" in told
    assert "(100 m band), from the left, cover: low wall, as the GM rules" in told
    assert "(CQB band), from the front, no cover." in card(table.fires("snap", 6))


def test_the_gm_overrules_sight_either_way(table):
    ids = {"token": table.token("Ada").id, "target": table.token("Rook").id}
    table.gm.does("overrule", **ids, sight="blocked")
    assert "Snap at Rook" not in table.ines.offers()

    table.draw((-2, 10), (2, 10))
    table.gm.does("overrule", **ids, sight="clear")
    assert hits(table.fires("snap", 1, 7)) == 1
