"""Playing a sound once, for everyone or for some."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from pydantic import Field

from rules.common.needs import among
from rules.common.seats import SeatIds, gm_alone, names_of
from rules.common.sound.built_in import EFFECTS, Sound
from rules.common.sound.recordings import LONGEST_EFFECT, Recording
from rules.engine import (
    EVERYONE,
    Audience,
    Choice,
    Command,
    Entities,
    Entity,
    Malformed,
    Need,
    NotFound,
    Offer,
    Play,
    Refusal,
    Seat,
    View,
)

PLAYED = "sound"
"""The kind of event that tells of an effect from the GM's board."""


class SoundCommand(Command):
    built_in: ClassVar[Mapping[str, Sound]]

    sound: str = Field(description="The id of a built-in sound, or of an uploaded one.")
    seats: SeatIds | None = Field(default=None, description="Who hears it. By default, everyone.")

    def check(self, view: View) -> None:
        view.require_gm("play a sound")
        self.chosen(view)
        if self.seats == ():
            raise Malformed("Name at least one seat, or leave “seats” out to play it for everyone.")
        for seat in self.seats or ():
            if view.get(Seat, seat).is_spectator:
                raise Malformed("Spectators hear only what everyone does.")

    def chosen(self, entities: Entities) -> Sound:
        if recording := entities.find(Recording, self.sound):
            return recording.sound
        if self.sound not in self.built_in:
            known = ", ".join(self.built_in)
            raise NotFound(f"There is no such sound. Give a recording's id, or one of: {known}.")
        return self.built_in[self.sound]

    @property
    def listeners(self) -> tuple[str, ...]:
        """Empty for everyone."""
        return tuple(sorted(set(self.seats or ())))

    def tell_listeners(self, play: Play, verb: str, *, sound: str | None = None) -> None:
        """They read its caption. Its name, and who else hears it, are the GM's to know."""
        chosen = self.chosen(play.world)
        audience = Audience(seats=self.listeners) if self.listeners else EVERYONE
        if self.listeners:
            names = names_of(play.world, self.listeners)
            play.tell(f"“{chosen.name}” {verb} for {names}.", to=gm_alone(play.world))
        play.tell(chosen.caption, to=audience, kind=PLAYED if sound else "note", sound=sound)


class PlaySound(SoundCommand):
    """Play a built-in effect or a short recording once (GM)."""

    built_in = EFFECTS

    type: Literal["play_sound"] = "play_sound"

    def check(self, view: View) -> None:
        super().check(view)
        if (recording := view.find(Recording, self.sound)) and recording.is_long:
            raise Refusal(
                f"That lasts over {LONGEST_EFFECT} seconds. Play it as a loop, which you can stop."
            )

    def run(self, play: Play) -> None:
        self.tell_listeners(play, "plays", sound=self.chosen(play.world).source)


def sound_need(sounds: Mapping[str, Sound]) -> Need:
    choices = (Choice(value=id, label=sound.name) for id, sound in sounds.items())
    return among("sound", "Sound", choices)


def effect_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        yield Offer("Play a sound…", PlaySound(sound="alarm"), (sound_need(EFFECTS),), asks=True)
    elif isinstance(subject, Recording):
        yield Offer("Play", PlaySound(sound=subject.id))
