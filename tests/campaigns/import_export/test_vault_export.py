"""The binder as Markdown, and back."""

import io
import json
import re
import zipfile

import pytest

from campaigns.media import quota, stored_files
from tests.cast import Cast, host

from .importers.binders import Binder, brought, png, zipped

EXPORT = "binder/export/"
ODD_TITLES = (
    "What now?",
    "A/B: <c>",
    "con",
    "NUL.txt",
    "...",
    ".git",
    "Pictures",
    "Notes",
    "notes",
)
ODD_TEXT = "---\na: b\n---\n# Act I\nA\n===\n<!-- x --> &amp; `%%`\n\n|d4|Typed|\n|-|-|\n|1|x|\n"


def files_of(gm):
    answer = gm.call("GET", EXPORT)
    assert answer.status_code == 200, answer.text
    with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def text_of(file):
    return file.decode().split("---\n", 2)[2]


def page(gm, title, text="", parent=None):
    before = {each["id"] for each in gm.entities("page")}
    gm.does("create_page", title=title, text=text, parent=parent)
    (id,) = {each["id"] for each in gm.entities("page")} - before
    return id


def summary(binder):
    pages = [(path, page["text"]) for path, page in binder.in_order()]
    tables = {
        title: (each["dice"], each["weighted"], binder.title(each["page"]), binder.rows(title))
        for title, each in binder.tables.items()
    }
    pictures = sorted((binder.title(each["page"]), each["name"]) for each in binder.pictures)
    return pages, tables, pictures


@pytest.fixture
def gm(transactional_db):
    gm = Cast("stress", starter=False).gm
    files = {"Act I/Act I.md": "![[deck plan.png|300]] %%secret%%", "deck plan.png": png()}
    act = brought(gm, zipped(files)).pages["Act I"]["id"]
    hook = page(gm, "The hook: a call", "![[Lockers?]] [[what now?]] [[A/B: <c>|on]] [[2d6]]", act)
    for title in ODD_TITLES:
        page(gm, title, "[[The hook: a call#Start]]", act if title == "con" else None)
    page(gm, "Act I", ODD_TEXT, act)
    rows = [{"high": 2, "text": "A | B\nC"}, {"low": 3, "text": "[[What now?|ask]] %%lie%%"}]
    gm.does("create_random_table", title="Lockers?", dice="2d6", rows=rows, page=hook)
    brought(gm, {"name": "Noises", "results": [{"text": "Tap", "weight": 3}, {"text": "Hiss"}]})
    gm.does("create_random_table", title="Empty", dice="d8")
    return gm


def test_importing_an_export_gives_the_same_binder(gm):
    other = Cast("squad", host("Noor"), starter=False).gm
    copy = brought(other, gm.call("GET", EXPORT).content, "binder.zip")
    assert summary(copy) == summary(Binder(gm))
    assert copy.warnings == []


def test_an_export_is_a_vault_whose_links_all_lead_to_files(gm):
    files = {name.removeprefix("Night shift/"): each for name, each in files_of(gm).items()}
    hook = "Act I/The hook a call/"
    assert set(files) == {
        ".obsidian/app.json",
        *("Act I/Act I.md", "Act I/Act I 2.md", "Act I/con_.md"),
        *(f"{hook}The hook a call.md", f"{hook}Lockers.md", "Noises.md", "Empty.md"),
        *("What now.md", "A B c.md", "NUL_.txt.md", "Untitled.md", "git.md", "Pictures 2.md"),
        *("Notes.md", "notes 2.md", "Pictures/deck plan.webp"),
    }
    assert text_of(files["Act I/Act I.md"]) == "![[deck plan.webp|300]] %%secret%%"
    assert text_of(files[f"{hook}The hook a call.md"]) == (
        f"![[{hook}Lockers\\|Lockers?]] [[What now\\|what now?]] [[A B c|on]] [[2d6]]"
    )
    assert text_of(files[f"{hook}Lockers.md"]) == (
        "| 2d6 | Result |\n| --- | --- |\n| 2 or less | A \\| B<br>C |\n"
        "| 3+ | [[What now\\|ask]] %%lie%% |\n"
    )


def test_what_is_changed_in_obsidian_comes_back_too(gm):
    files = files_of(gm)
    files["Night shift/Notes.md"] += b"\n<!-- lie -->\n\n| d4 | Smell |\n|-|-|\n| 1-4 | Ash |"
    files["Night shift/Noises.md"] = files["Night shift/Noises.md"].replace(b"| 3 |", b"| 5 |")
    files["Night shift/A new note.md"] = "[[What now]]"
    copy = brought(Cast("stress", host("Noor"), starter=False).gm, zipped(files))
    assert copy.texts["Notes"] == "[[The hook: a call#Start]]\n%% lie %%\n\n![[Smell]]"
    assert copy.rows("Noises") == [(1, 5, "Tap"), (6, 6, "Hiss")]
    assert (copy.outline[-1], copy.texts["A new note"]) == ("A new note", "[[What now?]]")


