"""Building a cue by picking, and being asked to run it."""

from playwright.sync_api import expect

from tests.browser.tabs import SMALL_PHONE, assert_accessible, button, log

READING = "The fans wind down.\n\nSomething **taps**."


def test_a_gm_builds_a_cue_and_runs_it_when_the_party_walks_in(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines, SMALL_PHONE)
    dialog, steps = gm.locator("#dialog"), gm.locator(".open-cue li > p:first-child")

    def pick(*labels):
        button(gm, "Add a step…").click()
        for label in labels:
            button(dialog, label, exact=True).click()

    def add():
        button(dialog, "Add this step").click()
        expect(dialog).to_be_hidden()

    button(gm, "Binder", exact=True).click()
    button(gm, "New cue…").click()
    dialog.get_by_label("Title").fill("Lights out")
    gm.keyboard.press("Enter")
    expect(button(gm, "Add a step…")).to_be_focused()

    pick("Read aloud…")
    expect(dialog.get_by_label("What to read")).to_be_focused()
    gm.keyboard.insert_text(READING)
    gm.keyboard.press("Escape")
    pick("Read aloud…")
    expect(dialog.get_by_label("What to read")).to_have_value(READING)
    assert_accessible(gm, "a step's form")
    add()
    pick("Move someone…")
    dialog.get_by_label("Who").select_option(label="The Tallyman")
    dialog.get_by_label("To", exact=True).select_option(label="Main deck: Cargo hold")
    add()
    pick("A zone", "Galley")
    dialog.get_by_text("Set lights").click()
    button(dialog, "Lights off").click()
    expect(dialog).to_be_hidden()
    pick("Give stress…")
    add()
    button(gm, "Move step 4 up").click()
    button(gm, "Change step 1").click()
    dialog.get_by_label("What to read").fill("The fans stop.")
    button(dialog, "Save step 1").click()
    expect(steps).to_have_text(
        [
            "Read aloud: “The fans stop.”",
            "The Tallyman goes to Cargo hold",
            "One stress for everyone",
            "Lights off in Galley",
        ]
    )

    gm.get_by_text("Set a trigger").click()
    button(gm, "When the party enters a zone…").click()
    dialog.get_by_label("Zone").select_option(label="Main deck: Junction")
    button(dialog, "Done").click()
    expect(gm.locator(".open-cue")).to_contain_text("When the party enters Junction")
    assert_accessible(gm, "an open cue")
    button(gm, "Contents").click()

    phone = tabs.of(cast.gm, SMALL_PHONE)
    cast.ines.moves("Ruth Adeyemi", "Junction")
    expect(gm.locator("#binder .cue.due")).to_contain_text("2 players will see this")
    expect(phone.locator(".prompt")).to_contain_text("Ruth Adeyemi has entered Junction.")
    assert_accessible(gm, "a due cue")
    button(phone, "Run it").click()
    expect(ines.locator("#captions")).to_contain_text("The fans stop.")
    expect(gm.locator("#binder .cue.done")).to_contain_text("Turn 1")
    button(log(gm).locator(".entry").last, "Undo this").click()
    expect(gm.locator("#binder .cue.due")).to_be_visible()


def test_every_reading_of_a_long_cue_comes_as_a_caption_in_turn(cast, tabs):
    ines = tabs.of(cast.ines, SMALL_PHONE)
    steps = [{"type": "say", "text": f"Line {number}."} for number in range(7)]
    cue = cast.gm.does("create_cue", title="Briefing", steps=steps)["events"][0]["about"]
    cast.gm.does("run_cue", cue=cue)
    for step in steps:
        expect(ines.locator("#captions")).to_contain_text(step["text"])
        ines.keyboard.press("Escape")


def test_a_dialog_is_redrawn_over_a_field_that_a_script_has_sized(cast, tabs):
    """htmx would copy its `style` to the new field, which the content security policy forbids."""
    gm = tabs.of(cast.gm)
    gm.evaluate(
        """async () => {
            const target = document.getElementById("dialog-body");
            const text = (target.innerHTML = '<textarea id="reading"></textarea>');
            target.firstChild.style.height = "90px";
            await htmx.swap({ text, target, sourceElement: target, swap: "innerHTML" });
        }"""
    )
    expect(gm.locator("#reading")).not_to_have_attribute("style", "height: 90px;")
    assert tabs.errors == []
