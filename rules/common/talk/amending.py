"""Changing a post after it is sent. Its rolls are events of their own, and stay as they fell."""

from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar, Literal

from pydantic import Field

from rules.common.talk.posts import command_of
from rules.engine.command import Command
from rules.engine.entry import Entry
from rules.engine.events import NOBODY, Event, Post
from rules.engine.play import Play
from rules.engine.refusals import Malformed, NotAllowed, NotFound, Refusal
from rules.engine.seat import Seat
from rules.engine.values import Text
from rules.engine.view import View

AMENDMENT = "amend"
"""The kind of event that tells a program of the change. A page shows the changed post instead."""


class Amendment(Command):
    """It is about an entry and not the world, so, like an undo, it is checked as it runs."""

    is_talk: ClassVar[bool] = True
    verb: ClassVar[str]

    seq: int = Field(ge=0, le=2**62, description="The post's entry.")

    @abstractmethod
    def amend(self, play: Play, entry: Entry) -> list[Event]: ...

    def run(self, play: Play) -> None:
        entry = play.outside.entry(self.seq)
        if entry is None or not posts_in(entry, play.seat):
            raise NotFound("There is no such post.")
        events = self.amend(play, entry)
        play.amended.append(replace(entry, events=tuple(events)))
        to = NOBODY
        for old, new in zip(entry.events, events, strict=True):
            if old != new:
                to = old.audience if to == NOBODY else to | old.audience
        play.tell(play.actor, f" {self.verb} a post.", to=to, kind=AMENDMENT)


class EditPost(Amendment):
    """Change the words of your own post. It is marked as edited, and rolls no new dice."""

    verb = "edits"

    type: Literal["edit_post"] = "edit_post"
    text: Text
    part: int = Field(default=0, ge=0, description="Which of its `say` events, counting from 0.")

    def check(self, view: View) -> None:
        if not self.text.strip():
            raise Malformed("A post cannot be empty. Delete it instead.")
        if any(map(command_of, self.text.split("\n"))):
            raise Malformed("An edit is read by all who read the post, so it takes no /commands.")

    def amend(self, play: Play, entry: Entry) -> list[Event]:
        if entry.seat != play.seat.id:
            raise NotAllowed("You can edit only your own posts.")
        parts = posts_in(entry, play.seat)
        if self.part >= len(parts):
            raise NotFound("That post has no such part.")
        old = parts[self.part]
        _require_standing(old)
        new = _with(old, state="edited").but(sentence=(self.text.strip(),))
        return [new if event is old else event for event in entry.events]


class DeletePost(Amendment):
    """Take the words of your own post out of the log. The GM can delete any that they can read."""

    verb = "deletes"

    type: Literal["delete_post"] = "delete_post"

    def amend(self, play: Play, entry: Entry) -> list[Event]:
        if entry.seat != play.seat.id and not play.seat.is_gm:
            raise NotAllowed("You can delete only your own posts.")
        _require_standing(posts_in(entry, play.seat)[0])
        return [_emptied(event, "deleted") if event.post else event for event in entry.events]


class PurgePost(Amendment):
    """Delete a post, and erase its words and all their edits from the server's disk (GM)."""

    verb = "purges"

    type: Literal["purge_post"] = "purge_post"

    def check(self, view: View) -> None:
        view.require_gm("purge a post")

    def amend(self, play: Play, entry: Entry) -> list[Event]:
        return [_emptied(each, "purged") if each.post else _muted(each) for each in entry.events]


class PinPost(Amendment):
    """Pin a post for those who can read it, or unpin it (GM)."""

    verb = "pins or unpins"

    type: Literal["pin_post"] = "pin_post"
    pinned: bool = True

    def check(self, view: View) -> None:
        view.require_gm("pin a post")

    def amend(self, play: Play, entry: Entry) -> list[Event]:
        first = posts_in(entry, play.seat)[0]
        _require_standing(first)
        return [_with(each, pinned=self.pinned) if each is first else each for each in entry.events]


def posts_in(entry: Entry, seat: Seat) -> list[Event]:
    return [event for event in entry.events_for(seat) if event.post]


def _require_standing(event: Event) -> None:
    if event.post and event.post.is_gone:
        raise Refusal("That post has been deleted.")


def _with(event: Event, **changes: object) -> Event:
    return event.but(post=(event.post or Post()).but(**changes))


def _emptied(event: Event, state: str) -> Event:
    return _with(event, state=state, pinned=False, results=()).but(sentence=())


def _muted(event: Event) -> Event:
    """A roll without its comment, which is part of the post's words."""
    if event.roll is None:
        return event
    roller, *_ = event.sentence
    told = f" rolls {event.roll.title}: {event.roll.total}."
    return event.but(roll=event.roll.but(note=""), sentence=(roller, told))
