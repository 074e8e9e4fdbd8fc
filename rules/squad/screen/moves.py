"""A soldier's moves as cards, each with its odds, under a row for choosing what they aim at."""

from rules.common.characters.character import in_control
from rules.common.screen.sheets import section
from rules.engine import Offer, Panel, View, checked_offer
from rules.squad.characters.training import moves_of
from rules.squad.contacts import Contact, contacts_of
from rules.squad.moves.close_quarters import CloseQuarters
from rules.squad.moves.improvise import Improvise
from rules.squad.moves.rolled_move import hindrance
from rules.squad.moves.shoot_to_kill import ShootToKill
from rules.squad.offers.moves import can_aim, offers_for
from rules.squad.sheet import Sheet
from rules.squad.tables.playbook import Move, Moves

NOBODY = "nobody"
WAYS = 36
"""The ways that two dice can fall, which is also the width of a card's odds bar."""
AT_ALIENS = ("shoot_to_kill", "close_quarters", "recon")
AT_CIVILIANS = ("recon", "civilian_interaction")


def moves(view: View, id: str, wanted: str) -> Panel:
    soldier = view.get(Sheet, id)
    if not in_control(view, soldier):
        return Panel("squad/move_list.html", f"moves-{id}", moves=tuple(moves_of(view, soldier)))
    contacts = contacts_of(view, soldier)
    aim = _aim(contacts, wanted)
    return section(
        "squad/moves.html",
        id,
        contacts=tuple((each.id, each.name, each.civilian) for each in contacts),
        hindrance=hindrance(view, soldier),
        aim=aim.id if aim else NOBODY,
        cards=tuple(
            _card(view, soldier, move, target, offer, f"move-{id}-{move.id}-{number}")
            for move in moves_of(view, soldier)
            for target in [_target(move, aim, contacts)]
            for number, offer in enumerate(offers_for(soldier, move, target))
        ),
    )


def moves_at(view: View, soldier: Sheet, target: Contact) -> Panel:
    """The card for a token tapped on the map: only the moves that can be aimed at it."""
    meant = AT_CIVILIANS if target.civilian else AT_ALIENS
    return Panel(
        "squad/moves_at.html",
        "moves-at",
        name=target.name,
        hindrance=hindrance(view, soldier),
        cards=tuple(
            _card(view, soldier, move, target, offer, f"move-at-{move.id}")
            for move in moves_of(view, soldier)
            if move.rule in meant
            for offer in offers_for(soldier, move, target)
        ),
    )


def _aim(contacts: list[Contact], wanted: str) -> Contact | None:
    """The contact asked for, or else the nearest alien."""
    if wanted == NOBODY:
        return None
    aliens = (each for each in contacts if not each.civilian)
    return next((each for each in contacts if each.id == wanted), next(aliens, None))


def _target(move: Move, aim: Contact | None, contacts: list[Contact]) -> Contact | None:
    if aim and can_aim(move, aim):
        return aim
    if move.rule == "civilian_interaction":
        return next((each for each in contacts if each.civilian), None)
    return None


def _card(
    view: View, soldier: Sheet, move: Move, target: Contact | None, proposal: Offer, id: str
) -> Panel:
    offer = checked_offer(view, proposal)
    assert offer is not None
    basic = None if move.everyone or move.rule == "custom" else view.the(Moves).basic(move.rule)
    ways = [round(odds.chance * WAYS) for odds in offer.preview.odds]
    return Panel(
        "squad/move.html",
        id,
        character=soldier.id,
        title=offer.label if move.rule == "improvise" else move.name,
        replaces=basic.name if basic else "",
        rule=move.summary,
        detail=_detail(view, soldier, move, target, offer),
        offer=offer,
        bar=tuple((sum(ways[:place]), width) for place, width in enumerate(ways)),
    )


def _detail(view: View, soldier: Sheet, move: Move, target: Contact | None, offer: Offer) -> str:
    command = offer.command
    if offer.refusal:
        return "" if offer.refusal == hindrance(view, soldier) else offer.refusal
    if isinstance(command, Improvise):
        return f"With {(move.attribute or command.usual_attribute).upper()}"
    if isinstance(command, ShootToKill | CloseQuarters):
        weapon = command.gun(soldier) if isinstance(command, ShootToKill) else command.arm(view)
        ammo = "" if weapon.ammo is None else f" · {weapon.ammo} ammo"
        return f"{target.name if target else 'No target'} · {weapon.name} {weapon.damage}{ammo}"
    return target.name if target else move.trigger