@pytest.mark.django_db(transaction=True)
def test_a_cue_is_written_out_for_people_to_read():
    gm = Cast("stress").gm
    speech = f"The fans wind down. {'Something taps. ' * 10}\nThen silence."
    move = {"type": "move_token", "token": gm.id("token", "Ruth Adeyemi")}
    steps = [{"type": "say", "text": speech}, {**move, "to": gm.id("zone", "Junction")}]
    trigger = {"on": "party_enters", "which": gm.id("zone", "Galley")}
    gm.does("create_cue", title="Lights out", steps=steps, trigger=trigger, page=page(gm, "Act"))
    files = files_of(gm)
    when, _, read, first, second, moved = text_of(files["Night shift/Act/Lights out.md"]).split(
        "\n"
    )
    assert when.endswith("[[Galley]], this falls due.")
    assert read.startswith("1. Read")
    assert [first, second] == [f"    > {line}".rstrip() for line in speech.split("\n")]
    assert re.fullmatch(r"2\. \[\[Ruth Adeyemi]] .* \[\[Junction]]", moved)
    copy = brought(Cast("stress", host("Noor"), starter=False).gm, zipped(files))
    assert copy.outline == ["Act"]
    assert "1 cue (Lights out)" in copy.said


@pytest.mark.django_db(transaction=True)
def test_the_deepest_and_longest_names_fit_every_system():
    gm, parent = Cast("stress", starter=False).gm, None
    for depth in range(12):
        parent = page(gm, f"{depth} {'🚀' * 77}", parent=parent)
    files = files_of(gm)
    assert max(len(path) for path in files) < 250
    assert max(len(name.encode()) for path in files for name in path.split("/")) <= 255
    copy = brought(Cast("stress", host("Noor"), starter=False).gm, zipped(files))
    assert copy.outline == Binder(gm).outline


def test_a_lost_picture_is_named_and_the_rest_is_exported(gm):
    (picture,) = gm.entities("page_picture")
    stored_files.path_of(gm.campaign, "pictures", picture["file"]).unlink()
    (warning,) = json.loads(gm.call("GET", EXPORT)["Bulkhead-Warnings"])
    assert "“deck plan.png” in the page “Act I”" in warning
    assert not any(name.endswith(".webp") for name in files_of(gm))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("game", ["stress", "colonials"])
def test_only_the_gm_exports_it_and_the_journal_goes_too(game):
    cast = Cast(game)
    assert EXPORT not in cast.gm.page()
    cast.ines.does("create_page", title="Clues")
    assert "Night shift/Clues.md" in files_of(cast.gm)
    assert f'href="{EXPORT}"' in cast.gm.page()
    for other in (cast.ines, cast.watcher):
        assert EXPORT not in other.page()
        for route in (EXPORT, f"/c/{cast.id}/{EXPORT}"):
            assert other.call("GET", route).status_code == 403


@pytest.mark.slow
def test_all_the_pictures_that_a_campaign_holds_come_back_as_they_were(gm, monkeypatch):
    (picture,) = gm.entities("page_picture")
    stored = stored_files.path_of(gm.campaign, "pictures", picture["file"]).read_bytes()
    names = [f"{number}.webp" for number in range(quota.BY_A_GM.burst + 1)]
    gallery = {"Gallery.md": "".join(f"![[{name}]]" for name in names)}
    brought(gm, zipped({**gallery, **dict.fromkeys(names, stored)}))
    other, uploads = Cast("squad", host("Noor"), starter=False).gm, []
    monkeypatch.setattr(quota.BY_A_GM, "spend", uploads.append)

    copy = brought(other, gm.call("GET", EXPORT).content)

    paths = [stored_files.path_of(other.campaign, "pictures", p["file"]) for p in copy.pictures]
    assert [path.read_bytes() for path in paths] == [stored] * (len(names) + 1)
    assert (copy.warnings, uploads) == ([], [other.seat])


def test_the_pictures_of_one_import_do_not_pass_the_campaigns_limit_together(gm, monkeypatch):
    monkeypatch.setitem(quota.QUOTAS, "pictures", quota.Quota(2, 10**9, "pictures"))
    binder = brought(
        gm, zipped({"Two.md": "![[a.png]] ![[b.png]]", "a.png": png(), "b.png": png()})
    )
    assert list(binder.pictures_of("Two")) == ["a.png"]
    assert "1 picture (b.png). A campaign can have at most 2 pictures" in binder.said
