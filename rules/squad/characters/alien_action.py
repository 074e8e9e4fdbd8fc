"""An alien's action, which waits while soldiers in Overwatch react to it."""

from typing import Annotated

from rules.engine import Entity, Id, Line, Ref, Value, World, adds_field
from rules.squad.sheet import Sheet


class Post(Value):
    """A guarded place or thing under attack. The attack goes on even if its guard is gone."""

    name: str
    zone: Id | None
    guard: Id


class AlienAction(Entity):
    """No view holds it: players learn only what their soldiers see of it."""

    kind = "alien_action"
    upgrades = (adds_field("post", None),)

    alien: Annotated[Id, Ref("character")]
    to: Annotated[Id | None, Ref("zone")] = None
    target: Id | None = None
    """A character, or the hold of a soldier who guards a place or a thing."""
    post: Post | None = None
    """What that hold guarded when the action began."""
    deed: Line = ""
    exposed_to: tuple[Id, ...] = ()
    """The watchers who have a line of fire, once the GM has confirmed it."""


def action_of(world: World, npc: Sheet) -> AlienAction | None:
    return next((action for action in world.all(AlienAction) if action.alien == npc.id), None)
