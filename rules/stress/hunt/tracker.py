"""The motion tracker, and the trails that it picks up."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.boards.zones.geometry import Point, bearing
from rules.boards.zones.paths import distances
from rules.boards.zones.plan import Zone
from rules.common.wording import counted, listed
from rules.common.zones.fog import shown_maps
from rules.common.zones.token import Token
from rules.engine import (
    Entities,
    Entity,
    Id,
    NotAllowed,
    Play,
    Preview,
    Ref,
    Refusal,
    RollingCommand,
    Seat,
    View,
    World,
)
from rules.stress.gear import supplies
from rules.stress.gear.carrying import gear_for
from rules.stress.scene.budget import FastAction
from rules.stress.scene.clock import Clock
from rules.stress.scene.party import able_to_act
from rules.stress.sheet import Sheet

REACH = 4


class Trail(Entity):
    """Where one character has moved in this Turn and the last."""

    kind = "trail"
    bookkeeping = True

    character: Annotated[Id, Ref("character")]
    entered: tuple[tuple[Id, int], ...] = ()
    """Each zone, with the Turn in which it was last entered."""
    steps: tuple[int, int] = (0, 0)
    """A Turn, and how many zones were crossed in it while stealth was counted."""
    tracked: int | None = None
    """The Turn in which they last used a tracker."""

    def steps_in(self, turn: int) -> int:
        return self.steps[1] if self.steps[0] == turn else 0


class Echo(Entity):
    """A blip on the map. It lasts until the Turn ends, and names no zone."""

    kind = "echo"

    map: Annotated[Id, Ref("map")]
    at: Point
    where: str
    npc: bool = False
    """Whether one of the GM's characters holds the tracker."""


def shown_trails(world: World, seat: Seat) -> Iterator[Trail]:
    for trail in world.all(Trail):
        if seat.sees_all or world.get(Sheet, trail.character).seat == seat.id:
            yield trail.showing(("character", "steps", "tracked"))


def shown_echoes(world: World, seat: Seat) -> Iterator[Echo]:
    for echo in world.all(Echo):
        if seat.sees_all or (
            not echo.npc and any(m.id == echo.map for m in shown_maps(world, seat))
        ):
            yield echo


def trail_of(entities: Entities, character: str) -> Trail:
    id = f"trail-{character}"
    return entities.find(Trail, id) or Trail(id=id, character=character)


def leave_trail(play: Play, character: str, zone: str, steps: int) -> None:
    trail, clock = trail_of(play.world, character), play.world.the(Clock)
    recent = {id: turn for id, turn in trail.entered if turn >= clock.turns - 1}
    counted_steps = (clock.turns, trail.steps_in(clock.turns) + steps) if clock.stealth else (0, 0)
    changed = trail.but(entered=sorted({**recent, zone: clock.turns}.items()), steps=counted_steps)
    if changed != trail:
        play.put(changed)


class UseTracker(FastAction, RollingCommand):
    """Sweep four zones around, through walls, once a Turn and for a power roll.

    It shows the zones in which something large has moved in this Turn or the last.
    """

    type: Literal["use_tracker"] = "use_tracker"
    item: str

    def check(self, view: View) -> None:
        sheet = able_to_act(view, self.character)
        if not sheet.item(self.item).tracker:
            raise NotAllowed("That is not a motion tracker.")
        gear_for(view, sheet, "comtech", [self.item])
        if trail_of(view, sheet.id).tracked == view.the(Clock).turns:
            raise Refusal("A motion tracker works only once in a Turn.")

    def preview(self, view: View) -> Preview:
        sheet = view.get(Sheet, self.character)
        return supplies.stock_of(view, sheet, "power", sheet.item(self.item)).preview

    def run(self, play: Play) -> None:
        sheet, turn = play.get(Sheet, self.character), play.world.the(Clock).turns
        play.put(trail_of(play.world, sheet.id).but(tracked=turn))
        if token := Token.of(play.world, sheet.id):
            heard = [echo.where for echo in _sweep(play, sheet, play.get(Zone, token.zone), turn)]
            news = f"shows movement {listed(heard)}" if heard else "shows nothing"
        else:
            news = "is on. With no map, the GM says what it shows"
        play.tell(f"{sheet.name}'s tracker {news}.", to=sheet.audience, tone="stress")
        supplies.draw_power(play, sheet, sheet.item(self.item), own_dice=True)


def _sweep(play: Play, user: Sheet, here: Zone, turn: int) -> list[Echo]:
    """Create the echoes. Friends in the user's zone leave none, since their moves are known."""
    world, within = play.world, distances(play.world, here.id, lambda _: True)
    disturbed = set()
    for trail in world.all(Trail):
        mover, token = world.get(Sheet, trail.character), Token.of(world, trail.character)
        is_companion = mover.npc == user.npc and token and token.zone == here.id
        if mover.size != "small" and not is_companion:
            disturbed |= {zone for zone, entered in trail.entered if entered >= turn - 1}
    echoes = []
    for zone in sorted((zone for zone in within if zone in disturbed), key=lambda id: within[id]):
        if within[zone] <= REACH:
            at = play.get(Zone, zone).centre
            way = f"{counted(within[zone], 'zone')} {bearing(here.centre, at)}"
            where = way if within[zone] else "in this very zone"
            echoes.append(play.create(Echo, map=here.map, at=at, where=where, npc=user.npc))
    return echoes
