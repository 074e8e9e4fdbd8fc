"""Gear: what a character carries, and which of it helps a roll."""

from collections.abc import Iterable
from typing import Literal

from pydantic import JsonValue

from rules.common.characters.character import controlled
from rules.engine.command import Command
from rules.engine.play import Play
from rules.engine.refusals import Malformed, Refusal
from rules.engine.shelves import Shelves
from rules.engine.values import Name
from rules.engine.view import View
from rules.stress.sheet import MOST_GEAR, Gear, Level, Rating, Sheet, Skill
from rules.stress.supplies import stock_of


class AddGear(Command):
    """Give a character a piece of gear."""

    type: Literal["add_gear"] = "add_gear"
    character: str
    name: Name
    skill: Skill | None = None
    bonus: Level = 0
    power: Rating | None = None
    in_hand: bool = True

    def check(self, view: View) -> None:
        if len(controlled(view, Sheet, self.character).gear) == MOST_GEAR:
            raise Refusal(f"A character can have at most {MOST_GEAR} pieces of gear.")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        item = Gear(id=play.outside.new_id(), **self.model_dump(exclude={"type", "character"}))
        play.change(sheet, gear=(*sheet.gear, item))
        play.tell(f"{sheet.name} gains {item.name}.", to=sheet.audience)


class EditGear(Command):
    """Change fields of one piece of gear, such as `in_hand`, `bonus` or `dropped`."""

    type: Literal["edit_gear"] = "edit_gear"
    character: str
    item: str
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        item = controlled(view, Sheet, self.character).item(self.item)
        if "id" in self.changes:
            raise Malformed("The id of a piece of gear cannot be changed.")
        item.but(**self.changes)

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        old = sheet.item(self.item)
        new = old.but(**self.changes)
        play.put(sheet.with_item(new))
        if new != old:
            play.tell(f"{sheet.name} {_deed(old, new)} {new.name}.", to=sheet.audience)


class RemoveGear(Command):
    """Take a piece of gear off a sheet."""

    type: Literal["remove_gear"] = "remove_gear"
    character: str
    item: str

    def check(self, view: View) -> None:
        controlled(view, Sheet, self.character).item(self.item)

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        play.change(sheet, gear=[item for item in sheet.gear if item.id != self.item])
        play.tell(f"{sheet.name} loses {sheet.item(self.item).name}.", to=sheet.audience)


def gear_for(
    shelves: Shelves, sheet: Sheet, skill: Skill, chosen: Iterable[str] | None
) -> list[Gear]:
    """The gear that joins a roll: what was chosen, or else what is in hand for that skill."""
    if chosen is None:
        suited = (item for item in sheet.gear if item.in_hand and item.skill == skill)
        return [item for item in suited if not why_useless(shelves, sheet, item)]
    gear = [sheet.item(id) for id in dict.fromkeys(chosen)]
    for item in gear:
        if reason := why_useless(shelves, sheet, item):
            raise Refusal(f"{item.name} {reason}.")
    return gear


def why_useless(shelves: Shelves, sheet: Sheet, item: Gear) -> str:
    if item.dropped:
        return "has been dropped"
    if item.uses_power and stock_of(shelves, sheet, "power", item).rating == 0:
        return "has no power"
    return ""


def _deed(old: Gear, new: Gear) -> str:
    if old.dropped != new.dropped:
        return "drops" if new.dropped else "picks up"
    if old.in_hand != new.in_hand:
        return "readies" if new.in_hand else "stows"
    return "changes"
