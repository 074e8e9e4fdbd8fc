import zipfile

from playwright.sync_api import expect

from tests.browser.tabs import PHONE, assert_accessible, button
from tests.campaigns.import_export.importers.binders import brought, png, zipped

VAULT = {
    "Ship/Acts/The count.md": (
        "---\ntags: [horror]\n---\n# The count\n\n"
        "Reach the [[Decks/Hold|hold]]. <!-- A lure. -->\n\n"
        "![[deck plan.png|300]]\n\n| d6 | In the lockers |\n|-|-|\n| 1-6 | Tape |\n"
    ),
    "Ship/Decks/Hold.md": "It is cold.",
    "Ship/Files/deck plan.png": png(),
}


def test_a_vault_reads_as_pages_and_goes_out_again_as_markdown(cast, tabs):
    brought(cast.gm, zipped(VAULT), "Ship.zip")
    gm = tabs.of(cast.gm, PHONE)
    button(gm.locator(".tabs"), "Binder").click()
    binder = gm.locator("#binder-pages")
    with gm.expect_download() as download:
        binder.get_by_role("link", name="Export").click()
    assert download.value.suggested_filename == "Night shift binder.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        assert b"| 1\xe2\x80\x936 | Tape |" in archive.read(
            "Night shift/Acts/The count/In the lockers.md"
        )
    assert_accessible(gm)

    binder.get_by_text("Acts", exact=True).click()
    binder.get_by_text("The count", exact=True).click()
    expect(binder.locator(".document .aside")).to_contain_text(["A lure.", "Tags: horror"])
    expect(binder.locator(".document img")).to_have_js_property("naturalWidth", 40)
    binder.get_by_role("link", name="hold", exact=True).click()
    expect(binder).to_contain_text("It is cold.")
