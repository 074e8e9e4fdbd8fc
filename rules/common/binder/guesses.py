"""Names that players chose. One that happens to be a secret's must not fill the gap for it."""

from typing import ClassVar

from rules.common.binder.links import named
from rules.common.characters.character import Character, PerCharacter
from rules.engine import Name, Play, World, consequence


class GuessedName(PerCharacter):
    """A player gave their character a name that something else had. No view holds one."""

    kind = "guessed_name"
    bookkeeping: ClassVar[bool] = True

    name: Name


@consequence
def note_guesses(play: Play) -> None:
    if play.seat.is_gm or not play.has_changed(Character):
        return
    for character in play.touched(Character):
        old = play.before.find(Character, character.id)
        if character.npc or (old and old.name == character.name):
            continue
        others = (each for each in named(play.world, character.name) if not each.in_journal)
        if any(each.id != character.id for each in others):
            id = f"guess-{character.id}"
            play.put(GuessedName(id=id, character=character.id, name=character.name))


def guessers(world: World) -> frozenset[str]:
    """The characters whose present names do not count as known."""
    return frozenset(
        guess.character
        for guess in world.all(GuessedName)
        if world.get(Character, guess.character).name == guess.name
    )
