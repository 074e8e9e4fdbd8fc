"""What a seat can do in Squad Moves, other than answer a prompt."""

from collections.abc import Iterator

from rules.common.characters.character import in_control
from rules.engine import Entity, Offer, View
from rules.squad.fight.positions import Hold, Watch
from rules.squad.missions.memorial import Fallen
from rules.squad.missions.mission import Mission
from rules.squad.moves.civilians import Promise
from rules.squad.offers import cast, missions, sheet
from rules.squad.rolls.forward import Forward
from rules.squad.sheet import Sheet


def squad_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    match subject:
        case None:
            yield from cast.reinforcements(view)
            yield missions.plan_mission()
        case Sheet(npc=True):
            yield from (sheet.damage(subject), sheet.aid(subject), *cast.npc_offers(view, subject))
        case Sheet() if in_control(view, subject):
            yield from sheet.soldier_offers(view, subject)
        case Forward():
            yield from sheet.forward_offers(subject)
        case Hold() | Watch():
            yield sheet.leave(subject)
        case Mission():
            yield missions.revise(subject)
            yield from missions.mission_offers(view, subject)
        case Promise():
            yield from missions.promise_offers(subject)
        case Fallen():
            yield missions.epitaph(subject)
