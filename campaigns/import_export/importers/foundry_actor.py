"""A character that Foundry has exported. The campaign's game says what its fields mean."""

from typing import cast

from campaigns.core.access import Access
from campaigns.import_export.parcels import Imported, importing_view, unpack
from rules.common.parcels.parcel import Unpack
from rules.engine import Json, Malformed, System, plain_errors


def is_actor(parsed: object) -> bool:
    """An actor has a type and a game system's data. A scene has no such data."""
    return (
        isinstance(parsed, dict)
        and isinstance(parsed.get("type"), str)
        and isinstance(parsed.get("system") or parsed.get("data"), dict)
    )


def import_actor(access: Access, parsed: object) -> Imported:
    view = importing_view(access)
    system = System.of(view)
    if system.foundry_actor is None:
        raise Malformed(f"That is a Foundry actor, which {system.title} cannot use.")
    with plain_errors():
        command, warnings = system.foundry_actor(view, cast("Json", parsed))
    return unpack(access, cast("Unpack", command), warnings)
