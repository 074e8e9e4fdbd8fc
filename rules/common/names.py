"""What an entity is called, whichever field its kind keeps that in."""

from rules.engine import Entity


def name_of(entity: Entity) -> str:
    """Its title or its name. Empty if it has none that this copy shows."""
    return str(vars(entity).get("title") or vars(entity).get("name", ""))
