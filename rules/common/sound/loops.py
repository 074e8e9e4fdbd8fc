"""Loops, which play until they are stopped. Each is an entity, so a late joiner hears it too."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self

from pydantic import model_validator

from rules.common.seats import tell_gm_alone
from rules.common.sound.built_in import AMBIENCES, Sound
from rules.common.sound.playing import SoundCommand, sound_need
from rules.common.sound.recordings import Recording, RecordingCommand
from rules.engine import (
    Command,
    Entities,
    Entity,
    Id,
    Mark,
    Offer,
    Play,
    Ref,
    Refusal,
    Seat,
    View,
    World,
)

MOST_LOOPS = 8


class Loop(Entity):
    kind = "sound_loop"

    ambience: Id | None = None
    recording: Annotated[Id | None, Ref("sound_recording")] = None
    seats: tuple[Id, ...] = ()
    """Empty for everyone."""
    source: Mark[str] = ""
    caption: Mark[str] = ""
    everyone: Mark[bool] = False
    long: Mark[bool] = False

    @model_validator(mode="after")
    def _has_a_sound(self) -> Self:
        if self.recording is None and self.ambience not in AMBIENCES:
            raise ValueError("loop needs a recording or a built-in ambience")
        return self

    def sound(self, entities: Entities) -> Sound:
        recording = entities.find(Recording, self.recording)
        return recording.sound if recording else AMBIENCES[str(self.ambience)]


def heard_loops(world: World, seat: Seat) -> Iterator[Loop]:
    for loop in world.all(Loop):
        sound, recording = loop.sound(world), world.find(Recording, loop.recording)
        marks = {
            "source": sound.source,
            "caption": sound.caption,
            "everyone": not loop.seats,
            "long": bool(recording and recording.is_long),
        }
        if seat.is_gm:
            yield loop.showing_all(**marks)
        elif not loop.seats or seat.id in loop.seats:
            yield loop.showing((), **marks)


class StartLoop(SoundCommand):
    """Loop an ambience or a recording, in place of any loop for the same seats (GM)."""

    built_in = AMBIENCES

    type: Literal["start_loop"] = "start_loop"

    def check(self, view: View) -> None:
        super().check(view)
        if any(self.sound in (old.ambience, old.recording) for old in self._replaced(view)):
            raise Refusal("That is already playing.")

    def run(self, play: Play) -> None:
        play.remove(*self._replaced(play.world))
        field = "ambience" if self.sound in AMBIENCES else "recording"
        play.create(Loop, seats=self.listeners, **{field: self.sound})
        self.tell_listeners(play, "loops")

    def _replaced(self, entities: Entities) -> list[Loop]:
        return [loop for loop in entities.all(Loop) if loop.seats == self.listeners]


class StopLoop(Command):
    """Stop a loop (GM)."""

    type: Literal["stop_loop"] = "stop_loop"
    loop: str

    def check(self, view: View) -> None:
        view.get(Loop, self.loop)
        view.require_gm("stop a sound")

    def run(self, play: Play) -> None:
        loop = play.get(Loop, self.loop)
        play.remove(loop)
        tell_gm_alone(play, "the sounds", f"“{loop.sound(play.world).name}” stops.")


class DeleteRecording(RecordingCommand):
    """Delete an uploaded sound, and stop any loop of it (GM)."""

    discards: ClassVar[bool] = True

    type: Literal["delete_recording"] = "delete_recording"

    def run(self, play: Play) -> None:
        recording = play.get(Recording, self.recording)
        loops = [loop for loop in play.world.all(Loop) if loop.recording == recording.id]
        play.remove(*loops, recording)
        tell_gm_alone(play, "the sounds", f"The sound “{recording.name}” is deleted.")


def narrow_loops(play: Play) -> None:
    """A loop for some stops for each who leaves or becomes a spectator, and ends with the last."""
    for loop in play.world.all(Loop):
        seats = (play.world.find(Seat, id) for id in loop.seats)
        remaining = tuple(seat.id for seat in seats if seat and not seat.is_spectator)
        if loop.seats and not remaining:
            play.remove(loop)
        elif remaining != loop.seats:
            play.change(loop, seats=remaining)


def loop_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        playing = {loop.source for loop in view.all(Loop)}
        example = next((id for id in AMBIENCES if id not in playing), "engines")
        yield Offer("Start a loop…", StartLoop(sound=example), (sound_need(AMBIENCES),), asks=True)
    elif isinstance(subject, Loop):
        yield Offer("Stop", StopLoop(loop=subject.id))
    elif isinstance(subject, Recording):
        yield Offer("Loop", StartLoop(sound=subject.id))
        yield Offer("Delete", DeleteRecording(recording=subject.id))
