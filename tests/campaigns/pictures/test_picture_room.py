"""Replaced and lost pictures: in a campaign's room, its export and its copies."""

import io
import json
import os

import pytest
from PIL import Image

from campaigns.core.limits import RateLimit
from campaigns.import_export.archives import exporting
from campaigns.media import api, quota, stored_files
from tests.campaigns.import_export.test_exports import IMPORT, exported, imported, zipped
from tests.campaigns.pictures.test_maps import encoded, fetch, upload
from tests.cast import Caller

LOST = "The picture under “Main deck” is missing or damaged, and is left out. Upload it again."


def lays(caller, width=40, route=None):
    return upload(caller, encoded(Image.new("RGB", (width, 30))), route)


def name_of(caller):
    return caller.entities("picture")[0]["file"]


def width_shown(caller):
    picture = fetch(caller, f"pictures/{name_of(caller)}")
    return picture and picture.width


def on_disk(cast, use="pictures"):
    folder = stored_files.path_of(cast.id, use, "any").parent
    return sorted(Image.open(io.BytesIO(path.read_bytes())).width for path in folder.glob("*"))


def handout(cast):
    return cast.gm.does("create_handout", title="Map")["events"][0]["about"]


@pytest.fixture
def room_for_two(monkeypatch):
    monkeypatch.setitem(quota.QUOTAS, "pictures", quota.Quota(2, 10**9, "pictures"))


def test_an_export_holds_only_the_last_pictures_replaced_and_undo_finds_them(cast, monkeypatch):
    monkeypatch.setattr(exporting, "MOST_REPLACED", 1)
    for width in (41, 42, 43):
        lays(cast.gm, width)

    files = exported(cast.gm)

    assert sum(name.endswith(".webp") for name in files) == 2
    for caller, widths in ((imported(cast.gm, files), [42, None]), (cast.gm, [42, 41])):
        assert [caller.does("undo") and width_shown(caller) for _ in widths] == widths


def test_replaced_pictures_add_only_so_many_bytes(cast, monkeypatch):
    monkeypatch.setattr(exporting, "MOST_REPLACED_BYTES", 10)
    lays(cast.gm)
    lays(cast.gm)

    names = [name for name in exported(cast.gm) if name.endswith(".webp")]

    assert names == [f"pictures/{name_of(cast.gm)}.webp"]


@pytest.mark.parametrize("damage", [os.unlink, lambda path: os.truncate(path, 40)])
def test_a_lost_file_costs_only_that_picture(cast, damage):
    lays(cast.gm)
    galley, deck = cast.gm.id("zone", "Galley"), cast.gm.id("map", "Main deck")
    damage(stored_files.path_of(cast.id, "pictures", name_of(cast.gm)))

    export, parcel = cast.gm.call("GET", "export/"), cast.gm.call("GET", f"maps/{deck}/export/")

    assert [json.loads(each["Bulkhead-Warnings"]) for each in (export, parcel)] == [[LOST]] * 2
    assert cast.gm.uploads(IMPORT, export.content).json()["warnings"] == [LOST]
    assert cast.gm.ok("POST", "scenario/")["warnings"] == [LOST]
    assert LOST in cast.gm.page("export/")
    for path in (f"pictures/{name_of(cast.gm)}", f"tiles/{galley}"):
        assert cast.gm.call("GET", f"/c/{cast.id}/{path}/").status_code == 404
    assert "does not hold" in cast.gm.uploads("import/", parcel.content).json()["warnings"][0]


def test_a_damaged_picture_in_a_zip_costs_only_itself(cast):
    lays(cast.gm)
    files, name = exported(cast.gm), f"pictures/{name_of(cast.gm)}.webp"
    too_wide = encoded(Image.new("RGB", (5_000, 2)), "WEBP")
    spoiled = [zipped({**files, name: each}) for each in (files[name][:-9], b"<script>", too_wide)]
    flipped = zipped(files, 0).replace(files[name], files[name][:-1] + b"?")

    for contents in (*spoiled, flipped):
        made = cast.gm.uploads(IMPORT, contents).json()

        assert (made["warnings"], stored_files.all_of(made["id"], "pictures")) == ([LOST], {})
        assert Caller(cast.gm.token, made["id"]).heard == cast.gm.heard


def test_a_damaged_picture_in_a_parcel_costs_only_itself(cast):
    lays(cast.gm, route=f"characters/{cast.ines.character}/portrait/")
    parcel = cast.gm.get(f"characters/{cast.ines.character}/export/")
    parcel["pictures"] = {name: text[:60] for name, text in parcel["pictures"].items()}

    made = cast.gm.uploads("characters/import/", json.dumps(parcel).encode()).json()

    assert (made["portrait"], "damaged or cut short" in made["warnings"][0]) == (None, True)


def test_replaced_pictures_give_up_their_room_the_stalest_first(cast, room_for_two):
    assert [lays(cast.gm, width).status_code for width in (41, 42, 43, 44)] == [201] * 4

    assert on_disk(cast) == [43, 44]


def test_a_full_campaign_refuses_a_picture_until_one_is_removed(cast, room_for_two):
    first, second = handout(cast), handout(cast)
    lays(cast.gm, 41)
    lays(cast.gm, 42, f"handouts/{first}/picture/")

    refused = lays(cast.gm, 43, f"handouts/{second}/picture/")

    assert (refused.status_code, on_disk(cast)) == (413, [41, 42])
    assert "at most 2 pictures, of 1,000 MB in all. Remove one" in refused.json()["detail"]
    cast.gm.does("delete_handout", handout=first)
    assert lays(cast.gm, 43, f"handouts/{second}/picture/").status_code == 201
    assert on_disk(cast) == [41, 43]


def test_a_campaign_over_its_quota_still_moves_whole(cast, monkeypatch):
    lays(cast.gm, 41)
    lays(cast.gm, 42, f"handouts/{handout(cast)}/picture/")
    monkeypatch.setitem(quota.QUOTAS, "pictures", quota.Quota(1, 1, "pictures"))

    copies = [imported(cast.gm, exported(cast.gm)).campaign, cast.gm.ok("POST", "scenario/")["id"]]

    assert [len(stored_files.all_of(each, "pictures")) for each in copies] == [2, 2]


def test_a_player_can_send_only_so_many_pictures(cast, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(quota, "BY_A_PLAYER", RateLimit(0, 1, "Enough."))
    route = f"characters/{cast.ines.character}/portrait/"

    statuses = [lays(each, route=route).status_code for each in (cast.ines, cast.ines, cast.gm)]

    assert (statuses, len(on_disk(cast, "portraits"))) == ([201, 429, 201], 2)


def test_an_upload_that_fails_at_the_last_leaves_no_file(cast, monkeypatch):
    monkeypatch.setattr(api, "perform", lambda *_: 1 / 0)
    cast.gm.client.raise_request_exception = False

    assert (lays(cast.gm).status_code, on_disk(cast)) == (500, [])
