"""What a television shows, with no tap."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.tabs import assert_accessible, button, connected
from tests.campaigns.pictures.test_maps import encoded, upload

FULL_HD = {"viewport": {"width": 1920, "height": 1080}}
SCREENS = [(1280, 720), (1024, 768), (3840, 2160), (1920, 1080)]
SMALLEST_TEXT = 19
"""In pixels of a 1080-line screen. On a 55-inch set, that is 12 mm."""

# The size on the screen of each text that is drawn, with the chart's own scale counted in.
TEXT_SIZES = """() => [...document.querySelectorAll("body *")]
    .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
    .filter((each) => each.getClientRects().length && !each.closest(".board-top, defs, .arm, .pin"))
    .map((each) => [
        parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1),
        each.textContent.trim(),
    ])"""
IS_CLEAR = """(piece) => {
    const box = piece.querySelector(".body, .chit").getBoundingClientRect();
    const frame = document.querySelector(".stage").getBoundingClientRect();
    const overlaps = (other) => box.right > other.left && box.left < other.right
        && box.bottom > other.top && box.top < other.bottom;
    const cards = [...document.querySelectorAll(".display-result")];
    return box.left >= frame.left && box.right <= frame.right
        && box.top >= frame.top && box.bottom <= frame.bottom
        && !cards.some((card) => overlaps(card.getBoundingClientRect()));
}"""
NOTE_SHOTS = """() => {
    const chart = document.getElementById("chart");
    window.shots = new Set();
    const note = () => shots.add(chart.getAttribute("viewBox"));
    new MutationObserver(note).observe(chart, { attributeFilter: ["viewBox"] });
}"""
OFF_THE_SCREEN = """() => [...document.querySelectorAll(".display li, h1, .caption, .roll")]
    .filter((each) => !each.closest("#entries, .board-top"))
    .map((each) => [each.textContent, each.getBoundingClientRect()])
    .filter(([, box]) => box.left < 0 || box.right > innerWidth || box.bottom > innerHeight)"""


def television(tabs, cast, page=None):
    page = page or tabs.blank(FULL_HD)
    page.goto(cast.gm.ok("POST", "display/link/")["url"])
    return connected(page)


def piece(page, name):
    return page.locator("#chart [data-glides]", has_text=name)


def assert_in_the_picture(page, name):
    page.wait_for_function(IS_CLEAR, arg=piece(page, name).element_handle())


def assert_readable(page):
    width, height = page.viewport_size.values()
    least = SMALLEST_TEXT * min(height / 1080, width / 1600)
    sizes = page.evaluate(TEXT_SIZES)
    assert len(sizes) > 8
    assert [(size, text) for size, text in sizes if size < least] == []
    assert page.evaluate(OFF_THE_SCREEN) == []


def test_it_follows_an_evening_and_can_be_read_on_any_screen(cast, tabs):
    gm, tv = cast.gm, television(tabs, cast)
    assert tv.url.endswith(f"/c/{cast.id}/display/")
    gm.does("start_act")
    expect(tv.locator(".moment")).to_contain_text("Roll call")
    gm.does("start_countdown", name="Reactor", left=3)
    gm.does("start_countdown", name="Doom", secret=True)
    gm.moves("Ruth Adeyemi", "Junction")
    gm.moves("The Tallyman", "Fore passage")
    gm.does("draw_cards")
    expect(tv.locator("#heading")).to_contain_text(re.compile(r"Act I\s*Main deck\s*Turn 1"))
    expect(tv.locator("#countdowns")).to_have_text("Reactor 3 Turns")
    expect(tv.locator("#order [aria-current]")).to_be_visible()
    expect(tv.locator("#party .vital-name")).to_have_text(["Kasimir", "Ruth"])

    # Without its timers, the page keeps each thing up for as long as the checks take.
    tv.clock.install()
    tv.reload()
    connected(tv).clock.pause_at(tv.evaluate("Date.now()") / 1000 + 1)
    gm.does("say", text="The fans wind down.")
    cast.ines.does("roll_skill", character=cast.ines.character, skill="comtech", faces=[6, 2, 3])
    expect(tv.locator(".caption")).to_contain_text("The fans wind down.")
    expect(tv.locator("#results .verdicts")).to_have_text("Success Entered by hand")
    expect(tv.locator("#results .die")).to_have_count(3)
    for width, height in SCREENS:
        tv.set_viewport_size({"width": width, "height": height})
        tv.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1})  # Waits for a frame.
        assert piece(tv, "Ruth").evaluate(IS_CLEAR)
        assert_readable(tv)
    assert tv.evaluate("document.getAnimations().length") == 0
    expect(tv.locator("main").get_by_role("button")).to_have_count(0)
    tv.clock.run_for(10_000)
    expect(tv.locator("#results > *")).to_have_count(0)
    expect(tv.locator("body")).to_have_css("cursor", "none")
    tv.clock.resume()
    assert_accessible(tv)

    gm.moves("Kasimir Voll", "Ladder foot")
    expect(tv.locator("#heading")).to_contain_text("Works deck")
    assert_in_the_picture(tv, "Kasimir")
    gm.ok("POST", f"maps/{gm.id('map', 'Main deck')}/pings/", {"x": 20, "y": 20})
    expect(tv.locator("#heading")).to_contain_text("Main deck")
    expect(tv.locator("#pings .ping")).to_have_count(1)

    tv.emulate_media(reduced_motion="no-preference")
    tv.evaluate(NOTE_SHOTS)
    gm.moves("Ruth Adeyemi", "Med bay")
    tv.wait_for_function("() => shots.size > 3")


def test_the_gms_own_display_shows_what_all_are_shown_and_loads_it_as_a_spectator(cast, tabs):
    gm, tv = cast.gm, tabs.of(cast.gm, FULL_HD)
    memo, plans = (gm.does("create_handout", title=each)["events"][0]["about"] for each in "AB")
    for route in (f"handouts/{memo}/picture/", f"characters/{cast.ines.character}/portrait/", None):
        upload(gm, encoded(Image.new("RGB", (1000, 800))), route)
    tv.goto(f"{tv.url}display/")
    asked = []
    tv.on("response", lambda answer: asked.append((answer.status, answer.url)))
    tv.reload()
    connected(tv)

    cast.ines.does("say", text="/w GM Hush")
    gm.does("show", handout=plans, seats=[cast.ines.seat])
    gm.does("say", text="Look.")
    expect(tv.locator(".caption")).to_contain_text("Look.")
    assert (tv.locator(".shown").count(), "Hush" in tv.content()) == (0, False)
    gm.does("show", handout=memo)
    expect(tv.locator(".shown img")).to_have_js_property("naturalWidth", 1000)
    gm.does("take_down")
    gm.does("set_scene", title="The office")
    expect(tv.locator("#scene")).to_contain_text("Ruth Adeyemi")
    expect(tv.locator(".shown")).to_have_count(0)

    files = {
        (status, url.removeprefix(tv.url).partition("/")[0])
        for status, url in asked
        if "/static/" not in url
    }
    assert files == {(200, each) for each in ("", "tiles", "portraits", "pictures")}


def test_nothing_that_is_said_or_shown_is_lost_behind_something_else(cast, tabs):
    gm, tv = cast.gm, tabs.blank(FULL_HD)
    tv.clock.install()
    television(tabs, cast, tv).clock.pause_at(tv.evaluate("Date.now()") / 1000 + 2)
    words, card = tv.locator(".caption > .words"), tv.locator(".moment")

    memo = gm.does("create_handout", title="Memo")["events"][0]["about"]

    def replace_its_picture():
        upload(gm, encoded(Image.new("RGB", (90, 60))), f"handouts/{memo}/picture/")

    gm.does("show", handout=memo)
    replace_its_picture()
    expect(tv.locator(".shown img")).to_be_visible()
    expect(card).to_have_count(0)
    gm.does("take_down")
    replace_its_picture()
    expect(card).to_contain_text("Memo")
    gm.does("set_scene", title="Dawn")
    expect(card).to_contain_text("Dawn")
    tv.keyboard.press("Escape")
    tv.keyboard.press("Escape")

    gm.does("say", text="The fans wind down, and something below starts to tap. " * 10)
    gm.does("say", text="Then it stops.")
    gm.moves("The Tallyman", "Junction")
    expect(card).to_contain_text("The Tallyman")
    tv.clock.run_for(10_000)
    expect(words).to_have_js_property("scrollTop", 0)
    tv.clock.run_for(20_000)
    assert words.evaluate("it => it.scrollTop + it.clientHeight + 2 > it.scrollHeight")
    expect(words).to_contain_text("The fans")
    tv.clock.run_for(14_000)
    expect(words).to_have_text("Then it stops.")
    tv.clock.run_for(8_000)
    expect(words).to_have_count(0)


def test_it_lasts_the_night_and_says_when_it_is_offline_or_closed(cast, tabs, server):
    gm, tv = tabs.of(cast.gm), tabs.blank(FULL_HD)
    button(gm, "Invite", exact=True).click()
    button(gm.locator("#dialog"), "Television").click()
    for label in ("Make a link", "Revoke the link", "Make a link"):
        button(gm, label).click()
    link = gm.get_by_label("Anyone with this link can watch").input_value()
    assert_accessible(gm)
    tv.goto(link)
    expect(gm.locator("#display-state")).to_have_text("connected")
    gm.close()

    for number in range(46):
        cast.ines.does("say", text=f"Line {number}: [[2d6]]")
    expect(tv.locator("#entries")).to_contain_text("Line 45")
    assert tv.locator("#entries > *, #results > *, .caption").count() <= 40 + 2 + 1

    server.kill()
    expect(tv.get_by_text("Offline")).to_be_visible()
    server.start()
    cast.gm.does("start_countdown", name="Reactor")
    expect(connected(tv).locator("#countdowns")).to_contain_text("Reactor")
    expect(tv.get_by_text("Offline")).to_be_hidden()

    cast.gm.does("start_loop", sound="engines")
    expect(tv.locator("[data-loop]")).to_have_count(1)
    cast.gm.ok("DELETE", "display/link/")
    expect(tv.get_by_role("alert")).to_contain_text("has been revoked or replaced")
    expect(tv.locator("#party")).to_be_hidden()
    expect(tv.locator("[data-loop]")).to_have_count(0)
    assert_accessible(tv)


def test_it_stays_awake_polls_if_it_must_and_reloads_after_an_upgrade(cast, tabs):
    tv = tabs.blank(FULL_HD)
    tv.add_init_script("""window.locks = 0;
        navigator.wakeLock.request = async () => ++window.locks;""")
    television(tabs, cast, tv).evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert (tv.evaluate("locks"), tv.locator("video").count()) == (2, 0)

    # As on a plain-http network, behind a proxy that passes no websockets.
    tv.add_init_script("delete Navigator.prototype.wakeLock")
    tv.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
    tv.reload()
    connected(tv, "polling")
    expect(tv.locator("video")).to_have_js_property("videoWidth", 2)
    expect(tv.locator("video")).to_have_js_property("paused", False)
    cast.gm.does("say", text="Still here.")
    expect(tv.locator(".caption")).to_contain_text("Still here.")

    def upgrade(route):
        route.fulfill(body=route.fetch().text().replace("all.display.", "all.display.new"))

    tv.route("**/poll/*", upgrade)
    with tv.expect_event("load"):
        cast.gm.does("say", text="Upgraded.")
    tv.unroute_all(behavior="ignoreErrors")  # A poll in flight would fail the next test.


@pytest.mark.parametrize("game", ["squad", "firefight", "colonials"])
def test_every_game_has_a_display(new_cast, tabs, game):
    cast = new_cast(game)
    tv = television(tabs, cast)

    if game == "squad":
        name = next(each["name"] for each in cast.ines.entities("character"))
        cast.ines.claims(name)
    elif game == "firefight":
        up = cast.gm.entities("fight")[0]["up"]
        cast.gm.does("wait", token=up)
        name = "Ada Quill"
    else:
        offers = (
            offer
            for unit in cast.gm.entities("unit")
            for offer in cast.gm.get(f"offers/?for={unit['id']}")["offers"]
        )
        move = next(each["command"] for each in offers if each["command"]["type"] == "move_unit")
        cast.gm.ok("POST", "commands/", move)
        name = next(each["name"] for each in cast.gm.entities("unit") if each["id"] == move["unit"])
    cast.ines.does("say", text="/r 2d6+1")

    expect(tv.locator("#results .roll").last).to_contain_text("2d6 + 1")
    assert_in_the_picture(tv, name)
    expect(tv.locator("#party li").first).to_be_visible()
    assert_readable(tv)
    assert_accessible(tv)


def test_a_caption_of_two_lines_is_clear_of_the_map(cast, tabs):
    tv = television(tabs, cast)

    cast.gm.does("say", text="Something below you starts to tap. " * 4)

    caption, stage = (tv.locator(each).bounding_box() for each in (".caption:visible", ".stage"))
    assert caption["height"] > 100
    assert caption["y"] >= stage["y"] + stage["height"]
