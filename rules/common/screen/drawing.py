"""What every board draws with: layers, an extent, and metres as SVG."""

from collections.abc import Iterable, Sequence

from rules.engine import Drawing

Point = tuple[float, float]

SCALE = 20
"""SVG units to the metre. Browsers draw text badly at sizes below one unit."""


def layer(id: str, panels: Iterable[Drawing]) -> Drawing:
    return Drawing("maps/layer.html", id, panels=tuple(panels))


def extent_of(box: tuple[float | str, ...]) -> Drawing:
    """The left, top, width and height that the browser fits into its window."""
    return Drawing("maps/extent.html", "extent", box=box)


def path_of(lines: Iterable[Sequence[Point]]) -> str:
    return "".join("M" + "L".join(map(coordinates, line)) for line in lines)


def rings_of(outlines: Iterable[Sequence[Point]]) -> str:
    return "".join(path_of([outline]) + "Z" for outline in outlines)


def coordinates(point: Point) -> str:
    return f"{point[0] * SCALE:.0f} {point[1] * SCALE:.0f}"
