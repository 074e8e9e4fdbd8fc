"""A scene's walls land where Foundry draws them on its picture."""

import pytest

from campaigns.core.limits import TooLarge
from campaigns.import_export.importers.maps import layout_of, plans_of
from tests.campaigns.import_export.importers.map_files import scene
from tests.campaigns.import_export.importers.soundness import plan_of

WALL = {"c": [2_000, 2_000, 2_100, 2_000]}
LEGACY = {"core": {"legacyHex": True}}


def grid(type=1, size=100):
    """At 1 m a cell."""
    return {"type": type, "size": size, "distance": 1, "units": "m"}


def corner_of(**facts):
    """Where the picture starts in Foundry's pixels, worked back from where a wall has landed."""
    file = scene(**{"width": 3_000, "height": 1_600, "padding": 0.25, "grid": grid()} | facts)
    plan = plan_of({**file, "walls": [WALL]})
    pixels_a_metre = file["width"] / plan.picture_width
    return tuple(round(2_000 - metres * pixels_a_metre) for metres in plan.walls[0][0])


@pytest.mark.parametrize(
    ("facts", "corner"),
    [
        ({}, (800, 400)),
        ({"grid": grid(0)}, (800, 400)),
        ({"grid": grid(size=150), "width": 4_200}, (1_200, 450)),
        ({"background": {"offsetX": 30, "offsetY": -45}}, (770, 445)),
        ({"background": {"offsetX": None, "offsetY": 5}}, (800, 395)),
        ({"shiftX": 30, "shiftY": -45, "levels": [{"_id": "only"}]}, (770, 445)),
        ({"shiftX": 30, "shiftY": -45, "grid": 100, "background": None}, (770, 445)),
        # Five rows of 86.6 pixels are an odd number, which adds half a hex across.
        ({"grid": grid(2)}, (850, 433)),
        ({"grid": grid(3), "height": 2_000}, (800, 520)),
        ({"grid": grid(4)}, (779, 450)),
        ({"grid": grid(5), "width": 2_000}, (520, 400)),
        ({"grid": grid(2), "padding": 0}, (0, 0)),
        ({"grid": grid(2), "flags": LEGACY}, (800, 400)),
        ({"grid": 100, "gridType": 4}, (800, 400)),
    ],
    ids=str,
)
def test_the_pictures_corner_is_the_padding_less_the_offset(facts, corner):
    assert corner_of(**facts) == corner


def test_an_old_hex_is_measured_from_corner_to_corner():
    assert plan_of(scene(grid=grid(2))).picture_width == 12
    assert plan_of(scene(grid=grid(2), flags=LEGACY)).picture_width == 13.856


@pytest.mark.parametrize(
    "facts", [{"background": {"rotation": 90}}, {"levels": [{"textures": {"offsetX": 20}}]}]
)
def test_a_picture_that_cannot_be_aligned_is_warned_of(facts):
    assert "Line it up" in layout_of(plan_of(scene(**facts)), "")[1][1]


def test_a_single_level_goes_by_the_scenes_name_and_a_wall_on_no_level_is_counted():
    level = {"_id": "only", "name": "Level", "background": {"src": "roof.webp"}}
    plan = plan_of(scene(levels=[level], walls=[WALL, {**WALL, "levels": ["deleted"]}]))
    assert (plan.name, len(plan.walls)) == ("Relé hut", 1)
    assert "(roof.webp)" in layout_of(plan, "")[1][0]
    assert "1 stray wall" in plan.warnings[0]


def test_levels_share_the_limits_of_a_file():
    with pytest.raises(TooLarge, match="at most 20 levels"):
        plans_of(scene(levels=[{}] * 21))
    with pytest.raises(TooLarge, match="22,000 pieces of wall"):
        plans_of(scene(levels=[{}] * 20, walls=[WALL] * 1_100))
