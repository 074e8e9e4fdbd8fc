"""What an entity is called, and when two names are the same."""

import unicodedata

from rules.engine import Entity


def name_of(entity: Entity) -> str:
    """Its title or its name. Empty if it has none that this copy shows."""
    return str(vars(entity).get("title") or vars(entity).get("name", ""))


def name_key(name: str) -> str:
    """Names match whatever their case, their spacing or the way that their accents are stored."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").casefold().split())
