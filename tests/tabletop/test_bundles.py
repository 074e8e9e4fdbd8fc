import pytest

from tabletop.bundles import joined


def test_a_module_is_joined_once_and_after_what_it_imports(tmp_path):
    (tmp_path / "dice.js").write_text("export const sides = 6;\nexport async function roll() {}\n")
    (tmp_path / "cup.js").write_text('import { roll, sides } from "./dice.js";\nroll(sides);\n')
    (tmp_path / "main.js").write_text('import "./cup.js";\nimport "./dice.js";\nstart();\n')

    script = joined(tmp_path / "main.js")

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
        joined(tmp_path / "main.js")
