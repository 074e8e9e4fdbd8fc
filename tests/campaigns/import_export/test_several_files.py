"""Several files as one entry, and the preview of an import."""

import json
import threading

import pytest

from campaigns.import_export.incoming import importing, rehearsal
from campaigns.storage.files import uploads_folder
from campaigns.web.upload_queue import let_others_pass, turn_to_upload
from rules.engine import Refusal
from tests.campaigns.import_export.carrying import actor
from tests.campaigns.import_export.importers.adventures import adventure, journal
from tests.campaigns.import_export.importers.binders import Binder, as_bytes, png, zipped
from tests.campaigns.import_export.importers.map_files import cabin, scene
from tests.cast import Cast

HUT = scene(background={"src": "maps/the%20hut.webp"})
ZOE = {**actor("character"), "img": "worlds/tug/Zoe.png"}
LOG = journal("Log", {"Day 1": "<p>Calm.</p>"})
FILES = {"the hut.webp": png(30), "hut.json": HUT, "zoe.json": ZOE, "zoe.png": png(), "log": LOG}


def send(caller, files, route="import/", **headers):
    named = [(name, as_bytes(contents)) for name, contents in files.items()]
    return caller.uploads_all(route, named, **headers)


def previewed(caller, files):
    answer = send(caller, files, "import/preview/")
    assert answer.status_code == 200, answer.text
    return {each["name"]: each for each in answer.json()["files"]}


def stored(cast):
    return [path for path in uploads_folder(cast.id).rglob("*") if path.is_file()]


def test_several_files_are_one_entry_with_one_undo(cast):
    before, seq = cast.gm.get("state/")["entities"], cast.gm.seq

    made = send(cast.gm, {**FILES, "spare.png": png()}).json()

    assert (made["kind"], made["summary"]) == (
        "page",
        "2 pages, 1 map and 1 character for a player",
    )
    assert cast.stored_since(seq) == [made["seq"]]
    assert cast.gm.entities("picture")[0]["pixels"] == [30, 20]
    assert cast.gm.get(f"characters/{cast.gm.id('character', 'Zoë Brandvold')}/")["portrait"]
    said = "\n".join(made["warnings"])
    assert "hut.json: Zones are only numbered." in said
    assert said.endswith("Left out: 1 picture (spare.png). No other file names it.")
    assert "holds no picture" not in said
    cast.gm.does("undo")
    assert cast.gm.get("state/")["entities"] == before


def test_one_bad_file_stops_them_all_and_is_named(cast):
    seq = cast.gm.seq

    answer = send(cast.gm, {**FILES, "half.json": json.dumps(HUT)[:99]})

    assert answer.status_code == 400
    assert answer.json()["detail"].startswith("half.json: That file is not valid JSON")
    assert (cast.stored_since(seq), stored(cast)) == ([], [])


def test_a_refusal_at_the_last_moment_leaves_no_picture_behind(cast, monkeypatch):
    def overtaken(*_):
        assert len(stored(cast)) == 2
        raise Refusal("The campaign is archived.")

    monkeypatch.setattr(importing, "perform", overtaken)
    assert (send(cast.gm, FILES).status_code, stored(cast)) == (409, [])


def test_a_damaged_picture_costs_only_itself_and_is_told_first(cast):
    made = send(cast.gm, {**FILES, "zoe.png": png()[:30]}).json()
    assert made["unforeseen"] == 1
    assert made["warnings"][0].startswith("Left out: 1 picture (zoe.png).")
    assert len(stored(cast)) == 1


def test_a_retry_with_its_key_imports_once(cast):
    seq = cast.gm.seq
    first, again = (send(cast.gm, FILES, **{"Idempotency-Key": "k"}).json() for _ in range(2))
    assert (first, len(cast.stored_since(seq)), len(stored(cast))) == (again, 1, 2)


