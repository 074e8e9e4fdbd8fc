"""The first time that each seat sees one of the GM's creatures."""

from typing import Annotated, ClassVar

from rules.common.characters.character import Character
from rules.common.contacts import BaseContact, contact_id
from rules.common.stage.likenesses import likeness_of
from rules.common.stage.scenes import cast_of
from rules.common.wording import listed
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
    creatures = play.world.recall(_creatures)
    audiences: dict[tuple[str, ...], list[Seat]] = {}
    for seat in play.viewpoints() if creatures else ():
        if not seat.sees_all and (fresh := _note_first_sights(play, seat, creatures)):
            audiences.setdefault(fresh, []).append(seat)
    for fresh, seats in audiences.items():
        _announce(play, fresh, Audience.of(seats))


def _creatures(world: World) -> tuple[str, ...]:
    living = (each for each in world.all(Character) if each.npc and not each.is_dead)
    return tuple(each.id for each in living if each.is_creature)


def _note_first_sights(play: Play, seat: Seat, creatures: tuple[str, ...]) -> tuple[str, ...]:
    """One that was in sight already, as in an older campaign, is noted and makes no entrance."""
    fresh = []
    for creature in creatures:
        id = f"entrance-{contact_id(creature)}-{seat.id}"
        if play.world.find(Entrance, id):
            continue
        was_seen = _sees(play.before, play.view_before(seat), creature)
        if was_seen or _sees(play.world, play.view(seat), creature):
            play.put(
                Entrance(id=id, character=creature, seat=None if seat.is_spectator else seat.id)
            )
            fresh += [] if was_seen else [creature]
    return tuple(fresh)


def _sees(world: World, view: View, creature: str) -> bool:
    return creature in cast_of(world) or bool(view.find(BaseContact, contact_id(creature)))


def _announce(play: Play, creatures: tuple[str, ...], to: Audience) -> None:
    meet(play, [play.get(Character, id) for id in creatures])
    likenesses = [likeness_of(play.world, play.get(Character, id)) for id in creatures]
    likenesses.sort(key=lambda likeness: (likeness.name, likeness.portrait or "", likeness.colour))
    shown, names = likenesses[:MOST_SHOWN], [likeness.name for likeness in likenesses[:MOST_SHOWN]]
    title = listed(
        [*names, f"{len(likenesses) - len(shown)} more"] if likenesses != shown else names
    )
    moment = Moment(kind="entrance", heading="Contact", title=title, likenesses=tuple(shown))
    play.tell(
        f"First sight of {title}.",
        to=to,
        kind="entrance",
        tone="harm",
        sound="entrance",
        moment=moment,
    )
