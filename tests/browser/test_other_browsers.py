"""The table in Firefox, in WebKit, and in Chromium without what Safari 16 lacks."""

import pytest
from playwright.sync_api import expect

from tests.browser.engines import ENTER, Firefox, WebKit
from tests.browser.tabs import button, log
from tests.services import eventually

NOTE_ERRORS = """() => {
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
}"""
AS_SAFARI_16 = """
    for (const type of [Element, Document, DocumentFragment]) delete type.prototype.moveBefore;
    delete Element.prototype.checkVisibility;
    delete Document.parseHTMLUnsafe;
    delete Document.prototype.startViewTransition;
    delete Document.prototype.adoptedStyleSheets;
    delete Navigator.prototype.userActivation;
    delete window.navigation;
    window.CSSStyleSheet = undefined;
"""


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_player_joins_rolls_moves_and_talks(cast, engine, tmp_path):
    with engine.window() as page:

        def logs(text):
            eventually(lambda: text in page.read("#entries"))

        def style(selector, name):
            return page.read(selector, f"getComputedStyle(element).{name}")

        page.open(cast.invites["player"]["url"])
        page.click("input[name=name]")
        page.type("Noa")
        page.click("button", "Jun Takeda")
        eventually(lambda: page.read("#connection", "element.dataset.state") == "live")
        page.call(NOTE_ERRORS)
        logs("Noa plays Jun Takeda.")

        page.click(".skill .line", "Comtech")
        page.find(".rolled .die")

        page.drag(page.find(".token", "JT"), page.find(".zone", "Junction"))
        logs("to Junction")

        page.type("3")  # The shortcut to the message box.
        one_line = page.read("#composer textarea", "element.offsetHeight")
        page.type("who goes there " * 6)
        eventually(lambda: page.read("#composer textarea", "element.offsetHeight") > one_line)
        page.type(ENTER)
        logs("who goes there")
        eventually(lambda: page.read("#composer textarea", "element.offsetHeight") == one_line)

        page.save_picture(tmp_path / "table.png")
        assert style("#glow stop", "stopColor") == "rgb(36, 88, 80)"
        assert "gradient" in style(".rolled .die", "backgroundImage")
        assert page.call("() => errors") == []


def test_pushes_dialogs_and_shortcuts_need_nothing_that_safari_16_lacks(cast, tabs):
    page = tabs.blank()
    page.add_init_script(AS_SAFARI_16)
    tabs.of(cast.ines, page=page)

    button(page, "Go: Junction").click()
    expect(log(page)).to_contain_text("to Junction")
    button(page, "Options for Comtech").click()
    page.locator("#dialog .primary").click()
    expect(log(page).locator(".roll")).to_contain_text("Comtech")
    page.keyboard.press("?")
    expect(page.locator("#dialog")).to_contain_text("Ctrl+ZUndo")


def test_the_enter_that_confirms_japanese_input_in_safari_does_not_send_the_post(cast, tabs):
    box = tabs.of(cast.ines).locator("#composer textarea")
    box.fill("田中")

    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "isComposing": False})
    assert box.input_value() == "田中"

    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 13})
    expect(log(box.page)).to_contain_text("田中")


def test_a_map_file_of_any_extension_can_be_chosen(new_cast, tabs):
    page = tabs.of(new_cast("stress", starter=False).gm)

    assert page.get_by_label("Import a map").first.get_attribute("accept") is None
