"""Invented map files, and the plans that they are made from. All lengths are in squares."""

import base64
import io
import math
import random
from itertools import pairwise

from PIL import Image


def picture(width, height, format="PNG"):
    file = io.BytesIO()
    Image.new("RGB", (width, height), (70, 80, 90)).save(file, format)
    return file.getvalue()


def spots(points):
    return [{"x": x, "y": y} for x, y in points]


def universal_vtt(walls, doors=(), size=(12, 8), origin=(0, 0), image=None, **more):
    portals = [
        {"position": {"x": 0, "y": 0}, "bounds": spots(door), "closed": True} for door in doors
    ]
    return {
        "format": 0.3,
        "resolution": dict(zip(("map_origin", "map_size"), spots((origin, size)), strict=True)),
        "line_of_sight": [spots(wall) for wall in walls],
        "portals": portals,
        "image": base64.b64encode(image or b"").decode(),
        **more,
    }


CABIN_WALLS = [
    [(2, 3), (2, 2), (10, 2), (10, 6), (2, 6), (2, 4)],
    [(6, 2), (6, 3)],
    [(6, 4), (6, 6)],
]
CABIN_DOORS = [[(2, 3), (2, 4)], [(6, 3), (6, 4)]]


def cabin(**more):
    """Two rooms with a door between them, and a door to the outside."""
    return universal_vtt(CABIN_WALLS, CABIN_DOORS, **{"image": picture(120, 80), **more})


def scene(**more):
    """The cabin with a window, on a 100-pixel grid. Its padding rounds up to 2 squares by 1."""

    def wall(start, end, **facts):
        ends = [100 * value for x, y in (start, end) for value in (x + 2, y + 1)]
        return {"c": ends, "move": 20, "sight": 20, "door": 0, "ds": 0, **facts}

    outer = [(2, 3), (2, 2), (10, 2), (10, 3)], [(10, 5), (10, 6), (2, 6), (2, 4)]
    return {
        "name": "Relé hut",
        "width": 1200,
        "height": 800,
        "padding": 0.1,
        "grid": {"size": 100, "distance": 5, "units": "ft"},
        "background": {"src": "worlds/ice/hut.webp"},
        "walls": [
            wall(*CABIN_DOORS[0], door=1, ds=2),
            wall(*CABIN_DOORS[1], door=2),
            wall((10, 3), (10, 5), sight=0),
            *(wall(*ends) for line in (*outer, *CABIN_WALLS[1:]) for ends in pairwise(line)),
        ],
        **more,
    }


def dungeon():
    """A hall with stairs, a bent corridor to a rotunda, and a vault behind a secret door."""
    doors = [(-5, 0, 1, 0, 3), (-1, 0, 1, 0, 1), (2, 2, 0, 1, 0), (-3, -2, 0, -1, 6)]
    rects = [(-4, -1, 3, 3), (0, 0, 2, 1), (2, 0, 1, 1), (2, 1, 1, 1), (-4, -5, 3, 3)]
    rects += [(x, y, 1, 1) for x, y, *_ in doors]
    return {
        "title": "Salt cellar",
        "story": "The brine rose in one night.",
        "rects": [
            *(dict(zip("xywh", rect, strict=True)) for rect in rects),
            {"x": 0, "y": 3, "w": 5, "h": 5, "rotunda": True},
        ],
        "doors": [
            {"x": x, "y": y, "dir": {"x": across, "y": down}, "type": type}
            for x, y, across, down, type in doors
        ],
        "notes": [{"text": "A key under the flagstone.", "ref": "1", "pos": {"x": 2.5, "y": 5.5}}],
    }


def deck(seed, across, down, *, shake=0.0, turn=0.0):
    """Blocks of four cabins in a web of corridors, within a hull. Returns walls, doors and size.

    Each cabin has a door to a corridor. `shake` moves every end, and `turn` turns the whole.
    """
    luck = random.Random(seed)
    walls, doors = [], []

    def with_door(y, left, right):
        at = left + luck.uniform(0.6, right - left - 1.6)
        walls.extend([[(left, y), (at, y)], [(at + 1, y), (right, y)]])
        doors.append([(at, y), (at + 1, y)])

    def blocks(count):
        start = 2
        for _ in range(count):
            middle = start + luck.randint(3, 6)
            end = middle + luck.randint(3, 6)
            yield start, middle, end
            start = end + luck.randint(1, 2)

    columns, rows = list(blocks(across)), list(blocks(down))
    for left, centre, right in columns:
        for top, middle, bottom in rows:
            for y in (top, bottom):
                with_door(y, left, centre)
                with_door(y, centre, right)
            walls += [[(x, top), (x, bottom)] for x in (left, centre, right)]
            walls += [[(left, middle), (centre, middle)], [(centre, middle), (right, middle)]]
            if luck.random() < 0.5:
                walls.append([(left + 1, top + 1.5), (left + 1.5, top + 1.5)])
    width, height = columns[-1][2] + 2, rows[-1][2] + 2
    with_door(0, 0, width)
    walls += [list(ends) for ends in pairwise([(0, 0), (0, height), (width, height), (width, 0)])]

    cos, sin = math.cos(turn), math.sin(turn)

    def placed(x, y):
        x, y = x + luck.uniform(-shake, shake), y + luck.uniform(-shake, shake)
        return (3 + height * sin + x * cos - y * sin, 3 + x * sin + y * cos)

    walls, doors = ([[placed(*end) for end in line] for line in lines] for lines in (walls, doors))
    size = (6 + width * cos + height * sin, 6 + width * sin + height * cos)
    return walls, doors, size
