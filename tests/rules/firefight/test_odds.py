"""The odds, against every way that the dice can fall when the rules themselves roll them."""

from fractions import Fraction

import icepool
import pytest

from rules.engine import Surroundings, resolve
from rules.firefight.fighter import Fighter
from tests.rules.firefight.conftest import at


class NeedsADie(Exception):
    pass


def outcomes(table, mode, **fields):
    """Each way that Ada's shot can go, with its exact chance: which of Rook's locations it hurt."""
    cannot_miss = table.preview(mode, **fields).reckoning.total == 7
    ids = {"token": table.token("Ada").id, "target": table.token("Rook").id}
    command = table.system.parse({"type": "fire", "mode": mode, **ids, **fields})
    unexplored = [((6,) if cannot_miss else (), Fraction(1))]
    while unexplored:
        faces, chance = unexplored.pop()
        script = list(faces)

        def die(sides, script=script):
            if not script:
                raise NeedsADie(sides)
            return script.pop(0)

        outside = Surroundings(die, table.outside.new_id)
        try:
            after = resolve(table.system, table.world, table.ines.seat, command, outside)
        except NeedsADie as need:
            (sides,) = need.args
            unexplored += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        else:
            wounds = after.world.get(Fighter, table.sheet("Rook").id).skin.wounds
            yield set(wounds.model_dump(exclude_defaults=True)), chance


def share(ways, part=""):
    return sum(chance for hurt, chance in ways if any(part in location for location in hurt))


def shown(table, mode, **fields):
    return {odds.of: odds.chance for odds in table.preview(mode, **fields).odds}


@pytest.fixture
def sure(table):
    """Ada cannot miss, so that what is left is the chance for each hit."""
    table.arm("rifle", aimed="7", snap="7", damage=1)
    return table


def test_head_on_a_hit_is_legs_20_arms_30_chest_40_head_10(sure):
    ways = list(outcomes(sure, "snap"))

    assert [100 * share(ways, part) for part in ("leg", "arm", "chest", "head")] == [20, 30, 40, 10]


@pytest.mark.parametrize("facing", [90, 270])
def test_seven_in_ten_side_shots_land(sure, facing):
    sure.stand("Rook", facing=facing)

    assert share(outcomes(sure, "snap")) == Fraction(7, 10)
    assert shown(sure, "snap")["hit"] == 0.7


def test_going_for_the_legs_lands_half_the_time_a_quarter_on_each(sure):
    ways = list(outcomes(sure, "snap", call="legs"))

    assert [100 * share(ways, part) for part in ("", "right_leg", "left_leg")] == [50, 25, 25]
    assert shown(sure, "snap", call="legs")["hit"] == 0.5


@pytest.mark.parametrize(
    ("call", "rerolls", "chance"),
    [
        ("head", 0, "0.1"),
        ("head", 1, "0.19"),
        ("head", 2, "0.271"),
        ("chest", 0, "0.4"),
        ("chest", 1, "0.64"),
    ],
)
def test_a_called_shot_by_its_number_of_re_rolls(sure, call, rerolls, chance):
    sure.arm("rifle", scoped=rerolls == 2)
    sure.aims(rerolls="always")
    sure.stand("Rook", pace=None if rerolls else "walk")
    assert shown(sure, "aimed", call=call)["hit"] == float(chance)

    assert share(outcomes(sure, "aimed", call=call)) == Fraction(chance)


def test_to_hit_four_hits_on_one_to_three(table):
    table.arm("rifle", snap="4")

    assert share(outcomes(table, "snap")) == Fraction(1, 2)
    assert table.preview("snap").dice == "1d6, hits on 1–3"


def test_the_chance_to_wound_is_what_the_rules_give_through_cover_armor_and_a_re_roll(table):
    table.arm("rifle", snap="7", locations="2", damage=2)
    table.set("Rook", armor={"chest": "plate", "left_arm": "plate"})
    table.draw((-2, 19), (2, 19), "low-wall")
    table.stand("Rook", facing=90)
    table.aims(rerolls="always")

    odds = shown(table, "snap")

    assert odds["wound"] == float(share(outcomes(table, "snap")))
    assert odds["wound"] < odds["hit"] < 1


def test_those_who_never_re_roll_are_shown_the_odds_without(sure):
    sure.aims(rerolls="never")

    assert shown(sure, "aimed", call="head")["hit"] == 0.1


def test_full_auto_odds_agree_with_icepool(table):
    table.arm("machine-gun", damage=1)
    table.stand("Rook", at(0, 80))
    table.set("Rook", armor={"chest": "plate"})
    hits = 10 @ (icepool.d6 == 6)
    off_the_chest = hits @ icepool.d10.map(lambda face: int(face not in (6, 7, 8, 9)))

    assert shown(table, "full_auto") == {
        "hit": float(hits.probability(">", 0)),
        "wound": float(off_the_chest.probability(">", 0)),
    }
