"""What every board has in common."""

from rules.engine.entity import Entity
from rules.engine.values import Name


class Map(Entity):
    kind = "map"

    name: Name
