"""Signing devices out, re-inviting, double clicks and crowded tables, in real browsers."""

from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser.tabs import PHONE, assert_accessible, button, connected, log
from tests.cast import Cast

PASSWORD = "correct horse battery"


def new_host(cast, page):
    page.goto(cast.gm.ok("POST", "/api/v1/host-invitations/")["url"])
    page.get_by_label("Your name").fill(f"Host {cast.id}")
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.keyboard.press("Enter")
    return connected(page)


def test_a_guest_signs_a_lost_phone_out_and_the_phone_says_why(cast, tabs):
    phone, laptop = tabs.of(cast.ines, PHONE), tabs.of(cast.ines)

    button(laptop, "Table", exact=True).click()
    laptop.get_by_role("link", name="Your devices, links and tokens").click()
    expect(laptop.locator(".devices li")).to_have_count(4)
    assert_accessible(laptop)
    button(laptop, "End all the others").click()

    expect(laptop.locator(".devices li")).to_have_count(1)
    expect(phone.locator("#question")).to_contain_text("ended from another of your devices")


def test_the_gm_re_invites_a_player_who_sees_why_and_comes_back(cast, tabs):
    gm, phone = tabs.of(cast.gm), tabs.of(cast.ines, PHONE)

    button(gm, "Table", exact=True).click()
    gm.locator(f"#seat-{cast.ines.seat} summary").click()
    button(gm, "Re-invite").click()
    button(gm, "Sign them out and make a link").click()

    expect(phone.locator("#question")).to_contain_text("The GM made a new link to your seat")
    phone.goto(gm.get_by_label("Return link").input_value())
    button(phone, "Continue as Ines").click()
    expect(log(connected(phone))).to_contain_text("makes a new link to the seat of Ines")


def test_a_guests_open_table_plays_on_when_they_sign_in_in_another_tab(server, cast, tabs):
    new_host(cast, tabs.blank())
    table = tabs.of(cast.ines)
    other = table.context.new_page()

    other.goto(f"{server.url}/sign-in/")
    other.locator("[name=username]").fill(f"Host {cast.id}")
    other.locator("[name=password]").fill(PASSWORD)
    other.keyboard.press("Enter")
    expect(button(other, "Sign out")).to_be_visible()
    cast.gm.does("say", text="/w Ines: Still there?")

    expect(log(connected(table))).to_contain_text("Still there?")


def test_an_open_table_never_plays_as_the_seat_that_another_tab_took(cast, tabs):
    cast.gm.does("say", text="/w Ines: For Ines alone.")
    table = tabs.of(cast.ines)
    expect(log(table)).to_contain_text("For Ines alone.")

    tabs.of(cast.tomas, page=table.context.new_page())

    expect(table.locator("body")).to_have_attribute("data-seat", cast.tomas.seat)
    expect(log(connected(table))).not_to_contain_text("For Ines alone.")


def test_sending_create_and_an_import_twice_makes_one_campaign_each(server, cast, tabs, tmp_path):
    page = new_host(cast, tabs.blank())
    page.goto(server.url)
    page.locator("#id_name").fill("Twice")

    # The second click comes while the first request is on its way, and cancels it.
    button(page, "Create").evaluate("b => { b.click(); setTimeout(() => b.click(), 30); }")

    connected(page).goto(server.url)
    expect(page.locator(".campaign", has_text="Twice")).to_have_count(1)

    (export := tmp_path / "night.zip").write_bytes(cast.gm.call("GET", "export/").content)
    page.evaluate("""() => addEventListener("change", ({ target }) => {
        target.dispatchEvent(new Event("change"));
    }, { once: true })""")
    page.locator("#import input").set_input_files(export)
    button(page, "Make a link for each seat").click()
    link = page.get_by_label("Ines").input_value()
    page.reload()
    expect(page.get_by_label("Ines")).to_have_value(link)
    page.goto(server.url)
    expect(page.locator(".campaign", has_text="Night shift")).to_have_count(1)


def test_a_page_with_no_room_for_its_socket_says_so_and_plays_on(started_once, tmp_path, tabs):
    server = started_once.copy_to(tmp_path, BULKHEAD_RATE_LIMITS="")
    with server.serving(), ExitStack() as sockets:
        cast = Cast("stress", server.caller(server.token))
        for _ in range(20):
            sockets.enter_context(cast.ines.socket()).recv(30)

        page = tabs.of(cast.ines, PHONE, state="polling")

        expect(page.locator("#crowded-note")).to_contain_text("at most 20 tabs")
        expect(page.locator("#polling-note")).to_be_hidden()
        cast.gm.does("say", text="Can you hear me?")
        expect(log(page)).to_contain_text("Can you hear me?")
