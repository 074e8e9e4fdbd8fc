from campaigns.web.parsing import READ_AS_WESTERN
from tests.campaigns.import_export.carrying import imported, refusal


def test_a_table_downloads_and_uploads_and_one_undo_takes_it_back(cast):
    (table,) = cast.gm.entities("gear_table")
    download = cast.ines.call("GET", f"tables/{table['id']}/export/")
    text = download.content.decode("utf-8-sig").replace("Pry bar", "Pied-de-biche à tête")
    route = f"tables/{table['id']}/import/"

    assert download.headers["Content-Disposition"] == 'attachment; filename="gear.csv"'
    for encoding, warnings in (("cp1252", [READ_AS_WESTERN]), ("utf-16", [])):
        assert imported(cast.gm, route, text.encode(encoding))["warnings"] == warnings
        (changed,) = cast.gm.entities("gear_table")
        assert {row["id"]: row["name"] for row in changed["rows"]}["pry-bar"].endswith("à tête")
        cast.gm.does("undo")
        assert cast.gm.entities("gear_table") == [table]
    assert refusal(cast.ines, route, b"unread") == "Only the GM can edit a table."
    assert "holds too much" in refusal(cast.gm, route, b"," * 500_000)


def test_excels_ordinary_csv_keeps_its_apostrophe(cast):
    (table,) = cast.gm.entities("gear_table")
    download = cast.gm.call("GET", f"tables/{table['id']}/export/").content.decode("utf-8-sig")
    saved = download.replace("Pry bar", "Bosun’s bar").encode("cp1252")

    imported(cast.gm, f"tables/{table['id']}/import/", saved)

    assert "Bosun’s bar" in [row["name"] for row in cast.gm.entities("gear_table")[0]["rows"]]


def test_a_secret_table_is_not_there_for_a_player(cast):
    (table,) = cast.gm.entities("creature_table")
    assert cast.ines.call("GET", f"tables/{table['id']}/export/").status_code == 404
