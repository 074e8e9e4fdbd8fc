"""A character that Foundry has exported. The campaign's game says what its fields mean."""

from campaigns.import_export.reading import Piece, Reading, Source
from rules.engine import Json, Malformed, System, plain_errors


def is_actor(parsed: object) -> bool:
    """An actor has a type and a game system's data. A scene has no such data."""
    return (
        isinstance(parsed, dict)
        and isinstance(parsed.get("type"), str)
        and isinstance(parsed.get("system") or parsed.get("data"), dict)
    )


def read_actor(actor: Json, source: Source) -> Reading:
    system = System.of(source.view)
    if system.foundry_actor is None:
        raise Malformed(f"That is a Foundry actor, which {system.title} cannot use.")
    with plain_errors():
        command, warnings = system.foundry_actor(source.view, actor)
    return Reading([Piece(command)], warnings)
