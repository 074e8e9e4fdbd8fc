"""What comes to a phone with no tap: captions, title cards, entrances, pictures and scenes."""

import re

from playwright.sync_api import expect

from tests.browser.tabs import PHONE, Tabs, assert_accessible, button, connected
from tests.campaigns.import_export.carrying import picture


def has_loaded(image):
    expect(image).to_be_visible()
    image.page.wait_for_function("image => image.naturalWidth > 0", arg=image.element_handle())


def hold_time(page):
    """Nothing then goes by itself, however slow the machine."""
    page.clock.install(time=0)
    page.clock.pause_at(60)


def test_what_is_said_comes_as_captions_that_follow_their_posts(browser, cast):
    with Tabs(browser) as tabs:
        ines = tabs.of(cast.ines, PHONE)
        hold_time(ines)
        caption = ines.locator(".caption")

        cast.ines.does("say", text="My own words.")
        post = cast.gm.does("say", text="The fans wind down.")
        expect(caption).to_contain_text("The fans wind down.")
        expect(ines.locator("#captions")).to_have_attribute("aria-live", "polite")
        cast.gm.does("edit_post", seq=post["seq"], text="The fans *stop*.")
        expect(caption.locator("em")).to_have_text("stop")
        cast.gm.does("delete_post", seq=post["seq"])
        expect(caption).to_have_count(0)

        cast.gm.does("say", text="/w Tomas Not for her.")
        for number in range(8):
            cast.tomas.does("say", text=f"Line {number}.", speaker=cast.tomas.character)
        cast.gm.does("say", text="/w Ines It knows your name.")
        expect(ines.locator("#entries")).to_contain_text("It knows your name.")
        expect(caption).to_contain_text(re.compile(r"Kasimir Voll\s+Line 0"))
        ines.clock.run_for(2_500)
        expect(caption).to_contain_text(re.compile(r"Only Ines and Mara\s+It knows your name"))
        button(caption, "Dismiss").click()
        expect(caption).to_contain_text("Line 4.")
        ines.clock.run_for(15_000)
        expect(caption).to_have_count(0)

        cast.gm.does("say", text="It goes on and on. " * 30)
        button(caption, "Read it all").click()
        ines.clock.run_for(30_000)
        expect(caption).to_be_visible()
        ines.clock.resume()
        assert_accessible(ines, "a caption")


def test_an_act_and_a_creature_take_the_screen_but_never_from_someone_typing(browser, cast):
    with Tabs(browser) as tabs:
        ines, tomas = tabs.of(cast.ines, PHONE), tabs.of(cast.tomas)
        hold_time(ines)
        tomas.locator("#composer textarea").fill("I was say")
        card = ines.locator(".moment")

        cast.gm.does("start_act")
        expect(tomas.locator(".moment[data-compact]")).to_contain_text("Roll call")
        tomas.keyboard.type("ing")
        expect(tomas.locator("#composer textarea")).to_have_value("I was saying")
        expect(card).to_contain_text(re.compile(r"Act I\s+Roll call\s+The airlock closes"))
        assert card.bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
        assert card.evaluate("card => card.getAnimations({ subtree: true }).length") == 0

        # A tap that was on its way reaches its button. A later one only dismisses the card.
        tab = button(ines.locator(".tabs"), "Map")
        spot = tab.bounding_box()
        ines.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
        expect(tab).to_have_attribute("aria-pressed", "true")
        ines.clock.run_for(1_000)
        card.tap()
        expect(card).to_have_count(0)
        expect(ines.locator(".caption")).to_contain_text("secret agenda")

        cast.gm.moves("The Tallyman", "Junction")
        expect(card).to_contain_text("The Tallyman")
        has_loaded(card.locator("img"))
        cast.gm.does("undo")
        expect(card).to_have_count(0)

        # axe needs its timers, so now only the long ones are held.
        ines.clock.resume()
        ines.evaluate(
            "() => { const wait = setTimeout; setTimeout = (f, ms) => ms < 3000 && wait(f, ms) }"
        )
        cast.gm.does("redo")
        cast.gm.does("set_scene", title="The hold")
        expect(card).to_contain_text("The hold")
        assert_accessible(ines, "a title card")
        ines.reload()
        expect(connected(ines).locator(".moment, .caption")).to_have_count(0)


def test_the_gm_shows_a_picture_in_two_taps_and_sets_a_scene(browser, cast):
    handout = cast.gm.does("create_handout", title="The plan")["events"][0]["about"]
    cast.gm.uploads(f"handouts/{handout}/picture/", picture())
    file = {"name": "true-name.png", "mimeType": "image/png", "buffer": picture()}
    with Tabs(browser) as tabs:
        gm, ines = tabs.of(cast.gm), tabs.of(cast.ines, PHONE)
        shown, dialog = ines.locator(".full-screen"), gm.locator("#dialog")

        button(gm, "Show…").click()
        button(dialog, "The plan").click()
        has_loaded(shown.get_by_alt_text("The plan"))
        expect(gm.locator("#showing")).to_contain_text("The plan to everyone")
        cast.gm.does("wait_for", seats=[cast.ines.seat])
        expect(button(shown, "Waiting on you")).to_be_visible()
        assert_accessible(ines, "a picture")

        button(shown, "Put aside").click()
        cast.gm.does("edit_handout", handout=handout, changes={"title": "The old plan"})
        expect(ines.locator("#showing .on-show")).to_contain_text("The old plan")
        expect(shown).to_be_hidden()
        button(ines, "Look again").click()
        expect(shown).to_be_visible()
        button(gm, "Take down").click()
        expect(shown).to_have_count(0)

        button(gm, "Show…").click()
        dialog.get_by_label("Ines").check()
        assert_accessible(gm, "the choice of what to show")
        dialog.locator("[type=file]").set_input_files(file)
        expect(shown).to_contain_text("Not shown to everyone")
        assert cast.tomas.entities("stage_showing") == []
        button(gm, "Take down").click()

        button(gm, "Show…").click()
        button(dialog, "Set a scene").click()
        dialog.get_by_label("Title").fill("The wake")
        dialog.get_by_label("Noor Haddad").check()
        button(dialog, "Done").click()
        expect(ines.locator(".moment")).to_contain_text("The wake")
        ines.keyboard.press("Escape")
        gm.locator(".scene [type=file]").set_input_files(file)
        button(ines.locator(".tabs"), "Map").click()
        has_loaded(ines.locator(".backcloth"))
        present = ["Kasimir Voll", "Ruth Adeyemi", "Noor Haddad"]
        expect(ines.locator(".company li")).to_contain_text(present)
        expect(ines.locator("#chart")).to_be_hidden()
        assert_accessible(ines, "a scene")
        button(ines, "See the map").click()
        expect(ines.locator("#chart")).to_be_visible()
        expect(ines.locator(".backcloth")).to_be_hidden()
