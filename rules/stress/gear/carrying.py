"""Gear: what a character carries, and which of it helps a roll."""

from collections.abc import Iterable
from typing import Literal

from pydantic import JsonValue

from rules.common.characters.character import controlled
from rules.common.telling import tell_of, tell_sheet_change
from rules.common.wording import listed
from rules.engine import Command, Entities, Malformed, Name, NotAllowed, Play, Refusal, View
from rules.stress.dice.pools import free_load
from rules.stress.gear.supplies import stock_of
from rules.stress.nerves.stress_level import lose_stress, require_relief
from rules.stress.scene.budget import FastAction
from rules.stress.scene.contacts import other_contact, sheet_of
from rules.stress.scene.party import able_to_act
from rules.stress.scene.ranges import require_beside
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import MOST_GEAR, Gear, GearStats
from rules.stress.stats.skills import Skill
from rules.stress.tables.gear import GearTable


class AddGear(GearStats, Command):
    """Give a character a piece of gear of your own making."""

    type: Literal["add_gear"] = "add_gear"
    character: str
    name: Name
    in_hand: bool = True

    def check(self, view: View) -> None:
        require_room(view, controlled(view, Sheet, self.character), self.weight)

    def run(self, play: Play) -> None:
        item = Gear(id=play.outside.new_id(), **self.arguments("character"))
        gain(play, play.get(Sheet, self.character), item)


class TakeGear(Command):
    """Give a character a piece of gear from the catalogue."""

    type: Literal["take_gear"] = "take_gear"
    character: str
    article: str

    def check(self, view: View) -> None:
        article = view.the(GearTable).row(self.article)
        require_room(view, controlled(view, Sheet, self.character), article.weight)

    def run(self, play: Play) -> None:
        item = play.world.the(GearTable).row(self.article).as_gear(play.outside.new_id())
        gain(play, play.get(Sheet, self.character), item)


class GiveGear(FastAction):
    """Hand a piece of gear to someone in the same zone."""

    type: Literal["give_gear"] = "give_gear"
    item: str
    target: str

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        item, target = sheet.item(self.item), other_contact(view, sheet, self.target)
        if target.dead:
            raise NotAllowed(f"{target.name} is dead.")
        require_beside(view, sheet, target)
        if taker := view.find(Sheet, target.character):
            require_room(view, taker, item.weight)

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        taker = sheet_of(play, self.target)
        item = sheet.item(self.item).but(dropped=False)
        _lose(play, sheet, item)
        play.change(taker, gear=(*taker.gear, item))
        tell_of(play, sheet, "hands ", taker, f" {item.name}.")


class UseDrug(FastAction):
    """Use up a drug, to shed stress."""

    type: Literal["use_drug"] = "use_drug"
    item: str

    def check(self, view: View) -> None:
        sheet = able_to_act(view, self.character)
        (item,) = gear_for(view, sheet, "medical_aid", [self.item])
        if not item.calms:
            raise NotAllowed(f"{item.name} is not a drug.")
        require_relief(sheet)

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        item = sheet.item(self.item)
        _lose(play, sheet, item)
        lose_stress(play, sheet, item.calms, item.name)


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
        if verb := _how_handled(old, new):
            play.tell(f"{sheet.name} {verb} {new.name}.", to=sheet.audience)
        elif new != old:
            play.tell_edit("the cast", f"{sheet.name} changes {new.name}.", to=sheet.audience)


class RemoveGear(Command):
    """Take a piece of gear off a sheet."""

    discards = True

    type: Literal["remove_gear"] = "remove_gear"
    character: str
    item: str

    def check(self, view: View) -> None:
        controlled(view, Sheet, self.character).item(self.item)

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        _lose(play, sheet, sheet.item(self.item))
        tell_sheet_change(play, sheet, f"{sheet.name} loses {sheet.item(self.item).name}.")


def gear_for(
    entities: Entities, sheet: Sheet, skill: Skill, chosen: Iterable[str] | None = None
) -> list[Gear]:
    """The gear that joins a roll: what was chosen, or else what is in hand for that skill."""
    if chosen is None:
        suited = (item for item in sheet.gear if item.in_hand and item.skill == skill)
        return [item for item in suited if not why_useless(entities, sheet, item)]
    gear = [sheet.item(id) for id in dict.fromkeys(chosen)]
    for item in gear:
        if reason := why_useless(entities, sheet, item):
            raise Refusal(f"{item.name} {reason}.")
    return gear


def why_useless(entities: Entities, sheet: Sheet, item: Gear) -> str:
    if item.dropped:
        return "has been dropped"
    if item.uses_power and stock_of(entities, sheet, "power", item).rating == 0:
        return "has no power"
    return ""


def require_room(view: View, sheet: Sheet, weight: float = 0, pieces: int = 1) -> None:
    if len(sheet.gear) + pieces > MOST_GEAR:
        raise Refusal(f"A character can have at most {MOST_GEAR} pieces of gear.")
    most = 2 * free_load(view, sheet)
    if weight and sheet.load + weight > most and not view.seat.is_gm:
        raise Refusal(f"{sheet.name} can carry a weight of at most {most}.")


def gain(play: Play, sheet: Sheet, *items: Gear) -> None:
    play.change(sheet, gear=(*sheet.gear, *items))
    tell_sheet_change(play, sheet, f"{sheet.name} gains {listed([item.name for item in items])}.")


def _lose(play: Play, sheet: Sheet, item: Gear) -> None:
    play.change(sheet, gear=[each for each in sheet.gear if each.id != item.id])


def _how_handled(old: Gear, new: Gear) -> str:
    if old.dropped != new.dropped:
        return "drops" if new.dropped else "picks up"
    if old.in_hand != new.in_hand:
        return "readies" if new.in_hand else "stows"
    return ""
