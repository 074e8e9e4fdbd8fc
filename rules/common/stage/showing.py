"""Showing a handout or a portrait full screen, until the GM takes it down."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import Character
from rules.common.needs import several
from rules.common.seats import SeatIds, gm_alone, player_choices
from rules.common.talk.handouts import Handout
from rules.common.wording import listed
from rules.common.zones.aliases import known_as
from rules.common.zones.meeting import meet
from rules.engine import (
    EVERYONE,
    Audience,
    Command,
    Comparison,
    Entities,
    Entity,
    Id,
    Malformed,
    Mark,
    NotAllowed,
    Offer,
    Play,
    Ref,
    Refusal,
    Reveal,
    Seat,
    View,
    World,
)

UNTITLED = "Picture"


class Showing(Entity):
    """One thing that is up. A seat sees what is up for it alone, or else what is up for all."""

    kind = "stage_showing"

    handout: Annotated[Id | None, Ref("handout")] = None
    character: Annotated[Id | None, Ref("character")] = None
    everyone: bool = False
    seats: tuple[Id, ...] = ()

    title: Mark[str] = ""
    text: Mark[str] = ""
    picture: Mark[str | None] = None
    portrait: Mark[str | None] = None


def shown_showings(world: World, seat: Seat) -> Iterator[Showing]:
    """Only the GM learns who else is shown a thing, or whose sheet a portrait is from."""
    showings = world.all(Showing)
    if not seat.is_gm:
        own = [each for each in showings if seat.id in each.seats]
        showings = tuple(own or (each for each in showings if each.everyone))
    for showing in showings:
        if contents := _contents(world, showing):
            fields = ("character", "seats") if seat.is_gm else ()
            yield showing.showing(("handout", "everyone", *fields), **contents)


def _contents(world: World, showing: Showing) -> dict[str, str | None]:
    if handout := world.find(Handout, showing.handout):
        title, text, picture, portrait = handout.title, handout.text, handout.picture, None
    elif (character := world.find(Character, showing.character)) and character.portrait:
        title, text, picture, portrait = known_as(world, character), "", None, character.portrait
    else:
        return {}
    return {"title": title, "text": text, "picture": picture, "portrait": portrait}


def describe(views: Comparison, shown: Showing) -> Iterator[Reveal]:
    """A handout is named as a handout. Showing is deliberate, so only a lost alias is stopped."""
    if shown.portrait:
        old = views.before.find(Showing, shown.id)
        true = views.truth.find(Showing, shown.id)
        character = views.truth.find(Character, true.character) if true else None
        if old and character and old.title != shown.title == character.name:
            yield Reveal(f"the true name of {shown.title}", secret=True)
        else:
            yield Reveal(f"the portrait of {shown.title}")


class Show(Command):
    """Put a `handout`, or a `character`'s portrait, on people's screens (GM).

    Those who are shown a handout keep it. An upload sends `picture`, which makes a new handout.
    """

    type: Literal["show"] = "show"
    handout: str | None = None
    character: str | None = None
    picture: Id | None = None
    seats: Annotated[SeatIds, Field(min_length=1)] | None = Field(
        default=None, description="By default everyone, with spectators and the display."
    )

    def check(self, view: View) -> None:
        view.require_gm("show something")
        if sum(map(bool, (self.handout, self.character, self.picture))) != 1:
            raise Malformed("Name one thing to show: a handout, a character or a picture.")
        if self.handout:
            view.get(Handout, self.handout)
        if self.character and not (character := view.get(Character, self.character)).portrait:
            raise Refusal(f"{character.name} has no portrait. Upload one on the sheet.")
        for id in self.seats or ():
            if (seat := view.get(Seat, id)).role != "player":
                raise Malformed(f"{seat.name} is not a player, and sees only what everyone does.")

    def run(self, play: Play) -> None:
        seats, handout = sorted(set(self.seats or ())), self._give(play)
        if self.character:
            meet(play, [play.get(Character, self.character)])
        if not seats:
            play.remove(*play.world.all(Showing))
        showing = play.create(
            Showing, handout=handout, character=self.character, everyone=not seats, seats=seats
        )
        news = f" shows “{_contents(play.world, showing)['title']}”."
        to = Audience(seats=tuple(sorted({*seats, play.seat.id}))) if seats else EVERYONE
        play.tell(play.actor, news, to=to, kind="handout" if handout else "note", about=handout)

    def _give(self, play: Play) -> str | None:
        if self.character:
            return None
        handout = play.world.find(Handout, self.handout) or play.create(
            Handout, title=UNTITLED, picture=self.picture
        )
        if self.seats is None:
            play.change(handout, everyone=True)
        elif not handout.everyone:
            play.change(handout, seats=sorted({*handout.seats, *self.seats}))
        return handout.id


class TakeDown(Command):
    """Take one `showing` off people's screens, or by default all of them (GM)."""

    type: Literal["take_down"] = "take_down"
    showing: str | None = None

    def check(self, view: View) -> None:
        view.require_gm("take something down")
        if self.showing:
            view.get(Showing, self.showing)
        elif not view.all(Showing):
            raise NotAllowed("Nothing is being shown.")

    def run(self, play: Play) -> None:
        up = [each for each in play.view(play.seat).all(Showing) if self.showing in (None, each.id)]
        play.remove(*(play.get(Showing, each.id) for each in up))
        titles = listed([f"“{each.title}”" for each in up])
        play.tell(play.actor, f" takes down {titles}.", to=gm_alone(play.world))


def narrow_showings(play: Play) -> None:
    """A showing gives way to a newer one, and comes down for those who may no longer see it."""
    showings = play.world.all(Showing)
    newer = [each for each in showings if not play.before.find(Showing, each.id)]
    for showing in showings:
        rivals = () if showing in newer else newer
        everyone, seats = _still_for(play.world, showing, rivals)
        if not (_contents(play.world, showing) and (everyone or seats)):
            play.remove(showing)
        elif (everyone, seats) != (showing.everyone, showing.seats):
            play.change(showing, everyone=everyone, seats=seats)


def _still_for(
    world: World, showing: Showing, rivals: Collection[Showing]
) -> tuple[bool, tuple[str, ...]]:
    everyone = showing.everyone and not any(each.everyone for each in rivals)
    seats = set(showing.seats)
    handout = world.find(Handout, showing.handout)
    if handout and not handout.everyone:
        if everyone:
            busy = {id for each in world.all(Showing) for id in each.seats}
            everyone, seats = False, set(handout.seats) - busy
        seats &= set(handout.seats)
    seats -= {id for each in rivals for id in each.seats}
    return everyone, tuple(sorted(seats & _players(world)))


def _players(entities: Entities) -> set[str]:
    return {seat.id for seat in entities.all(Seat) if seat.role == "player"}


def showing_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if not view.seat.is_gm:
        return
    whom = (several("seats", "Only to", player_choices(view)).but(optional=True),)
    if isinstance(subject, Handout):
        yield Offer("Show full screen", Show(handout=subject.id), whom)
    elif isinstance(subject, Character) and subject.portrait:
        yield Offer("Show the portrait", Show(character=subject.id), whom)
    elif isinstance(subject, Showing):
        yield take_down(subject)


def take_down(showing: Showing) -> Offer:
    return Offer("Take down", TakeDown(showing=showing.id))
