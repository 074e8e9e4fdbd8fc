"""A request reaches whoever must agree, and an undo reaches whoever deleted something."""

from playwright.sync_api import expect

from tests.browser.tabs import PHONE, assert_accessible, button, connected, log


def test_a_second_character_waits_for_the_gm(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines, PHONE)
    button(ines.locator(".switcher"), "Party").tap()
    button(ines, "Play Imre Solano").tap()
    expect(ines.locator(".prompt")).to_contain_text("Waiting for the GM")
    expect(button(ines, "Withdraw")).to_be_in_viewport()
    expect(button(ines, "Allow it")).to_have_count(0)
    assert_accessible(ines)

    button(gm.locator(".prompt", has_text="May Ines play Imre Solano"), "Allow it").click()
    expect(button(ines.locator(".switcher"), "Imre Solano")).to_be_visible()
    expect(ines.locator(".prompt")).to_have_count(0)


def test_a_deleted_character_comes_back_from_the_notice_or_the_log(cast, tabs):
    ines = tabs.of(cast.ines, PHONE)

    def delete():
        button(ines, "Edit the sheet").tap()
        button(ines.locator(".side"), "Delete", exact=True).tap()
        expect(ines.locator(".notice")).to_contain_text("Ines deletes Ruth Adeyemi.")

    delete()
    # Undo comes up where Delete stood, and a second tap there so soon is a double tap.
    ines.wait_for_timeout(600)
    button(ines.locator(".notice"), "Undo").tap()
    button(ines, "Done").tap()

    delete()
    connected(ines.reload() and ines)
    ines.locator(".tabs [data-tab-button=log]").tap()
    expect(ines.locator(".notice")).to_have_count(0)
    button(log(ines), "Undo").tap()
    expect(button(log(ines), "Undo")).to_have_count(0)
    assert cast.ines.get(f"characters/{cast.ines.character}/")["mine"]