def test_a_preview_tells_of_each_file_and_changes_nothing(cast):
    seq = cast.gm.seq
    extras = {"bad.json": b"{", "spare.png": png(), "gear.csv": b"Name,Weight", "all": adventure()}

    files = previewed(cast.gm, {**FILES, **extras})

    assert list(files) == [*FILES, *extras]
    assert files["log"]["becomes"] == [
        {"kind": "page", "summary": "2 pages", "names": ["Log", "Day 1"], "already_there": []}
    ]
    assert [each["names"] for each in files["hut.json"]["becomes"]] == [["Relé hut"]]
    assert [name for name, each in files.items() if each["error"]] == [*extras][:3]
    assert "cut short" in files["bad.json"]["error"]
    assert "Upload CSV" in files["gear.csv"]["error"]
    assert files["all"]["left_out"][0].startswith("2 macros")
    assert (cast.stored_since(seq), stored(cast)) == ([], [])


def test_a_preview_knows_what_is_there_already(cast):
    send(cast.gm, {"log": LOG})
    longer = journal("Log", {"Day 2": ""})

    files = previewed(cast.gm, {"log": LOG, "longer": longer, "hut": HUT, "hut again": HUT})

    assert [each["is_a_repeat"] for each in files.values()] == [True, False, False, True]
    assert files["longer"]["becomes"][0]["already_there"] == ["Log"]


def test_a_preview_says_what_a_file_would_replace(transactional_db):
    gm = Cast("firefight").gm
    ground = gm.call("GET", f"maps/{gm.entities('map')[0]['id']}/export/").content
    (file,) = previewed(gm, {"ground": ground}).values()
    assert (file["replaces"], file["is_a_repeat"]) == (["ground"], False)


def test_a_player_imports_only_their_own_character(cast):
    files = previewed(cast.ines, {**FILES, "notes.zip": zipped({"a.md": "Hi"})})
    assert [name for name, each in files.items() if not each["error"]] == ["zoe.json", "zoe.png"]
    assert send(cast.ines, FILES).status_code == 403

    made = send(cast.ines, {"zoe.json": ZOE, "zoe.png": png()}).json()

    sheet = cast.ines.get(f"characters/{made['id']}/")
    assert (sheet["mine"], bool(sheet["portrait"])) == (True, True)
    assert send(cast.watcher, FILES, "import/preview/").status_code == 403
    assert send(cast.ines, dict.fromkeys("ab", b" " * 1_000_001)).status_code == 413


def test_a_players_preview_does_not_know_the_gms_cast(cast):
    twin = {**ZOE, "name": "The Tallyman"}
    assert cast.gm.id("character", "The Tallyman")
    assert previewed(cast.ines, {"twin": twin})["twin"]["becomes"][0]["already_there"] == []


def test_the_command_plays_nothing_but_imports(cast):
    for step in ({"type": "say", "text": "Hi"}, {"type": "import_together", "steps": []}, {}):
        answer = cast.gm.call("POST", "commands/", {"type": "import_together", "steps": [step]})
        assert "a command that an upload sends" in answer.json()["detail"]
    map = {"type": "import_together", "steps": [{"type": "lay_out_map", "name": "Mine"}]}
    assert cast.ines.call("POST", "commands/", map).status_code == 403


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}])
def test_too_many_files_are_refused_unread(cast, headers):
    answer = send(cast.gm, {str(number): b"x" for number in range(101)}, **headers)
    assert (answer.status_code, "at most 100 files" in answer.text) == (413, True)


def test_limits_hold_for_the_files_together(cast, monkeypatch):
    monkeypatch.setattr(rehearsal, "MOST_PICTURES", 1)
    assert "at most 1 pictures" in send(cast.gm, FILES).json()["detail"]
    monkeypatch.setattr(rehearsal, "MOST_STEPS", 3)
    assert "at most 3 characters, maps" in send(cast.gm, {"all": adventure()}).json()["detail"]
    assert stored(cast) == []


