"""An alias is what players know a character as. It stays with the character, on a map or off."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import Character
from rules.common.zones.token import Token
from rules.engine import (
    ALL_SEEING,
    Command,
    Entities,
    Entity,
    Id,
    Line,
    Play,
    Ref,
    Seat,
    View,
    World,
    consequence,
)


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


def alias_of(entities: Entities, character: str) -> str:
    alias = entities.recall(_by_character).get(character)
    return alias.name if alias else ""


def known_as(entities: Entities, character: Character) -> str:
    """The name to use in anything that players may read, even if the copy in hand is older."""
    return (
        alias_of(entities, character.id)
        or (entities.find(Character, character.id) or character).name
    )


def set_alias(play: Play, character: str, name: str) -> None:
    if name == alias_of(play.world, character):
        return
    old = play.world.recall(_by_character).get(character)
    play.put(old.but(name=name) if old else new_alias(character, name))
    if token := Token.of(play.world, character):
        play.change(token, alias="")
    true_name = play.get(Character, character).name
    play.tell_edit("the cast", f"Players know {true_name} as “{name or true_name}”.", to=ALL_SEEING)


def new_alias(character: str, name: str) -> Alias:
    return Alias(id=f"alias-{character}", character=character, name=name)


def shown_aliases(world: World, seat: Seat) -> Iterator[Alias]:
    if seat.sees_all:
        yield from (alias for alias in world.recall(_by_character).values() if alias.name)


@consequence
def keep_aliases(play: Play) -> None:
    """Older campaigns store an alias on the token. Keep it as an `Alias` when the token goes."""
    if play.has_changed(Token):
        for character, name in play.before.recall(_on_tokens).items():
            if play.world.find(Character, character) and not Token.of(play.world, character):
                play.put(new_alias(character, name))


def _by_character(entities: Entities) -> Mapping[str, Alias]:
    stored = {alias.character: alias for alias in entities.all(Alias)}
    on_tokens = {each: new_alias(each, name) for each, name in entities.recall(_on_tokens).items()}
    return on_tokens | stored


def _on_tokens(entities: Entities) -> Mapping[str, str]:
    # In a game that is not played on zones, these are tokens of its own, which have no alias.
    tokens = (token for token in entities.all(Token) if token.shows("alias"))
    return {token.character: token.alias for token in tokens if token.alias}
