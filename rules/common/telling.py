"""Telling what a character does or rolls, to the seats that can see that character."""

from collections.abc import Mapping

from rules.common.characters.character import Character
from rules.common.contacts import BaseContact, contact_id
from rules.common.zones.aliases import known_as
from rules.engine import EVERYONE, Audience, Play, Roll, Seat, Tone


def witnesses(play: Play, *characters: Character) -> Audience:
    """The seats that see all of these characters. Everyone sees the party."""
    contacts = [contact_id(each.id) for each in characters if each.npc]
    return play.those_who_see(BaseContact, *contacts) if contacts else EVERYONE


def tell_of(
    play: Play, who: Character, deed: str, *rest: str | Character, tone: Tone = "plain"
) -> None:
    """Tell a sentence about characters, as in `tell_of(play, alien, "attacks ", soldier, ".")`.

    It goes to the seats that see all of them. In a game whose characters have a `name_if_unseen`,
    it goes to the seats that see any, and each reads the names that its own view has.
    """
    parts = (who, "" if deed.startswith(("'s", ":")) else " ", deed, *rest)
    people = [part for part in parts if isinstance(part, Character)]
    public_names = {each.id: known_as(play.world, each) for each in people}

    def sentence(names: Mapping[str, str]) -> str:
        words = (part if isinstance(part, str) else names.get(part.id) for part in parts)
        text = "".join(who.name_if_unseen if each is None else each for each in words)
        return text if who.id in names else text[0].upper() + text[1:]

    def sentence_for(seat: Seat) -> str:
        names = {each.id: public_names[each.id] for each in people if not each.npc}
        for each in people:
            if each.npc and (contact := play.view(seat).find(BaseContact, contact_id(each.id))):
                names[each.id] = contact.name
        return sentence(names) if names else ""

    if who.name_if_unseen and any(each.npc for each in people):
        play.tell_each(sentence_for, tone=tone)
    else:
        play.tell(sentence(public_names), to=witnesses(play, *people), tone=tone)


def tell_roll(
    play: Play, who: Character, roll: Roll, *, slot: str | None = None, to: Audience | None = None
) -> None:
    """Tell a roll under its character's name and colour, by default to those who see them."""
    roll = roll.but(roller=known_as(play.world, who), colour=who.colour)
    outcome = " ".join(f"{verdict.text}." for verdict in roll.verdicts)
    sentence = f"{roll.roller} rolls {roll.title}. {outcome} {roll.note}".strip()
    play.tell(sentence, to=to or witnesses(play, who), roll=roll, slot=slot)
