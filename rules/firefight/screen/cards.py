"""The card under the board, with the orders for whatever is picked: a target, a place or a wall."""

from functools import partial

from rules.boards.ground.geometry import Path, bearing, compass_point
from rules.common.wording import spaced
from rules.engine import Offer, Panel, View, checked_offer, checked_offers
from rules.firefight import offers
from rules.firefight.fight import Fight
from rules.firefight.ground.pieces import Barrier, Token, metres_between
from rules.firefight.ground.sightline import sightline
from rules.firefight.ground.terrain import describe
from rules.firefight.tables.locations import LOCATIONS
from rules.firefight.tables.protection import Armors, CoverPresets
from rules.firefight.tables.weapons import Weapons, band_at

_card = partial(Panel, "firefight/board/card.html", "picked")


def picked(
    view: View,
    token: Token | None,
    target: Token | None,
    path: Path,
    barrier: Barrier | None,
    placing: Panel | None,
) -> Panel:
    """`placing` holds the buttons that stand someone at the picked point."""
    if target:
        return _target_card(view, token, target)
    if token and path:
        return _point_card(view, token, path, placing)
    if placing:
        return _card(title="Open ground", placing=placing)
    if barrier:
        preset = view.the(CoverPresets).find(barrier.cover)
        rub_out = checked_offers(view, [offers.rub_out(barrier)])
        text = preset.summary if preset else ""
        return _card(title=describe(view, barrier), text=text, others=rub_out)
    return _card()


def _target_card(view: View, token: Token | None, target: Token) -> Panel:
    hostile = token if token and token.side != target.side and not target.down else None
    attacks = checked_offers(view, offers.attacks(view, hostile, target)) if hostile else ()
    return _card(
        title=target.name,
        text=str(sightline(view, hostile, target)) if hostile else "",
        detail=_appearance(view, target),
        subject=token.id if token else "",
        attacks=attacks,
        objection=next((each.refusal for each in attacks if each.refusal), ""),
        warning=_warning_of_longest(attacks),
        others=checked_offers(view, [offers.overrule(view, hostile, target)]) if hostile else (),
        select=target.id if target.is_controlled(view) else "",
    )


def _appearance(view: View, token: Token) -> str:
    """What can be seen of someone: their state, their weapon and their armor."""
    weapon = view.the(Weapons).find(token.weapon)
    worn: dict[str, list[str]] = {}
    for location in LOCATIONS:
        if armor := view.the(Armors).find(token.armor.on(location)):
            worn.setdefault(armor.name, []).append(spaced(location))
    facts = (
        *(badge.label for badge in token.badges),
        weapon.name if weapon else "Unarmed",
        *(f"{name}: {', '.join(places)}" for name, places in worn.items()),
    )
    return " · ".join(facts)


def _point_card(view: View, token: Token, path: Path, placing: Panel | None) -> Panel:
    point, fight = path[-1], view.the(Fight)
    metres = metres_between(token.at, point)
    is_up = fight.up == token.id
    moves = checked_offers(view, offers.moves(view, token, path)) if is_up else ()
    assaults = checked_offers(view, offers.assaults(view, token, path)) if is_up else ()
    pointed = checked_offers(view, offers.toward_a_point(view, token, point))
    return _card(
        title=f"{metres:g} m {compass_point(bearing(token.at, point))} of {token.name}",
        band=band_at(metres),
        moves=moves,
        warning=_warning_of_longest(moves),
        assaults=tuple(each for each in assaults if not each.refusal),
        by_hand=tuple(each for each in (*moves, *assaults) if each.has_options),
        subject=token.id,
        others=tuple(each for each in pointed if is_up or not each.refusal),
        placing=placing,
        place=checked_offer(view, offers.put_here(token.character, point)),
    )


def _warning_of_longest(proposed: tuple[Offer, ...]) -> str:
    """The last offer's warning. Moves come shortest first, and a longer one has all their risks."""
    return next((each.preview.warning for each in reversed(proposed) if each.preview.warning), "")
