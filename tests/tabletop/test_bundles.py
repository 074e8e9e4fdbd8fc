import pytest

from tabletop.bundles import Script, bundles


@pytest.fixture(autouse=True)
def static_folder(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]


def test_a_module_is_joined_once_and_after_what_it_imports(tmp_path):
    (tmp_path / "dice.js").write_text("export const sides = 6;\nexport async function roll() {}\n")
    (tmp_path / "cup.js").write_text('import { roll, sides } from "./dice.js";\nroll(sides);\n')
    (tmp_path / "main.js").write_text('import "./cup.js";\nimport "./dice.js";\nstart();\n')

    script = Script("page.js", ["main.js"]).text

    assert script.count("sides = 6") == 1
    assert (
        script.index("return { sides, roll };")
        < script.index("roll(sides)")
        < script.index("start")
    )


@pytest.mark.parametrize(
    "line", ["export default 1;", "export let a;", 'import * as a from "./a.js";']
)
def test_a_form_that_cannot_be_joined_is_named(tmp_path, line):
    (tmp_path / "main.js").write_text(line)

    with pytest.raises(ValueError, match=r"main\.js cannot be joined"):
        Script("page.js", ["main.js"])


@pytest.mark.parametrize("target", ["./absent.js", "../../outside.js"])
def test_a_game_whose_script_cannot_be_joined_is_served_without_it(tmp_path, caplog, target):
    (tmp_path / "js").mkdir()
    (tmp_path / "js/table.js").write_text("start();")
    (tmp_path / "games").mkdir()
    (tmp_path / "games/toy.js").write_text(f'import "{target}";')
    (tmp_path / "games/squad.js").write_text('import "../js/table.js";\nmuster();')

    scripts = dict(bundles())

    assert scripts["toy.js"] == Script("toy.js", ["js/table.js"]).text
    assert "muster();" in scripts["squad.js"]
    (message,) = caplog.messages
    assert "“toy” is served without its script" in message
    assert f"{target.rpartition('/')[2]} is missing" in message


def test_what_is_loaded_on_demand_is_left_out_of_the_page_and_shares_its_modules(tmp_path):
    (tmp_path / "js").mkdir()
    (tmp_path / "js/live.js").write_text("export const socket = connect();")
    (tmp_path / "js/table.js").write_text('import "./live.js";\nuse(import("./editor.js"));')
    (tmp_path / "js/editor.js").write_text(
        'import { socket } from "./live.js";\nexport function draw() {}'
    )

    scripts = dict(bundles())

    assert "draw" not in scripts["toy.js"]
    assert 'use(import("./js_editor.for.toy.js"));' in scripts["toy.js"]
    editor = scripts["js_editor.for.toy.js"]
    assert "connect()" not in editor
    assert "const { socket } = $modules.js_live;" in editor
    assert editor.endswith("export const { draw } = $modules.js_editor;")


def test_a_style_sheet_is_sent_without_its_comments(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/toy.css").write_text('/* Why. */a::after { content: "/* ✓ */";/* So. */ }')

    assert dict(bundles())["toy.css"] == 'a::after { content: "/* ✓ */"; }'
