"""Browser tabs, each with cookies of its own, that must not log a script error."""

from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect, sync_playwright

from tests.services import program

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 740}}
SIDEWAYS = """() => [...document.querySelectorAll("html, .side, .drawer, .scroller, dialog")]
    .filter((each) => each.scrollWidth > Math.min(each.clientWidth, screen.width) + 1)
    .map((each) => each.id || each.className || each.tagName)"""
VIOLATIONS = """options => axe.run({ resultTypes: ["violations"], ...options })
    .then(({ violations }) => ({ violations }))"""
QUIET = ("--disable-gpu", "--disable-quic", "--disable-component-update", "--disable-sync")
WITH_WINDOWS = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=20_000)


@contextmanager
def chromium(*flags):
    # The headless shell is the same engine without the browser's own windows, at half the cost.
    path = program("chromium-headless-shell", *WITH_WINDOWS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=(*QUIET, *flags))
        yield browser
        browser.close()


class Tabs:
    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for context in self.contexts:
            context.close()
        assert self.errors == []

    def blank(self, device=DESKTOP):
        self.contexts.append(self.browser.new_context(reduced_motion="reduce", **device))
        page = self.contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note_violation)
        return page

    def of(self, caller, device=DESKTOP, page=None, state="live"):
        """The table from a caller's seat, opened with a return link."""
        page = page or self.blank(device)
        page.goto(caller.ok("POST", f"seats/{caller.seat}/link/")["url"])
        page.get_by_role("button", name="Continue as").click()
        return connected(page, state)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


def connected(page, state="live"):
    expect(page.locator("#connection")).to_have_attribute("data-state", state)
    return page


def button(within, name, *, exact=False):
    return within.get_by_role("button", name=name, exact=exact)


def log(page):
    return page.locator("#entries")


def say(page, text):
    page.locator("#composer textarea").fill(text)
    page.locator("#composer textarea").press("Enter")


def roll_by_hand(page, opener, faces, within=None):
    button(within or page, opener).click()
    page.get_by_label("Faces rolled by hand").fill(faces)
    page.locator("#dialog .primary").click()
    expect(page.locator("#dialog")).to_be_hidden()


def assert_accessible(page, what=""):
    """No axe violation in either theme, and nothing that scrolls sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        # The theme changes only colours, so the rest need be checked only once.
        only = {"runOnly": ["color-contrast", "link-in-text-block"]} if theme == "light" else {}
        results = AxeResults(page.evaluate(VIOLATIONS, only))
        assert not results.violations_count, f"{what}, {theme}: {results.generate_report()}"
    assert page.evaluate(SIDEWAYS) == [], what


def drop_files(page, texts):
    """Drag files over the table, by their names, and let go."""
    carrying = """(texts) => {
        const carried = new DataTransfer();
        for (const [name, text] of Object.entries(texts)) carried.items.add(new File([text], name));
        return carried;
    }"""
    carried = {"dataTransfer": page.evaluate_handle(carrying, texts)}
    page.dispatch_event("body", "dragover", carried)
    expect(page.get_by_text("Drop files to see what they become")).to_be_visible()
    page.dispatch_event("body", "drop", carried)
