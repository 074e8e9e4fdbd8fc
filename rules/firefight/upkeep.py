"""What follows by itself after any change, whoever made it and why."""

from rules.common.sides.side import Side
from rules.engine import Play, review_prompts
from rules.firefight.fighter import Fighter
from rules.firefight.ground.fog import announce_contacts, announce_falls
from rules.firefight.ground.pieces import Ruling, Token
from rules.firefight.ground.threats import threats
from rules.firefight.movement.advance import press_on
from rules.firefight.movement.snaps import keep_odds_true
from rules.firefight.turn.phases import move_on


def drop_what_has_lapsed(play: Play) -> None:
    for threat in threats(play.world):
        if not threat.still_holds(play.world):
            play.remove(threat)
    for ruling in play.world.all(Ruling):
        if ruling.places != (play.get(Token, ruling.token).at, play.get(Token, ruling.target).at):
            play.remove(ruling)


def keep_to_one_side(play: Play) -> None:
    """Whoever holds a side gives up their characters on the other."""
    held = {side.seat: side.key for side in play.world.all(Side) if side.seat}
    for fighter in play.world.all(Fighter):
        if fighter.seat and held.get(fighter.seat, fighter.side) != fighter.side:
            play.change(fighter, seat=None)


UPKEEP = (
    keep_to_one_side,
    announce_falls,
    # A lapsed arc takes its question along, and the move that it halted must then go on.
    drop_what_has_lapsed,
    review_prompts,
    press_on,
    drop_what_has_lapsed,
    keep_odds_true,
    announce_contacts,
    move_on,
)
