"""What a soldier is likeliest to do with an alien in sight: shoot the nearest."""

from dataclasses import replace

from rules.common.screen.likely import Button, Likely, OtherTarget
from rules.common.zones.token import Token
from rules.engine import Offer, Panel, View, checked_offers
from rules.squad.characters.training import moves_of
from rules.squad.contacts import Contact, contacts_of
from rules.squad.moves.close_quarters import CloseQuarters
from rules.squad.moves.shoot_to_kill import ShootToKill
from rules.squad.offers.moves import can_aim, offers_for
from rules.squad.sheet import Sheet, soldiers

IN_A_FIGHT = ("shoot_to_kill", "close_quarters", "entrench", "overwatch", "recon")


def likely(view: View, token: str, aim: str) -> Panel | None:
    """The row is for the selected soldier, as the map's ways out are, or else the first."""
    own = [each for each in soldiers(view) if each.mine and each.is_up]
    if not own:
        return None
    selected = view.find(Token, token)
    chosen = selected.character if selected and selected.mine else ""
    soldier = next((each for each in own if each.id == chosen), own[0])
    return view.recall(_row, soldier.id, aim, soldier.name if own[1:] else "")


def _row(view: View, id: str, aim: str, actor: str) -> Panel | None:
    soldier, token = view.get(Sheet, id), Token.of(view, id)
    aliens = [each for each in contacts_of(view, soldier) if not each.civilian]
    if not aliens:
        return None
    target = next((each for each in aliens if each.id == aim), aliens[0])
    offers = _moves_at(view, soldier, target)
    attacks = [each for each in offers if isinstance(each.command, ShootToKill | CloseQuarters)]
    best = max(attacks, key=_merit, default=None)
    others = (each for each in aliens if each != target)
    return Likely(
        id,
        actor=actor,
        target=target.name,
        target_token=target.token,
        detail="in reach" if id in target.in_reach_of else "in sight",
        first=_attack(best) if best else None,
        mover=token.id if token else "",
        more=tuple(each for each in offers if each is not best and not each.refusal),
        other_targets=tuple(
            OtherTarget(each.name, f"aim={each.id}", each.token) for each in others
        ),
    ).panel


def _moves_at(view: View, soldier: Sheet, target: Contact) -> tuple[Offer, ...]:
    proposed = (
        replace(offer, label=move.name)
        for move in moves_of(view, soldier)
        if move.rule in IN_A_FIGHT
        for offer in offers_for(soldier, move, target if can_aim(move, target) else None)
    )
    return checked_offers(view, proposed)


def _merit(offer: Offer) -> tuple[bool, bool]:
    """What can be done comes first, and then a shot before a blow."""
    return not offer.refusal, isinstance(offer.command, ShootToKill)


def _attack(offer: Offer) -> Button:
    """Its chance is that of any success, with a catch or without."""
    chances = [odds.chance for odds in offer.preview.odds if odds.of != "miss"]
    label = "Shoot" if isinstance(offer.command, ShootToKill) else "Strike"
    return Button(label, offer, sum(chances) if chances else None)
