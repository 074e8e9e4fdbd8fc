"""An alien's action, held up while the squad's Overwatch has its say."""

from typing import Annotated

from rules.engine.entity import Entity, Ref
from rules.engine.values import Id, Line


class AlienAction(Entity):
    """No view holds it: players learn only what their soldiers see of it."""

    kind = "alien_action"

    alien: Annotated[Id, Ref("character")]
    to: Annotated[Id | None, Ref("zone")] = None
    target: Id | None = None
    """A character, or the hold of a soldier who guards a place or a thing."""
    deed: Line = ""
    exposed_to: tuple[Id, ...] = ()
    """The watchers who have a line of fire, once the GM has confirmed it."""
