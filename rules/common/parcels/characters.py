"""A character on its way to another campaign."""

from typing import ClassVar, Literal

from rules.common.characters.character import Character
from rules.common.parcels.parcel import Arrival, Unpack
from rules.common.wording import listed, spaced
from rules.engine import Entity, Malformed, Play, View, fields_of


class UnpackCharacter(Unpack):
    """A player's is theirs, and has only what they could have given a new one themselves."""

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

    def fit(self, arrival: Arrival) -> None:
        view, sent = arrival.view, arrival.the(Character)
        if sent.npc:
            view.require_gm("bring in a character of the GM's")
        blank = type(sent)(id=sent.id, name=sent.name)
        sheet = sent.but(seat=None, **{name: getattr(blank, name) for name in self.local})
        if not view.seat.is_gm:
            sheet = self._as_a_players(arrival, sheet, blank)
        elif sent.seat:
            arrival.warnings.append(f"Whoever played {sent.name} does not come with the sheet.")
        arrival.put(sheet.joining(view))

    def settle(self, play: Play, arrival: Arrival) -> None:
        for entity in arrival.entities:
            play.create(type(entity), **fields_of(entity))
        sheet = arrival.the(Character)
        play.tell(play.actor, f" imports {sheet.name}.", to=sheet.audience, about=sheet.id)

    def _as_a_players(self, arrival: Arrival, sheet: Character, blank: Character) -> Character:
        fields = fields_of(sheet)
        try:
            own = blank.edited({name: fields[name] for name in sheet.editable})
        except Malformed as fault:
            raise Malformed(f"{fault} Ask the GM to import this character.") from fault
        own = own.but(**{name: fields[name] for name in self.chosen})
        lost = [spaced(name) for name, value in fields_of(own).items() if value != fields[name]]
        if lost:
            what = listed(lost).replace("gm ", "GM ")
            arrival.warnings.append(f"Only the GM can set these, so they start afresh: {what}.")
        for kind in self.kinds[1:]:
            arrival.leave_out(arrival.all(kind), f"Only the GM can bring in its {kind.kind}.")
        return own.but(seat=arrival.view.seat.id)
