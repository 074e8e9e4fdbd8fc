"""Damage, healing and permanent injuries."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import controlled, require_alive
from rules.common.moments import hurt_caption
from rules.common.telling import tell_of
from rules.engine import ALL_SEEING, Command, Name, NotFound, Play, Refusal, RollingCommand, View
from rules.squad.fight.falling import fall, require_fate_chosen
from rules.squad.sheet import Sheet, own_soldier

Amount = Annotated[int, Field(ge=1, le=99)]


def wound(play: Play, sheet: Sheet, damage: int) -> None:
    if sheet.is_dead:
        return
    sheet = play.change(sheet, threshold=max(0, sheet.threshold - damage))
    left = f"Threshold {sheet.threshold} of {sheet.max_threshold}"
    if not sheet.npc:
        play.tell(
            f"{sheet.name} takes {damage} damage: {left}.",
            tone="harm",
            concerns=sheet.players,
            moment=hurt_caption(sheet.players),
            sound="hit",
        )
    elif sheet.threshold:
        tell_of(play, sheet, f"takes {damage} damage.", sound="hit")
        play.tell(f"Only you know: {left}.", to=ALL_SEEING)
    if sheet.threshold == 0:
        _fall_or_die(play, sheet)


def fall_at_zero(play: Play) -> None:
    """A Damage Threshold that the GM edits down to 0 counts like any other."""
    for sheet in play.world.all(Sheet):
        if sheet.is_up and sheet.threshold == 0:
            _fall_or_die(play, sheet)
    _log_deaths(play)


def _fall_or_die(play: Play, sheet: Sheet) -> None:
    if sheet.npc:
        play.change(sheet, condition="dead")
        _log_deaths(play)
    else:
        fall(play, sheet)


def _log_deaths(play: Play) -> None:
    """Log the deaths of aliens and civilians, by wound or by edit. The memorial logs soldiers'."""
    for was, sheet in play.take_changes(Sheet):
        if sheet.npc and sheet.is_dead and was and not was.is_dead:
            tell_of(play, sheet, "dies.", tone="harm" if sheet.civilian else "good", sound="hit")


class SufferDamage(RollingCommand):
    """Lose Damage Threshold to something that is not an attack, so that hold is of no help."""

    type: Literal["suffer_damage"] = "suffer_damage"
    character: str
    amount: Amount = 1

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        require_alive(sheet)
        require_fate_chosen(view, sheet)

    def run(self, play: Play) -> None:
        wound(play, play.get(Sheet, self.character), self.amount)


class GiveAid(Command):
    """Restore some Damage Threshold. A soldier who is down and stable recovers in full (GM)."""

    type: Literal["give_aid"] = "give_aid"
    character: str
    amount: Amount = 1

    def check(self, view: View) -> None:
        sheet = view.get(Sheet, self.character)
        view.require_gm("allow healing")
        require_alive(sheet)
        require_fate_chosen(view, sheet)
        if sheet.condition == "dying":
            raise Refusal(f"{sheet.name} is past saving.")
        if sheet.condition == "needs_extraction":
            raise Refusal(f"{sheet.name} stays down until extracted.")
        if sheet.threshold == sheet.max_threshold:
            raise Refusal(f"{sheet.name} is unhurt.")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        if sheet.is_up:
            healed = min(sheet.threshold + self.amount, sheet.max_threshold)
            sheet = play.change(sheet, threshold=healed)
        else:
            sheet = play.change(sheet, threshold=sheet.max_threshold, condition="standing")
        news = f"{sheet.name} recovers to Threshold {sheet.threshold} of {sheet.max_threshold}."
        play.tell(news, to=sheet.audience, tone="good")


class InjuryCommand(Command):
    character: str
    injury: int = Field(ge=0, description="Its place among the soldier's injuries, from 0.")

    def check(self, view: View) -> None:
        soldier = own_soldier(view, self.character)
        if self.injury >= len(soldier.injuries):
            raise NotFound(f"{soldier.name} has no such injury.")


class DescribeInjury(InjuryCommand):
    """Say what a permanent injury is."""

    type: Literal["describe_injury"] = "describe_injury"
    text: Name

    def run(self, play: Play) -> None:
        soldier = play.get(Sheet, self.character)
        injuries = list(soldier.injuries)
        injuries[self.injury] = self.text
        play.change(soldier, injuries=injuries)
        play.tell(f"{soldier.name}'s permanent injury: {self.text}")


class RemoveInjury(InjuryCommand):
    """Strike an injury off a sheet. The maximum Damage Threshold stays as it is (GM)."""

    type: Literal["remove_injury"] = "remove_injury"

    def check(self, view: View) -> None:
        view.require_gm("remove an injury")
        super().check(view)

    def run(self, play: Play) -> None:
        soldier = play.get(Sheet, self.character)
        injuries = list(soldier.injuries)
        removed = injuries.pop(self.injury)
        play.change(soldier, injuries=injuries)
        play.tell(f"{soldier.name} is rid of an injury: {removed}")
