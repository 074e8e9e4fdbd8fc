"""Writing a page, running from it, and reading it on a phone."""

from playwright.sync_api import expect

from tests.browser.tabs import SMALL_PHONE, assert_accessible, button, log
from tests.browser.test_desk import assert_in_view


def link(page, name):
    return page.locator("#binder").get_by_role("link", name=name, exact=True)


def new_page(page, opener, title):
    button(page, opener).click()
    page.locator("#dialog").get_by_label("Title").fill(title)
    page.keyboard.press("Enter")
    text = page.locator(".writing").get_by_label("Text, in Markdown")
    expect(text).to_be_focused()
    return text


def test_a_gm_writes_a_page_runs_from_it_and_shares_it(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines, SMALL_PHONE)
    cast.gm.does("create_handout", title="Last log", text="We are *not* alone.")
    button(gm, "Binder", exact=True).click()
    text = new_page(gm, "New page…", "The count")
    text.press_sequentially("Reach the [[reac")
    expect(gm.get_by_role("option", name="Reactor")).to_be_visible()
    assert_accessible(gm, "writing")
    text.press("Enter")
    gm.keyboard.insert_text(", past [[The Tallyman]]. [[Last log]]\n\n> It taps.\n\n- [ ] Wake it")
    button(gm, "Done").click()

    link(gm, "Reactor").click()
    expect(gm.locator("#picked h2")).to_contain_text("Reactor")
    expect(gm.locator("#picked .backlinks")).to_contain_text("The count")
    link(gm, "The Tallyman").click()
    expect(gm.locator(".heading h2")).to_have_text("The Tallyman")
    assert_in_view(gm, ".heading h2", "#page-heading h2")
    assert_accessible(gm, "a sheet under a page")
    button(gm, "Close this sheet").click()
    link(gm, "Last log").click()
    expect(gm.locator("#linked em")).to_have_text("not")
    gm.get_by_role("checkbox", name="Wake it").click()
    expect(gm.get_by_role("checkbox", name="Wake it")).to_be_checked()
    button(gm, "Read aloud").click()
    expect(ines.locator("#captions")).to_contain_text("It taps.")

    button(gm, "Share…").click()
    gm.get_by_label("Everyone, and").check()
    button(gm.locator("#dialog"), "Done").click()
    button(ines.locator(".tabs"), "Log").click()
    button(log(ines), "Read it").click()
    expect(ines.locator("#page-text")).to_contain_text("Reach the […], past […].")
    assert_accessible(ines, "a shared page")
    gm.reload()
    expect(gm.locator("#page-heading h2")).to_be_visible()


def test_a_player_keeps_the_journal_and_notes_in_markdown_on_a_phone(cast, tabs):
    ines, tomas = tabs.of(cast.ines, SMALL_PHONE), tabs.of(cast.tomas)
    button(ines.locator(".tabs"), "Binder").click()
    text = new_page(ines, "New journal page…", "Clues")
    text.press_sequentially("Watch [[kas")
    ines.get_by_role("option", name="Kasimir Voll").tap()
    button(ines, "Done").tap()
    button(tomas, "Binder", exact=True).click()
    button(tomas, "Clues", exact=True).click()
    expect(link(tomas, "Kasimir Voll")).to_be_visible()

    button(ines, "Contents").tap()
    notes = ines.get_by_label("Your notes")
    notes.fill("**Never** trust [[Clues]]")
    notes.blur()
    ines.locator("#handouts-and-notes .document strong").tap()
    expect(notes).to_be_focused()
    notes.blur()
    assert_accessible(ines, "the binder's front")
    link(ines, "Clues").tap()
    expect(ines.locator("#page-heading h2")).to_have_text("Clues")


CARRY_A_PICTURE = """async (field, type) => {
    const canvas = new OffscreenCanvas(8, 8);
    canvas.getContext("2d");
    const files = new DataTransfer();
    files.items.add(new File([await canvas.convertToBlob()], `${type}.png`, { type: "image/png" }));
    const options = { bubbles: true, clipboardData: files, dataTransfer: files };
    field.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, options));
}"""


def test_pictures_go_where_the_gm_is_writing_and_back_retraces_a_link(cast, tabs):
    cast.gm.does("create_page", title="Arrival")
    gm = tabs.of(cast.gm)
    heading = gm.locator("#page-heading h2")
    button(gm, "Binder", exact=True).click()
    text = new_page(gm, "New page…", "Plans")
    text.fill("After [[Arrival]]\n\n[[The end]]")
    text.press("Control+Home")
    text.press("End")
    text.evaluate(CARRY_A_PICTURE, "paste")
    expect(text).to_have_value("After [[Arrival]]\n\n![[paste]]\n\n[[The end]]")
    text.press("Control+End")
    text.evaluate(CARRY_A_PICTURE, "drop")
    expect(text).to_have_value("After [[Arrival]]\n\n![[paste]]\n\n[[The end]]\n\n![[drop]]")
    assert gm.locator("#notices").inner_text() == ""

    button(gm, "Done").click()
    link(gm, "Arrival").click()
    expect(heading).to_have_text("Arrival")
    gm.go_back()
    expect(heading).to_have_text("Plans")

    button(gm, "New cue…").click()
    expect(gm.locator("#dialog")).to_be_visible()
    gm.mouse.down(click_count=2)
    gm.mouse.up(click_count=2)
    assert gm.locator("#dialog").is_visible(), "the second tap of a pair closed it"
    gm.keyboard.press("Escape")

    link(gm, "The end").press("Enter")
    expect(gm.locator("#question :focus")).to_be_visible()
    button(gm, "Start that page").press("Enter")
    expect(gm.locator(".writing").get_by_label("Title")).to_have_value("The end")
    expect(gm.locator(".writing .trail")).to_contain_text("Plans")


def test_a_missions_notes_link_to_a_zone_whose_card_links_back_and_closes(new_cast, tabs):
    gm = tabs.of(new_cast("squad").gm, {"viewport": {"width": 1000, "height": 600}})
    button(gm, "Mission", exact=True).click()
    notes, card = gm.locator("#missions").get_by_label("Notes"), gm.locator("#picked")
    notes.fill("**Land** in the [[forec")
    gm.get_by_role("option", name="Forecourt").click()
    notes.blur()
    expect(gm.locator("#missions strong")).to_have_text("Land")
    gm.locator("#missions").get_by_role("link", name="Forecourt").click()
    button(gm, "Binder", exact=True).click()
    card.get_by_role("link", name="Low Water").click()
    expect(gm.locator("#missions strong")).to_be_visible()

    box = card.bounding_box()
    assert box["x"] + box["width"] <= gm.locator(".zoom").bounding_box()["x"]
    card.locator(".dismiss").click()
