from playwright.sync_api import expect

from tests.browser.tabs import PHONE, assert_accessible, button, log

HEX_ON_SCREEN = """([column, row]) => {
  const centre = new DOMPoint(42 * column, 48 * row + 24 * (column % 2));
  const { x, y } = centre.matrixTransform(document.getElementById("chart").getScreenCTM());
  return [x, y];
}"""


def spot(page, hex):
    return page.evaluate(HEX_ON_SCREEN, [int(hex[:2]), int(hex[2:])])


def select(page, unit):
    page.mouse.click(*spot(page, unit["hex"]))
    expect(page.locator("#picked h2")).to_have_text(unit["name"])


def offered(caller, type, *, without_team=None):
    """A unit of this seat's, and a command of this type that it is offered."""
    return next(
        (unit, offer["command"])
        for unit in sorted(caller.entities("unit"), key=lambda unit: unit["tag"])
        if unit["team"] != without_team
        for offer in caller.get(f"offers/?for={unit['id']}")["offers"]
        if offer["command"]["type"] == type
    )


def build_a_list(page):
    button(page, "New list").click()
    squad = page.get_by_role("region", name="First squad")
    expect(squad).to_contain_text("exactly 3 fire teams; this one has 0")
    for count, type in enumerate(("Trooper team", "Trooper team", "Ranger team", "Sergeant"), 1):
        squad.get_by_label("Type to add").select_option(label=type)
        button(squad, "Add", exact=True).click()
        expect(squad.get_by_role("listitem")).to_have_count(count)
    expect(page.locator(".total")).to_contain_text("98 of 150 points")

    button(page, "Edit Sergeant").click()
    weapon = page.locator("#line-4").get_by_label("Weapon", exact=True)
    weapon.select_option("scatterpack")
    expect(page.locator("#line-4 .fault")).to_contain_text("Only Gunners can carry a heavy weapon")
    assert_accessible(page)
    weapon.select_option("over-under")
    expect(page.locator(".total")).to_contain_text("Legal")
    button(page, "Field for Olive").click()
    expect(page.locator("#muster-olive")).to_contain_text("100 points")


def paint_a_board(page):
    button(page, "New board").click()
    page.get_by_label("Columns", exact=True).fill("16")
    page.get_by_label("Rows", exact=True).fill("10")
    page.locator("#dialog").get_by_label("Terrain").select_option("blank")
    page.locator("#dialog .primary").click()
    expect(page.locator(".strip")).to_have_count(16)

    button(page, "Swamp").click()
    expect(page.locator("#picked")).to_have_attribute("data-brush", "swamp")
    page.mouse.move(*spot(page, "0800"))
    page.mouse.down()
    page.mouse.move(*spot(page, "0802"), steps=6)
    page.mouse.up()
    expect(page.locator('#terrain use[href="#ts"]')).to_have_count(3)
    button(page, "Objective").click()
    expect(page.locator("#picked")).to_have_attribute("data-brush", "objective")
    page.mouse.click(*spot(page, "0105"))
    expect(page.locator("#landmarks .objective")).to_have_count(1)


