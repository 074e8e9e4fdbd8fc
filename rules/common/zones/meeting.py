"""Numbering creatures as players meet them, so that "Crawler 2" never gives away an unseen one."""

import re
from collections.abc import Iterable

from rules.common.characters.character import Character, first_unused
from rules.common.zones.aliases import Alias, alias_of, known_as, new_alias
from rules.common.zones.token import Token
from rules.engine import ALL_SEEING, GALLERY, Play

NUMBER = re.compile(r" [1-9]\d*$")


def meet(play: Play, characters: Iterable[Character]) -> None:
    """Number those not yet met, before any sentence names them. An `Alias` marks each as met."""
    strangers = (each for each in characters if each.npc and not _is_met(play, each))
    for stranger in sorted(strangers, key=lambda each: (len(each.name), each.name)):
        _number(play, play.get(Character, stranger.id))
        play.put(new_alias(stranger.id, ""))


def _number(play: Play, stranger: Character) -> None:
    """Swap its name with that of one not yet met, so that the GM and players use the same name."""
    cast = {each.name: each for each in play.world.all(Character)}
    met = (each for each in cast.values() if not each.npc or _is_met(play, each))
    kind = NUMBER.sub("", stranger.name)
    name = first_unused(kind, {known_as(play.world, each) for each in met})
    # With no plain "Subject", the number of "Subject 7" is part of its name.
    if kind not in cast or kind == stranger.name or name == stranger.name:
        return
    play.change(stranger, name=name)
    news = f"{stranger.name} is now called {name}, in the order that the players meet them."
    if unseen := cast.get(name):
        play.change(unseen, name=stranger.name)
        news += " The one that had that name takes its old one."
    play.tell(news, to=ALL_SEEING)


def meet_those_in_sight(play: Play) -> None:
    """Meet all whom any player sees, which is what the spectators' view holds."""
    tokens = (play.get(Token, each.id) for each in play.view(GALLERY).all(Token) if each.npc)
    meet(play, [play.get(Character, token.character) for token in tokens])


def _is_met(play: Play, character: Character) -> bool:
    mark = play.world.find(Alias, new_alias(character.id, "").id)
    return bool(mark or alias_of(play.world, character.id))
