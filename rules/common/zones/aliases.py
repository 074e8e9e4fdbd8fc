"""An alias is what players know a character as. It stays with the character, on a map or off."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import Character
from rules.common.zones.token import Token, token_of
from rules.engine.command import Command
from rules.engine.entity import Entity, Ref
from rules.engine.events import ALL_SEEING
from rules.engine.play import Play
from rules.engine.seat import Seat
from rules.engine.shelves import Shelves
from rules.engine.values import Id, Line
from rules.engine.view import View
from rules.engine.world import World


class Alias(Entity):
    kind = "alias"

    character: Annotated[Id, Ref("character")]
    name: Line
    """Empty if players know the character by its own name."""


class SetAlias(Command):
    """Give a character a name that players read in place of its own (GM)."""

    type: Literal["set_alias"] = "set_alias"
    character: str
    alias: Line = Field(description="Empty drops the alias.")

    def check(self, view: View) -> None:
        view.get(Character, self.character)
        view.require_gm("give an alias")

    def run(self, play: Play) -> None:
        set_alias(play, self.character, self.alias)


def alias_of(shelves: Shelves, character: str) -> str:
    alias = shelves.recall(_by_character).get(character)
    return alias.name if alias else ""


def known_as(shelves: Shelves, character: Character) -> str:
    """The name to use in anything that players may read, even if the copy in hand is older."""
    return (
        alias_of(shelves, character.id) or (shelves.find(Character, character.id) or character).name
    )


def set_alias(play: Play, character: str, name: str) -> None:
    if name == alias_of(play.world, character):
        return
    old = play.world.recall(_by_character).get(character)
    play.put(old.but(name=name) if old else new_alias(character, name))
    if token := token_of(play.world, character):
        play.change(token, alias="")
    true_name = play.get(Character, character).name
    play.tell(f"Players know {true_name} as “{name or true_name}”.", to=ALL_SEEING)


def new_alias(character: str, name: str) -> Alias:
    return Alias(id=f"alias-{character}", character=character, name=name)


def shown_aliases(world: World, seat: Seat) -> Iterator[Alias]:
    if seat.sees_all:
        yield from (alias for alias in world.recall(_by_character).values() if alias.name)


def keep_aliases(play: Play) -> None:
    """An alias that was stored on a token outlives the token, however that leaves the map."""
    if play.stirred(Token) and not play.amended:
        for character, name in play.before.recall(_on_tokens).items():
            if play.world.find(Character, character) and not token_of(play.world, character):
                play.put(new_alias(character, name))


def _by_character(shelves: Shelves) -> Mapping[str, Alias]:
    stored = {alias.character: alias for alias in shelves.all(Alias)}
    on_tokens = {each: new_alias(each, name) for each, name in shelves.recall(_on_tokens).items()}
    return on_tokens | stored


def _on_tokens(shelves: Shelves) -> Mapping[str, str]:
    # In a game that is not played on zones, these are tokens of its own, which have no alias.
    tokens = (token for token in shelves.all(Token) if token.shows("alias"))
    return {token.character: token.alias for token in tokens if token.alias}
