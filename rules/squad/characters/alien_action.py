"""An alien's action, held up while the squad's Overwatch has its say."""

from typing import Annotated

from rules.engine import Entity, Id, Line, Ref, Value


class Post(Value):
    """A place or a thing under attack, which is still there when its guard is not."""

    name: str
    zone: Id | None
    guard: Id


class AlienAction(Entity):
    """No view holds it: players learn only what their soldiers see of it."""

    kind = "alien_action"
    upgrades = (lambda data: {**data, "post": None},)

    alien: Annotated[Id, Ref("character")]
    to: Annotated[Id | None, Ref("zone")] = None
    target: Id | None = None
    """A character, or the hold of a soldier who guards a place or a thing."""
    post: Post | None = None
    """What that hold guarded when the action began."""
    deed: Line = ""
    exposed_to: tuple[Id, ...] = ()
    """The watchers who have a line of fire, once the GM has confirmed it."""
