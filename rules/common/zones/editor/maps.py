"""Making, naming and deleting whole maps."""

from typing import Literal

from pydantic import Field, JsonValue

from rules.boards.map import Map
from rules.boards.zones.plan import zones_on
from rules.common.zones.deck import build_deck
from rules.common.zones.editor.base import MapEdit, tell_gm
from rules.common.zones.editor.generator import generate
from rules.common.zones.editor.naming import HullKind
from rules.common.zones.editor.outlines import cost_of_deleting
from rules.engine import Malformed, Name, Play, Preview, View

SMALLEST_DECK, LARGEST_DECK = 6, 300


class CreateMap(MapEdit):
    """Start an empty zone map (GM)."""

    type: Literal["create_map"] = "create_map"
    name: Name

    def run(self, play: Play) -> None:
        map = play.create(Map, name=self.name)
        tell_gm(play, f"{map.name} is a new, empty map.", about=map.id)


class GenerateDeck(MapEdit):
    """Make up a ship, station or surface site of this many zones, named and furnished (GM)."""

    warns = "never"
    can_be_prepared = False

    type: Literal["generate_deck"] = "generate_deck"
    name: Name
    hull: HullKind = "ship"
    zones: int = Field(default=20, ge=SMALLEST_DECK, le=LARGEST_DECK)

    def run(self, play: Play) -> None:
        zones = build_deck(play, self.name, *generate(self.hull, self.zones, play.outside.dice))
        map = next(iter(zones.values())).map
        tell_gm(play, f"{self.name} is generated: a {self.hull} of {len(zones)} zones.", about=map)


class EditMap(MapEdit):
    """Change a map's `name` (GM)."""

    type: Literal["edit_map"] = "edit_map"
    map: str
    changes: dict[str, JsonValue]

    def check_edit(self, view: View) -> None:
        if set(self.changes) != {"name"}:
            raise Malformed("Only a map's name can be changed.")
        view.get(Map, self.map).but(**self.changes)

    def run(self, play: Play) -> None:
        old = play.get(Map, self.map)
        tell_gm(play, f"{old.name} is now called {play.change(old, **self.changes).name}.")


class DeleteMap(MapEdit):
    """Delete a map and all that is drawn on it. Its tokens leave; their sheets stay (GM)."""

    type: Literal["delete_map"] = "delete_map"
    map: str

    def check_edit(self, view: View) -> None:
        view.get(Map, self.map)

    def preview(self, view: View) -> Preview:
        zones = {zone.id for zone in zones_on(view, self.map)}
        return Preview(warning=cost_of_deleting(view, zones))

    def run(self, play: Play) -> None:
        map, fate = play.get(Map, self.map), self.preview(play.view(play.seat)).warning
        play.remove(map)
        tell_gm(play, f"{map.name} is deleted. {fate}".strip())
