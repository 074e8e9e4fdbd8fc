import json

from playwright.sync_api import expect

from tests.browser.tabs import button, drop_files
from tests.campaigns.import_export.importers.map_files import cabin, dungeon


def test_the_gm_chooses_or_drops_a_map_and_lands_in_the_editor(new_cast, tabs):
    gm = tabs.of(new_cast("stress", starter=False).gm)
    file = {"name": "hut.dd2vtt", "mimeType": "text/plain", "buffer": json.dumps(cabin()).encode()}
    gm.get_by_label("Import a map").set_input_files(file)
    expect(gm.locator("#dialog")).to_contain_text("Zones are only numbered")
    button(gm, "Got it").click()
    expect(gm.locator(".zone-editor .backdrop image")).to_be_in_viewport(ratio=1)

    drop_files(gm, {"half.json": json.dumps(dungeon())[:99]})
    expect(gm.locator("#dialog")).to_contain_text("cut short")
    drop_files(gm, {"cellar.json": json.dumps(dungeon())})
    button(gm.locator("#dialog"), "Import").click()
    expect(gm.locator("#inspector").get_by_label("Name")).to_have_value("Salt cellar")
    expect(gm.locator("#drop")).to_be_hidden()
