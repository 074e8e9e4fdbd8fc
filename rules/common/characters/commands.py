"""Creating, editing, deleting and handing out characters."""

from collections.abc import Iterable
from typing import Literal, cast, get_args

from pydantic import Field, JsonValue

from rules.common.characters.character import Character, Colour, controlled
from rules.common.characters.claiming import ask_the_gm, hand_over, needs_gm_approval
from rules.engine import (
    ALL_SEEING,
    LONGEST_NAME,
    Audience,
    Command,
    Entities,
    Malformed,
    Name,
    NotAllowed,
    Path,
    Play,
    Refusal,
    Seat,
    System,
    View,
    differences,
    fields_of,
    finish_actions_of,
    value_at,
)

CREW_COLOURS: tuple[Colour, ...] = tuple(colour for colour in get_args(Colour) if colour != "red")


class CreateCharacter(Command):
    """Make a character. A player's is theirs; the GM's is free to take, unless it is an NPC."""

    type: Literal["create_character"] = "create_character"
    name: Name
    npc: bool = False
    sheet: dict[str, JsonValue] = Field(default={}, description="Any other editable fields.")

    def check(self, view: View) -> None:
        if self.npc:
            view.require_gm("create a character of the GM's")
        blank = _sheet_of(System.of(view))(id="new", name=self.name, npc=self.npc)
        _require_editable(view, blank, self.sheet)
        blank.joining(view).edited(self.sheet)

    def run(self, play: Play) -> None:
        blank = play.create(
            _sheet_of(System.of(play)),
            name=self.name,
            npc=self.npc,
            seat=None if play.seat.is_gm else play.seat.id,
            colour="red" if self.npc else least_used_colour(play.view(play.seat)),
        )
        character = play.put(blank.joining(play.view(play.seat)).edited(self.sheet))
        sentence = (play.actor, f" creates {character.name}.")
        play.tell_edit("the cast", *sentence, to=character.audience, about=character.id)


class EditCharacter(Command):
    """Change fields of a sheet. Nested fields are merged, so name only what should change."""

    type: Literal["edit_character"] = "edit_character"
    character: str
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        character = controlled(view, Character, self.character)
        _require_editable(view, character, self.changes)
        if not all(character.shows(field) for field in character.private if field in self.changes):
            raise NotAllowed(f"That is for whoever plays {character.name} to write.")
        character.require_editable(view, self.changes)
        character.but().edited(self.changes)

    def run(self, play: Play) -> None:
        old = play.get(Character, self.character)
        new = play.put(old.edited(self.changes))
        before, after = fields_of(old), fields_of(new)
        said: dict[Audience, list[str]] = {}
        for path in differences(before, after):
            if path[0] in ("npc", "seat"):
                continue
            wording = _wording(path, value_at(before, path), value_at(after, path))
            said.setdefault(_audience_of(new, path[0]), []).append(wording)
        for audience, wordings in said.items():
            play.tell_edit("the cast", f"{old.name}: {', '.join(wordings)}.", to=audience)
        if new.npc and not old.npc:
            play.tell(f"{old.name} is the GM's from now on.", to=old.audience)
        elif old.npc and not new.npc:
            play.tell(f"{new.name} is free to take.", to=new.audience)


class DeleteCharacter(Command):
    """Delete a character, with its token."""

    discards = True

    type: Literal["delete_character"] = "delete_character"
    character: str

    def check(self, view: View) -> None:
        _owned(view, self.character)

    def run(self, play: Play) -> None:
        character = play.get(Character, self.character)
        finish_actions_of(play, character.id)
        play.remove(character)
        sentence = (play.actor, f" deletes {character.name}.")
        if character.seat:
            play.tell(*sentence, to=character.audience)
        else:
            play.tell_edit("the cast", *sentence, to=character.audience)


class ClaimCharacter(Command):
    """Take a character that nobody plays.

    If the seat has had one before, and any that is free has secrets, this asks the GM instead.
    """

    can_be_prepared = False

    type: Literal["claim_character"] = "claim_character"
    character: str

    def check(self, view: View) -> None:
        character = view.get(Character, self.character)
        if character.npc:
            raise NotAllowed(f"{character.name} is already the GM's.")
        if character.is_dead:
            raise NotAllowed(f"{character.name} is dead.")
        if character.seat is not None:
            raise Refusal(f"{view.get(Seat, character.seat).name} already plays {character.name}.")

    def run(self, play: Play) -> None:
        character = play.get(Character, self.character)
        if needs_gm_approval(play, character):
            ask_the_gm(play, character)
        else:
            hand_over(play, character, play.seat.id)


class AssignCharacter(Command):
    """Give a character to a seat (GM), or with no seat, leave it free for anyone to take."""

    type: Literal["assign_character"] = "assign_character"
    character: str
    seat: str | None = None

    def check(self, view: View) -> None:
        character = _owned(view, self.character)
        if character.npc:
            raise NotAllowed(f"{character.name} is one of the GM's own.")
        if self.seat is not None:
            view.require_gm("give a character to someone")
            seat = view.get(Seat, self.seat)
            if seat.is_spectator:
                raise Refusal(f"{seat.name} is a spectator. Make them a player first.")

    def run(self, play: Play) -> None:
        hand_over(play, play.get(Character, self.character), self.seat)


def least_used_colour(entities: Entities) -> Colour:
    taken = [character.colour for character in entities.all(Character) if not character.npc]
    return min(CREW_COLOURS, key=taken.count)


def _sheet_of(system: System) -> type[Character]:
    return cast("type[Character]", system.stored_kinds[Character.kind])


def _owned(view: View, id: str) -> Character:
    """Whoever holds a side can act for another player's character, but cannot take it away."""
    character = controlled(view, Character, id)
    if character.seat not in (None, view.seat.id):
        view.require_gm("take a character from their player")
    return character


def _require_editable(view: View, character: Character, fields: Iterable[str]) -> None:
    for field in fields:
        if field in character.gm_editable:
            view.require_gm(f"change {field.replace('_', ' ')}")
        elif field not in character.editable:
            raise Malformed(f"A sheet has no field {field[:40]!r} that can be edited.")


def _audience_of(character: Character, field: str) -> Audience:
    if field in character.public:
        return character.audience
    return character.confidants if field in character.private else ALL_SEEING


def _wording(path: Path, old: JsonValue, new: JsonValue) -> str:
    label = path[-1].replace("_", " ").replace("gm ", "GM ")
    values = [_in_words(old), _in_words(new)]
    is_long = isinstance(new, list) or max(map(len, values)) > LONGEST_NAME
    if is_long or label.endswith(("notes", "portrait")):
        return f"{label} changed"
    return f"{label} {values[0]} → {values[1]}"


def _in_words(value: JsonValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
