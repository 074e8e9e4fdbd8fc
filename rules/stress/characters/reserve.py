"""The reserve: characters whom nobody has played yet, and whom the rules leave alone."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.wording import listed
from rules.common.zones.token import Token
from rules.engine import Command, NotAllowed, Play, Prompt, Refusal, View, consequence
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.party import bring_into_play, chosen
from rules.stress.sheet import Sheet


class SetReserve(Command):
    """Bring characters whom nobody has taken into play, or put them back in reserve (GM)."""

    type: Literal["set_reserve"] = "set_reserve"
    characters: Annotated[tuple[str, ...], Field(min_length=1, max_length=100)]
    reserve: bool

    def check(self, view: View) -> None:
        view.require_gm("decide who waits in reserve")
        for sheet in (view.get(Sheet, id) for id in self.characters):
            if not sheet.is_free:
                raise NotAllowed(f"{sheet.name} is not free to take, and so is never in reserve.")
            if sheet.in_reserve == self.reserve:
                place = "reserve" if self.reserve else "play"
                raise NotAllowed(f"{sheet.name} is already in {place}.")
            if self.reserve and Combatant.of(view, sheet.id):
                raise Refusal(f"{sheet.name} must leave the fight first.")
            at_stake = (roll for roll in view.all(OpenRoll) if roll.goal)
            if self.reserve and any(roll.character == sheet.id for roll in at_stake):
                raise Refusal(f"Something rides on {sheet.name}'s open roll. Let it stand first.")

    def run(self, play: Play) -> None:
        sheets = chosen(play.world, self.characters)
        for sheet in sheets:
            for holder, _ in play.holders_of(sheet) if self.reserve else ():
                if isinstance(holder, Prompt):
                    play.remove(holder)
                    holder.withdraw(play)
            play.change(sheet, played=not self.reserve)
        names = listed([sheet.name for sheet in sheets])
        play.tell_edit(
            "the cast", f"Back in reserve: {names}." if self.reserve else f"Now in play: {names}."
        )


@consequence
def mark_as_played(play: Play) -> None:
    """Bring into play whoever fights or is in trouble, or has a player and moves or has stress."""
    if not play.has_changed(Sheet, Combatant, Token):
        return
    for fighter in play.world.all(Combatant):
        bring_into_play(play, play.get(Sheet, fighter.character))
    for token in play.touched(Token):
        old, sheet = play.before.find(Token, token.id), play.get(Sheet, token.character)
        if old and old.zone != token.zone and sheet.seat:
            bring_into_play(play, sheet)
    for sheet in play.touched(Sheet):
        was = play.before.find(Sheet, sheet.id)
        if was and (_troubles(sheet) != _troubles(was) or (sheet.seat and sheet.stress)):
            bring_into_play(play, sheet)


def _troubles(sheet: Sheet) -> tuple[object, ...]:
    return (sheet.damage, sheet.panic, sheet.conditions, sheet.injuries, sheet.stance)
