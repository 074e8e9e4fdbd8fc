"""The first time that each seat sees one of the GM's creatures.

Anyone under an alias enters as unidentified, so that an entrance never tells a disguised creature
from a person. A creature enters again, as itself, when the alias is dropped.
"""

from typing import Annotated, ClassVar

from rules.common.characters.character import Character
from rules.common.contacts import BaseContact, contact_id
from rules.common.stage.likenesses import likeness_of
from rules.common.stage.scenes import cast_of
from rules.common.wording import listed
from rules.common.zones.aliases import alias_of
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
    """Notes that a seat has seen a creature. No view holds one, and an undo takes it back."""

    kind = "entrance"
    bookkeeping: ClassVar[bool] = True

    character: Annotated[Id, Ref("character")]
    seat: Annotated[Id | None, Ref("seat")]
    """None is the spectators."""


@consequence
def announce_entrances(play: Play) -> None:
    """Those who first see the same creatures share one event, however many creatures there are."""
    due = play.world.recall(_due)
    audiences: dict[tuple[str, ...], list[Seat]] = {}
    for seat in play.viewpoints() if due else ():
        if seat.sees_all:
            continue
        if fresh := tuple(id for id, masked in due if _note_first_sight(play, seat, id, masked)):
            audiences.setdefault(fresh, []).append(seat)
    for fresh, seats in audiences.items():
        _announce(play, fresh, Audience.of(seats))


def _due(world: World) -> tuple[tuple[str, bool], ...]:
    """Each character that makes an entrance, and whether it is under an alias."""
    living = (each for each in world.all(Character) if each.npc and not each.is_dead)
    masks = ((each, bool(alias_of(world, each.id))) for each in living)
    return tuple((each.id, masked) for each, masked in masks if masked or each.is_creature)


def _note_first_sight(play: Play, seat: Seat, character: str, masked: bool) -> bool:
    """Whether it enters now. One already in sight, as in an older campaign, is only noted."""
    id = f"{'stranger' if masked else 'entrance'}-{contact_id(character)}-{seat.id}"
    if play.world.find(Entrance, id):
        return False
    is_unmasked = not masked and bool(alias_of(play.before, character))
    was_seen = not is_unmasked and _sees(play.before, play.view_before(seat), character)
    if not (was_seen or _sees(play.world, play.view(seat), character)):
        return False
    play.put(Entrance(id=id, character=character, seat=None if seat.is_spectator else seat.id))
    return not was_seen


def _sees(world: World, view: View, character: str) -> bool:
    return character in cast_of(world) or bool(view.find(BaseContact, contact_id(character)))


def _announce(play: Play, characters: tuple[str, ...], to: Audience) -> None:
    meet(play, [play.get(Character, id) for id in characters])
    seen = [likeness_of(play.world, play.get(Character, id)) for id in characters]
    seen.sort(key=lambda each: (not each.creature, each.name, each.portrait or "", each.colour))
    shown, more = seen[:MOST_SHOWN], len(seen) - MOST_SHOWN
    title = listed([*(each.name for each in shown), *([f"{more} more"] if more > 0 else ())])
    heading = "Contact" if shown[0].creature else "Unidentified"
    play.tell(
        f"First sight of {title}.",
        to=to,
        kind="entrance",
        tone="harm",
        sound="entrance",
        moment=Moment(kind="entrance", heading=heading, title=title, likenesses=tuple(shown)),
    )
