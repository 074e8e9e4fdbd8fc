"""Uploaded sounds. The server keeps each file; the world holds its name and caption."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from rules.common.seats import tell_gm_alone
from rules.common.sound.built_in import Sound
from rules.engine import (
    Command,
    Entity,
    Id,
    Malformed,
    Name,
    Need,
    Offer,
    Play,
    Real,
    Seat,
    View,
    World,
)

MOST_RECORDINGS = 200
LONGEST_EFFECT = 30
"""In seconds. An effect cannot be stopped, so anything longer plays only as a loop."""
EDITABLE = ("name", "caption")

Seconds = Annotated[Real, Field(gt=0, le=1_000_000)]


class Recording(Entity):
    kind = "sound_recording"

    name: Name = Field(title="Name, which only you see")
    caption: Name = Field(default="A sound plays", title="Caption, which its listeners read")
    file: Id
    seconds: Seconds

    @property
    def sound(self) -> Sound:
        return Sound(self.file, self.name, self.caption)

    @property
    def is_long(self) -> bool:
        return self.seconds > LONGEST_EFFECT


def shown_recordings(world: World, seat: Seat) -> Iterable[Recording]:
    return world.all(Recording) if seat.is_gm else ()


class AddRecording(Command):
    """Put an uploaded file on the sound board. An upload sends this itself (GM)."""

    can_be_prepared = False

    type: Literal["add_recording"] = "add_recording"
    name: Name
    file: Id
    seconds: Seconds

    def check(self, view: View) -> None:
        view.require_gm("upload a sound")

    def run(self, play: Play) -> None:
        recording = play.create(Recording, **self.arguments())
        tell_gm_alone(play, "the sounds", f"New sound: “{recording.name}”.", about=recording.id)


class RecordingCommand(Command):
    recording: str

    def check(self, view: View) -> None:
        view.get(Recording, self.recording)
        view.require_gm("change a sound")


class EditRecording(RecordingCommand):
    """Change an uploaded sound's `name` or `caption` (GM)."""

    type: Literal["edit_recording"] = "edit_recording"
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        super().check(view)
        if not self.changes.keys() <= set(EDITABLE):
            raise Malformed("Only a sound's name and caption can be changed.")
        view.get(Recording, self.recording).but(**self.changes)

    def run(self, play: Play) -> None:
        recording = play.change(play.get(Recording, self.recording), **self.changes)
        tell_gm_alone(play, "the sounds", f"The sound “{recording.name}” is changed.")


def recording_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if isinstance(subject, Recording):
        changes = Need(field="changes", label="Name and caption", type="object")
        edit = EditRecording(recording=subject.id, changes={"name": subject.name})
        yield Offer("Edit", edit, (changes,), asks=True)
