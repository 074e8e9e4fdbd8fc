"""Counting a person's taps, and the two flows that are held to a number of them.

The page itself does the counting. Text goes in by the keyboard alone, since Playwright's `fill`
would put the caret in a field without a tap. Moving on by Tab counts as typing.
"""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.tabs import button

COUNT = """() => window.countsTaps ??= !addEventListener("pointerdown", () => {
    sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
}, true)"""
IN_THE_FILE_DIALOG = 2
"""One on the file and one on Open, neither of which the page sees."""

STAT_LINE = "Strength 4, Agility 3, Wits 2, Empathy 3. Skills: Close Combat 2, Command 1"
ATTACKS = (
    ("Hiss", "It lets you know where it is.", 0, 0),
    ("Lash", "The tail comes round at knee height.", 7, 1),
    ("Pin", "It is heavier than it looks.", 8, 1),
    ("Rake", "Four lines open across your suit.", 7, 2),
    ("Drag", "It backs toward the vent, with you.", 6, 1),
    ("Bite", "The second jaw unfolds.", 9, 3),
)


class Taps:
    """Counts from now on, through any reloads."""

    def __init__(self, page):
        self.page = page
        page.add_init_script(f"({COUNT})()")
        page.evaluate(COUNT)
        self._start = self._counted()
        self._unseen = 0

    @property
    def count(self):
        return self._counted() - self._start + self._unseen

    def choose_file(self, opener, file):
        with self.page.expect_file_chooser() as chooser:
            opener.click()
        chooser.value.set_files(file)
        self._unseen += IN_THE_FILE_DIALOG

    def _counted(self):
        return self.page.evaluate("Number(sessionStorage.taps ?? 0)")


def type_along(page, *values):
    """Type each value into a field, starting at the caret, with Tab after each."""
    for value in values:
        page.keyboard.insert_text(str(value))
        page.keyboard.press("Tab")


def picture(colour="darkred"):
    contents = BytesIO()
    Image.new("RGB", (96, 96), colour).save(contents, "PNG")
    return {"name": "creature.png", "mimeType": "image/png", "buffer": contents.getvalue()}


def open_cast(page):
    button(page.locator(".switcher"), "Cast", exact=True).click()
    expect(page.locator("#cast")).to_be_visible()


def make_creature(page, name="Vent crawler", attacks=ATTACKS):
    """From the table as it first opens, in Stress Dice. Returns the number of taps."""
    taps = Taps(page)
    open_cast(page)
    button(page, "New creature").click()
    form = page.locator(".species")
    taps.choose_file(form.locator(".upload label"), picture())
    expect(form.get_by_alt_text("Its picture")).to_be_visible()
    form.get_by_label("Name", exact=True).click()
    type_along(page, name, "It lives in the ducts.", 2, 7, 5, 9, 6)
    for number, attack in enumerate(attacks, 1):
        form.get_by_role("textbox", name=f"Attack {number}", exact=True).click()
        type_along(page, *attack)
    button(form, "Save the creature").click()
    expect(page.locator("#kinds")).to_contain_text(name)
    return taps.count


def paste_npc_onto_the_map(page, zone, text=STAT_LINE):
    """From the table as it first opens, into a zone, by id, that no player can see.

    Returns the number of taps.
    """
    taps, dialog = Taps(page), page.locator("#dialog")
    if (to_the_map := button(page.locator(".tabs"), "Map", exact=True)).is_visible():
        to_the_map.click()
    page.locator(f'#chart [data-zone="{zone}"]').click(force=True)
    button(page.locator("#picked"), "Place…").click()
    dialog.get_by_label("Paste a stat line").click()
    page.keyboard.insert_text(text)
    button(dialog, "Place them").click()
    expect(dialog).to_be_hidden()
    return taps.count
