"""A character to play with, and at a glance."""

from rules.common.characters.character import in_control
from rules.common.screen.sheets import section, sheet_panel
from rules.common.wording import signed
from rules.common.zones.offers import placement
from rules.engine import Panel, View, checked_offer, checked_offers, open_offers
from rules.squad.characters.training import class_of
from rules.squad.fight.positions import Hold, Watch
from rules.squad.offers import sheet as offers
from rules.squad.offers.cast import npc_offers
from rules.squad.rolls.forward import forwards_of
from rules.squad.screen.moves import moves
from rules.squad.sheet import Sheet

MOST_PIPS = 20
OUTLOOKS = {
    "last_stand": "Fights on, cannot Cheat Death again, and dies when the mission ends.",
    "down": "Incapacitated until the GM allows aid, or the mission ends.",
    "needs_extraction": "Incapacitated, and lives only if the squad gets them out.",
    "dying": "Incapacitated, past saving, and dead by the end of the mission.",
}


def full_sheet(view: View, id: str, aim: str) -> Panel:
    character = view.get(Sheet, id)
    fights = not character.npc and not character.is_dead
    return sheet_panel(
        view,
        "squad/sheet.html",
        id,
        vitals=view.recall(_vitals, id),
        chips=view.recall(_chips, id),
        moves=view.recall(moves, id, aim) if fights else None,
        kit=None if character.npc else view.recall(_kit, id),
        rulings=view.recall(_rulings, id),
    )


def glance(view: View, id: str) -> Panel:
    character = view.get(Sheet, id)
    positions = (Hold.of(view, id), Watch.of(view, id))
    return section(
        "squad/glance.html",
        id,
        kind=_kind(view, character),
        threshold=character.threshold,
        max_threshold=character.max_threshold,
        badges=character.badges,
        chips=(
            *(_text_of(each) for each in positions if each),
            *(forward.text for forward in forwards_of(view, id)),
        ),
        offers=checked_offers(view, npc_offers(view, character)) if character.npc else (),
    )


def _kind(view: View, character: Sheet) -> str:
    if not character.npc:
        return class_of(view, character).name
    return "Civilian" if character.civilian else f"Alien, {character.damage}"


def _text_of(position: Hold | Watch) -> str:
    return position.text if isinstance(position, Hold) else "In Overwatch"


def _vitals(view: View, id: str) -> Panel:
    character = view.get(Sheet, id)
    scores = (("AIM", character.aim), ("WILL", character.will), ("DEF", character.defense))
    return section(
        "squad/vitals.html",
        id,
        kind=_kind(view, character),
        scores=() if character.npc else tuple((name, signed(score)) for name, score in scores),
        threshold=character.threshold,
        max_threshold=character.max_threshold,
        has_pips=character.max_threshold <= MOST_PIPS,
        badges=character.badges,
        outlook=OUTLOOKS.get(character.condition, ""),
        is_up=character.is_up,
        needs_successor=character.mine and character.is_dead,
        damage=checked_offer(view, offers.damage(character)),
        aid=checked_offer(view, offers.aid(character)),
    )


def _chips(view: View, id: str) -> Panel:
    """Hold, Overwatch and forward: each with its CSS class, its text and its offers."""
    positions = (Hold.of(view, id), Watch.of(view, id))
    chips = [
        (each.kind, _text_of(each), checked_offers(view, [offers.leave(each)]))
        for each in positions
        if each
    ]
    for forward in forwards_of(view, id):
        look = "penalty" if forward.amount < 0 else "claimed" if forward.claimed else "bonus"
        chips.append((look, forward.text, checked_offers(view, offers.forward_offers(forward))))
    return section("squad/chips.html", id, chips=tuple(chips))


def _kit(view: View, id: str) -> Panel:
    soldier = view.get(Sheet, id)
    return section(
        "squad/kit.html",
        id,
        editable=in_control(view, soldier),
        weapons=tuple(
            (each, checked_offer(view, offers.refill(soldier, each))) for each in soldier.weapons
        ),
        injuries=tuple(
            (injury, checked_offer(view, offers.remove_injury(soldier, number)))
            for number, injury in enumerate(soldier.injuries)
        ),
    )


def _rulings(view: View, id: str) -> Panel:
    character = view.get(Sheet, id)
    own = npc_offers if character.npc else offers.rulings
    proposed = (*own(view, character), *placement(view, id))
    return section("squad/rulings.html", id, offers=open_offers(view, proposed))
