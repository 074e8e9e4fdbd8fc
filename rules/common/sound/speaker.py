"""Whether a table's sounds come from every device, or from its shared display alone."""

from collections.abc import Iterator
from typing import Literal

from rules.engine import Command, Entities, Entity, Offer, Play, View


class SoundOptions(Entity):
    kind = "sound_options"

    display_only: bool = False


USUAL = SoundOptions(id="sound-options")


def sound_options(entities: Entities) -> SoundOptions:
    return entities.find(SoundOptions, USUAL.id) or USUAL


class SetSoundOptions(Command):
    """Make the display the only speaker, or let every device play again (GM)."""

    type: Literal["set_sound_options"] = "set_sound_options"
    display_only: bool

    def check(self, view: View) -> None:
        view.require_gm("choose the speaker")

    def run(self, play: Play) -> None:
        play.put(USUAL.but(display_only=self.display_only))
        speaker = "the display" if self.display_only else "every device"
        play.tell(f"The table's sounds now come from {speaker}.")


def speaker_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        is_on = sound_options(view).display_only
        label = "Play sounds on every device" if is_on else "Make the display the only speaker"
        yield Offer(label, SetSoundOptions(display_only=not is_on))
