"""An actor or an item that Foundry has exported. The campaign's game says what its fields mean."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.import_export.importers.reading import Keep, PictureFile, Piece, Reading, Source
from rules.common.cast.species import SaveSpecies
from rules.common.characters.character import Character
from rules.common.parcels.foundry import FoundrySystem
from rules.common.parcels.parcel import Unpack
from rules.engine import Command, Json, Malformed, System, View, value_at

PORTRAIT = "portrait"
PICTURE_PATHS = (("img",), ("prototypeToken", "texture", "src"), ("token", "img"))
"""Its portrait, or else its token's picture, which moved in Foundry 10."""


@dataclass(frozen=True)
class _Species(Piece):
    def with_pictures(self, keep: Keep, warnings: list[str]) -> Command:
        kept = keep(self.pictures[PORTRAIT], "portraits")
        return self.command.but(portrait=kept and kept[0])


def is_actor(parsed: object) -> bool:
    """An actor or an item has a type and a game system's data. A scene has no such data."""
    return (
        isinstance(parsed, dict)
        and isinstance(parsed.get("type"), str)
        and isinstance(parsed.get("system") or parsed.get("data"), dict)
    )


def read(document: Json, source: Source) -> Reading:
    """An actor waits for the other files, which may hold its talents or its attacks."""
    game = foundry_system(source.view, "That is a Foundry actor, which {} cannot use.")
    if source.kind is None and document["type"] in game.item_types:
        return read_item(document, source)
    reading = read_actor(document, source)
    reading.waits = True
    return reading


def read_actor(actor: Json, source: Source) -> Reading:
    paths = (value_at(actor, path) for path in PICTURE_PATHS)
    found = (source.pictures.find(path) for path in paths if isinstance(path, str))
    portrait = next(filter(None, found), None)
    game = foundry_system(source.view, "{} has no use for Foundry's actors.")
    commands, warnings = game.actor(source.view, {**actor, "img": None} if portrait else actor)
    pieces = _pictured(commands, portrait) if portrait else map(Piece, commands)
    return Reading([*pieces], warnings)


def read_item(item: Json, source: Source) -> Reading:
    game = foundry_system(source.view, "{} has no table for Foundry's items.")
    commands, warnings = game.item(source.view, item)
    return Reading([*map(Piece, commands)], warnings)


def foundry_system(view: View, refusal: str) -> FoundrySystem:
    """The `refusal` is for a game that reads none, with `{}` for its title."""
    system = System.of(view)
    for declared in system.declared(FoundrySystem):
        return declared
    raise Malformed(refusal.format(system.title))


def _pictured(commands: tuple[Command, ...], portrait: PictureFile) -> Iterator[Piece]:
    for command in commands:
        if isinstance(command, Unpack):
            entities = [
                each.but(data={**each.data, "portrait": PORTRAIT})
                if each.kind == Character.kind
                else each
                for each in command.entities
            ]
            yield Piece(command.but(entities=entities), {PORTRAIT: portrait})
        elif isinstance(command, SaveSpecies):
            yield _Species(command, {PORTRAIT: portrait})
        else:
            yield Piece(command)
