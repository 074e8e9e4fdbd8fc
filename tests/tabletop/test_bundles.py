import pytest

from tabletop.bundles import bundles, joined


@pytest.fixture(autouse=True)
def static_folder(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]


def test_a_module_is_joined_once_and_after_what_it_imports(tmp_path):
    (tmp_path / "dice.js").write_text("export const sides = 6;\nexport async function roll() {}\n")
    (tmp_path / "cup.js").write_text('import { roll, sides } from "./dice.js";\nroll(sides);\n')
    (tmp_path / "main.js").write_text('import "./cup.js";\nimport "./dice.js";\nstart();\n')

    script = joined("main.js")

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
        joined("main.js")


@pytest.mark.parametrize("target", ["./absent.js", "../../outside.js"])
def test_a_game_whose_script_cannot_be_joined_is_served_without_it(tmp_path, caplog, target):
    (tmp_path / "js").mkdir()
    (tmp_path / "js/table.js").write_text("start();")
    (tmp_path / "games").mkdir()
    (tmp_path / "games/toy.js").write_text(f'import "{target}";')
    (tmp_path / "games/squad.js").write_text('import "../js/table.js";\nmuster();')

    scripts = dict(bundles())

    assert scripts["toy.js"] == joined("js/table.js")
    assert "muster();" in scripts["squad.js"]
    (message,) = caplog.messages
    assert "“toy” is served without its script" in message
    assert f"{target.rpartition('/')[2]} is missing" in message
