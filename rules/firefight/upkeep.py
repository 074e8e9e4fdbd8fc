"""The steps that run after every change, in order."""

from rules.common.sides.side import Side
from rules.engine import Play, review_prompts
from rules.firefight.fighter import Fighter
from rules.firefight.ground.fog import announce_falls, announce_sightings
from rules.firefight.ground.pieces import Ruling, Token
from rules.firefight.ground.threats import threats
from rules.firefight.movement.advance import continue_move
from rules.firefight.movement.snaps import refresh_snap_odds
from rules.firefight.turn.phases import end_phase_if_done


def remove_lapsed(play: Play) -> None:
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
    # Removing a lapsed arc withdraws its question, and the move that it halted must then go on.
    remove_lapsed,
    review_prompts,
    continue_move,
    remove_lapsed,
    refresh_snap_odds,
    announce_sightings,
    end_phase_if_done,
)
