"""The starter, from Act I to the finale. Dice that matter are entered by hand."""

from playwright.sync_api import expect

from tests.browser.tabs import PHONE, button, log, roll_by_hand


def prompt(page):
    return page.locator(".prompt")


def open_tab(gm, name):
    button(gm.locator(".switcher"), name, exact=True).click()


def open_sheet(gm, name, tab="Party"):
    open_tab(gm, tab)
    gm.locator(".opener", has_text=name).click()
    expect(gm.locator(".heading h2")).to_have_text(name)


def next_act(gm, numeral, rewarded):
    open_tab(gm, "Story")
    button(gm, "End the Act").click()
    prompt(gm).get_by_label(rewarded).check()
    button(prompt(gm), "Answer").click()
    # It stands where "End the Act" stood, and a second tap there so soon is a double tap.
    gm.wait_for_timeout(400)
    button(gm, f"Start Act {numeral}", exact=True).click()
    expect(log(gm)).to_contain_text(f"Act {numeral}:")


def edit(cast, name, **changes):
    cast.gm.ok("PATCH", f"characters/{cast.gm.id('character', name)}/", changes)


def test_from_the_first_act_to_the_finale(new_cast, tabs):
    cast = new_cast("stress")
    cast.ines.claims("Ruth Adeyemi")
    cast.tomas.claims("Imre Solano")
    gm, ines, tomas = tabs.of(cast.gm), tabs.of(cast.ines, PHONE), tabs.of(cast.tomas)

    # Act I: agendas are dealt in secret, and Ruth's air runs out.
    open_tab(gm, "Story")
    button(gm, "Start Act I").click()
    expect(ines.locator(".agenda")).to_contain_text("No recorder, no fee")
    expect(tomas.locator(".agenda")).to_contain_text("An android, passing as human.")
    assert "Be useful" not in ines.content()
    edit(cast, "Ruth Adeyemi", supplies={"air": 1})
    button(gm, "A Turn passes").click()
    roll_by_hand(ines, "Options for Roll", "1", within=prompt(ines))
    expect(ines.locator(".vitals")).to_contain_text("Suffocating.")
    button(prompt(tomas), "Roll").first.click()
    expect(prompt(gm)).to_have_count(0)
    edit(cast, "Ruth Adeyemi", supplies={"air": 6})
    expect(ines.locator(".vitals")).not_to_contain_text("Suffocating.")

    # Act II: the tracker finds something, there is a fight, and a scream runs through the crew.
    next_act(gm, "II", rewarded="Ruth Adeyemi")
    expect(ines.locator(".gear", has_text="Story points")).to_contain_text("2 of 3")
    cast.gm.moves("The Tallyman", "Pump well")
    button(tomas, "Sweep").click()
    expect(tomas.locator(".echo")).to_have_count(1)
    assert "Tallyman" not in tomas.content()
    cast.gm.moves("The Tallyman", "Junction")
    expect(log(gm)).to_contain_text("The Tallyman goes from Pump well to Junction.")
    button(gm, "Start a fight").click()
    button(gm.locator("#dialog"), "Done").click()
    expect(ines.locator(".order li", has_text="The Tallyman")).to_have_count(2)
    edit(cast, "The Tallyman", armor=0)
    button(ines, "Hide this roll").tap()
    roll_by_hand(ines, "Options for Fire Rivet pistol", "6622222")
    button(ines, "+1 damage").tap()
    expect(log(gm)).to_contain_text("The Tallyman has 6 health left.")
    expect(log(gm)).not_to_contain_text("Kasimir Voll")
    button(gm, "Bring into play").click()
    button(gm.locator("#dialog"), "Done").click()
    expect(log(gm)).to_contain_text("Now in play: Jun Takeda, Kasimir Voll and Noor Haddad.")
    edit(cast, "Kasimir Voll", stress=6)
    open_sheet(gm, "Kasimir Voll")
    roll_by_hand(gm, "Options for Roll panic", "61111")
    expect(log(tomas).locator(".roll", has_text="at Kasimir Voll's panic")).to_have_count(4)

    # Act III: Imre turns on the crew, and his player goes on as the survivor.
    next_act(gm, "III", rewarded="Imre Solano")
    expect(tomas.locator(".strip")).to_contain_text("The reactor scuttles")
    for name, tab, deed in (
        ("Imre Solano", "Party", "Turn traitor"),
        ("Pim Aldous", "Cast", "Offer to the players"),
    ):
        open_sheet(gm, name, tab)
        button(gm, deed).click()
        button(gm, "Go ahead").click()
    button(tomas, "Play Pim Aldous").click()
    button(gm, "Allow it").click()
    expect(tomas.locator(".agenda")).to_contain_text("You will not lie still again.")
    assert "These people are so loud" not in tomas.content()

    # The finale.
    button(gm, "A Shift passes").click()
    expect(log(ines)).to_contain_text("The reactor scuttles: time is up.")
    open_tab(gm, "Story")
    button(gm, "Reveal all agendas").click()
    button(gm, "Go ahead").click()
    open_tab(tomas, "Story")
    expect(tomas.locator("#story")).to_contain_text("No recorder, no fee")


def test_a_tap_on_a_token_and_a_tap_on_a_weapon_make_an_attack(cast, tabs):
    cast.gm.moves("The Tallyman", "Junction")
    ines = tabs.of(cast.ines)

    ines.locator(".token", has_text="The Tallyman").click()
    button(ines.locator("#picked"), "Fire Rivet pistol").first.click()

    expect(log(ines)).to_contain_text(
        "Agility 3 + Ranged Combat 2 + Rivet pistol 1 − medium range 1"
    )


def test_a_new_character_is_guided(cast, tabs):
    zoe = tabs.of(cast.join("Zoë"), PHONE)
    button(zoe, "New character").tap()
    zoe.locator("#dialog").get_by_label("Name").fill("Pell")
    button(zoe.locator("#dialog"), "Done").tap()

    zoe.get_by_label("Career").select_option("Rigger")
    expect(zoe.locator(".guide")).to_contain_text("Attributes: 6 points left")
    zoe.get_by_label("Dogged").check()
    button(zoe, "Take the career's kit").tap()

    expect(zoe.locator(".guide .good")).to_have_count(2)
