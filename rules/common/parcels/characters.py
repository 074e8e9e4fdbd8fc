"""Exporting one character, and importing it into another campaign."""

from typing import ClassVar, Literal

from rules.common.characters.character import Character
from rules.common.parcels.parcel import Contents, Unpack
from rules.common.wording import listed, spaced
from rules.engine import Entity, Malformed, Play, View, fields_of


class UnpackCharacter(Unpack):
    """A player who imports a character plays it, and keeps only the fields that they may set."""

    holds = "character"
    chosen: ClassVar[tuple[str, ...]] = ()
    """Fields that are not editable, but that a player can set with commands of their own."""
    local: ClassVar[tuple[str, ...]] = ()
    """Fields that mean something only in the campaign that set them."""

    type: Literal["unpack_character"] = "unpack_character"

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        others = (each for kind in cls.kinds[1:] for each in view.all(kind))
        own = (each for each in others if vars(each).get("character") == id)
        return [view.get(Character, id), *own]

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        return view.get(Character, id).subtitle

    def adapt(self, contents: Contents) -> None:
        view, sent = contents.view, contents.the(Character)
        if sent.npc:
            view.require_gm("bring in a character of the GM's")
        blank = type(sent)(id=sent.id, name=sent.name)
        sheet = sent.but(seat=None, **{name: getattr(blank, name) for name in self.local})
        if not view.seat.is_gm:
            sheet = self._as_a_players(contents, sheet, blank)
        elif sent.seat:
            contents.warnings.append(f"Whoever played {sent.name} does not come with the sheet.")
        contents.put(sheet.joining(view))

    def add_to_world(self, play: Play, contents: Contents) -> None:
        for entity in contents.entities:
            play.create(type(entity), **fields_of(entity))
        sheet = contents.the(Character)
        play.tell_edit(
            "the cast", play.actor, f" imports {sheet.name}.", to=sheet.audience, about=sheet.id
        )

    def _as_a_players(self, contents: Contents, sheet: Character, blank: Character) -> Character:
        fields = fields_of(sheet)
        try:
            own = blank.edited({name: fields[name] for name in sheet.editable})
        except Malformed as fault:
            raise Malformed(f"{fault} Ask the GM to import this character.") from fault
        own = own.but(**{name: fields[name] for name in self.chosen})
        lost = [spaced(name) for name, value in fields_of(own).items() if value != fields[name]]
        if lost:
            what = listed(lost).replace("gm ", "GM ")
            contents.warnings.append(f"Only the GM can set these, so they start afresh: {what}.")
        for kind in self.kinds[1:]:
            contents.leave_out(contents.all(kind), f"Only the GM can bring in its {kind.kind}.")
        return own.but(seat=contents.view.seat.id)
