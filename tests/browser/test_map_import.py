import json

from playwright.sync_api import expect

from tests.browser.tabs import button
from tests.campaigns.import_export.importers.map_files import cabin, dungeon

CARRYING = """([name, text]) => {
    const carried = new DataTransfer();
    carried.items.add(new File([text], name));
    return carried;
}"""


def test_the_gm_chooses_or_drops_a_map_and_lands_in_the_editor(new_cast, tabs):
    gm = tabs.of(new_cast("stress", starter=False).gm)
    file = {"name": "hut.dd2vtt", "mimeType": "text/plain", "buffer": json.dumps(cabin()).encode()}
    gm.get_by_label("Import a map").set_input_files(file)
    expect(gm.locator("#dialog")).to_contain_text("Zones are only numbered")
    button(gm, "Got it").click()
    expect(gm.locator(".zone-editor .backdrop image")).to_be_in_viewport(ratio=1)

    def drop(name, text):
        carried = {"dataTransfer": gm.evaluate_handle(CARRYING, [name, text])}
        gm.dispatch_event(".log", "dragover", carried)
        expect(gm.get_by_text("Drop a file to import it")).to_be_visible()
        gm.dispatch_event(".log", "drop", carried)

    drop("half.json", json.dumps(dungeon())[:99])
    expect(gm.locator("#notices")).to_contain_text("cut short")
    drop("cellar.json", json.dumps(dungeon()))
    button(gm, "Got it").click()
    expect(gm.locator("#inspector").get_by_label("Name")).to_have_value("Salt cellar")
    expect(gm.locator("#drop")).to_be_hidden()
