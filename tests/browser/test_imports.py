import io
import json
import random

from PIL import Image
from playwright.sync_api import expect

from tests.browser.tabs import PHONE, assert_accessible, button, connected, drop_files
from tests.campaigns.import_export.importers.adventures import adventure, journal


def noise():
    """A picture that is larger than the part of it that a preview is sent."""
    file = io.BytesIO()
    Image.frombytes("RGB", (90, 60), random.Random(0).randbytes(16_200)).save(file, "PNG")
    return file.getvalue()


def test_a_phone_previews_several_files_imports_the_good_ones_and_undoes_it(new_cast, tabs):
    cast = new_cast("stress", starter=False)
    gm, whole = tabs.of(cast.gm, PHONE), json.dumps(adventure()).encode()
    files = [
        {"name": "half.json", "mimeType": "application/json", "buffer": whole[:99]},
        {"name": "slack.json", "mimeType": "application/json", "buffer": whole},
        {"name": "the hut.png", "mimeType": "image/png", "buffer": noise()},
    ]
    button(gm.locator(".tabs"), "Binder").tap()
    gm.get_by_label("Import…").set_input_files(files)

    dialog = gm.locator("#dialog")
    expect(dialog.get_by_role("listitem").first).to_contain_text("cut short")
    expect(dialog.get_by_label("half.json")).to_be_disabled()
    dialog.get_by_text("2 members of the cast").tap()
    expect(dialog.get_by_text("Bilge crawler · Dr Quill")).to_be_visible()
    assert_accessible(gm)
    assert cast.gm.entities("page") == []

    button(dialog, "Import").tap()
    expect(gm.locator("#binder")).to_contain_text("A night on a dead tug.")
    assert cast.gm.entities("picture")[0]["pixels"] == [90, 60]
    expect(gm.locator("#notices")).to_contain_text("Imported 9 pages, 1 map")
    button(gm.locator("#notices"), "Undo").tap()
    expect(gm.locator("#binder")).to_contain_text("Write your scenario here")
    assert cast.gm.entities("character") == []


def test_a_file_that_was_dropped_before_is_not_ticked(new_cast, tabs):
    cast = new_cast("squad", starter=False)
    old, new = (json.dumps(journal(name, {name: "Text"})) for name in ("Old", "<b>New</b>"))
    cast.gm.uploads("import/", old.encode())
    gm = tabs.of(cast.gm)

    drop_files(gm, {"old.json": old, "<i>new.json": new})

    expect(gm.get_by_label("old.json")).not_to_be_checked()
    expect(gm.get_by_label("<i>new.json")).to_be_checked()
    gm.keyboard.press("Enter")
    expect(gm.locator("#binder").get_by_role("heading", name="<b>New</b>")).to_be_visible()
    assert len(cast.gm.entities("page")) == 2


def test_an_import_while_offline_does_not_advise_a_reload(cast, tabs):
    gm = tabs.of(cast.gm)
    gm.context.set_offline(True)
    connected(gm, "offline")
    drop_files(gm, {"Hold.md": "It is cold."})
    expect(gm.locator("#notices")).to_have_text("The server cannot be reached.")
