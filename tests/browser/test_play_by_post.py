from playwright.sync_api import expect

from tests.browser.tabs import PHONE, button, connected, log, say


def test_a_whisper_in_character_and_an_edit(cast, tabs):
    ines, tomas, gm = tabs.of(cast.ines), tabs.of(cast.tomas), tabs.of(cast.gm)

    ines.get_by_label("Speak as").select_option("As Ruth Adeyemi")
    ines.get_by_label("To", exact=True).select_option("Whisper to Tomas")
    say(ines, "Watch **Imre**. [[1d6+wits]]")
    whisper = log(tomas).locator(".said.private")
    expect(whisper).to_contain_text("Ruth Adeyemi")
    expect(whisper.locator("strong")).to_have_text("Imre")
    result = log(tomas).locator(".total").inner_text()

    button(ines, "Change this post").click()
    ines.get_by_label("Its words").fill("Watch Noor.")
    button(ines, "Save", exact=True).click()
    expect(whisper).to_contain_text("Watch Noor.")
    expect(whisper).to_contain_text("(edited)")
    expect(log(tomas).locator(".total")).to_have_text(result)

    say(tomas, "All quiet.")
    expect(log(gm)).to_contain_text("All quiet.")
    assert "Watch " not in log(gm).inner_html()

    button(gm, "Change this post").last.click()
    button(gm.locator("#dialog"), "Pin").click()
    expect(log(tomas).locator(".chip")).to_have_text("Pinned")
    button(tomas, "Pinned").click()
    expect(tomas.locator("#found .said")).to_contain_text(["All quiet."])
    button(tomas, "Search").click()
    tomas.get_by_label("Words to find").fill("watch noor")
    tomas.get_by_role("option", name="Search the whole log for “watch noor”").click()
    expect(tomas.locator("#found .said")).to_contain_text(["Watch Noor."])


def test_a_draft_is_restored_with_whom_it_was_for(cast, tabs):
    ines = tabs.of(cast.ines)
    ines.get_by_label("To", exact=True).select_option("Whisper to Tomas")
    ines.locator("#composer textarea").fill("First line.\nSecond line.")

    ines.reload()
    expect(connected(ines).locator("#composer textarea")).to_have_value("First line.\nSecond line.")
    expect(ines.get_by_label("To", exact=True)).to_have_value(cast.tomas.seat)

    cast.gm.ok("DELETE", f"seats/{cast.tomas.seat}/")
    expect(log(ines)).to_contain_text("Tomas leaves the table.")
    button(ines, "Send").click()
    expect(ines.locator("#composer")).to_contain_text("Choose who is to hear this.")
    expect(ines.locator("#composer textarea")).to_have_value("First line.\nSecond line.")


def whispering_offline(cast, tabs, text):
    """Ines has sent a whisper that waits for the connection, and turned to everyone again."""
    ines = tabs.of(cast.ines)
    ines.context.set_offline(True)
    to = connected(ines, "offline").get_by_label("To", exact=True)
    to.select_option("Whisper to Tomas")
    say(ines, text)
    to.select_option("To everyone")
    return ines


def test_a_post_that_never_got_out_is_in_the_box_of_the_next_tab(cast, tabs):
    ines = whispering_offline(cast, tabs, "From the tunnel.")
    context, table = ines.context, ines.url
    ines.close()

    context.set_offline(False)
    again = context.new_page()
    again.goto(table)
    expect(connected(again).locator("#composer textarea")).to_have_value("From the tunnel.")
    expect(again.get_by_label("To", exact=True)).to_have_value(cast.tomas.seat)


def test_a_refused_whisper_does_not_join_what_is_being_typed_for_everyone(cast, tabs):
    ines = whispering_offline(cast, tabs, "I lie. [[2dd]]")
    ines.locator("#composer textarea").fill("Hello, all.")

    ines.context.set_offline(False)

    expect(ines.locator("#notices")).to_contain_text("kept in the binder")
    expect(ines.locator("#composer textarea")).to_have_value("Hello, all.")
    expect(ines.locator("#unsaved textarea")).to_have_value("I lie. [[2dd]]")
    expect(ines.locator("#unsaved")).to_contain_text("Whisper to Tomas")


def test_after_a_reload_waiting_posts_are_sent_once_or_come_back(cast, tabs):
    ines = whispering_offline(cast, tabs, "I lie. [[2dd]]")
    say(ines, "Hello, all.")
    table = ines.url
    ines.goto("about:blank")

    ines.context.set_offline(False)
    ines.goto(table)

    expect(log(ines)).to_contain_text("Hello, all.")
    expect(ines.locator("#composer textarea")).to_have_value("I lie. [[2dd]]")
    expect(ines.get_by_label("To", exact=True)).to_have_value(cast.tomas.seat)
    expect(ines.locator("#unsaved")).to_be_empty()
    assert cast.gm.heard.count("Hello, all.") == 1


def test_someone_who_comes_back_starts_where_they_left_off(cast, tabs):
    ines = tabs.of(cast.ines, PHONE)
    with ines.expect_response("**/news/"):
        button(ines, "Log").tap()
    ines.goto(ines.url.split("/c/")[0])
    for number in range(60):
        cast.gm.does("say", text=f"Line {number}.")
    cast.gm.does("wait_for", seats=[cast.ines.seat])

    ines.reload()
    expect(ines.locator(".campaign")).to_contain_text("61 new")
    ines.get_by_role("link", name="Waiting on you").tap()
    expect(connected(ines)).to_have_title("Waiting on you · Night shift · Bulkhead")
    button(ines, "Log").tap()
    expect(ines.locator("[data-local-since]")).to_contain_text("Line 0.")
    expect(ines.locator("[data-local-since]")).to_be_in_viewport()

    say(ines, "Back.")
    expect(ines).to_have_title("Night shift · Bulkhead")


def test_a_handout_notes_and_a_saved_roll(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)
    button(gm, "Binder", exact=True).click()
    button(gm, "New handout").click()
    gm.locator("#dialog").get_by_label("Title").fill("Order 9")
    button(gm.locator("#dialog"), "Done").click()
    gm.locator(".handout summary").click()
    gm.get_by_label("Text, in Markdown").fill("The crew is *expendable*.")
    button(gm, "Give to").click()
    gm.locator("#dialog").get_by_label("Ines").check()
    button(gm.locator("#dialog"), "Done").click()

    button(ines.locator("#captions"), "Read it").click()
    expect(ines.locator(".handout em")).to_be_visible()
    ines.get_by_label("Your notes · not even").fill("Do not sign.")
    button(ines, "Save a roll").click()
    ines.locator("#dialog").get_by_label("Name").fill("Hunch")
    ines.locator("#dialog").get_by_label("Dice").fill("4d6kh3")
    button(ines.locator("#dialog"), "Done").click()
    button(ines, "Binder", exact=True).click()
    button(ines, "Hunch", exact=True).click()

    expect(log(ines).locator(".die.dropped")).to_have_count(1)
    assert cast.ines.entities("desk")[0]["notes"] == "Do not sign."
