"""The composer's list of readers, and cards that are too large to show whole."""

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import DESKTOP, SMALL_PHONE, assert_accessible, button, log, say


@pytest.mark.parametrize("device", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])
def test_the_composer_says_who_will_read_each_part(cast, tabs, device):
    ines = tabs.of(cast.ines, device)
    if device is SMALL_PHONE:
        ines.locator(".tabs [data-tab-button=log]").click()
    box, readers = ines.locator("#composer textarea"), ines.locator("#readers")

    box.fill("I nod.\n/r 2d6 to pick the lock\n/w GM I palm the key.")
    expect(readers.locator("p")).to_have_text(
        [
            "Everyone I nod.",
            "Everyone Rolls 2d6 to pick the lock",
            "Only you and Mara I palm the key.",
        ]
    )
    assert_accessible(ines)
    ines.get_by_label("To", exact=True).select_option("Whisper to Tomas")
    expect(readers.locator("p").first).to_have_text("Only you and Tomas I nod.")

    cast.gm.does("say", text="A push leaves the list alone.")
    expect(log(ines)).to_contain_text("A push")
    expect(readers.locator("p")).to_have_count(3)

    box.fill("I nod.\n/w GM I palm the key.\nAnd the gun.")
    expect(readers).to_contain_text("“And the gun.” is not whispered.")
    box.fill("I nod.\n/w:GM I palm the key.")
    expect(readers).to_contain_text("Line 2: This looks private")
    say(ines, "/w GM I palm the key.")
    expect(log(ines)).to_contain_text("I palm the key.")
    expect(readers).to_be_hidden()


def test_a_large_roll_opens_whole_and_the_gm_removes_it(cast, tabs):
    ines, gm = tabs.of(cast.ines), tabs.of(cast.gm)
    say(ines, "/r 1000d6")
    expect(log(gm).locator(".die")).to_have_count(12)
    button(gm, "Show all 1000 dice").click()
    expect(gm.locator("#dialog .die")).to_have_count(1000)
    gm.keyboard.press("Escape")

    button(gm, "Change this post").last.click()
    button(gm, "Remove for everyone").click()
    expect(log(ines)).to_contain_text("The GM removed this.")
    expect(log(ines).locator(".die")).to_have_count(0)
