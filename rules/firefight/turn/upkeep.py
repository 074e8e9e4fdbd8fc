"""What follows by itself after any change, whoever made it and why."""

from rules.common.sides.side import Side
from rules.engine.play import Play
from rules.firefight.fighters.fighter import Fighter
from rules.firefight.ground.fog import announce_contacts, truth
from rules.firefight.ground.pieces import Ruling, Token, sees
from rules.firefight.movement.advance import press_on
from rules.firefight.movement.ambush import drop_impossible_ambushes
from rules.firefight.movement.threats import Aim, threats
from rules.firefight.turn.phases import move_on


def drop_what_has_lapsed(play: Play) -> None:
    view = truth(play)
    for threat in threats(view):
        token = view.get(Token, threat.token)
        target = view.get(Token, threat.target) if isinstance(threat, Aim) else None
        if token.down or (target and (target.down or not sees(view, token, target))):
            play.remove(threat)
    for ruling in view.all(Ruling):
        if ruling.places != (view.get(Token, ruling.token).at, view.get(Token, ruling.target).at):
            play.remove(ruling)


def keep_to_one_side(play: Play) -> None:
    """Whoever holds a side gives up their characters on the other."""
    held = {side.seat: side.key for side in play.world.all(Side) if side.seat}
    for fighter in play.world.all(Fighter):
        if fighter.seat and held.get(fighter.seat, fighter.side) != fighter.side:
            play.change(fighter, seat=None)


UPKEEP = (
    keep_to_one_side,
    press_on,
    drop_what_has_lapsed,
    drop_impossible_ambushes,
    announce_contacts,
    move_on,
)
