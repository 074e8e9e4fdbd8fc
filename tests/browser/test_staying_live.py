import json

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import DESKTOP, PHONE, button, connected, log, say
from tests.rules.game import GAMES


def test_a_push_never_takes_what_someone_is_typing(cast, tabs):
    ines = tabs.of(cast.ines)
    notes = ines.locator(".side").get_by_label("Notes")
    notes.fill("I was ing")
    for _ in "ing":
        notes.press("ArrowLeft")

    cast.gm.ok("PATCH", f"characters/{cast.ines.character}/", {"notes": "Mine!", "stress": 2})
    expect(ines.locator(".vitals .stress b")).to_have_text("2")
    ines.keyboard.type("typ")

    expect(notes).to_have_value("I was typing")
    notes.blur()
    expect(notes).to_have_value("Mine!\nI was typing")


def test_a_push_keeps_an_open_menu_and_the_zoom(cast, tabs):
    ines = tabs.of(cast.ines)
    button(ines, "Zoom in").click()
    zoom = ines.locator("#chart").get_attribute("viewBox")
    ines.get_by_label("More for Airlock").click()

    cast.gm.ok("PATCH", f"seats/{cast.tomas.seat}/", {"name": "Tom"})

    expect(log(ines)).to_contain_text("Tom plays")
    expect(button(ines, "Peek: Airlock")).to_be_visible()
    expect(ines.locator("#chart")).to_have_attribute("viewBox", zoom)


def test_a_button_tapped_twice_acts_once(cast, tabs):
    ines = tabs.of(cast.ines)

    ines.locator(".skill .line", has_text="Comtech").dblclick()
    say(ines, "Done.")

    expect(log(ines)).to_contain_text("Done.")
    expect(ines.locator(".rolled")).to_have_count(1)


def test_what_happens_between_the_page_and_its_socket_is_seen(cast, tabs):
    page = tabs.blank()

    def act_first(route):
        cast.gm.does("say", text="Just missed it.")
        route.continue_()

    page.route("**/bundles/*.js", act_first)

    expect(log(tabs.of(cast.ines, page=page))).to_contain_text("Just missed it.")


def test_after_a_restart_the_seat_is_the_same_and_what_waited_is_sent_once(cast, tabs, server):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)

    server.kill()
    say(connected(ines, "offline"), "Anyone there?")
    expect(ines.locator("#connection")).to_have_text("Offline · 1 waiting")
    server.start()
    cast.gm.does("gain_stress", character=cast.ines.character)

    for page in (gm, ines):
        expect(connected(page).locator(".said", has_text="Anyone there?")).to_have_count(1)
    expect(ines.locator(".vitals .stress b")).to_have_text("1")


def test_a_phone_that_slept_through_hundreds_of_entries_catches_up(cast, tabs):
    cast.ines.ok("PUT", "news/", {"seq": cast.ines.seq})
    ines = tabs.of(cast.ines)
    ines.locator("#composer textarea").fill("Half a thought")
    ines.context.set_offline(True)
    connected(ines, "offline")

    for number in range(205):
        cast.gm.does("say", text=f"Line {number}.")
    ines.context.set_offline(False)

    expect(connected(ines).locator(".said", has_text="Line 204.")).to_have_count(1)
    expect(ines.locator("#composer textarea")).to_have_value("Half a thought")
    button(ines, "Show earlier entries").click()
    expect(ines.locator(".said", has_text="Line")).to_have_count(205)


def test_a_long_night_s_log_stays_short_unless_someone_is_reading_back(cast, tabs):
    following, reading = tabs.of(cast.ines), tabs.of(cast.tomas)
    lines = [f"Line {number}." for number in range(310)]
    for line in lines:
        cast.gm.does("say", text=line)
        if line == "Line 40.":
            expect(log(reading)).to_contain_text(line)
            reading.locator("#scroller").press("Home")
            reading.wait_for_function("() => document.getElementById('scroller').scrollTop === 0")

    expect(reading.locator(".said", has_text="Line")).to_have_count(310)
    expect(log(following)).to_contain_text(lines[-1])
    shown = following.locator(".said", has_text="Line")
    assert 200 <= shown.count() < 230
    while (count := shown.count()) < 310:
        button(following, "Show earlier entries").click()
        expect(shown).not_to_have_count(count)
    expect(shown).to_contain_text(lines)


@pytest.mark.parametrize("game", GAMES)
def test_a_new_entry_does_not_restyle_the_whole_log(new_cast, tabs, game):
    """It does once any rule has an unnamed subject after `:has()`, as in `.a:has(.b) > *`."""
    cast = new_cast(game)
    for _ in range(30):
        cast.ines.does("roll_dice", notation="8d6")
    page = tabs.of(cast.ines)
    tabs.browser.start_tracing(page=page, categories=["devtools.timeline"])

    for device in (DESKTOP, PHONE):
        page.set_viewport_size(device["viewport"])
        page.keyboard.press("3")
        page.evaluate("() => (document.body.offsetHeight, console.timeStamp('from'))")
        expect(
            page.locator(f"#entry-{cast.tomas.does('say', text='Hello.')['seq']}")
        ).to_be_visible()
        page.evaluate("() => console.timeStamp('to')")

    events = sorted(json.loads(tabs.browser.stop_tracing())["traceEvents"], key=lambda e: e["ts"])
    restyled, counting = [], False
    for event in events:
        counting ^= event["name"] == "TimeStamp"
        if counting and event["name"] == "UpdateLayoutTree":
            restyled.append(event["args"]["elementCount"])
    assert max(restyled) < log(page).locator("*").count() / 2


def test_play_goes_on_by_polling_when_a_proxy_blocks_websockets(cast, tabs):
    page = tabs.blank()
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    ines = tabs.of(cast.ines, page=page, state="polling")

    button(ines, "Go: Junction").click()
    cast.gm.does("say", text="Still with us?")

    expect(log(ines)).to_contain_text("goes from Aft passage to Junction")
    expect(ines.locator(".said", has_text="Still with us?")).to_have_count(1)
    expect(ines.locator("#polling-note")).to_contain_text("Upgrade")


def test_a_proxy_that_caps_bodies_is_named(cast, tabs):
    ines = tabs.of(cast.ines)
    ines.route("**/seats/*/", lambda route: route.fulfill(status=413, body="<h1>Too large</h1>"))

    button(ines, "Table", exact=True).click()
    ines.get_by_label("Your name").fill("I")
    ines.get_by_label("Your name").blur()

    expect(ines.locator("#drawer")).to_contain_text("client_max_body_size")
