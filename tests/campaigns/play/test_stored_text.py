"""However often a text is saved, the database holds it a fixed number of times."""

import io
import json
import zipfile
from importlib import import_module

from django.apps import apps

from campaigns.play import cache, store
from campaigns.play.models import StoredEntity, StoredEntry

SAVES = 30
VERSIONS = [f"Version {number:02}. ".ljust(20_000, "x") for number in range(SAVES)]


def stored():
    rows = [*StoredEntry.objects.values(), *StoredEntity.objects.values()]
    return json.dumps(rows, default=str)


def versions_in(text):
    return [number for number in range(SAVES) for _ in range(text.count(f"Version {number:02}."))]


def types_notes(cast, texts):
    was = cast.ines.get(f"characters/{cast.ines.character}/")["notes"]
    for number, text in enumerate(texts):
        typed = {"field": "changes.notes", "was": was, "continues": number > 0}
        command = {"character": cast.ines.character, "changes": {"notes": text}, "typed": typed}
        cast.ines.does("edit_character", **command)
        was = text


def sheet_notes(caller, cast):
    return caller.get(f"characters/{cast.ines.character}/")["notes"]


def test_only_the_latest_private_note_is_stored(cast):
    before = len(stored())

    for text in VERSIONS:
        cast.ines.does("write_notes", text=text)
    cast.ines.does("save_roll", name="Luck", notation="2d6")

    assert versions_in(stored()) == [SAVES - 1]
    assert len(stored()) - before < 20_000 + 600 * SAVES


def test_a_spell_of_typing_is_stored_once_for_undo_and_once_as_it_stands(cast):
    original, before = sheet_notes(cast.gm, cast), len(stored())

    types_notes(cast, VERSIONS)

    assert versions_in(stored()) == [SAVES - 1] * 2
    assert len(stored()) - before < 2 * 20_000 + 5_000 + 600 * SAVES
    cast.ines.does("undo")
    assert sheet_notes(cast.gm, cast) == original
    cast.gm.does("redo")
    assert sheet_notes(cast.gm, cast) == VERSIONS[-1]


def test_typing_makes_one_unread_entry(cast):
    cast.gm.ok("PUT", "news/", {"seq": cast.gm.seq})

    types_notes(cast, VERSIONS[:3])

    assert cast.gm.get("news/")["unread"] == 1


def test_a_key_still_acts_once_and_for_one_command(cast):
    def writes(text, key):
        command = {"type": "write_notes", "text": text}
        return cast.ines.call("POST", "commands/", command, **{"Idempotency-Key": key})

    first = writes("Old", "one").json()
    writes("New", "two")

    assert writes("Old", "one").json() == first
    assert writes("Other", "one").status_code == 409
    assert cast.ines.entities("desk")[0]["notes"] == "New"


def test_another_process_catches_up_without_loading_everything(cast, monkeypatch):
    behind = store.current(cast.id)
    cast.ines.does("write_notes", text="Mine")
    types_notes(cast, ["a", "ab"])
    cast.gm.does("gain_stress", character=cast.ines.character)
    typed = {"field": "changes.notes", "was": "ab", "continues": True}
    cast.ines.does(
        "edit_character", character=cast.ines.character, changes={"notes": "abc"}, typed=typed
    )
    world = list(store.current(cast.id).world)

    cache.hold(behind)
    monkeypatch.delattr(cache, "_loaded")

    assert list(store.current(cast.id).world) == world


def test_an_export_undoes_typing_and_does_not_tell_when_others_wrote_notes(cast):
    original = sheet_notes(cast.gm, cast)
    types_notes(cast, VERSIONS[:3])
    cast.ines.does("write_notes", text="Mine")

    exported = cast.gm.call("GET", "export/").getvalue()
    cast.gm.campaign = cast.gm.uploads("/api/v1/campaigns/import/", exported).json()["id"]

    assert b"write_notes" not in zipfile.ZipFile(io.BytesIO(exported)).read("log.jsonl")
    assert sheet_notes(cast.gm, cast) == VERSIONS[2]
    cast.gm.does("undo")
    assert sheet_notes(cast.gm, cast) == original


def test_a_conflict_says_how_to_insist(cast):
    rename = {"type": "edit_character", "character": cast.ines.character, "changes": {"name": "Ru"}}

    refused = cast.ines.call(
        "POST", "commands/", {**rename, "typed": {"field": "changes.name", "was": "Ruth"}}
    )

    assert (refused.status_code, refused.json()["code"]) == (409, "conflict")
    cast.ines.ok("POST", "commands/", refused.json()["offers"][0]["command"])
    assert cast.ines.id("character", "Ru") == cast.ines.character


def test_the_migration_drops_old_copies_and_keeps_their_keys(cast):
    key, command = {"Idempotency-Key": "old"}, {"type": "write_notes", "text": VERSIONS[0]}
    entry = cast.ines.ok("POST", "commands/", command, **key)
    (desk,) = StoredEntity.objects.filter(kind="desk").values("kind", "version", "data")
    old = StoredEntry.objects.filter(seq=entry["seq"])
    old.update(command=command, changes=[{"before": None, "after": desk}])
    assert versions_in(stored()) == [0] * 3

    migration = import_module("campaigns.play.migrations.0003_keep_only_the_latest_notes")
    migration.drop_old_copies(apps, None)

    assert versions_in(stored()) == [0]
    assert cast.ines.ok("POST", "commands/", command, **key) == entry
