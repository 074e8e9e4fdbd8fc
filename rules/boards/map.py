"""What every board has in common."""

from rules.engine import Entity, Name


class Map(Entity):
    kind = "map"

    name: Name
