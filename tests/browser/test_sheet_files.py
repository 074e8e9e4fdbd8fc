from playwright.sync_api import expect

from tests.browser.tabs import PHONE, button, log
from tests.campaigns.import_export.carrying import ACTORS


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name, exact=True).click()
    return started.value.path()


def test_a_character_and_a_table_go_out_as_files_and_come_back(cast, tabs):
    gm = tabs.of(cast.gm)
    gm.get_by_label("Import", exact=True).set_input_files(ACTORS / "character.json")
    expect(gm.locator("#dialog")).to_contain_text("Night owl")
    gm.keyboard.press("Escape")
    button(gm, "Edit the sheet").click()
    sheet = download(gm, "Export")

    ines = tabs.of(cast.ines, PHONE)
    button(ines, "Party", exact=True).click()
    ines.get_by_label("Import", exact=True).set_input_files(sheet)
    expect(ines.locator("#dialog")).to_contain_text("Only the GM can set these")
    expect(log(gm)).to_contain_text("Ines imports Zoë Brandvold.")

    button(gm, "Table", exact=True).click()
    button(gm.locator("#rule-tables"), "Gear").click()
    table = download(gm, "Download CSV")
    table.write_bytes(table.read_bytes().replace(b"Pry bar", b"Crowbar"))
    gm.get_by_label("Upload CSV").set_input_files(table)
    expect(gm.locator("#rule-tables")).to_contain_text("Crowbar")
