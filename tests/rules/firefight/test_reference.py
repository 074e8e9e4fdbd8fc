from rules.firefight.tables.protection import HOUSE_ARMOR
from rules.firefight.tables.weapons import DAMAGE_TYPES, HOUSE_WEAPONS
from tests.process import ROOT

REFERENCE = (ROOT / "docs" / "rules" / "firefight.md").read_text(encoding="utf-8")


def row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


def test_the_reference_prints_the_cards_that_are_played_with():
    for armor in HOUSE_ARMOR:
        assert row(armor.name, *map(armor.against, DAMAGE_TYPES)) in REFERENCE
    for each in HOUSE_WEAPONS:
        lines = (each.aimed, each.burst, each.snap, each.full_auto or each.rake, each.beaten_zone)
        numbers = (each.locations, each.rate_of_fire, each.magazine, each.penetration)
        assert row(each.name, *lines, *numbers, f"{each.damage} {each.damage_type}") in REFERENCE
