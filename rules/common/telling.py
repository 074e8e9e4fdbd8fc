"""Telling what a character does or rolls, to the seats that can see that character."""

from collections.abc import Mapping
from functools import reduce
from operator import or_

from rules.common.characters.character import Character
from rules.common.contacts import BaseContact, contact_id
from rules.common.tokens import BaseToken
from rules.common.zones.aliases import known_as
from rules.engine import EVERYONE, NOBODY, Audience, Moment, Play, Roll, Seat, System, Tone

Someone = Character | BaseToken
"""A token stands for its character."""


def witnesses(play: Play, *people: Someone) -> Audience:
    """The seats that see all of these people: by the game's own rule, or else by contacts."""
    characters = [_character(play, each) for each in people]
    if own_rule := System.of(play).witnesses:
        return own_rule(play.world, [each.id for each in characters])
    contacts = [contact_id(each.id) for each in characters if each.npc]
    return play.those_who_see(BaseContact, *contacts) if contacts else EVERYONE


def players_of(play: Play, *people: Someone) -> Audience:
    """The seats whose own result it is when something happens to these people."""
    return reduce(or_, (_character(play, each).players for each in people), NOBODY)


def tell_of(
    play: Play,
    who: Someone,
    deed: str,
    *rest: str | Someone,
    tone: Tone = "plain",
    sound: str | None = None,
    moment: Moment | None = None,
) -> None:
    """Tell a sentence about characters, as in `tell_of(play, alien, "attacks ", soldier, ".")`.

    It goes to the seats that see all of them. In a game whose characters have a `name_if_unseen`,
    it goes to the seats that see any, and each reads the names that its own view has.
    It is the own result of those to whom it is done, and of the doer too if its tone is harm.
    """
    doer, space = _character(play, who), "" if deed.startswith(("'s", ":")) else " "
    parts = (doer, space, deed, *(x if isinstance(x, str) else _character(play, x) for x in rest))
    people = [part for part in parts if isinstance(part, Character)]
    party = {each.id: each.name for each in people if not each.npc}
    concerns = players_of(play, *(people if tone == "harm" else people[1:]))

    def sentence(names: Mapping[str, str]) -> str:
        words = (part if isinstance(part, str) else names.get(part.id) for part in parts)
        text = "".join(doer.name_if_unseen if each is None else each for each in words)
        return text if doer.id in names else text[0].upper() + text[1:]

    def sentence_for(seat: Seat) -> str:
        view = play.view(seat)
        contacts = {each.id: view.find(BaseContact, contact_id(each.id)) for each in people}
        names = {id: contact.name for id, contact in contacts.items() if contact} | party
        return sentence(names) if names else ""

    if not doer.name_if_unseen:
        aliases = {each.id: known_as(play.world, each) for each in people}
        play.tell(
            sentence(aliases),
            to=witnesses(play, *people),
            tone=tone,
            sound=sound,
            concerns=concerns,
            moment=moment,
        )
    elif any(each.npc for each in people):
        play.tell_each(sentence_for, tone=tone, sound=sound, concerns=concerns, moment=moment)
    else:
        play.tell(sentence(party), tone=tone, sound=sound, concerns=concerns, moment=moment)


def tell_sheet_change(play: Play, who: Character, sentence: str) -> None:
    """Tell of gear or the like. It is news if it is done to someone else's character."""
    if who.seat in (None, play.seat.id):
        play.tell_edit("the cast", sentence, to=who.audience)
    else:
        play.tell(sentence, to=who.audience)


def tell_roll(
    play: Play,
    who: Character,
    roll: Roll,
    *,
    slot: str | None = None,
    to: Audience | None = None,
    sound: str | None = None,
) -> None:
    """Tell a roll under its character's name and colour, by default to those who see them."""
    roll = roll.but(roller=known_as(play.world, who), colour=who.colour)
    outcome = " ".join(f"{verdict.text}." for verdict in roll.verdicts)
    sentence = f"{roll.roller} rolls {roll.title}. {outcome} {roll.note}".strip()
    play.tell(
        sentence,
        to=to or witnesses(play, who),
        roll=roll,
        slot=slot,
        sound=sound,
        concerns=who.players,
    )


def _character(play: Play, someone: Someone) -> Character:
    return someone if isinstance(someone, Character) else play.get(Character, someone.character)
