"""The first time that each seat sees one of the GM's characters.

People enter as strangers, and so does anyone under an alias. So an entrance never tells that a name
is false, or what is behind it. A creature enters again, as itself, when its alias is dropped.
"""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from rules.common.characters.character import Character
from rules.common.contacts import BaseContact, contact_id
from rules.common.stage.likenesses import is_stranger, likeness_of
from rules.common.stage.scenes import cast_of
from rules.common.wording import listed
from rules.common.zones.aliases import Alias, alias_of
from rules.common.zones.meeting import meet
from rules.engine import (
    Audience,
    Entity,
    Id,
    Moment,
    Play,
    Ref,
    Seat,
    View,
    World,
    consequence,
)

MOST_SHOWN = 4


class Entrance(Entity):
    """Notes that a seat has seen a character. No view holds one, and an undo takes it back."""

    kind = "entrance"
    bookkeeping: ClassVar[bool] = True

    character: Annotated[Id, Ref("character")]
    seat: Annotated[Id | None, Ref("seat")]
    """None is the spectators."""


@consequence
def announce_entrances(play: Play) -> None:
    """Those who first see the same characters share one event, however many there are."""
    audiences: dict[tuple[str, ...], list[Seat]] = {}
    for seat in play.viewpoints() if play.world.recall(_due) else ():
        if not seat.sees_all and (entering := tuple(_note_first_sights(play, seat))):
            audiences.setdefault(entering, []).append(seat)
    for entering, seats in audiences.items():
        _announce(play, entering, Audience.of(seats))


def _due(world: World) -> tuple[str, ...]:
    """The characters that make an entrance."""
    return tuple(each.id for each in world.all(Character) if each.npc and not each.is_dead)


def _note_first_sights(play: Play, seat: Seat) -> Iterator[str]:
    """Yield those that enter now. One already in sight, as in an older campaign, is only noted."""
    before, now = _seen(play.before, play.view_before(seat)), _seen(play.world, play.view(seat))
    if before == now and not play.has_changed(Alias):
        return
    in_sight = before | now
    for character in play.world.recall(_due):
        if (contact := contact_id(character)) not in in_sight:
            continue
        as_stranger = is_stranger(play.world, play.get(Character, character))
        id = f"{'stranger' if as_stranger else 'entrance'}-{contact}-{seat.id}"
        if play.world.find(Entrance, id):
            continue
        is_unmasked = not as_stranger and bool(alias_of(play.before, character))
        was_seen = contact in before and not is_unmasked
        if was_seen or contact in now:
            viewer = None if seat.is_spectator else seat.id
            play.put(Entrance(id=id, character=character, seat=viewer))
            if not was_seen:
                yield character


def _seen(world: World, view: View) -> set[str]:
    """The contact ids of all whom a seat sees, on the map or in the scene."""
    return {*view.by_id(BaseContact.kind), *map(contact_id, cast_of(world))}


def _announce(play: Play, characters: tuple[str, ...], to: Audience) -> None:
    meet(play, [play.get(Character, id) for id in characters])
    seen = [likeness_of(play.world, play.get(Character, id)) for id in characters]
    seen.sort(key=lambda each: (not each.creature, each.name, each.portrait or "", each.colour))
    shown, more = seen[:MOST_SHOWN], len(seen) - MOST_SHOWN
    title = listed([*(each.name for each in shown), *([f"{more} more"] if more > 0 else ())])
    is_creature = shown[0].creature
    heading = "Contact" if is_creature else "In sight"
    play.tell(
        f"First sight of {title}.",
        to=to,
        kind="entrance",
        tone="harm" if is_creature else "stress",
        sound="entrance" if is_creature else "sting",
        moment=Moment(kind="entrance", heading=heading, title=title, likenesses=tuple(shown)),
    )
