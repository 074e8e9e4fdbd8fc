"""How a token looks on any board, and the icons of its badges."""

from collections.abc import Hashable, Iterable

from rules.common.characters.character import Badge, initials_of
from rules.common.tokens import BaseToken
from rules.engine import Entity, Json, System, View

MOST_BADGES = 3


def with_icons(system: System, badges: Iterable[Badge]) -> tuple[tuple[Badge, str], ...]:
    return tuple((badge, system.icons.get(badge.state, "circle")) for badge in badges)


def token_inputs(system: System, token: BaseToken) -> dict[str, Hashable]:
    """What maps/token.html takes from the token itself."""
    return {
        "token": token.id,
        "name": token.name,
        "initials": initials_of(token.name),
        "colour": token.colour,
        "portrait": token.portrait,
        "badges": with_icons(system, token.badges[:MOST_BADGES]),
    }


def entity_json(view: View, entity: Entity) -> Json:
    """An entity as the API shows it, where a token's badges name their icons."""
    shown = entity.as_json()
    if isinstance(entity, BaseToken):
        shown["badges"] = [
            {"label": badge.label, "icon": icon, "tone": badge.tone}
            for badge, icon in with_icons(System.of(view), entity.badges)
        ]
    return shown
