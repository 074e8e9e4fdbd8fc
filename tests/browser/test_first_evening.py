from playwright.sync_api import expect

from tests.browser.tabs import PHONE, button, connected, log, roll_by_hand, say
from tests.process import Installation


def test_from_the_printed_link_to_a_roll_on_a_players_phone(tabs, tmp_path):
    with Installation(tmp_path).serving() as link:
        gm = tabs.blank()
        gm.goto(link)
        gm.get_by_label("Your name").fill("Mara")
        gm.get_by_label("Choose a password").fill("correct horse battery")
        button(gm, "Create account").click()
        button(connected(gm), "Invite", exact=True).click()

        phone = tabs.blank(PHONE)
        phone.goto(gm.locator("#copyable").input_value())
        phone.get_by_label("Your name").fill("<b>田中</b>")
        button(phone, "Ruth Adeyemi").tap()
        connected(phone).locator(".skill .line", has_text="Comtech").tap()

        expect(phone.locator(".rolled")).to_be_visible()
        expect(gm.locator(".rolled .die")).to_have_count(3)
        expect(log(gm)).to_contain_text("<b>田中</b> plays Ruth Adeyemi.")


def test_a_push_panics_and_the_gm_ends_it_and_undoes_that(cast, tabs):
    cast.gm.ok("PATCH", f"characters/{cast.ines.character}/", {"stress": 1, "talents": []})
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)

    roll_by_hand(ines, "Options for Comtech", "2345")
    expect(button(ines, "Push · stress 2")).to_contain_text("60% success · 31% panic")
    roll_by_hand(gm, "Push with hand-entered dice", "234516")

    expect(ines.locator(".vitals")).to_contain_text("Panic: Tremble")
    expect(button(ines, "Push")).to_have_count(0)
    button(gm, "End panic").click()
    expect(ines.locator(".vitals")).not_to_contain_text("Tremble")
    button(gm, "Undo", exact=True).click()
    expect(ines.locator(".vitals")).to_contain_text("Tremble")


def test_the_creature_appears_only_when_a_player_walks_in_on_it(cast, tabs):
    cast.gm.moves("The Tallyman", "Med bay")
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)

    button(ines, "Go: Junction").click()
    expect(log(gm)).to_contain_text("Ruth Adeyemi goes from Aft passage to Junction.")
    assert "Tallyman" not in ines.content()
    button(ines, "Go: north door").click()

    expect(ines.locator(".token", has_text="The Tallyman")).to_be_visible()


def test_the_gm_is_warned_before_dragging_the_creature_into_sight(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)

    gm.locator(".token", has_text="Tallyman").drag_to(gm.locator(".zone", has_text="Junction"))
    expect(gm.locator("#question")).to_contain_text("will learn of The Tallyman.")
    button(gm, "Go ahead").click()

    expect(log(ines)).to_contain_text("The Tallyman enters Junction.")


def test_a_player_makes_a_character_and_a_bad_value_is_explained_beside_its_field(cast, tabs):
    gm, zoe = tabs.of(cast.gm), tabs.of(cast.join("Zoë"), PHONE)

    button(zoe, "New character").tap()
    zoe.locator("#dialog").get_by_label("Name").fill("Ælin")
    button(zoe.locator("#dialog"), "Done").tap()
    for label, value in (("Strength", "4"), ("Wits", "6")):
        zoe.get_by_label(label, exact=True).fill(value)
        zoe.get_by_label(label, exact=True).blur()

    expect(zoe.locator(".scores")).to_contain_text("Wits must be at most 5.")
    expect(gm.locator(".member", has_text="Ælin")).to_contain_text("4/4")


def test_a_plain_roll_and_a_mistyped_one(cast, tabs):
    ines, wen = tabs.of(cast.ines), tabs.of(cast.watcher)

    say(ines, "/r 2d1+1")
    expect(wen.locator(".rolled .total")).to_have_text("3")
    say(ines, "/r 2d")

    expect(ines.locator("#composer")).to_contain_text("not dice notation")
    expect(ines.locator("#composer textarea")).to_have_value("/r 2d")


def test_the_gm_renames_and_removes_a_seat(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)
    seat = gm.locator(f"#seat-{cast.ines.seat}")

    button(gm, "Table", exact=True).click()
    seat.locator("summary").click()
    seat.get_by_label("Name").fill("Inés")
    seat.get_by_label("Name").blur()
    expect(log(ines)).to_contain_text("Inés plays Ruth Adeyemi.")
    button(seat, "Remove").click()
    button(gm.locator("#question"), "Remove").click()

    connected(ines, "shut-out")


def test_the_api_docs_work_offline(server, tabs):
    page = tabs.blank()

    page.goto(f"{server.url}/api/docs/")

    expect(page.locator("main")).to_contain_text("/commands/")


def test_the_gm_edits_a_table_and_a_player_reads_it(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines, PHONE)
    for page in (gm, ines):
        button(page, "Table", exact=True).click()
        button(page, "Panic", exact=True).click()

    button(gm, "Edit Twitch").click()
    gm.get_by_label("Lasts: Twitch").select_option("a Round")

    expect(ines.locator(".rule-tables li", has_text="Twitch")).to_contain_text("Lasts a Round.")
    expect(button(ines, "Edit Twitch")).to_have_count(0)
