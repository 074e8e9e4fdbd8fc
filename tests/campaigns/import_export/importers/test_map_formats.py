"""Each format's own traps, and files that are damaged at random."""

import copy
import json
import random

import pytest

from campaigns.web.parsing import json_of
from rules.boards.zones.geometry import bounds_of
from rules.engine import Malformed, Refusal
from tests.campaigns.import_export.importers.map_files import (
    CABIN_DOORS,
    CABIN_WALLS,
    cabin,
    dungeon,
    scene,
    spots,
    universal_vtt,
)
from tests.campaigns.import_export.importers.soundness import Imported, plan_of

FILES = {"universal": cabin, "foundry": scene, "watabou": dungeon}


@pytest.mark.parametrize("format", [0.2, 0.3, 1.0, "2"])
def test_universal_vtt_of_any_version_has_its_rooms_and_doors(format):
    map = Imported(cabin(format=format, lights=[{}, {}]))
    assert bounds_of(map.at(4, 4).outline) == (3, 3, 9, 9)
    assert map.joined_by("door") == ["Outside-Room", "Room-Room"]
    assert map.says("Not carried over: 2 lights.")


def test_a_cropped_export_is_moved_to_its_picture_and_clipped():
    map = Imported(universal_vtt(CABIN_WALLS, CABIN_DOORS, size=(4, 6), origin=(4, 1)))
    rooms = sorted(bounds_of(zone.outline) for zone in map.named(("Room", "Corridor")))
    assert rooms == [(0, 1.5, 3, 7.5), (3, 1.5, 6, 7.5)]
    assert [door.line for door in map.of_type("door")] == [((3, 3), (3, 4.5))]
    assert not map.says("Left out")


@pytest.mark.parametrize(("origin", "kept", "lost"), [(0, 1, "1 room"), (20, 0, "2 rooms")])
def test_rooms_beside_the_picture_are_counted(origin, kept, lost):
    map = Imported(universal_vtt(CABIN_WALLS, CABIN_DOORS[1:], size=(5, 8), origin=(origin, 0)))
    assert len(map.named("Room")) == kept
    assert map.says(f"beyond the edge of the picture: {lost}.")


def test_object_outlines_are_walls_only_when_there_are_no_others():
    table = [spots([(6.5, 2.5), (9.5, 2.5), (9.5, 5.5), (6.5, 5.5), (6.5, 2.5)])]
    furnished = Imported(cabin(objects_line_of_sight=table))
    assert len(furnished.named("Room")) == 2
    assert furnished.says("1 object outline")
    misfiled = cabin(line_of_sight=[], objects_line_of_sight=cabin()["line_of_sight"])
    assert len(Imported(misfiled).named("Room")) == 2


def test_an_open_portal_is_taken_for_a_window():
    file = cabin()
    file["portals"][0]["closed"] = False
    map = Imported(file)
    assert map.joined_by("window") == ["Outside-Room"]
    assert map.says("1 open portal")


def test_a_map_with_no_walls_says_that_zones_need_drawing():
    map = Imported(cabin(line_of_sight=[], portals=None))
    assert not map.zones
    assert map.says("zones need drawing")


def old_scene():
    file = scene(grid=100, gridDistance="5", gridUnits="Ft.", background=None, img="hut.webp")
    for wall in file["walls"]:
        wall.update(sense=int(bool(wall.pop("sight"))), move=1)
    return file


@pytest.mark.parametrize("file", [scene(), old_scene()], ids=["new", "old"])
def test_a_foundry_scene_loses_its_padding_and_keeps_its_doors_states(file):
    map = Imported(file)
    assert bounds_of(map.at(4, 4).outline) == (3, 3, 9, 9)
    doors = sorted((door.line[0][0], door.locked, door.secret) for door in map.of_type("door"))
    assert doors == [(3, True, False), (9, False, True)]
    assert map.joined_by("window") == ["Outside-Room"]
    assert map.says("Upload it (hut.webp)")


def test_a_foundry_scene_is_scaled_by_its_grid():
    assert plan_of(scene(grid={"size": 100, "distance": 2, "units": "m"})).picture_width == 24
    unmeasured = plan_of(scene(grid={"size": 100, "distance": 1, "units": "zone"}))
    assert unmeasured.picture_width == 18
    assert "a square is taken as 1.5 m" in unmeasured.warnings[0]


def test_what_a_scene_leaves_to_guesswork_is_said():
    curtain = {"c": [800, 400, 800, 500], "move": 0, "dir": 1}
    said = " ".join(plan_of(scene(padding=None, walls=[curtain], tokens=[{}])).warnings)
    for words in ("no padding", "1 wall that stopped only sight", "1 one-way wall", "1 token"):
        assert words in said


def test_a_watabou_dungeon_merges_its_corridor_and_keeps_its_notes():
    map = Imported(dungeon())
    hall, rotunda = map.at(-2.5, 0.5), map.at(2.5, 5.5)
    assert len(map.zones) == 4
    assert map.at(0.5, 0.5) == map.at(2.5, 1.5)
    assert map.joined_by("door") == ["Corridor-Room", "Room-Room"]
    assert map.joined_by("open") == ["Corridor-Room"]
    assert map.is_connected
    assert (hall.notes, hall.markers[0].name) == ("The brine rose in one night.", "Stairs")
    assert (rotunda.notes, rotunda.text) == ("A key under the flagstone.", "")
    assert map.at(0.2, 3.2) is None


def test_the_rock_within_a_loop_of_corridors_is_no_lost_room():
    sides = [(0, 0, 6, 1), (0, 5, 6, 1), (0, 0, 1, 6), (5, 0, 1, 6)]
    map = Imported({"rects": [dict(zip("xywh", side, strict=True)) for side in sides]})
    assert map.zones
    assert not map.says("Left out")


def test_no_recess_gives_away_a_secret_door():
    map = Imported(dungeon())
    (secret,) = (door for door in map.borders if door.secret)
    assert bounds_of(map.at(-2.5, 0.5).outline)[1] == secret.line[0][1] == -1.5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    text = json.dumps(scene(), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert json_of(f"\r\n{text}\r\n".encode(encoding), []) == scene()


def test_damage_is_reported_with_its_place():
    file = cabin()
    file["portals"][1]["bounds"][0]["x"] = "east"
    with pytest.raises(Malformed, match=r"Universal VTT file is damaged at portals.1.bounds.0.x"):
        plan_of(file)


JUNK = [None, True, "", "x\0\n", "NaN", [], {}, [[]], 0, -1, 1, 3, 0.001, 7.3, 900, -1e6, 1e300]


def places_in(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places_in(node[key])


@pytest.mark.parametrize("format", FILES)
def test_a_damaged_file_is_refused_or_makes_a_sound_map(format, seed):
    luck, outcomes = random.Random(seed), set()
    for _ in range(25):
        file = FILES[format]()
        for _ in range(luck.randint(1, 3)):
            node, key = luck.choice(list(places_in(file)))
            donor, other = luck.choice(list(places_in(file)))
            node[key] = copy.deepcopy(luck.choice([luck.choice(JUNK), donor[other]]))
            if luck.random() < 0.15:
                del node[key]
        contents = bytearray(json.dumps(file).encode())
        if luck.random() < 0.15:
            contents[luck.randrange(len(contents))] = luck.randrange(256)
        try:
            Imported(json_of(bytes(contents), []))
            outcomes.add("imported")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"imported", "refused"}
