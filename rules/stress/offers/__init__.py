"""What a seat can do in Stress Dice."""

from collections.abc import Iterator

from rules.boards.zones.plan import Zone
from rules.common.characters.character import in_control
from rules.engine import Entity, Offer, View
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.gear.supplies import GroupSupplies
from rules.stress.offers import fight, rolls, scene, sheet
from rules.stress.scene.contacts import Contact
from rules.stress.sheet import Sheet
from rules.stress.time.countdowns import Countdown


def stress_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    for roll in view.all(OpenRoll):
        if subject is None or subject.id in (roll.id, roll.character):
            yield from rolls.second_chances(view, roll)
    if subject is None:
        yield from scene.everything(view)
    elif isinstance(subject, Sheet) and in_control(view, subject):
        yield from rolls.sheet_rolls(view, subject)
        yield from sheet.everything(view, subject)
        yield from fight.everything(view, subject)
    elif isinstance(subject, Contact):
        for own in view.all(Sheet):
            yield from fight.target_actions(view, own, subject) if own.mine else ()
    elif isinstance(subject, Zone):
        yield from (*scene.in_zone(view, subject), *scene.creature_for(view, subject))
    elif isinstance(subject, Countdown):
        yield from scene.countdown_offers(subject)
    elif isinstance(subject, GroupSupplies):
        yield from scene.group_supplies(subject)
