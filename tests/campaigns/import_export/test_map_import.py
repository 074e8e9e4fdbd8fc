"""Importing a map over REST: who may, what it leaves behind, and what a refusal does not."""

import io
import json

import pytest
from PIL import Image

from campaigns.media import stored_files
from rules.boards.zones.shapes import box
from tests.campaigns.import_export.importers.map_files import cabin, dungeon, picture, scene
from tests.campaigns.pictures.test_maps import upload
from tests.cast import Cast

ROUTES = ["maps/import/", "import/"]


def bring(caller, file, route="maps/import/"):
    return upload(caller, file if isinstance(file, bytes) else json.dumps(file).encode(), route)


def pictures_kept(cast):
    return list(stored_files.path_of(cast.id, "pictures", "any").parent.glob("*"))


def test_an_import_is_a_map_with_its_picture_and_one_undo_removes_it(cast):
    before = cast.gm.get("state/")["entities"]
    answer = bring(cast.gm, cabin())
    assert answer.status_code == 201
    made = answer.json()
    assert "Zones are only numbered. Tap one to name it." in made.pop("warnings")
    assert made == cast.gm.get(f"maps/{made['id']}/")
    assert made["name"] == "Plan"
    (laid,) = cast.gm.entities("picture")
    assert (laid["left"], laid["top"], laid["width"], laid["pixels"]) == (0, 0, 18, [120, 80])

    cast.gm.does("undo")
    assert cast.gm.get("state/")["entities"] == before


@pytest.mark.slow
def test_a_picture_too_large_for_phones_is_scaled_and_stays_aligned(cast):
    bring(cast.gm, cabin(image=picture(6000, 4000, "JPEG")))
    (laid,) = cast.gm.entities("picture")
    assert (laid["width"], laid["pixels"]) == (18, [4096, 2731])


def test_a_scenes_picture_is_aligned_when_it_comes(cast):
    made = bring(cast.gm, scene(), "import/").json()
    assert made["kind"] == "map"
    assert cast.gm.id("map", "Relé hut") == made["id"]
    upload(cast.gm, picture(300, 200), f"maps/{made['id']}/picture/")
    assert cast.gm.entities("picture")[0]["width"] == 18


def test_each_level_of_a_scene_is_a_map_and_one_undo_removes_them_all(cast):
    before = cast.gm.get("state/")["entities"]
    levels = [
        {"_id": name, "name": name, "background": {"src": f"ice/{name}%201.webp"}}
        for name in ("Hut", "Loft")
    ]
    file = scene(levels=levels, background=None)
    for wall in file["walls"]:
        is_partition = wall["c"][0] == wall["c"][2] == 800
        wall["levels"] = ["Hut"] if is_partition else []

    hut = bring(cast.gm, file).json()

    loft = cast.gm.get(f"maps/{cast.gm.id('map', 'Loft')}/")
    rooms = [sum("Room" in zone["name"] for zone in map["zones"]) for map in (hut, loft)]
    assert (hut["name"], rooms) == ("Hut", [2, 1])
    said = "\n".join(hut["warnings"])
    assert "a map of its own: Hut and Loft" in said
    assert "Loft: A scene holds no picture. Upload it (Loft 1.webp)" in said
    assert said.count("only numbered") == 1
    cast.gm.does("undo")
    assert cast.gm.get("state/")["entities"] == before


@pytest.mark.slow
def test_a_map_of_fifty_squares_at_256_pixels_keeps_its_picture(cast):
    image = io.BytesIO()
    Image.new("1", (12_800, 12_800)).save(image, "PNG")
    bring(cast.gm, cabin(size=(50, 50), image=image.getvalue()))
    (laid,) = cast.gm.entities("picture")
    assert (laid["width"], laid["pixels"]) == (75, [4096, 4096])


def test_a_dungeons_notes_never_reach_a_player_who_stands_there(cast):
    made = bring(cast.gm, dungeon()).json()
    (rotunda,) = (zone for zone in made["zones"] if "flagstone" in zone["notes"])
    cast.gm.does("move_token", token=cast.gm.id("token", "Ruth Adeyemi"), to=rotunda["id"])
    sent = str([cast.ines.get("state/"), cast.ines.get("log/"), cast.ines.page()])
    assert rotunda["id"] in sent
    assert "flagstone" not in sent


@pytest.mark.parametrize("route", ROUTES)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(cast, route):
    tangle = [[{"x": step / 100, "y": step % 2} for step in range(20_002)]]
    causes = {
        "is empty": b"",
        "cut short": json.dumps(cabin()).encode()[:200],
        "not a text file": b"\x1f\x8b\x08\x00\x00\x00",
        "not valid JSON": b'{"walls": [1,, 2]}',
        "That is a picture": picture(4, 4),
        "not a Universal VTT map, a Foundry scene or a Watabou dungeon": [1, 2],
        "at most 600,000 values": b"[" + b"0," * 600_000 + b"0]",
        "pieces of wall": cabin(line_of_sight=tangle),
    }
    seq = cast.gm.seq
    for cause, file in causes.items():
        assert cause in bring(cast.gm, file, route).json()["detail"]
    assert (cast.gm.seq, pictures_kept(cast)) == (seq, [])


def test_only_the_gm_is_heard_out(cast):
    assert bring(cast.ines, b"never read").status_code == 403
    assert bring(cast.ines, cabin(), "import/").status_code == 403
    assert bring(cast.watcher, b"never read", "import/").status_code == 403


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("system", ["colonials", "firefight"])
def test_a_game_without_zones_says_so(transactional_db, system, route):
    answer = bring(Cast(system, starter=False).gm, cabin(), route)
    assert "is not played on zone maps" in answer.json()["detail"]


def test_a_layout_sent_by_hand_keeps_the_editors_rules(cast):
    zones = [{"name": name, "outline": box(x, 0, x + 4, 4)} for name, x in (("A", 0), ("B", 3))]
    answer = cast.gm.call("POST", "commands/", {"type": "lay_out_map", "name": "X", "zones": zones})
    assert "A would overlap B" in answer.json()["detail"]