def test_a_route_for_one_file_drops_no_second_one_unseen(cast):
    answer = send(cast.gm, {"a": cabin(), "b": cabin()}, "maps/import/")
    assert "one file at a time" in answer.json()["detail"]


def test_pictures_alone_say_where_they_go(cast):
    for files in ({"a.png": png()}, {"a.png": png(), "b.png": png()}):
        assert "To show it, choose Show." in send(cast.gm, files).json()["detail"]


def test_a_long_import_lets_another_upload_pass():
    passed = threading.Event()

    def other():
        with turn_to_upload("Tomas"):
            passed.set()

    thread = threading.Thread(target=other)
    with turn_to_upload("Mara"):
        thread.start()
        assert not passed.wait(0.05)
        for _ in range(200):
            let_others_pass()
            if passed.wait(0.01):
                break
        assert passed.is_set()
    thread.join()


@pytest.mark.parametrize(
    "text", ["[[Bridge]] is cold.", "{cold} room", "{{date}}", "[ ] Pack", "[1] A source", "[]()"]
)
def test_a_note_may_start_as_json_does(cast, text):
    assert send(cast.gm, {"Start": text}).status_code == 201
    assert Binder(cast.gm).texts["Start"] == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("note.md", text) for text in ('{"name": "Ada"', '[{"a": 1},', "{'name': 'Ada'}", "{")),
        ("names.txt", '[\n "Ada",\n "B'),
        ("log.json", '// Saved today\n{"content": "Roll [[d6]]"}'),
        *(("actor.json", text) for text in ("{name: 1}", "<html>Not found</html>", '"a": 1}')),
    ],
)
def test_broken_json_never_becomes_a_page(cast, name, text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        answer = send(cast.gm, {name: f" \n{text}".encode(encoding)})
        assert "not valid JSON" in answer.json()["detail"]


def test_loose_notes_link_to_each_other_and_show_loose_pictures(cast):
    notes = {
        "Hook.md": "See [the count](The%20count.md). ![[door.png]]",
        "The count.md": "# Ten\nGo.",
    }

    send(cast.gm, {**notes, "door.png": png()})

    binder = Binder(cast.gm)
    assert list(binder.pictures_of("Hook")) == ["door.png"]
    count = binder.pages["The count"]["id"]
    assert f'data-id="{count}"' in cast.gm.page(f"?page={binder.pages['Hook']['id']}")


def test_spreadsheets_of_random_tables_come_in_loose_or_zipped(cast):
    excel = "Lockers;\r\n;\r\nFound;D6\r\nCafé card;1-3\r\nFlare;4+\r\n".encode("cp1252")
    downloaded = "Weight,Result\r\n3,Tap\r\n1,Hiss\r\n".encode("utf-8-sig")

    answer = send(cast.gm, {"Book1.csv": excel, "more.zip": zipped({"a/Noises.csv": downloaded})})

    assert answer.json()["summary"] == "2 random tables"
    binder = Binder(cast.gm)
    assert binder.rows("Lockers") == [(1, 3, "Café card"), (4, None, "Flare")]
    assert binder.rows("Noises") == [(1, 3, "Tap"), (4, 4, "Hiss")]
    assert send(cast.ines, {"Book1.csv": excel}).status_code == 403


@pytest.mark.parametrize("is_zipped_too", [False, True])
def test_a_zipped_picture_that_nothing_names_is_listed(cast, is_zipped_too):
    art, scene = {"maps/the hut.webp": png(), "maps/spare.png": png()}, {"hut.json": HUT}
    files = {"all.zip": zipped(art | scene)} if is_zipped_too else {"art.zip": zipped(art), **scene}

    line = "Left out: 1 picture (maps/spare.png). No other file names it."
    assert "(maps/spare.png)" in send(cast.gm, files, f"/c/{cast.id}/import/").json()["html"]
    assert line in send(cast.gm, files).json()["warnings"]
