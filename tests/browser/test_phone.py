"""A player's phone: what it shows with no tap, and that no card covers what is needed next."""

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE, SMALL_PHONE, assert_accessible, button, connected, log

# Captions let taps through, so they are found by their boxes and not by `elementFromPoint`.
COVERS = """(wanted) => {
    const box = wanted.getBoundingClientRect();
    const overlaps = (other) => other.height > 0 && other.top < box.bottom - 1
        && other.bottom > box.top + 1 && other.left < box.right && other.right > box.left;
    const cards = [...document.querySelectorAll(".caption, .notice, #glimpse p, .log, .picked")]
        .filter((card) => !card.contains(wanted) && overlaps(card.getBoundingClientRect()));
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const isOnTop = (wanted.closest(".token") ?? wanted).contains(top);
    return [...cards, ...(isOnTop ? [] : [top])].map((each) => each?.outerHTML.slice(0, 80));
}"""
VERDICTS = "[data-local-peek] > .roll > .verdicts"
EDGES = """() => {
    const { content, opacity, pointerEvents, animationName } =
        getComputedStyle(document.querySelector(".columns"), "::after");
    return content === "none" ? null : [Number(opacity), pointerEvents, animationName];
}"""


def assert_uncovered(*wanted):
    for each in wanted:
        expect(each).to_be_visible()
        for _ in range(20):  # The camera follows a card by a frame or two.
            if not each.evaluate(COVERS):
                break
            each.page.wait_for_timeout(100)
        assert each.evaluate(COVERS) == []


def open_tab(page, name):
    button(page.locator(".tabs"), name).tap()


def edit(cast, player, **changes):
    cast.gm.ok("PATCH", f"characters/{player.character}/", changes)


def fails_a_roll(player, dice):
    player.does("roll_skill", character=player.character, skill="ranged_combat", faces=[2] * dice)


def start_fight(cast):
    """Ruth, Kasimir and a creature in the next zone, in that order."""
    places = {
        "Ruth Adeyemi": "Junction",
        "Kasimir Voll": "Junction",
        "The Tallyman": "Fore passage",
    }
    for name, zone in places.items():
        cast.gm.moves(name, zone)
    cast.gm.does("draw_cards")
    for name, cards in zip(places, ([2], [5], [7, 9]), strict=True):
        character = cast.gm.id("character", name)
        cast.gm.does("edit_combatant", character=character, changes={"cards": cards})


def test_a_fight_comes_to_a_phone_with_its_likely_actions_under_the_thumb(cast, tabs):
    ines = tabs.of(cast.ines, PHONE)
    vitals, row = ines.locator("#own-vitals"), ines.locator("#likely")
    assert ines.evaluate(EDGES) is None

    edit(cast, cast.ines, stress=6, health=2)
    expect(vitals.locator("[data-local-changed]")).to_have_count(2)
    start_fight(cast)
    expect(ines.locator("#turns [aria-current]")).to_have_text("2 You")
    expect(ines.locator(".moment")).to_have_count(0)
    for tab in ("Binder", "Table", "Log", "Sheet", "Map"):
        open_tab(ines, tab)
        expect(vitals).to_have_text("Ruth Stress 6 Air 5")
        expect(ines.locator("#turns [aria-current]")).to_have_text("2 You")
        assert_uncovered(vitals.get_by_label("Health 2 of 3"), button(ines, "Undo", exact=True))
    expect(ines.locator("#waiting b")).to_be_in_viewport()
    expect(vitals).to_have_attribute("data-strain", "3")
    assert ines.evaluate(EDGES) == [0.65, "none", "none"]

    expect(row).to_contain_text("The Tallyman medium range")
    expect(button(row, "Shoot")).to_have_text("Shoot · 91%")
    place = button(row, "Shoot").bounding_box()
    cast.gm.does("say", text="It unfolds from the ceiling, one joint at a time.")
    expect(ines.locator(".caption", has_text="It unfolds")).to_be_visible()
    assert button(row, "Shoot").bounding_box() == place
    assert_accessible(ines)

    assert_uncovered(ines.locator("[data-local-aimed] .halo"))
    for _ in range(2):
        cast.gm.does("add_creature", species="tallyman", zone=cast.gm.id("zone", "Junction"))
    expect(row).to_contain_text("The Tallyman 2 short range")
    ines.locator(".token", has_text="The Tallyman 3").tap()
    expect(row).to_contain_text("The Tallyman 3 short range")
    expect(ines.locator("#picked")).to_be_hidden()

    button(row, "Modifiers for this attack").tap()
    ines.get_by_label("Faces rolled by hand").fill("2" * 14)
    ines.locator("#dialog .primary").tap()
    assert_uncovered(button(ines, "Push · stress 7"))
    button(row, "Move").tap()
    button(ines, "Go: Aft passage").tap()
    button(row, "End turn").tap()
    expect(ines.locator("#turns [aria-current]")).to_have_text("5 Kasimir")
    expect(log(ines)).to_contain_text("Ruth Adeyemi goes from Junction to Aft passage.")

    ines.context.set_offline(True)
    expect(ines.locator("#connection")).to_contain_text("Offline")
    assert ines.locator("#connection").bounding_box()["width"] > 40


