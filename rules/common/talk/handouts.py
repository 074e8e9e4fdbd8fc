"""Handouts: text and a picture that the GM keeps, and gives to chosen seats."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field, JsonValue

from rules.common.moments import caption
from rules.common.needs import several
from rules.common.seats import SeatIds, player_choices, tell_gm_alone
from rules.engine import (
    EVERYONE,
    Audience,
    Command,
    Entity,
    Id,
    Malformed,
    Moment,
    Name,
    Need,
    Offer,
    Play,
    Seat,
    Text,
    View,
    World,
)

CONTENTS = ("title", "text", "picture")


class Handout(Entity):
    kind = "handout"

    title: Name
    text: Text = Field(default="", title="Text, in Markdown")
    picture: Id | None = None
    everyone: bool = False
    seats: tuple[Id, ...] = ()

    @property
    def is_shared(self) -> bool:
        return self.everyone or bool(self.seats)


def shown_handouts(world: World, seat: Seat) -> Iterator[Handout]:
    for handout in world.all(Handout):
        if seat.is_gm:
            yield handout
        elif handout.everyone or seat.id in handout.seats:
            yield handout.showing(CONTENTS)


class CreateHandout(Command):
    """Start a handout, which nobody else sees until it is shown (GM)."""

    type: Literal["create_handout"] = "create_handout"
    title: Name
    text: Text = ""

    def check(self, view: View) -> None:
        view.require_gm("write a handout")

    def run(self, play: Play) -> None:
        handout = play.create(Handout, title=self.title, text=self.text)
        tell_gm_alone(play, "the handouts", f"New handout: “{handout.title}”.", about=handout.id)


class HandoutCommand(Command):
    handout: str

    def check(self, view: View) -> None:
        view.get(Handout, self.handout)
        view.require_gm("change a handout")


class EditHandout(HandoutCommand):
    """Change a handout's `title` or `text`, or take its `picture` away (GM)."""

    type: Literal["edit_handout"] = "edit_handout"
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        super().check(view)
        if not self.changes.keys() <= set(CONTENTS):
            raise Malformed("Only a handout's title, text and picture can be changed.")
        view.get(Handout, self.handout).but(**self.changes)

    def run(self, play: Play) -> None:
        handout = play.change(play.get(Handout, self.handout), **self.changes)
        tell_gm_alone(play, "the handouts", f"The handout “{handout.title}” is changed.")
        if self.changes.get("picture") and handout.everyone:
            _hand_out(play, handout, EVERYONE)
        elif self.changes.get("picture") and handout.seats:
            seated = (seat.id for seat in play.world.all(Seat) if seat.id in handout.seats)
            _hand_out(play, handout, Audience(seats=tuple(seated)))


class ShowHandout(HandoutCommand):
    """Say who has a handout: `everyone`, or these `seats`. With neither, it is put away (GM)."""

    type: Literal["show_handout"] = "show_handout"
    everyone: bool = False
    seats: SeatIds = ()

    def check(self, view: View) -> None:
        super().check(view)
        for seat in self.seats:
            if view.get(Seat, seat).is_spectator:
                raise Malformed("Spectators get only the handouts that everyone has.")

    def run(self, play: Play) -> None:
        old = play.get(Handout, self.handout)
        play.change(old, everyone=self.everyone, seats=sorted(set(self.seats)))
        fresh = {*self.seats} - {*old.seats}
        if old.everyone or not (self.everyone or fresh):
            tell_gm_alone(play, "the handouts", f"The handout “{old.title}” goes to nobody new.")
            return
        to = EVERYONE if self.everyone else Audience(seats=tuple(sorted({*fresh, play.seat.id})))
        _hand_out(play, old, to)


class DeleteHandout(HandoutCommand):
    """Delete a handout (GM)."""

    type: Literal["delete_handout"] = "delete_handout"

    def run(self, play: Play) -> None:
        handout = play.get(Handout, self.handout)
        play.remove(handout)
        tell_gm_alone(play, "the handouts", f"The handout “{handout.title}” is deleted.")


def _hand_out(play: Play, handout: Handout, to: Audience) -> None:
    """A picture comes to its readers full screen, and words alone as a caption."""
    moment = Moment(kind="picture", heading="Handout", title=handout.title, picture=handout.picture)
    play.tell(
        play.actor,
        f" hands out “{handout.title}”.",
        to=to,
        kind="handout",
        about=handout.id,
        moment=moment if handout.picture else caption("Handout"),
    )


def handout_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        title = Need(field="title", label="Title", type="text")
        yield Offer("New handout…", CreateHandout(title="The captain's log"), (title,), asks=True)
    elif isinstance(subject, Handout) and view.seat.is_gm:
        players = player_choices(view)
        needs = (
            Need(field="everyone", label="Everyone, and whoever joins later", type="flag"),
            several("seats", "Or only", players),
        )
        seats = tuple(each.value for each in players if each.value in subject.seats)
        show = ShowHandout(handout=subject.id, everyone=subject.everyone, seats=seats)
        yield Offer("Give to…", show, needs, asks=True)
        changes = Need(field="changes", label="Title and text", type="object")
        edit = EditHandout(handout=subject.id, changes={"title": subject.title})
        yield Offer("Edit", edit, (changes,), asks=True)
        if subject.picture:
            yield Offer("Remove the picture", edit.but(changes={"picture": None}))
        yield Offer("Delete", DeleteHandout(handout=subject.id))
