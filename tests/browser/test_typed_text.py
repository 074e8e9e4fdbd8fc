"""Typed text is never lost, whatever happens to the page while the caret is in it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import DESKTOP, PHONE, assert_accessible, button, connected, log, say

CROSSED = "Two edits of the notes crossed"


def own_notes(page):
    if not page.locator("#own-notes").is_visible():
        button(page, "Binder", exact=True).click()
    return page.locator("#own-notes")


def sheet_notes(page):
    if page.locator("#binder").is_visible():
        button(page, "Go to the left column").press("Enter")
    return page.locator(".side").get_by_label("Notes · only the player")


def handout(page):
    own_notes(page)
    page.locator(".handout summary").click()
    return page.locator(".handout textarea")


def at_ruths_sheet(tabs, cast):
    gm = tabs.of(cast.gm)
    gm.goto(f"{gm.url}?sheet={cast.ines.character}")
    return connected(gm)


def stored_notes(cast):
    return cast.gm.get(f"characters/{cast.ines.character}/")["notes"]


def drafts(page):
    return page.evaluate("() => JSON.stringify({ ...localStorage })")


def saved(page, text):
    """Waits until the server has acknowledged this text, so that no draft holds it."""
    gone = "text => !JSON.stringify({ ...localStorage }).includes(text)"
    page.wait_for_function(gone, arg=text)


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return connected(tab)


def reload(page):
    page.reload()
    return page


def leave_and_come_back(page):
    page.goto(page.url.split("/c/")[0])
    page.go_back()
    return page


def kill(page):
    url, context = page.url, page.context
    with page.expect_event("crash"), pytest.raises(Exception, match=r"(?i)crash|abort"):
        page.goto("chrome://crash")
    page = context.new_page()
    page.goto(url)
    return page


@pytest.fixture
def cast(cast):
    cast.gm.ok("PATCH", f"characters/{cast.ines.character}/", {"notes": ""})
    return cast


@pytest.mark.parametrize("mishap", [reload, leave_and_come_back, kill])
def test_text_outlives_its_page(cast, tabs, mishap):
    cast.gm.does("create_handout", title="Order 9")
    gm = at_ruths_sheet(tabs, cast)

    for field, stored in (
        (own_notes, lambda: cast.gm.entities("desk")[0]["notes"]),
        (sheet_notes, lambda: stored_notes(cast)),
        (handout, lambda: cast.gm.entities("handout")[0]["text"]),
    ):
        text = f"Typed into {field.__name__}"
        field(gm).press_sequentially(text)
        gm = connected(mishap(gm))

        expect(field(gm)).to_have_value(text)
        saved(gm, text)
        assert stored() == text


def test_a_spell_of_typing_is_saved_as_it_goes_and_is_one_line_and_one_undo(cast, tabs):
    ines, lines = tabs.of(cast.ines), len(cast.gm.heard)
    notes = sheet_notes(ines)

    notes.press_sequentially("The cat.")
    notes.press("ArrowLeft")
    for words, whole in ((" is", "The cat is."), (" back", "The cat is back.")):
        ines.keyboard.type(words)
        saved(ines, whole)
        assert stored_notes(cast) == whole

    assert cast.gm.heard[lines:] == ["Ruth Adeyemi: notes changed."]
    button(ines, "Undo", exact=True).click()
    expect(notes).to_have_value("")


def test_a_save_does_not_end_a_composition(cast, tabs):
    ines = tabs.of(cast.ines)
    sheet_notes(ines).click()
    ime = ines.context.new_cdp_session(ines)

    ime.send("Input.imeSetComposition", {"text": "ねこ", "selectionStart": 2, "selectionEnd": 2})
    saved(ines, "ねこ")
    ime.send("Input.insertText", {"text": "猫"})

    expect(sheet_notes(ines)).to_have_value("猫")


def test_two_people_in_one_box_keep_both_texts_and_are_both_told(cast, tabs):
    gm, ines = at_ruths_sheet(tabs, cast), tabs.of(cast.ines)

    sheet_notes(gm).press_sequentially("Owes")
    sheet_notes(ines).fill("Hates")
    for page in (gm, ines):
        page.keyboard.type(" the company" if page is gm else " the cat", delay=200)
    for page in (gm, ines):
        sheet_notes(page).blur()

    for page in (gm, ines):
        saved(page, "the c")
    assert sorted(stored_notes(cast).split("\n")) == ["Hates the cat", "Owes the company"]
    for page in (gm, ines):
        expect(sheet_notes(page)).to_have_value(stored_notes(cast))
        expect(log(page)).to_contain_text(CROSSED)
    assert not any(CROSSED in line for line in cast.tomas.heard)


def test_text_typed_offline_in_a_tab_since_closed_joins_what_another_device_wrote(cast, tabs):
    ines = tabs.of(cast.ines)
    url, context = ines.url, ines.context
    context.set_offline(True)
    own_notes(connected(ines, "offline")).fill("On the train")
    ines.close()
    cast.ines.does("write_notes", text="At home")

    context.set_offline(False)
    ines = context.new_page()
    ines.goto(url)

    expect(own_notes(ines)).to_have_value("At home\nOn the train")
    expect(log(ines)).to_contain_text(CROSSED)


def test_each_of_two_tabs_keeps_its_own_draft(cast, tabs):
    first = tabs.of(cast.ines)
    first.locator("#composer textarea").fill("In the first")
    second = another_tab(first)
    second.locator("#composer textarea").fill("In the second")

    for page, text in ((first, "In the first"), (second, "In the second")):
        expect(connected(reload(page)).locator("#composer textarea")).to_have_value(text)
    first.close()
    own_notes(second)
    expect(second.locator("#unsaved textarea")).to_have_value("In the first")


def test_view_as_shows_no_draft_of_the_seat_that_shares_the_browser(cast, tabs):
    page = tabs.of(cast.ines)
    page.locator("#composer textarea").fill("/w Tomas I am the android")
    sheet_notes(page).fill("Android " * 3_000)
    expect(page.locator(".side")).to_contain_text("at most 20,000")
    page.context.clear_cookies()

    gm = tabs.of(cast.gm, page=page)
    for url in (gm.url, f"{gm.url}?as={cast.ines.seat}"):
        gm.goto(url)
        texts = connected(gm).locator("textarea").evaluate_all("all => all.map((e) => e.value)")
        assert "android" not in "".join(texts).lower()
    assert "android" in drafts(gm)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_players_never_see_half_of_a_handout(cast, tabs, device):
    shown = cast.gm.does("create_handout", title="Order 9", text="Go.")["events"][0]["about"]
    cast.gm.does("show_handout", handout=shown, everyone=True)
    gm = tabs.of(cast.gm, device)

    handout(gm).fill("The android is Im")
    gm.wait_for_function("() => JSON.stringify({ ...localStorage }).includes('held')")
    connected(reload(gm))

    expect(handout(gm)).to_have_value("The android is Im")
    expect(gm.locator(".handout")).to_contain_text("Not saved yet.")
    assert_accessible(gm)
    assert cast.ines.entities("handout")[0]["text"] == "Go."
    gm.locator(".handout textarea").fill("Go home.")
    gm.keyboard.press("Tab")
    saved(gm, "Go home.")
    assert cast.ines.entities("handout")[0]["text"] == "Go home."


def test_a_look_at_another_window_does_not_send_half_of_a_handout(cast, windows):
    shown = cast.gm.does("create_handout", title="Order 9", text="Go.")["events"][0]["about"]
    cast.gm.does("show_handout", handout=shown, everyone=True)
    gm = windows.of(cast.gm)
    handout(gm).fill("The android is Im")

    # Playwright otherwise has every page believe that it is in front.
    gm.context.new_cdp_session(gm).send("Emulation.setFocusEmulationEnabled", {"enabled": False})
    gm.context.new_page().bring_to_front()

    expect(gm.locator(".handout")).to_contain_text("Not saved yet.")
    assert cast.ines.entities("handout")[0]["text"] == "Go."
    gm.bring_to_front()
    gm.locator(".handout textarea").fill("Go home.")
    gm.keyboard.press("Tab")
    saved(gm, "Go home.")
    assert cast.ines.entities("handout")[0]["text"] == "Go home."


def test_a_name_is_saved_on_leaving_and_asks_before_replacing_a_newer_one(cast, tabs):
    cast.gm.does("create_handout", title="Order 9")
    gm = tabs.of(cast.gm)
    handout(gm)
    title, id = gm.locator(".handout input").first, cast.gm.entities("handout")[0]["id"]

    title.fill("Order 10")
    cast.gm.does("edit_handout", handout=id, changes={"title": "Order 937"})
    title.press("Enter")

    expect(gm.locator(".handout")).to_contain_text("has been changed to “Order 937”")
    expect(title).to_have_value("Order 10")
    button(gm.locator(".handout"), "Replace it with mine").click()
    expect(gm.locator(".handout summary")).to_contain_text("Order 10")
    expect(gm.locator("#unsaved")).to_be_empty()


def test_text_for_something_deleted_meanwhile_is_kept_under_notes(cast, tabs):
    id = cast.gm.does("create_handout", title="Order 9")["events"][0]["about"]
    cast.gm.does("show_handout", handout=id, everyone=True)
    gm = tabs.of(cast.gm)
    handout(gm).fill("An hour's work")

    cast.gm.does("delete_handout", handout=id)

    expect(gm.locator("#notices")).to_contain_text("kept in the binder")
    own_notes(connected(reload(gm)))
    expect(gm.locator("#unsaved textarea")).to_have_value("An hour's work")
    button(gm.locator("#unsaved"), "Discard").click()
    assert "hour" not in drafts(gm)


def test_a_draft_stays_with_its_list_when_another_is_opened_in_the_same_field(new_cast, tabs):
    cast = new_cast("colonials")
    for name in ("First", "Second"):
        cast.ines.does("create_army", name=name)
    first, second = (cast.ines.id("army", name) for name in ("First", "Second"))
    ines = tabs.of(cast.ines)
    ines.goto(f"{ines.url}?sheet={first}")
    name = connected(ines).get_by_label("The list's name")

    name.fill("Renamed")
    # As on a touch screen, where a tap need not take the caret out of the field.
    ines.locator("[data-focus]").first.evaluate(
        "(button, id) => ((button.dataset.focus = `sheet=${id}`), button.click())", second
    )

    expect(name).to_have_value("Second")
    saved(ines, "Renamed")
    assert (cast.ines.id("army", "Renamed"), cast.ines.id("army", "Second")) == (first, second)


def test_the_edit_dialog_drops_no_part_and_outlasts_a_selection_and_a_reload(cast, tabs):
    ines = tabs.of(cast.ines)
    say(ines, "Aloud.\n/w Tomas Aside.")
    button(ines, "Change this post").click()
    dialog, parts = ines.locator("#dialog"), ines.locator("#dialog textarea")
    parts.first.fill("Louder.")
    parts.last.fill("Softer.")

    box = parts.last.bounding_box()
    ines.mouse.move(box["x"] + 60, box["y"] + 15)
    ines.mouse.down()
    ines.mouse.move(5, box["y"] + 15)
    ines.mouse.up()
    button(dialog, "Save", exact=True).first.click()
    expect(log(ines)).to_contain_text("Louder.")
    expect(parts.last).to_be_focused()

    ines.mouse.click(5, 5)
    expect(dialog).to_be_hidden()
    button(connected(reload(ines)), "Change this post").click()
    expect(parts.last).to_have_value("Softer.")
    button(dialog, "Save", exact=True).last.click()
    expect(dialog).to_be_hidden()
    assert {"Louder.", "Softer."} <= set(cast.tomas.heard)
    assert not re.search("Louder|Softer", drafts(ines))


def test_a_dialog_that_asks_for_text_keeps_it_until_it_is_sent(cast, tabs):
    ines = tabs.of(cast.ines)
    own_notes(ines)
    button(ines, "Save a roll").click()
    dialog = ines.locator("#dialog")
    dialog.get_by_label("Name").fill("Hunch")
    ines.keyboard.press("Escape")

    button(ines, "Save a roll").click()
    dialog.get_by_label("Dice").fill("2d6")
    button(dialog, "Done").click()

    expect(button(ines, "Remove Hunch")).to_be_visible()
    saved(ines, "Hunch")
