"""Whatever the server gives out, it takes in again."""

import io
import zipfile

import pytest

from campaigns.core import limits
from campaigns.import_export import routes
from campaigns.import_export.archives import zips
from campaigns.import_export.archives.lines import NO_UNDO
from campaigns.web import weight
from rules.engine import Event, Malformed, plain_errors
from tests.campaigns.import_export.test_exports import IMPORT, exported, imported
from tests.cast import Caller


def test_a_campaign_may_be_larger_than_any_other_upload(cast, monkeypatch):
    contents = cast.gm.call("GET", "export/").content
    monkeypatch.setattr(limits, "LARGEST_UPLOAD", len(contents) // 2)

    assert [cast.gm.uploads(to, contents).status_code for to in (IMPORT, "import/")] == [201, 413]


def test_a_log_that_would_pass_for_a_zip_bomb_is_not_compressed(cast, monkeypatch):
    monkeypatch.setattr(zips, "MOST_UNPACKED", 1)
    for _ in range(40):
        cast.gm.does("say", text="a" * 20_000)

    contents = cast.gm.call("GET", "export/").content

    assert zipfile.ZipFile(io.BytesIO(contents)).getinfo("log.jsonl").compress_size > 800_000
    assert cast.gm.uploads(IMPORT, contents).status_code == 201


def test_an_entry_too_large_to_read_keeps_its_words_and_loses_its_undo(cast, monkeypatch):
    deck = cast.gm.id("map", "Main deck")
    cast.gm.uploads("import/", cast.gm.call("GET", f"maps/{deck}/export/").content)
    whole = cast.gm.call("GET", "export/").content
    files = exported(cast.gm)
    heaviest = max(map(weight.weight, files["log.jsonl"].splitlines()))
    monkeypatch.setattr(weight, "HEAVIEST_PIECE", heaviest - 1)

    made = cast.gm.uploads(IMPORT, whole).json()

    assert made["warnings"] == [NO_UNDO]
    assert NO_UNDO in cast.gm.call("GET", "export/")["Bulkhead-Warnings"]
    for copy in (Caller(cast.gm.token, made["id"]), imported(cast.gm, exported(cast.gm))):
        assert copy.heard == cast.gm.heard
        copy.does("undo")
        assert len(copy.entities("map")) == len(cast.gm.entities("map"))


def test_what_could_not_be_imported_is_not_given(cast, monkeypatch):
    deck, table = cast.gm.id("map", "Main deck"), cast.gm.entities("gear_table")[0]["id"]
    addresses = {
        IMPORT: "export/",
        "import/": f"maps/{deck}/export/",
        f"tables/{table}/import/": f"tables/{table}/export/",
    }
    files = {to: cast.gm.call("GET", route).content for to, route in addresses.items()}
    monkeypatch.setattr(weight, "HEAVIEST_PIECE", 5_000)

    for to, route in addresses.items():
        assert "holds too much" in cast.gm.uploads(to, files[to]).json()["detail"]
        assert "holds too much" in cast.gm.call("GET", route).json()["detail"]


def test_the_gm_can_import_what_is_too_large_for_a_player(cast, monkeypatch):
    monkeypatch.setattr(routes, "LARGEST_FROM_A_PLAYER", 100)
    sheet = cast.ines.call("GET", f"characters/{cast.ines.character}/export/").content

    assert "Ask the GM" in cast.ines.uploads("characters/import/", sheet).json()["detail"]
    assert cast.gm.uploads("characters/import/", sheet).status_code == 201


def test_an_export_does_not_tell_when_others_whispered(cast):
    before = exported(cast.gm)

    seq = cast.ines.does("say", text="/w Tomas hush")["seq"]
    cast.ines.does("edit_post", seq=seq, text="hush again")

    assert exported(cast.gm) == before


def test_a_long_list_of_faults_makes_one_complaint():
    with pytest.raises(Malformed) as refusal, plain_errors():
        Event.model_validate({"kind": "say", "audience": {}, "sentence": [1] * 5_000})

    assert refusal.value.__cause__.error_count() <= 2
