"""Who is speaking, and who is meant to hear."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from pydantic import Field

from rules.common.characters.character import Character, by_name, controlled
from rules.common.wording import listed
from rules.engine.command import RollingCommand
from rules.engine.events import Audience
from rules.engine.refusals import Malformed
from rules.engine.seat import Seat
from rules.engine.shelves import Shelves
from rules.engine.view import View

SHAPE_OF_A_WHISPER = "Whisper like this: /w NAME words."


class Voiced(RollingCommand):
    is_talk: ClassVar[bool] = True

    speaker: str | None = Field(default=None, description="A character of yours to speak as.")

    def character(self, view: View) -> Character | None:
        return controlled(view, Character, self.speaker) if self.speaker else None

    def stats(self, view: View) -> Mapping[str, int]:
        """The speaker's. Someone who has just one character need not name it."""
        own = [each for each in view.all(Character) if each.seat == view.seat.id]
        character = self.character(view) or (own[0] if len(own) == 1 else None)
        return character.stats if character else {}


def between(seats: Iterable[str]) -> Audience:
    return Audience(seats=tuple(sorted(set(seats))), in_confidence=True)


def gm_of(shelves: Shelves) -> str:
    return next(seat.id for seat in shelves.all(Seat) if seat.is_gm)


def addressee(view: View, text: str) -> tuple[str, str]:
    """The seat that a text opens by naming, and the rest of the text.

    A name is a person's or their character's, whole or its first word, or else "GM". It is never
    guessed at, since a whisper to the wrong ear cannot be taken back.
    """
    people = [(seat.name, seat.id) for seat in view.all(Seat)]
    people += [(each.name, each.seat) for each in by_name(view) if each.seat]
    text = text.strip()
    for names in ([("GM", gm_of(view)), *people], [(name.split()[0], id) for name, id in people]):
        found = [(rest, id) for name, id in names if (rest := _after(name, text)) is not None]
        if found:
            shortest = min((rest for rest, _ in found), key=len)
            seats = {id for rest, id in found if rest == shortest}
            if len(seats) > 1:
                raise Malformed("More than one person goes by that name. Pick one under “To”.")
            return seats.pop(), shortest.strip()
    if not text:
        raise Malformed(SHAPE_OF_A_WHISPER)
    known = listed(sorted(seat.name for seat in view.all(Seat) if not seat.is_spectator))
    raise Malformed(f"Nobody here is called “{text.split()[0][:40]}”. There are {known}.")


def _after(name: str, text: str) -> str | None:
    for written in (name, f'"{name}"', f"@{name}"):
        start, rest = text[: len(written)], text[len(written) :]
        if start.casefold() == written.casefold() and (not rest or rest[0] in " \t\n,:"):
            return rest[1:]
    return None
