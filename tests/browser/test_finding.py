"""Find anything, by keyboard at a desk and by touch on a phone."""

from playwright.sync_api import expect

from .tabs import SMALL_PHONE, assert_accessible, button, log, say


def find(page, words, first):
    page.keyboard.press("Control+k")
    page.keyboard.type(words)
    expect(page.locator("#find").get_by_role("option", selected=True)).to_contain_text(first)


def test_the_gm_finds_things_and_does_things_without_the_mouse(cast, tabs):
    cast.gm.does("create_page", title="The count", text="Reach the <b>Réactor</b> in time.")
    cast.gm.does("create_random_table", title="Lockers", rows=[{"text": "A dented quokka"}])
    said = cast.ines.does("say", text="Is that a wombat?")["seq"]
    gm = tabs.of(cast.gm)
    box, chosen = gm.get_by_label("Words to find"), gm.locator("#find-chosen")

    gm.locator("#composer textarea").fill("Half a thought")
    gm.keyboard.press("Meta+k")
    expect(gm.locator("#find-status")).to_contain_text("Type a name")
    gm.keyboard.type("zzyzx")
    expect(gm.locator("#find-status")).to_contain_text("Nothing that you can see")
    gm.keyboard.press("Escape")
    expect(gm.locator("#composer textarea")).to_be_focused()
    expect(gm.locator("#composer textarea")).to_have_value("Half a thought")

    find(gm, "reach reactor tim", "Reach the <b>Réactor</b> in time.")
    expect(gm.locator("#find-1 mark")).to_have_text(["Reach", "Réactor", "tim"])
    expect(button(chosen, "Share…")).to_be_visible()
    assert_accessible(gm)
    gm.keyboard.press("ArrowUp")
    expect(box).to_have_attribute("aria-activedescendant", "find-log")
    gm.keyboard.press("ArrowDown")
    gm.keyboard.press("Enter")
    expect(gm.locator(".page-heading h2")).to_have_text("The count")

    find(gm, "galley", "Galley")
    gm.keyboard.press("Enter")
    expect(gm.locator(".picked h2")).to_contain_text("Galley")
    expect(gm.locator(".page-heading h2")).to_be_visible()

    find(gm, "panic freeze", "Freeze")
    gm.keyboard.press("Enter")
    expect(gm.locator("li:focus")).to_contain_text("Misses the next slow action")
    expect(gm.locator("li:focus")).to_be_in_viewport()

    find(gm, "wombat", "Is that a wombat?")
    gm.keyboard.press("Enter")
    expect(gm.locator(f"#entry-{said}")).to_be_focused()

    find(gm, "quokka", "A dented quokka")
    gm.keyboard.press("Tab")
    expect(button(chosen, "Open")).to_be_focused()
    gm.keyboard.press("Tab")
    gm.keyboard.press("Enter")
    expect(log(gm)).to_contain_text("A dented quokka")
    find(gm, "lockers quokka", "A dented quokka")
    gm.keyboard.press("Enter")
    expect(gm.locator(".table-rows dd")).to_be_focused()

    find(gm, "new page", "New page…")
    gm.keyboard.press("Enter")
    gm.locator("#dialog").get_by_label("Title").fill("The twist")
    gm.keyboard.press("Enter")
    expect(gm.locator(".writing input").first).to_have_value("The twist")

    find(gm, "the hunt", "Rules")
    with gm.expect_popup() as opened:
        gm.keyboard.press("Enter")
    expect(opened.value.get_by_role("heading", name="The hunt")).to_be_in_viewport()


def test_a_player_finds_by_touch_and_goes_on_to_the_whole_log(cast, tabs):
    cast.ines.does("write_notes", text="Never trust a quokka.")
    ines = tabs.of(cast.ines, SMALL_PHONE)
    box = ines.get_by_label("Words to find")

    button(ines, "Find anything").tap()
    box.fill("ruth")
    ines.locator("[data-kind=character] .choose").tap()
    comtech = button(ines.locator("#find-chosen"), "Comtech").first
    expect(comtech).to_be_visible()
    assert_accessible(ines)
    comtech.tap()
    expect(log(ines)).to_contain_text("Comtech")

    button(ines, "Find anything").tap()
    box.fill("quokka")
    ines.get_by_role("option", name="Your notes").tap()
    expect(ines.locator("#own-notes")).to_be_in_viewport()

    button(ines.locator(".tabs"), "Log").tap()
    say(ines, "Åsa has the quokka.")
    expect(log(ines)).to_contain_text("Åsa has")
    button(ines, "Search").tap()
    box.fill("asa quokka")
    ines.get_by_role("option", name="Search the whole log for “asa quokka”").tap()
    expect(ines.locator("#found .said")).to_contain_text(["Åsa has the quokka."])
    assert_accessible(ines)
    button(ines, "Close the matches").tap()
    expect(ines.locator("#composer textarea")).to_be_visible()
