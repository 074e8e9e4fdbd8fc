"""A campaign's options for play on its maps."""

from typing import Literal

from rules.engine import Command, Entities, Entity, Play, Refusal, View


class MapOptions(Entity):
    kind = "map_options"

    shared_sight: bool = False
    paused: bool = False


USUAL = MapOptions(id="map-options")


def map_options(entities: Entities) -> MapOptions:
    return entities.find(MapOptions, USUAL.id) or USUAL


def require_unpaused(view: View) -> None:
    if not view.seat.is_gm and map_options(view).paused:
        raise Refusal("The GM has paused movement.")


class SetMapOptions(Command):
    """Share sight across the party, or pause the players' movement (GM)."""

    warns = "of anything"

    type: Literal["set_map_options"] = "set_map_options"
    shared_sight: bool | None = None
    paused: bool | None = None

    def check(self, view: View) -> None:
        view.require_gm("change how the map is played")

    def run(self, play: Play) -> None:
        play.put(
            map_options(play.world).but(**self.model_dump(exclude={"type"}, exclude_none=True))
        )
        if self.shared_sight is not None:
            who = "The whole party shares" if self.shared_sight else "Each character keeps"
            play.tell(f"{who} what they see.")
        if self.paused is not None:
            play.tell("Movement is paused." if self.paused else "You can move again.")
