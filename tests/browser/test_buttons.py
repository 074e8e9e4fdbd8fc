from axe_playwright_python.sync_playwright import Axe

# axe passes over disabled buttons, so it is given the look of each as an ordinary one.
DISABLED_LOOKS = """() => {
    const row = document.querySelector(".side").appendChild(document.createElement("div"));
    row.id = "looks";
    for (const className of ["", "primary", "accent", "quiet", "danger"]) {
        const button = Object.assign(document.createElement("button"), { className });
        button.textContent = `Disabled ${className}`;
        button.ariaDisabled = "true";
        row.append(button);
        const { color, backgroundColor } = getComputedStyle(button);
        Object.assign(button.style, { color, backgroundColor });
        button.ariaDisabled = null;
    }
    row.scrollIntoView();
}"""


def test_a_disabled_button_of_any_kind_can_be_read_in_both_themes(cast, tabs):
    page = tabs.of(cast.ines)

    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        page.evaluate(DISABLED_LOOKS)
        results = Axe().run(page, "#looks", options={"runOnly": ["color-contrast"]})
        assert not results.violations_count, f"{theme}: {results.generate_report()}"
        assert len(results.response["passes"][0]["nodes"]) == 5
        page.evaluate("document.getElementById('looks').remove()")
