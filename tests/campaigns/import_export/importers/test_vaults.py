"""Zipped folders of notes."""

import unicodedata

import pytest

from .binders import as_read_by, brought, png, refused, zipped


def vault(gm, files):
    return brought(gm, zipped(files), "Vault.zip")


def test_a_file_is_a_page_and_a_folder_its_parent(gm):
    files = {
        "Ship/": "",
        "Ship/.obsidian/app.json": "{}",
        "Ship/.git/notes.md": "no",
        "Ship/.trash/Old idea.md": "no",
        "Ship/Ship.md": "# Ship\n\nThe whole.\n\n# Second heading",
        "Ship/Acts/Act 10.md": "",
        "Ship/Acts/Act 2/Act 2.md": "Within.",
        "Ship/Acts/Act 2/...and then.txt": "Then.",
        "Ship/Crew.md": "Beside. [[Decks/README]]",
        "Ship/Crew/Voss 0123456789abcdef0123456789abcdef.md": "From Notion.",
        "Ship/Decks/README.md": "An index.",
        "Ship/Decks/._README.md": b"\0\5\x16\7",
        "__MACOSX/Ship/._Ship.md": b"\0\5\x16\7",
        "Ship/Files/Plot.canvas": "{}",
        "Ship/Files/Rules.pdf": "%PDF-1.4",
        "Ship/Files/Sketch.excalidraw.md": "no",
        "Ship/Files/spare.png": png(),
        "Ship/Files/campaign.json": "{}",
    }
    binder = vault(gm, files)
    assert [(path, page["text"]) for path, page in binder.in_order()] == [
        ("Acts", ""),
        ("Acts/Act 2", "Within."),
        ("Acts/Act 2/...and then", "Then."),
        ("Acts/Act 10", ""),
        ("Crew", "Beside. [[Decks]]"),
        ("Crew/Voss", "From Notion."),
        ("Decks", "An index."),
        ("Ship", "The whole.\n\n# Second heading"),
    ]
    named = (
        "Old idea.md",
        "Plot.canvas",
        "Rules.pdf",
        "Sketch.excalidraw",
        "spare.png",
        "campaign",
    )
    assert [name in binder.said for name in named] == [True] * 6
    assert len(binder.warnings) == 6


@pytest.mark.parametrize(
    ("paths", "outline"),
    [
        (["A.md", "B/C.md"], ["A", "B", "B/C"]),
        (["Top/A.md", "Top/B/C.md"], ["A", "B", "B/C"]),
        (["Top/B/C.md"], ["B", "B/C"]),
        (["Top/Top.md", "Top/A.md"], ["Top", "Top/A"]),
        (["Backup/Top/.obsidian/app.json", "Backup/Top/A.md"], ["A"]),
        ([".obsidian/app.json", "B/C.md"], ["B", "B/C"]),
        (["Top\\A.md", "Top\\B\\C.md"], ["A", "B", "B/C"]),
    ],
)
def test_a_folder_around_everything_is_no_page(gm, paths, outline):
    assert vault(gm, dict.fromkeys(paths, "x")).outline == outline


@pytest.mark.parametrize(
    "written",
    [
        "Café Ørsted".encode("cp850"),
        "Café Ørsted".encode(),
        unicodedata.normalize("NFD", "Café Ørsted").encode(),
    ],
    ids=["Windows", "Mac", "decomposed"],
)
def test_names_are_read_as_the_system_that_zipped_them_wrote_them(gm, written):
    blank = "?" * len(written)
    contents = zipped({f"{blank}.md": "![[Café Ørsted.png]]", f"{blank}.png": png()})
    binder = brought(gm, contents.replace(blank.encode(), written))
    assert list(binder.pictures_of("Café Ørsted")) == ["Café Ørsted.png"]
    assert binder.warnings == []


