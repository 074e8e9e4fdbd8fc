"""Sounds rendered offline and measured, and what a phone plays with no tap."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules.common.sound import built_in
from tests.browser.tabs import PHONE, assert_accessible, button, connected, log
from tests.campaigns.sounds.samples import COVER, ogg, wav

RENDER, LISTEN = (
    Path(__file__).with_name(name).read_text() for name in ("render_sounds.js", "listen.js")
)
TELLTALE = {"alarm": 392, "turn": 784, "chime": 1_319, "hit": 170, "knock": 290}
"""A pitch that only this effect plays."""


def listening(tabs, caller, device=PHONE):
    page = tabs.blank(device)
    page.context.add_init_script(LISTEN)
    return tabs.of(caller, page=page)


def heard(page, last_words):
    """The effects played up to the card with these words, since this was last asked."""
    expect(log(page)).to_contain_text(last_words)
    pitches = page.evaluate("pitches.splice(0)")
    return {name for name, pitch in TELLTALE.items() if pitch in pitches}


def sounds(page):
    page.wait_for_function("() => level() > 0.005")


def falls_silent(page):
    page.wait_for_function("() => level() < 0.0005")


def tap(page):
    button(page.locator(".tabs"), "Map").click()
    expect(page.locator("body")).to_have_attribute("data-sound", "on")


def test_no_sound_is_silent_or_clips_and_no_loop_clicks(tabs, cast):
    measured = tabs.of(cast.watcher).evaluate(RENDER)
    effects, loops = measured["effects"], measured["loops"]

    assert effects.keys() == built_in.EFFECTS.keys()
    assert loops.keys() == built_in.AMBIENCES.keys()
    for name, sound in (effects | loops).items():
        assert sound["peak"] < 0.95, name
        assert sound["on_a_phone"] > (0.04 if name in effects else 0.015), name
    assert [name for name, effect in effects.items() if effect["at_the_end"] > 0.001] == []
    assert [name for name, loop in loops.items() if loop["seam"] > 1.2] == []
    assert 0.5 < measured["together"]["peak"] < 0.99


def test_a_phone_sounds_and_shakes_as_things_happen_and_never_for_the_past(tabs, cast):
    gm, ruth = cast.gm, cast.ines.character
    ines = listening(tabs, cast.ines)
    tap(ines)

    gm.does("draw_cards", characters=[ruth])
    assert heard(ines, "draws") == {"alarm", "turn"}
    ines.wait_for_timeout(450)
    gm.does("take_damage", character=ruth, amount=1)
    assert heard(ines, "takes 1 damage") == {"hit"}
    assert ines.evaluate("buzzes") == [[50, 90, 50], [180]]
    gm.does("undo")
    gm.does("redo")
    assert heard(ines, "redoes") == set()
    gm.does("say", text="/w Ines It is behind you.")
    assert heard(ines, "behind you") == {"chime"}

    ines.context.set_offline(True)
    expect(ines.locator("#connection")).not_to_have_attribute("data-state", "live")
    gm.does("play_sound", sound="knock")
    ines.context.set_offline(False)
    assert heard(connected(ines), "Three knocks") == set()

    # Only the tab that was used last plays.
    other = ines.context.new_page()
    other.goto(ines.url)
    tap(connected(other))
    gm.does("play_sound", sound="alarm")
    assert (heard(ines, "An alarm"), heard(other, "An alarm")) == (set(), {"alarm"})
    expect(other.locator("#captions")).to_contain_text("An alarm sounds")
    other.close()

    tap(ines)
    ines.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    cast.tomas.does("say", text="Ruth?")
    assert heard(ines, "Ruth?") == {"chime"}
    ines.evaluate("delete document.hidden")

    falls_silent(ines)
    gm.does("edit_character", character=ruth, changes={"stress": 9})
    sounds(ines)


@pytest.mark.parametrize("seconds", [1, 31], ids=["decoded", "streamed"])
def test_a_late_joiner_hears_an_uploaded_loop_after_one_tap_until_muted(tabs, cast, seconds):
    added = cast.gm.uploads("sounds/", wav(seconds), "Nest.wav").json()
    cast.gm.does("start_loop", sound=added["events"][0]["about"])
    late = listening(tabs, cast.join("Late"))

    expect(late.locator("#playing")).to_contain_text("A sound plays")
    button(late, "Tap for sound").click()
    sounds(late)
    expect(button(late, "Tap for sound")).to_be_hidden()

    button(late.locator(".tabs"), "Table").click()
    button(late, "Sound", exact=True).click()
    late.get_by_label("Sound on").uncheck()
    falls_silent(late)
    late.reload()
    expect(late.get_by_text("Muted")).to_be_visible()


def test_the_gm_uploads_and_plays_for_some(tabs, cast):
    gm, ines = tabs.of(cast.gm), listening(tabs, cast.ines)
    tap(ines)
    button(gm, "Sound", exact=True).click()
    board = gm.locator("#sound")

    def upload(name, contents):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": contents}
        board.get_by_label("Upload a sound").set_input_files(file)

    upload("Cover.mp3", COVER)
    expect(board).to_contain_text("That is not an MP3, Ogg, M4A or WAV file.")
    upload("Hush.opus", ogg(comment=b"COVERART=" + COVER))
    expect(board).to_contain_text("Hush 0:01")
    upload("Roar.wav", wav(2))
    button(board, "Play Roar").click()
    ines.wait_for_function("() => loudest > 0.1")

    board.get_by_label("Tomas", exact=True).check()
    button(board, "Knocking").click()
    button(board, "Wind").dblclick()
    expect(board.locator("#loops")).to_contain_text("Wind for Tomas")
    expect(gm.locator("#notices")).to_be_empty()
    board.get_by_label("Tomas", exact=True).uncheck()
    button(board, "Alarm").click()
    assert heard(ines, "An alarm") == {"alarm"}
    expect(ines.locator("#playing")).to_be_hidden()

    falls_silent(ines)
    button(board, "Engines").click()
    expect(ines.locator("#playing")).to_contain_text("The engines hum")
    sounds(ines)
    board.get_by_text("Roar").first.click()
    for page in (gm, ines):
        assert_accessible(page)
    button(board, "Stop Engines for everyone").click()
    falls_silent(ines)

    # The browser itself still reads an Ogg file whose pages have been rewritten.
    (hush,) = (each for each in cast.gm.entities("sound_recording") if each["name"] == "Hush")
    decode = """async (file) => (await new OfflineAudioContext(1, 1, 48000)
        .decodeAudioData(await (await fetch(`sounds/${file}/`)).arrayBuffer())).duration"""
    assert gm.evaluate(decode, hush["file"]) == pytest.approx(1, abs=0.05)


def test_the_display_as_the_only_speaker_leaves_a_phone_only_what_is_private(tabs, cast):
    gm, ines = cast.gm, listening(tabs, cast.ines)
    tap(ines)
    gm.does("set_sound_options", display_only=True)
    added = gm.uploads("sounds/", wav(), "Nest.wav").json()
    gm.does("start_loop", sound=added["events"][0]["about"])
    sounds(ines)

    display = tabs.blank()
    display.add_init_script(LISTEN)
    display.goto(gm.ok("POST", "display/link/")["url"])
    expect(connected(display).locator("#playing")).to_contain_text("A sound plays Tap for sound")
    gm.does("play_sound", sound="knock")
    assert heard(ines, "Three knocks") == {"knock"}
    assert "The display cannot play yet" in gm.page()
    display.mouse.click(9, 9)
    sounds(display)
    falls_silent(ines)
    assert "The display cannot play yet" not in gm.page()
    expect(ines.locator("#presence")).to_contain_text("1 at the table")

    display.evaluate("dispatchEvent(new Event('online'))")  # It tells each new socket.
    connected(display).wait_for_timeout(450)
    falls_silent(ines)

    gm.does("play_sound", sound="knock", seats=[cast.ines.seat])
    gm.does("play_sound", sound="alarm")
    assert (heard(ines, "An alarm"), heard(display, "An alarm")) == ({"knock"}, {"alarm"})
    falls_silent(ines)
    display.close()
    sounds(ines)