def test_ones_own_result_stays_and_no_card_covers_what_is_needed_next(cast, tabs):
    start_fight(cast)
    ines = tabs.of(cast.ines, SMALL_PHONE)
    open_tab(ines, "Map")
    push, shoot = button(ines, "Push · stress 1"), button(ines, "Shoot")
    token = ines.locator(".token.selected .halo")
    fails_a_roll(cast.ines, 6)
    assert_uncovered(push, shoot, token)
    places = push.bounding_box(), shoot.bounding_box()

    cast.tomas.does("roll_skill", character=cast.tomas.character, skill="mobility")
    expect(ines.locator("#glimpse")).to_contain_text("Kasimir Voll Mobility")
    cast.gm.does("say", text="Something drips.")
    expect(ines.locator(".caption")).to_be_visible()
    assert_uncovered(push, shoot, token)
    assert (push.bounding_box(), shoot.bounding_box()) == places

    ines.reload()
    open_tab(connected(ines), "Map")
    ines.locator(".token[data-npc]").tap()
    assert_uncovered(button(ines.locator("#picked"), "Fire Rivet").first, push, shoot, token)
    button(ines, "Close the card").tap()
    button(ines, "Move", exact=True).tap()
    assert_uncovered(button(ines, "Go: Aft passage"), push, shoot, token)
    button(ines, "Move", exact=True).tap()
    button(ines, "Undo", exact=True).tap()
    expect(ines.locator(".notice")).to_be_visible()
    assert_uncovered(button(ines, "Undo", exact=True), push, shoot, token)
    ines.locator(".notice").tap()

    ines.set_viewport_size({"width": 740, "height": 360})
    assert_uncovered(push, shoot, token)
    ines.set_viewport_size(SMALL_PHONE["viewport"])

    # A friend's scream is her result too. It comes first, and takes nothing away.
    edit(cast, cast.tomas, stress=6)
    cast.tomas.does("roll_panic", character=cast.tomas.character, faces=[6])
    cascade = ines.locator(".entry:has(.folded-roll)")
    expect(cascade.locator("> .roll .who")).to_contain_text("Ruth Adeyemi Panic")
    expect(cascade.locator("summary")).to_have_text("Kasimir Voll 12: Scream")
    assert_uncovered(cascade.locator("> .roll .verdicts"), push, shoot, token)
    assert_accessible(ines)

    # A question, while she types at the foot of her notes with the keyboard up.
    open_tab(ines, "Binder")
    notes = ines.locator("#binder textarea").last
    notes.fill("Trust nobody.")
    ines.set_viewport_size({"width": 360, "height": 520})
    cast.gm.does("ask_for_roll", skill="observation", characters=[cast.ines.character])
    assert_uncovered(button(ines.locator(".prompt"), "Roll").first)
    expect(notes).to_be_focused()
    expect(notes).to_be_in_viewport()
    assert_uncovered(notes)
    open_tab(ines, "Log")
    ines.set_viewport_size({"width": 360, "height": 420})
    ines.locator("#composer textarea").fill("Wait")
    cast.gm.does("say", text="It is closer.")
    expect(log(ines)).to_contain_text("It is closer.")
    expect(ines.locator("#composer")).to_be_in_viewport(ratio=0.99)
    assert_uncovered(ines.locator("#composer textarea"))


