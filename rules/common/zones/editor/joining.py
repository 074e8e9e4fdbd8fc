"""Borders appear by themselves where zones touch, and follow when a zone changes shape."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.boards.zones.geometry import Line, distance_to, middle_of, shared_edges, stretch_of
from rules.boards.zones.plan import WIDTHS, Border, Zone, borders_of, zones_on
from rules.boards.zones.shapes import are_near
from rules.engine.play import Play


class Wall(NamedTuple):
    """One unbroken edge that two zones share."""

    zones: tuple[str, str]
    edge: Line


def rejoin(play: Play, zones: Sequence[Zone], absorbed: Zone | None = None) -> None:
    """Give zones that were just drawn, reshaped, split or merged the borders that fit them.

    Each old border moves to the nearest wall with the same neighbour, or goes if there is none.
    The parts of a split zone are open to each other.
    """
    own = {zone.id for zone in (*zones, absorbed) if zone}
    old = {border.id: border for id in sorted(own) for border in borders_of(play.world, id)}
    heirs: dict[Wall, list[Border]] = {wall: [] for wall in _walls_around(play, zones)}
    for border in old.values():
        fitting = [wall for wall in heirs if wall.zones[1] in set(border.zones) - own]
        if fitting:
            middle = middle_of(border.line)
            heirs[min(fitting, key=lambda wall: distance_to(wall.edge, middle))].append(border)
        else:
            play.remove(border)

    for wall, borders in heirs.items():
        if borders:
            _refit(play, wall, borders)
        else:
            type = "open" if wall.zones[1] in own or _was_open(wall, old.values()) else "wall"
            play.create(Border, zones=wall.zones, line=wall.edge, edge=wall.edge, type=type)


def _was_open(wall: Wall, old: Iterable[Border]) -> bool:
    """A new stretch is as open as the nearest old one to the same neighbour."""
    middle = middle_of(wall.edge)
    shared = (border for border in old if wall.zones[1] in border.zones)
    nearest = min(shared, key=lambda border: distance_to(border.line, middle), default=None)
    return nearest is not None and nearest.type == "open"


def _walls_around(play: Play, zones: Sequence[Zone]) -> list[Wall]:
    walls, done = [], set()
    for zone in zones:
        done.add(zone.id)
        for other in zones_on(play.world, zone.map):
            if other.id not in done and are_near(zone.outline, other.outline):
                edges = shared_edges(zone.outline, other.outline)
                walls += [Wall((zone.id, other.id), edge) for edge in edges]
    return walls


def _refit(play: Play, wall: Wall, borders: list[Border]) -> None:
    kept = [border for border in borders if border.type != "wall"] or borders[:1]
    # Where a merge has made one wall of two, an open border keeps to its own part.
    was_one_wall = len({border.edge for border in borders}) == 1
    for border in borders:
        if border not in kept:
            play.remove(border)
        elif (set(border.zones), border.edge) != (set(wall.zones), wall.edge):
            if width := WIDTHS.get(border.type):
                line = stretch_of(wall.edge, middle_of(border.line), width)
            else:
                line = wall.edge if was_one_wall or border.type == "wall" else border.line
            play.change(border, zones=wall.zones, edge=wall.edge, line=line)
