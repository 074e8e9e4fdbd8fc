"""The ways out of a zone, each with a distinct name that uses only what the seat knows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.boards.zones.geometry import middle_of, way_out
from rules.boards.zones.plan import Border, Link, Way, Zone, ways_of
from rules.common.wording import ordinal
from rules.engine import View

W = TypeVar("W", Border, Link)


@dataclass(frozen=True)
class Exit:
    way: Way
    name: str
    """The zone beyond if it is known, or else the way there, such as "north hatch"."""


def exits_of(view: View, id: str) -> tuple[Exit, ...]:
    zone = view.find(Zone, id)
    if zone is None:
        return ()
    ways = sorted(ways_of(view, id), key=lambda way: way.line if isinstance(way, Border) else ())
    borders = [way for way in ways if isinstance(way, Border)]
    links = [way for way in ways if isinstance(way, Link)]
    names = dict((*_link_names(view, zone, links), *_border_names(view, zone, borders)))
    return tuple(Exit(way, names[way.id]) for way in ways)


def _link_names(view: View, zone: Zone, links: Sequence[Link]) -> Iterator[tuple[str, str]]:
    def plain_name(link: Link) -> str:
        beyond = _name_beyond(view, zone, link)
        return f"{link.type} to {beyond}" if beyond else link.type

    for name, alike in _grouped(links, plain_name).items():
        for number, link in enumerate(alike, 1):
            yield link.id, f"{ordinal(number)} {name}" if len(alike) > 1 else name


def _border_names(view: View, zone: Zone, borders: Sequence[Border]) -> Iterator[tuple[str, str]]:
    """Several doors to one zone go by position, since a number would look like part of its name."""
    for beyond, alike in _grouped(borders, lambda each: _name_beyond(view, zone, each)).items():
        for border, place in _places(zone, alike):
            if not beyond:
                yield border.id, place
            else:
                yield border.id, f"{beyond} ({place})" if len(alike) > 1 else beyond


def _places(zone: Zone, borders: Sequence[Border]) -> Iterator[tuple[Border, str]]:
    """As in "east hatch", or "north door, 2nd from west"."""

    def side(border: Border) -> str:
        passage = "opening" if border.type == "open" else border.type
        return f"{way_out(zone.outline, border.line)} {passage}"

    for name, alike in _grouped(borders, side).items():
        start, axis = ("north", 1) if name.startswith(("east", "west")) else ("west", 0)
        in_a_row = sorted(alike, key=lambda border: middle_of(border.line)[axis])
        for number, border in enumerate(in_a_row, 1):
            yield border, f"{name}, {ordinal(number)} from {start}" if len(alike) > 1 else name


def _name_beyond(view: View, zone: Zone, way: Way) -> str:
    beyond = view.find(Zone, way.beyond(zone.id))
    return beyond.name if beyond else ""


def _grouped(ways: Sequence[W], name_of: Callable[[W], str]) -> dict[str, list[W]]:
    groups: dict[str, list[W]] = {}
    for way in ways:
        groups.setdefault(name_of(way), []).append(way)
    return groups
