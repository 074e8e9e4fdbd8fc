"""Who plays a character. A seat takes its first freely, but a later one may need the GM's yes."""

from rules.common.characters.character import Character
from rules.common.records import SeatRecord, record_of, record_side, update_record
from rules.common.requests import Request, make_request
from rules.engine import ALL_SEEING, Audience, Id, Mention, Play, World


class CharacterRequest(Request):
    topic = "character_request"

    wanted: Id

    def can_be_granted(self, world: World) -> bool:
        character = world.find(Character, self.wanted)
        return character is not None and character.is_free

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        character = play.get(Character, self.wanted)
        if answer == ("yes",):
            hand_over(play, character, self.taker)
        elif self.taker:
            refusal = (" does not let ", Mention(seat=self.taker), f" play {character.name}.")
            play.tell(play.actor, *refusal, to=self.audience)


def record_who_plays_whom(play: Play) -> None:
    """A step of upkeep, so that it covers taking, giving, making, importing and undoing alike."""
    for change in play.changes if play.has_changed(Character) else ():
        versions = [each for each in (change.before, change.after) if isinstance(each, Character)]
        if len(versions) == 1 or len({(each.seat, each.fights_for) for each in versions}) > 1:
            for character in versions:
                _record_player(play, character)
        if versions and change.after is None:
            _remove_from_records(play, change.entity.id)


def _record_player(play: Play, character: Character) -> None:
    if character.seat is None:
        return
    _remove_from_records(play, character.id)
    known = sorted((*record_of(play.world, character.seat).characters, character.id))
    update_record(play, character.seat, has_had_character=True, characters=known)
    if character.fights_for:
        record_side(play, character.seat, character.fights_for)


def _remove_from_records(play: Play, id: str) -> None:
    for record in play.world.all(SeatRecord):
        if id in record.characters:
            play.change(record, characters=[each for each in record.characters if each != id])


def needs_gm_approval(play: Play, wanted: Character) -> bool:
    """If any free character has secrets, all need approval, so as not to show which one has."""
    view, record = play.view(play.seat), record_of(play.world, play.seat.id)
    if wanted.id in record.characters or view.get(Character, wanted.id).shows("notes"):
        return False
    # A seat that took its character before seat records existed has no record yet.
    if not (record.has_had_character or any(each.mine for each in view.all(Character))):
        return False
    spares = (play.get(Character, each.id) for each in view.all(Character))
    return any(
        each.is_free and each.id not in record.characters and each.has_secrets(play.world)
        for each in spares
    )


def ask_the_gm(play: Play, character: Character) -> None:
    # A GM who holds the other side is not told the name.
    gms = (seat for seat in play.viewpoints() if seat.is_gm)
    is_known = all(play.view(gm).find(Character, character.id) for gm in gms)
    name = character.name if is_known else "another character"
    question = f"May {play.seat.name} play {name}, and read their secrets?"
    make_request(play, CharacterRequest, question=question, wanted=character.id)
    audience = ALL_SEEING | Audience(seats=(play.seat.id,))
    play.tell(
        play.actor, f" asks the GM to play {character.name}.", to=audience, about=character.id
    )


def hand_over(play: Play, character: Character, seat: str | None) -> None:
    audience = character.audience | play.change(character, seat=seat).audience
    if seat is None:
        play.tell(f"{character.name} is free to take.", to=audience)
    else:
        play.tell(Mention(seat=seat), f" plays {character.name}.", to=audience, about=character.id)
