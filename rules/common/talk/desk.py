"""What a seat keeps for itself: notes and saved rolls. Not even the GM reads them."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.common.needs import NAME
from rules.common.talk.rolls import DICE, RollDice
from rules.engine import (
    Command,
    Entities,
    Entity,
    Id,
    Name,
    Need,
    NotAllowed,
    NotFound,
    Offer,
    Play,
    Preview,
    Refusal,
    Seat,
    Text,
    Value,
    View,
    World,
)

MOST_SAVED_ROLLS = 20


class SavedRoll(Value):
    name: Name
    notation: Text


class Desk(Entity):
    kind = "desk"

    seat: Id
    """Not a `Ref`, because that would be cleared while the seat is a spectator."""
    notes: Text = ""
    rolls: Annotated[tuple[SavedRoll, ...], Field(max_length=MOST_SAVED_ROLLS)] = ()

    @property
    def confided_to(self) -> str:
        return self.seat

    def without(self, name: str) -> tuple[SavedRoll, ...]:
        return tuple(roll for roll in self.rolls if roll.name != name)


def own_desk(world: World, seat: Seat) -> Iterator[Desk]:
    return (desk for desk in world.all(Desk) if desk.seat == seat.id and not seat.watched)


def desk_of(entities: Entities, seat: Seat) -> Desk:
    desks = (desk for desk in entities.all(Desk) if desk.seat == seat.id)
    return next(desks, None) or Desk(id=f"desk-{seat.id}", seat=seat.id)


class DeskCommand(Command):
    """It tells nobody anything, and cannot be undone."""

    can_be_prepared = False
    is_talk: ClassVar[bool] = True

    def check(self, view: View) -> None:
        if view.seat.is_spectator:
            raise NotAllowed("Spectators have no notes or saved rolls.")


class WriteNotes(DeskCommand):
    """Replace your private notes."""

    type: Literal["write_notes"] = "write_notes"
    text: Text

    def run(self, play: Play) -> None:
        play.put(desk_of(play.world, play.seat).but(notes=self.text))


class SaveRoll(DeskCommand):
    """Keep a roll as a button, in place of any of the same name."""

    type: Literal["save_roll"] = "save_roll"
    name: Name
    notation: Text

    def check(self, view: View) -> None:
        super().check(view)
        RollDice(notation=self.notation).check(view)
        if len(desk_of(view, view.seat).without(self.name)) >= MOST_SAVED_ROLLS:
            raise Refusal(f"You can keep at most {MOST_SAVED_ROLLS} rolls. Remove one first.")

    def run(self, play: Play) -> None:
        desk = desk_of(play.world, play.seat)
        roll = SavedRoll(name=self.name, notation=self.notation)
        play.put(desk.but(rolls=(*desk.without(self.name), roll)))


class RemoveSavedRoll(DeskCommand):
    """Forget a saved roll."""

    type: Literal["remove_saved_roll"] = "remove_saved_roll"
    name: Name

    def check(self, view: View) -> None:
        super().check(view)
        if all(roll.name != self.name for roll in desk_of(view, view.seat).rolls):
            raise NotFound("You have no saved roll of that name.")

    def preview(self, view: View) -> Preview:
        return Preview(warning=f"This removes “{self.name}”, and cannot be undone.")

    def run(self, play: Play) -> None:
        desk = desk_of(play.world, play.seat)
        play.put(desk.but(rolls=desk.without(self.name)))


def save_roll_offer() -> Offer:
    return Offer("Save a roll…", SaveRoll(name="Luck", notation="2d6+1"), (NAME, DICE), asks=True)


def desk_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        yield save_roll_offer()
        notes = Need(field="text", label="Notes", type="text")
        yield Offer("Write notes", WriteNotes(text=desk_of(view, view.seat).notes), (notes,), True)
    elif isinstance(subject, Desk):
        for roll in subject.rolls:
            yield Offer(roll.name, RollDice(notation=roll.notation))
            yield Offer(f"Remove {roll.name}", RemoveSavedRoll(name=roll.name))