def test_pictures_are_found_anywhere_and_stored_once(bare):
    files = {
        "Acts/One.md": "![[deck.png|300]] ![Hold](../a%20b/Hold.PNG) `![[code.png]]`",
        "Acts/Two.md": "![[deck.png#right]] ![[a b/map.png]] ![[./map.png]] %%![[torn.png]]%%",
        "Acts/map.png": png(10),
        "a b/map.png": png(20),
        "a b/hold.png": png(30),
        "Files/Deep/deck.png": png(40),
        "torn.png": png()[:40],
    }
    binder = vault(bare.gm, files)
    one, two = binder.pictures_of("One"), binder.pictures_of("Two")
    assert binder.texts["One"] == files["Acts/One.md"]
    assert binder.texts["Two"].startswith("![[deck.png]] ![[a b/map.png]] ![[map 2.png]]")
    assert (sorted(one), sorted(two)) == (
        ["deck.png", "hold.png"],
        ["deck.png", "map 2.png", "map.png"],
    )
    assert one["deck.png"] == two["deck.png"]
    assert len({*one.values(), *two.values()}) == 4
    assert ["torn.png" in each for each in binder.warnings] == [True]
    assert as_read_by(bare, binder.pages["One"]).count("![[") == 2


def test_links_lead_where_they_did_and_give_no_secret_away(bare):
    links = "[[Crew/Voss]] [[Voss#Past|him]] [[voss.md]] [he](../Crew/Voss.md) [[Nowhere]] [[2d6]]"
    files = {
        "Acts/One.md": f"{links} [[the android]] [[Log.txt|diary]]",
        "Crew/Voss.md": "---\naliases: [The android]\n---\n",
        "Log.txt": "x",
    }
    binder = vault(bare.gm, files)
    assert binder.texts["One"] == f"{links} [[Voss]] [[Log|diary]]"
    assert as_read_by(bare, binder.pages["One"]) == "[…] him […] he […] [[2d6]] […] diary"


def test_a_title_that_would_turn_asides_inside_out_is_put_in_no_link(bare):
    files = {
        "One.md": "See [[the sale]]. %%She is lying.%%",
        "50%% off.md": "---\naliases: [The sale]\n---\n",
    }
    binder = vault(bare.gm, files)
    assert as_read_by(bare, binder.pages["One"]) == "See […]."


def test_each_note_has_its_own_encoding(gm):
    files = {
        "Old.md": "Le café est fermé à cause de la fumée.".encode("cp1252"),
        "Wide.md": "Zoë".encode("utf-16"),
        "Other.md": "В отсеке темно, и кто-то стучит.".encode("cp1251"),
    }
    binder = vault(gm, files)
    assert binder.texts == {"Old": "Le café est fermé à cause de la fumée.", "Wide": "Zoë"}
    western, other = binder.warnings
    assert ("Windows-1252" in western, "Old.md" in western) == (True, True)
    assert ("(Other.md)" in other, "Save it as UTF-8" in other) == (True, True)


def test_folders_that_are_too_deep_lose_no_note(gm):
    binder = vault(gm, {"A.md": "", "/".join("bcdefghijklmnopqrs") + "/Z.md": "word " * 5_000})
    assert {"Z", "Z (2)"} <= binder.pages.keys()
    assert max(path.count("/") for path in binder.outline) == 11
    assert "at most 12 deep" in binder.said


def test_a_thousand_notes_are_one_entry(bare):
    seq = bare.gm.seq
    files = {f"Deck {n % 20}/Room {n}.md": f"See [[Room {n + 1}]]." for n in range(1_000)}
    assert len(vault(bare.gm, files).pages) == 1_020
    assert len(bare.stored_since(seq)) == 1


def test_a_zip_that_is_no_vault_is_refused_with_its_cause(bare):
    good = zipped({"A.md": "It is dark. " * 50})
    flags = good.index(b"PK\1\2") + 8
    for contents, cause in (
        (good[:-30], "cut short"),
        (good[:40] + b"\xff" * 4 + good[44:], "damaged"),
        (good[:flags] + b"\1" + good[flags + 1 :], "password"),
        (zipped({"../A.md": "x"}), "outside itself"),
        (zipped({"A.md": b" " * 17_000_000}), "at most 16 MB"),
        (zipped({f"{n}.md": "" for n in range(7_001)}), "at most 3,000 pages"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
        (zipped({"a.png": png(), "b.pdf": ""}), "It holds a.png and b.pdf"),
        (zipped({}), "It holds nothing"),
        (zipped({"A.md": bytes(range(256))}), "A.md: That is not a text file"),
        (bare.gm.call("GET", "export/").content, "go to the lobby"),
    ):
        assert cause in refused(bare.gm, contents, "Vault.zip")
    assert "Only the GM" in refused(bare.ines, good)
