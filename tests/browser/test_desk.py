"""The GM's desk: the party and the log stay in view, and bookkeeping folds away."""

from playwright.sync_api import expect

from tests.browser.tabs import PHONE, assert_accessible, button, log, say

IS_ON_TOP = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return width > 0 && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def assert_in_view(page, *selectors):
    assert [each for each in selectors if not page.locator(each).evaluate(IS_ON_TOP)] == []


def test_the_party_and_the_log_stay_in_view_whatever_is_open(cast, tabs):
    gm, phone = tabs.of(cast.gm), tabs.of(cast.gm, PHONE)
    ruth = f"#strip-{cast.ines.character}"
    cast.gm.does("gain_stress", character=cast.ines.character)
    expect(gm.locator(ruth)).to_contain_text("Stress 1")

    for name in ("Story", "Pinned", "Edit", "Binder", "Table"):
        button(gm, name, exact=True).click()
        assert_in_view(gm, ruth, "#scroller", "#composer")
    assert_accessible(gm)
    gm.locator(ruth).click()
    expect(gm.locator(".heading h2")).to_have_text("Ruth Adeyemi")
    assert_in_view(gm, ".heading h2")

    for tab in phone.locator(".tabs button").all():
        tab.click()
        assert_in_view(phone, ruth)
    assert_accessible(phone)


def test_questions_leave_room_for_the_log_and_five_names_fit_under_the_map(cast, tabs):
    for name in ("Jun Takeda", "Noor Haddad", "Imre Solano"):
        cast.join(name.split()[0]).claims(name)
    long = {"name": "Maximiliana-Wolfeschlegelsteinhausen"}
    cast.gm.does("edit_character", character=cast.ines.character, changes=long)
    cast.gm.does("ask_for_roll", skill="observation")
    gm = tabs.of(cast.gm)

    expect(gm.locator(".prompt")).to_have_count(5)
    expect(gm.locator(".log > .checklist")).to_be_visible()
    assert gm.locator("#scroller").bounding_box()["height"] > 150
    for each in (gm.locator("#composer"), *gm.locator(".party-strip button").all()):
        expect(each).to_be_in_viewport(ratio=0.99)


def test_a_run_of_bookkeeping_is_one_line_for_the_gm_and_none_for_a_player(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)
    for armor in range(1, 61):
        cast.gm.does("edit_character", character=cast.ines.character, changes={"armor": armor % 9})
    cast.gm.does("edit_zone", zone=cast.gm.id("zone", "Galley"), changes={"name": "Mess"})
    say(gm, "Ready?")

    expect(log(ines)).to_contain_text("Ready?")
    expect(log(ines)).not_to_contain_text("→")
    fold = button(gm, "61 changes to the cast and the map")
    expect(fold).to_be_visible()
    gm.reload()
    expect(log(gm).get_by_text("Tomas plays Kasimir Voll.")).to_be_visible()
    first = log(gm).get_by_text("armor 0 → 1").first
    expect(first).to_be_hidden()
    fold.click()
    expect(first).to_be_visible()
    say(ines, "Yes.")
    expect(log(gm)).to_contain_text("Yes.")
    expect(fold).to_have_attribute("aria-expanded", "true")
