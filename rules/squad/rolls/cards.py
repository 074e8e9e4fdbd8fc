"""Rolling two dice for a move, and one for damage, and telling each on a card.

A card never names an alien or a civilian to everyone: the notes around it do that, to those
who see them.
"""

from collections.abc import Mapping

from rules.common.telling import tell_roll
from rules.dice.cup import Die, Reading
from rules.engine import Play, Reckoning, Roll, Verdict
from rules.squad.rolls.odds import result_of
from rules.squad.sheet import Sheet
from rules.squad.tables.ladder import FLAT, Blow, Ladder, sides_of
from rules.squad.tables.playbook import Move, Result

VERDICTS: Mapping[Result, Verdict] = {
    "success": Verdict(text="Success", tone="good"),
    "partial": Verdict(text="Success, with a catch", tone="stress"),
    "miss": Verdict(text="Miss", tone="harm"),
}
READINGS: Mapping[Result, Reading] = {"success": "hit", "partial": "plain", "miss": "bad"}


def tell_move(
    play: Play, soldier: Sheet, move: Move, dice: tuple[Die, ...], modifiers: Reckoning
) -> Result:
    rolled = Reckoning().plus(sum(die.face for die in dice), "Dice")
    reckoning = Reckoning(terms=rolled.terms + modifiers.terms)
    result = result_of(reckoning.total)
    verdict = VERDICTS[result]
    roll = Roll(
        title=move.name,
        dice=tuple(die.read_as(READINGS[result]) for die in dice),
        total=reckoning.total,
        verdicts=(verdict.but(text=f"{reckoning.total}: {verdict.text}"),),
        reckoning=reckoning,
        note=move.text_for(result),
    )
    tell_roll(play, soldier, roll)
    return result


def roll_damage(play: Play, sheet: Sheet, title: str, blow: Blow) -> int:
    die = play.world.the(Ladder).die_for(blow)
    dice = () if die == FLAT else play.dice.follow_up(1, sides_of(die), label=die)
    damage = dice[0].face if dice else 1
    verdict, note = Verdict(text=f"{damage} damage"), f"{blow}." if blow.steps else ""
    tell_roll(
        play, sheet, Roll(title=title, dice=dice, total=damage, verdicts=(verdict,), note=note)
    )
    return damage


def damage_of(play: Play, blow: Blow) -> str:
    """As in "d6 damage", for the label of a choice."""
    return f"{play.world.the(Ladder).die_for(blow)} damage"
