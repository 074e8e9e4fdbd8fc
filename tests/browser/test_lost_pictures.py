from PIL import Image
from playwright.sync_api import expect

from tests.browser.tabs import button
from tests.browser.test_devices import new_host
from tests.campaigns.pictures.test_maps import encoded

LOST = "The picture of the handout “Chart” is missing or damaged"


def test_a_lost_picture_is_named_at_export_and_at_import(server, cast, tabs, tmp_path):
    handout = cast.gm.does("create_handout", title="Chart")["events"][0]["about"]
    cast.gm.uploads(f"handouts/{handout}/picture/", encoded(Image.new("RGB", (40, 30))))
    cast.gm.does("show_handout", handout=handout, everyone=True)
    (file,) = (server.data / "uploads" / cast.id / "pictures").iterdir()
    file.write_bytes(file.read_bytes()[:20])
    gm = tabs.of(cast.gm)

    stand_in = gm.evaluate(
        """async (src) => {
            const image = Object.assign(new Image(), { src });
            await image.decode();
            return image.naturalWidth;
        }""",
        f"pictures/{file.stem}/",
    )
    assert stand_in == 240
    button(gm, "Table", exact=True).click()
    button(gm, "Export or copy").click()
    expect(gm.locator("#dialog")).to_contain_text(LOST)
    with gm.expect_download() as download:
        button(gm, "Download it as a zip").click()
    assert download.value.suggested_filename == "Night shift.bulkhead.zip"
    download.value.save_as(tmp_path / "night.zip")

    host = new_host(cast, tabs.blank())
    host.goto(server.url)
    host.locator("#import input").set_input_files(tmp_path / "night.zip")
    expect(host.get_by_role("status").filter(has_text=LOST)).to_be_visible()


def test_a_lost_picture_is_named_when_the_binder_or_its_page_is_exported(server, cast, tabs):
    page = cast.gm.does("create_page", title="Plans")["events"][0]["about"]
    cast.gm.uploads(f"pages/{page}/picture/", encoded(Image.new("RGB", (40, 30))))
    (file,) = (server.data / "uploads" / cast.id / "pictures").iterdir()
    file.unlink()
    gm = tabs.of(cast.gm)

    def exports(label):
        with gm.expect_download() as download:
            gm.locator("#binder").get_by_role("link", name=label).click()
        assert download.value.failure() is None
        expect(gm.locator("#dialog")).to_contain_text("is missing or damaged")
        gm.keyboard.press("Escape")

    button(gm, "Binder", exact=True).click()
    exports("Export")
    button(gm, "Plans", exact=True).click()
    gm.get_by_label("More for this page").click()
    exports("Export as a file")