def test_on_a_crowded_phone_the_verdict_and_its_buttons_outlast_the_rest(cast, tabs):
    start_fight(cast)
    edit(cast, cast.ines, stress=6)
    ines = tabs.of(cast.ines, SMALL_PHONE)
    open_tab(ines, "Map")
    button(ines, "Modifiers for this attack").tap()
    ines.get_by_label("Faces rolled by hand").fill("66" + "2" * 11)
    ines.locator("#dialog .primary").tap()
    push, verdicts = button(ines, "Push · stress 7"), ines.locator(VERDICTS)
    assert_uncovered(verdicts.first, push, button(ines, "+1 damage"))

    ines.locator(".token[data-npc]").tap()
    shot = button(ines.locator("#picked"), "Fire Rivet").first
    assert_uncovered(shot, push)
    place = push.bounding_box()
    cast.gm.does("say", text="It unfolds from the ceiling, one joint at a time. " * 3)
    token = ines.locator(".token.selected .halo")
    assert_uncovered(button(ines, "Read it all"), verdicts.first, push, shot, token)
    assert push.bounding_box() == place
    button(ines, "Close the card").tap()

    # The push goes wrong, and her panic is not lost under its dice.
    button(ines, "Push with hand-entered dice").tap()
    ines.get_by_label("Faces rolled by hand").fill("2" * 11 + "1")
    ines.locator("#dialog .primary").tap()
    expect(push).to_have_count(0)
    assert_uncovered(verdicts.first, verdicts.nth(1))

    # Her own death is said once.
    for dismiss in button(ines, "Dismiss this caption").all():
        dismiss.tap()
    edit(cast, cast.ines, dead=True)
    expect(ines.locator("[data-local-peek]").last).to_contain_text("Ruth Adeyemi dies.")
    assert ines.locator(".caption", has_text="dies").count() == 0


def test_a_caption_moves_no_answer_and_says_when_it_is_cut_short(new_cast, tabs):
    cast = new_cast("squad")
    cast.ines.claims("Bo Lindqvist")
    cast.gm.moves("Dredger", "Landing zone")
    ines = tabs.of(cast.ines, SMALL_PHONE)
    open_tab(ines, "Map")
    cast.ines.does("edit_character", character=cast.ines.character, changes={"name": "Bo Lind"})
    cast.gm.does("say", text="It comes up out of the water, and the water keeps coming with it.")
    expect(ines.locator(".caption")).to_be_visible()
    expect(button(ines, "Read it all")).to_be_hidden()
    expect(ines.locator("#unread")).to_have_text("1")

    target = cast.ines.id("contact", "Dredger")
    cast.ines.does("shoot_to_kill", character=cast.ines.character, target=target, faces=[3, 4])
    answer = button(ines, "Spend 1 ammo")
    assert_uncovered(answer, button(ines, "Read it all"), ines.locator(VERDICTS))
    place = answer.bounding_box()
    button(ines, "Dismiss this caption").tap()
    assert_uncovered(ines.locator(VERDICTS))
    assert answer.bounding_box() == pytest.approx(place, abs=1)

    # A friend's roll that is undone does not linger.
    answer.tap()
    open_tab(ines, "Binder")
    cast.tomas.claims("Marta Reyes")
    cast.tomas.does("recon", character=cast.tomas.character)
    expect(ines.locator("#glimpse")).to_contain_text("Marta Reyes Recon")
    cast.gm.does("undo")
    expect(log(ines).locator(".undone")).to_have_count(1)
    assert ines.locator("#glimpse p").count() == 0


def test_on_a_desktop_the_order_is_over_the_map_and_an_open_roll_stays_in_reach(cast, tabs):
    start_fight(cast)
    ines = tabs.of(cast.ines)
    fails_a_roll(cast.ines, 6)
    for _ in range(7):
        cast.tomas.does("say", text="/r 3d6")
    cast.tomas.does("say", text="Your go.")

    expect(log(ines).get_by_text("Your go.")).to_be_in_viewport()
    assert_uncovered(button(ines, "Push · stress 1"), ines.locator("#turns [aria-current]"))
    strip, chart = (ines.locator(each).bounding_box() for each in ("#turns", "#chart"))
    assert (strip["x"], strip["y"] + strip["height"]) == (chart["x"], chart["y"])

    # A roll that panics is taller, and its buttons must not hide how the panic came out.
    edit(cast, cast.ines, stress=2)
    faces = [6, 2, 2, 2, 2, 2, 2, 1]
    cast.ines.does("roll_skill", character=cast.ines.character, skill="ranged_combat", faces=faces)
    panic = ines.locator("[data-local-open] > .roll ~ .roll > .verdicts")
    assert_uncovered(panic)
    cast.tomas.does("say", text="Steady.")
    expect(log(ines)).to_contain_text("Steady.")
    assert_uncovered(panic)


def test_a_firefight_phone_has_its_best_shot_and_keeps_its_fighter_in_sight(new_cast, tabs):
    cast = new_cast("firefight")
    cast.ines.claims("Ada Quill")
    ines = tabs.of(cast.ines, SMALL_PHONE)
    open_tab(ines, "Map")
    expect(ines.locator("#own-vitals")).to_have_text("Ada Cool 5 Ammo 24")
    expect(ines.locator("#turns [aria-current]")).to_have_text("You")

    button(ines.locator("#likely"), "%").tap()

    expect(ines.locator("[data-local-peek]")).to_contain_text("at Picket Dorn")
    assert_uncovered(ines.locator(".fighter .selected .halo"))
    assert_accessible(ines)
