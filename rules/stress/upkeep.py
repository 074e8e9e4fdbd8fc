"""What follows by itself from a move, a death, or a character changing hands."""

from rules.boards.zones.paths import shortest_path
from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token, token_of
from rules.engine.play import Play
from rules.engine.prompts import Prompt
from rules.engine.seat import GALLERY
from rules.stress.clock.clock import Clock
from rules.stress.fight.attacks import disengage
from rules.stress.fight.blows import BlockPrompt
from rules.stress.fight.combatant import Combatant, combatant_of
from rules.stress.fight.overwatch import OverwatchPrompt
from rules.stress.hunt.tracker import leave_trail
from rules.stress.nerves.strain import adopt
from rules.stress.rolls.asked import AskedRoll, Call, answer_call, ask
from rules.stress.sheet import Sheet

FOOTING = Call(title="Mobility, on a cluttered floor", skill="mobility", goal="keep_footing")


def after_moves(play: Play) -> None:
    for token in () if play.amended else play.touched(Token):
        old = play.before.find(Token, token.id)
        if old and old.zone != token.zone and play.world.find(Zone, old.zone):
            _arrive(play, play.get(Sheet, token.character), old.zone, play.get(Zone, token.zone))


def keep_the_unseen_unseen(play: Play) -> None:
    """Off the map, anyone in a fight is in plain sight unless they lurk."""
    for fighter in play.world.all(Combatant) if play.stirred(Token) and not play.amended else ():
        token = token_of(play.before, fighter.character)
        if token and not token_of(play.world, fighter.character):
            # Spectators see whatever any player does.
            play.change(fighter, lurking=not play.view_before(GALLERY).find(Token, token.id))


def after_changes_of_sheet(play: Play) -> None:
    if not play.stirred(Sheet) or play.amended:
        return
    for sheet in play.world.all(Sheet):
        if sheet.dead and (fighter := combatant_of(play.world, sheet.id)):
            play.remove(fighter)
        if sheet.why_helpless and sheet.engaged and sheet.beast:
            _let_go(play, sheet)
    for prompt in play.world.all(Prompt):
        if isinstance(prompt, AskedRoll | BlockPrompt | OverwatchPrompt):
            sheet = play.get(Sheet, prompt.character)
            if sheet.dead and not isinstance(prompt, OverwatchPrompt):
                play.remove(prompt)
            elif prompt.seat != sheet.seat:
                play.change(prompt, seat=sheet.seat)


def _arrive(play: Play, sheet: Sheet, origin: str, zone: Zone) -> None:
    clock = play.world.the(Clock)
    steps = len(shortest_path(play.world, origin, zone.id) or ()) if clock.stealth else 0
    leave_trail(play, sheet.id, zone.id, steps)
    _let_go(play, sheet)
    adopt(play, sheet, resting=False, aiming=False, cover=0, grabbed=False)
    # When the GM sets a token down, nobody has walked anywhere.
    if zone.cluttered and sheet.seat == play.seat.id and not sheet.why_helpless:
        (answer_call if clock.rolls_for_players else ask)(play, sheet, FOOTING)


def _let_go(play: Play, sheet: Sheet) -> None:
    for id in sheet.engaged if sheet.beast else ():
        if victim := play.world.find(Sheet, id):
            adopt(play, victim, grabbed=False)
    disengage(play, sheet)