def test_from_building_a_list_to_beating_the_computer(new_cast, tabs):
    """One turn is fought, for an objective that the computer cannot reach in that time."""
    host = new_cast("colonials", starter=False).gm
    page = tabs.of(host)
    button(page, "Play Olive").click()
    expect(page.locator("#sides")).to_contain_text("You")
    button(page, "Computer plays Rust").click()
    expect(page.locator("#muster-rust")).to_contain_text("Fielded, in secret")
    build_a_list(page)
    paint_a_board(page)
    # These screen the man who holds it, should the computer win the roll to shoot first.
    host.does("paint_hexes", hexes=["0004", "0006", "0104", "0105"], terrain="building")
    page.get_by_label("Turns").fill("1")
    page.get_by_label("Turns").blur()
    expect(log(page)).to_contain_text("changes the terms")
    button(page, "Olive is ready").click()

    expect(page.locator("#clock")).to_have_text("Deployment")
    select(page, next(each for each in host.entities("unit") if each["name"] == "Olive Sergeant 1"))
    page.mouse.click(*spot(page, "0005"))
    expect(log(page)).to_contain_text("Olive Sergeant 1 deploys in 0005.")
    button(page, "Let go of").click()
    button(page, "Olive is ready").click()

    expect(page.locator(".moment")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#clock")).to_contain_text("Olive movement")
    unit, move = offered(host, "move_team", without_team="A")
    select(page, unit)
    button(page, "Whole team").click()
    expect(button(page, "Move team to")).to_be_visible()
    page.mouse.click(*spot(page, move["to"]))
    expect(log(page)).to_contain_text(f"Team {unit['team']} moves to {move['to']}")
    button(page, "End movement").click()

    expect(page.locator("#clock")).to_contain_text("Olive combat")
    expect(page.locator("#picked")).to_be_hidden()
    button(page, "Next unit").click()
    expect(page.locator("#picked")).to_contain_text("to hit. Power 1 beats armor")
    assert_accessible(page)
    page.locator("#picked .primary").first.click()
    expect(log(page).locator(".who .side-olive").first).to_be_visible()
    expect(page.locator("#picked")).not_to_contain_text("range")
    button(page, "End combat").click()
    expect(page.locator("#heading")).to_contain_text("Olive wins: 1 to 0 on objectives held.")


def test_a_phone_plans_a_drop_that_the_host_cannot_see_and_takes_a_move_back(new_cast, tabs):
    cast = new_cast("colonials")
    cast.gm.does("take_side", side="rust")
    host, phone = tabs.of(cast.gm), tabs.of(cast.ines, PHONE)
    button(phone, "Play Olive").tap()
    button(phone, "Map", exact=True).tap()
    button(phone, "Team C can drop").tap()
    expect(phone.locator("#picked h2")).to_have_text("Team C")
    phone.touchscreen.tap(*spot(phone, "0503"))
    expect(phone.locator("#reach.planned")).not_to_have_attribute("d", "")
    expect(log(host)).to_contain_text("Ines takes command of Olive.")
    expect(host.locator("#table")).not_to_contain_text("Team C")

    button(phone, "Drop", exact=True).tap()
    expect(log(host)).to_contain_text("Team C jumps south from 0503.")
    expect(host.locator('#counters use[href="#emblem-paratroop"]')).to_have_count(4)

    button(phone, "Hide this roll").tap()
    button(phone, "Next unit").tap()
    button(phone, "Move to").tap()
    phone.locator("#dialog .primary").tap()
    expect(host.locator("#report-olive")).to_contain_text("1 unit moved")
    button(phone, "Undo", exact=True).tap()
    expect(host.locator("#report-olive")).to_contain_text("0 units moved")


def test_after_an_undo_a_phones_map_tells_the_computer_to_play_on(new_cast, tabs):
    cast = new_cast("colonials")
    cast.ines.does("take_side", side="olive")
    cast.gm.ok("POST", "computer/rust/")
    phone = tabs.of(cast.ines, PHONE)
    button(phone, "Map", exact=True).tap()
    for phase in ("movement", "combat"):
        cast.ines.does("end_phase", side="olive", phase=phase)
    expect(phone.locator("#clock")).to_contain_text("Turn 2 of 8 · Olive", timeout=60_000)
    expect(phone.locator("#actions")).not_to_contain_text("Play on")

    button(phone, "Undo", exact=True).tap()
    expect(phone.locator("#clock")).to_contain_text("Turn 1 of 8 · Rust")
    button(phone.locator("#actions"), "Play on").tap()
    expect(phone.locator("#clock")).to_contain_text("Turn 2 of 8 · Olive")


def test_a_move_by_keyboard_alone_and_a_list_that_prints_once(new_cast, tabs):
    cast = new_cast("colonials")
    cast.ines.does("take_side", side="olive")
    page = tabs.of(cast.ines)

    page.locator("#twin-toggle summary").press("Enter")
    button(page, "Pick Trooper B1").press("Enter")
    expect(button(page, "Whole team")).to_be_focused()
    expect(page.locator("#text-map")).to_be_hidden()
    page.keyboard.press("n")
    expect(page.locator("#picked h2")).to_have_text("Trooper B2")
    page.keyboard.press("t")
    button(page, "Move team to").press("Enter")
    page.locator("#dialog .primary").press("Enter")
    expect(log(page)).to_contain_text("Team B moves to")
    expect(page.locator("#dialog")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.locator("#chart")).to_be_focused()

    page.evaluate("() => { window.printed = 0; window.print = () => window.printed++; }")
    button(page, "New list").press("Enter")
    button(page, "Print").press("Enter")
    assert page.evaluate("window.printed") == 1
