"""What a seat can do with characters, whatever the game."""

from collections.abc import Iterator

from rules.common.characters.character import Character, by_name
from rules.common.characters.commands import (
    AssignCharacter,
    ClaimCharacter,
    CreateCharacter,
    DeleteCharacter,
    EditCharacter,
)
from rules.common.needs import CHANGES, NAME, among, choices_of
from rules.engine import Entity, Offer, Seat, View


def character_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        yield from (claim(each) for each in by_name(view) if each.seat is None)
        yield new_character()
        yield new_npc()
    elif isinstance(subject, Character):
        edit = EditCharacter(character=subject.id, changes={"name": subject.name})
        yield Offer("Edit the sheet", edit, (CHANGES,), asks=True)
        yield from ownership_offers(view, subject)


def ownership_offers(view: View, character: Character) -> Iterator[Offer]:
    """Offers to take, release, give away or delete a character."""
    if character.seat is None:
        yield claim(character)
    else:
        yield Offer("Leave free to take", AssignCharacter(character=character.id))
    if view.seat.is_gm:
        seats = sorted(view.all(Seat), key=lambda seat: (seat.is_gm, seat.name))
        if others := [
            each for each in seats if not each.is_spectator and each.id != character.seat
        ]:
            need = among("seat", "Played by", choices_of(others))
            assign = AssignCharacter(character=character.id, seat=others[0].id)
            yield Offer("Give to…", assign, (need,), asks=True)
    yield Offer("Delete", DeleteCharacter(character=character.id))


def claim(character: Character) -> Offer:
    return Offer(f"Play {character.name}", ClaimCharacter(character=character.id))


def no_portrait(character: Character) -> Offer:
    edit = EditCharacter(character=character.id, changes={"portrait": None})
    return Offer("Remove the portrait", edit)


def new_character() -> Offer:
    return Offer("New character", CreateCharacter(name="New character"), (NAME,), asks=True)


def new_npc() -> Offer:
    return Offer("New GM character", CreateCharacter(name="Stranger", npc=True), (NAME,), asks=True)
