"""Changing a post after it is sent. Its rolls are separate events, which no edit changes."""

from abc import abstractmethod
from collections import Counter
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import ClassVar, Literal

from pydantic import Field

from rules.common.talk.inline_rolls import first_rolls, placed_in
from rules.common.talk.parts import is_out_of_character, read_post
from rules.engine import (
    Audience,
    Command,
    Entry,
    Event,
    Malformed,
    NotAllowed,
    NotFound,
    Play,
    Post,
    Refusal,
    Seat,
    System,
    Text,
    View,
)

AMENDMENT = "amend"
"""The kind of event that tells a program of the change. A page shows the changed post instead."""


class Amendment(Command):
    """It changes a log entry, which no view holds, so like an undo it is checked as it runs."""

    can_be_prepared = False
    is_talk: ClassVar[bool] = True
    verb: ClassVar[str]

    seq: int = Field(ge=0, le=2**62, description="The post's entry.")

    @abstractmethod
    def amend(self, play: Play, entry: Entry) -> list[Event]: ...

    def applies_to(self, play: Play, entry: Entry) -> bool:
        return bool(posts_in(entry, play.seat))

    def run(self, play: Play) -> None:
        entry = play.outside.entry(self.seq)
        if entry is None or not self.applies_to(play, entry):
            raise NotFound("There is no such post.")
        events = self.amend(play, entry)
        play.amended.append(replace(entry, events=tuple(events)))
        changed = Counter(entry.events) - Counter(events)
        for to in _audiences_to_tell([event.audience for event in changed]):
            play.tell(play.actor, f" {self.verb} a post.", to=to, kind=AMENDMENT)


class EditPost(Amendment):
    """Change the words of your own post. It is marked as edited, and rolls no new dice."""

    verb = "edits"
    edits_post = True

    type: Literal["edit_post"] = "edit_post"
    text: Text
    part: int = Field(default=0, ge=0, description="Which of its `say` events, counting from 0.")

    def check(self, view: View) -> None:
        if not self.text.strip():
            raise Malformed("A post cannot be empty. Delete it instead.")
        parts = read_post(view, self.text)
        if is_out_of_character(self.text) or any(part.kind != "aloud" for part in parts):
            raise Malformed("An edit is read by all who read the post, so it takes no /commands.")

    def amend(self, play: Play, entry: Entry) -> list[Event]:
        if entry.seat != play.seat.id:
            raise NotAllowed("You can edit only your own posts.")
        parts = posts_in(entry, play.seat)
        if self.part >= len(parts):
            raise NotFound("That post has no such part.")
        old = parts[self.part]
        _require_not_deleted(old)
        (words,) = read_post(play.view(play.seat), self.text)
        new = _edited(old, words.text)
        return [new if event is old else event for event in entry.events]


class DeletePost(Amendment):
    """Take the words of your own post out of the log. The GM can delete any that they can read."""

    verb = "deletes"

    type: Literal["delete_post"] = "delete_post"

    def amend(self, play: Play, entry: Entry) -> list[Event]:
        if entry.seat != play.seat.id and not play.seat.is_gm:
            raise NotAllowed("You can delete only your own posts.")
        _require_not_deleted(posts_in(entry, play.seat)[0])
        return [_emptied(event, "deleted") if event.post else event for event in entry.events]


class PurgePost(Amendment):
    """Delete a post, and erase its words and all their edits from the server's disk (GM)."""

    verb = "purges"

    type: Literal["purge_post"] = "purge_post"

    def check(self, view: View) -> None:
        view.require_gm("purge a post")

    def amend(self, play: Play, entry: Entry) -> list[Event]:
        return [
            _emptied(each, "purged") if each.post else _without_comment(each)
            for each in entry.events
        ]


class RemovePost(Amendment):
    """Take a post or a typed roll out of the log, dice and all. A line says that you did (GM)."""

    verb = "removes"

    type: Literal["remove_post"] = "remove_post"

    def check(self, view: View) -> None:
        view.require_gm("remove a post")

    def applies_to(self, play: Play, entry: Entry) -> bool:
        return System.of(play).command_of(entry.type).is_post and entry.reached(play.seat)

    def amend(self, play: Play, entry: Entry) -> list[Event]:
        if any(event.post and event.post.removed for event in entry.events):
            raise Refusal("That post has been removed.")
        post = Post(state="purged" if entry.purged else "deleted", removed=True)
        audiences = dict.fromkeys(event.audience for event in entry.events)
        return [Event(kind="say", sentence=(), audience=to, post=post) for to in audiences]


class PinPost(Amendment):
    """Pin a post for those who can read it, or unpin it (GM)."""

    verb = "pins or unpins"

    type: Literal["pin_post"] = "pin_post"
    pinned: bool = True

    def check(self, view: View) -> None:
        view.require_gm("pin a post")

    def amend(self, play: Play, entry: Entry) -> list[Event]:
        first = posts_in(entry, play.seat)[0]
        _require_not_deleted(first)
        return [_with(each, pinned=self.pinned) if each is first else each for each in entry.events]


def posts_in(entry: Entry, seat: Seat) -> list[Event]:
    return [event for event in entry.events_for(seat) if event.post]


def _audiences_to_tell(changed: list[Audience]) -> list[Audience]:
    """Each whisper's readers are told separately, since a private event lists all its readers."""
    if all(audience.in_confidence for audience in changed):
        return list(dict.fromkeys(changed))
    return [reduce(or_, changed)]


def _require_not_deleted(event: Event) -> None:
    if event.post and event.post.is_gone:
        raise Refusal("That post has been deleted.")


def _with(event: Event, **changes: object) -> Event:
    return event.but(post=(event.post or Post()).but(**changes))


def _edited(event: Event, text: str) -> Event:
    """Rolls are matched against the original words, so that repeated edits cannot move one."""
    post = event.post or Post()
    rolls = first_rolls(event.text({}), post.results) if post.state == "sent" else post.first_rolls
    rolls = placed_in(text, rolls)
    kept = sorted(
        (each.place, each.notation, each.total) for each in rolls if each.place is not None
    )
    results = tuple((notation, total) for _, notation, total in kept)
    return _with(event, state="edited", first_rolls=rolls, results=results).but(sentence=(text,))


def _emptied(event: Event, state: str) -> Event:
    return _with(event, state=state, pinned=False, results=(), first_rolls=()).but(sentence=())


def _without_comment(event: Event) -> Event:
    """A typed roll without its comment, which is part of the post's words.

    A cue's entry may hold the game's own rolls too, and those stay whole.
    """
    roll = event.roll
    if roll is None or event.sentence[1:] != (f" rolls {roll.title} ({roll.note}): {roll.total}.",):
        return event
    told = f" rolls {roll.title}: {roll.total}."
    return event.but(roll=roll.but(note=""), sentence=(event.sentence[0], told))
