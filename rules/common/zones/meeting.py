"""Players number the creatures of a kind as they meet them. "Crawler 2" would tell of a first."""

import re
from collections.abc import Iterable

from rules.common.characters.character import Character, first_unused
from rules.common.zones.aliases import Alias, alias_of, known_as, new_alias, set_alias
from rules.common.zones.token import Token
from rules.engine.play import Play
from rules.engine.seat import GALLERY

NUMBER = re.compile(r" [1-9]\d*$")


def meet(play: Play, characters: Iterable[Character]) -> None:
    """Call before any sentence names them. An alias, even an empty one, marks those met."""
    strangers = (each for each in characters if each.npc and not _is_met(play, each))
    for stranger in sorted(strangers, key=lambda each: (len(each.name), each.name)):
        cast = [each for each in play.world.all(Character) if each.npc]
        known = {known_as(play.world, each) for each in cast if _is_met(play, each)}
        kind = NUMBER.sub("", stranger.name)
        play.put(new_alias(stranger.id, ""))
        # With no plain "Subject", the number of "Subject 7" is part of its name.
        is_numbered = kind in known or any(each.name == kind for each in cast)
        if is_numbered and (name := first_unused(kind, known)) != stranger.name:
            set_alias(play, stranger.id, name)


def meet_those_in_sight(play: Play) -> None:
    """Spectators see whatever any player does."""
    tokens = (play.get(Token, each.id) for each in play.view(GALLERY).all(Token) if each.npc)
    meet(play, [play.get(Character, token.character) for token in tokens])


def _is_met(play: Play, character: Character) -> bool:
    mark = play.world.find(Alias, new_alias(character.id, "").id)
    return bool(mark or alias_of(play.world, character.id))
