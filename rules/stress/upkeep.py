"""What follows from any command. `UPKEEP`, at the foot, lists the steps in order."""

from rules.boards.zones.paths import shortest_path
from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.engine import GALLERY, Play, consequence
from rules.stress.characters import reserve
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.fight import overwatch
from rules.stress.fight.attacks import disengage
from rules.stress.harm import conditions, consequences
from rules.stress.hunt.tracker import leave_trail
from rules.stress.outcomes import one_chance, stakes
from rules.stress.rolls.asked import Call, ask_or_roll, can_trip
from rules.stress.scene.budget import owe_cover
from rules.stress.scene.clock import Clock
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.party import set_stance
from rules.stress.sheet import Sheet

FOOTING = Call(title="Mobility, on a cluttered floor", skill="mobility", goal="keep_footing")


@consequence
def _arrive_in_new_zones(play: Play) -> None:
    for token in play.touched(Token):
        old = play.before.find(Token, token.id)
        if old and old.zone != token.zone and play.world.find(Zone, old.zone):
            _arrive(play, play.get(Sheet, token.character), old.zone, play.get(Zone, token.zone))


@consequence
def _lurk_when_taken_off_the_map(play: Play) -> None:
    """Off the map, anyone in a fight is in plain sight unless they lurk."""
    for fighter in play.world.all(Combatant) if play.has_changed(Token) else ():
        token = Token.of(play.before, fighter.character)
        if token and not Token.of(play.world, fighter.character):
            # Spectators see whatever any player does.
            play.change(fighter, lurking=not play.view_before(GALLERY).find(Token, token.id))


@consequence
def _clear_away_the_fallen(play: Play) -> None:
    """The dead lose their open rolls and leave the fight. A helpless creature lets go."""
    if not play.has_changed(Sheet):
        return
    rolls = play.world.all(OpenRoll)
    stakes.close_each(play, (roll for roll in rolls if play.get(Sheet, roll.character).dead))
    for sheet in play.world.all(Sheet):
        if sheet.dead and (fighter := Combatant.of(play.world, sheet.id)):
            play.remove(fighter)
        if sheet.why_helpless and sheet.engaged and sheet.beast:
            _let_go(play, sheet)


def _arrive(play: Play, sheet: Sheet, origin: str, zone: Zone) -> None:
    clock = play.world.the(Clock)
    steps = len(shortest_path(play.world, origin, zone.id) or ()) if clock.stealth else 0
    leave_trail(play, sheet.id, zone.id, steps)
    _let_go(play, sheet)
    set_stance(play, sheet, resting=False, aiming=False, cover=0, grabbed=False)
    owe_cover(play, sheet, owed=False)
    stakes.close_rolls_of(play, sheet, goal="keep_footing")
    sheet = play.get(Sheet, sheet.id)
    # Only a move by the character's own player calls for this roll, not the GM's.
    if zone.cluttered and sheet.seat == play.seat.id and can_trip(sheet):
        ask_or_roll(play, sheet, FOOTING, zone=zone.id)


def _let_go(play: Play, sheet: Sheet) -> None:
    for id in sheet.engaged if sheet.beast else ():
        if victim := play.world.find(Sheet, id):
            set_stance(play, victim, grabbed=False)
    disengage(play, sheet)


UPKEEP = (
    overwatch.continue_after_shots,
    _arrive_in_new_zones,
    _lurk_when_taken_off_the_map,
    consequences.follow,
    reserve.mark_as_played,
    conditions.follow_supplies,
    _clear_away_the_fallen,
    one_chance.renew_chances,
)
